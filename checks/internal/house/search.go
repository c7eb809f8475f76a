package house

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/internal/document"
)

// maxRescan bounds the text that one search may read again. Each match takes linear time, but looking for the next starts anew.
const maxRescan = 64 << 20

// search is a pattern, with a prefilter that rules out most text.
type search struct {
	config.TextRule
	pattern, unless *regexp.Regexp
	// Every match holds one of needles. There may be none.
	needles []needle
	// byLine is set if no match crosses a line end, so that only lines with a needle are searched.
	byLine bool
}

func newSearches(rules []config.TextRule) (searches []*search) {
	for _, r := range rules {
		searches = append(searches, newSearch(r))
	}
	return searches
}

// newSearch takes patterns that reading the configuration found valid.
func newSearch(r config.TextRule) *search {
	expression := "(?m)" + string(r.Pattern)
	q := &search{TextRule: r, pattern: regexp.MustCompile(expression)}
	if r.Unless != "" {
		q.unless = regexp.MustCompile(string(r.Unless))
	}
	tree, _ := syntax.Parse(expression, syntax.Perl)
	q.byLine, q.needles = !anyNode(tree, leavesLine), needlesOf(tree)
	return q
}

func anyNode(node *syntax.Regexp, test func(*syntax.Regexp) bool) bool {
	return test(node) || slices.ContainsFunc(node.Sub, func(sub *syntax.Regexp) bool { return anyNode(sub, test) })
}

func leavesLine(node *syntax.Regexp) bool {
	if node.Op == syntax.OpCharClass {
		for pair := range slices.Chunk(node.Rune, 2) {
			if pair[0] <= '\n' && '\n' <= pair[1] {
				return true
			}
		}
	}
	return node.Op == syntax.OpLiteral && slices.Contains(node.Rune, '\n') || node.Op == syntax.OpAnyChar || node.Op == syntax.OpBeginText || node.Op == syntax.OpEndText
}

// regions lists the parts of a text that may hold a match, in order.
func (q *search) regions(p *passage) (regions []document.Span) {
	whole, text := []document.Span{{End: len(p.text)}}, p.text
	if q.needles == nil {
		return whole
	}
	for _, needle := range q.needles {
		for from := 0; ; {
			at := indexOf(needle, text[from:], strings.IndexByte)
			if at < 0 {
				break
			}
			if !q.byLine {
				return whole
			}
			line := document.Span{Start: strings.LastIndexByte(text[:from+at], '\n') + 1, End: len(text)}
			if end := strings.IndexByte(text[from+at:], '\n'); end >= 0 {
				line.End = from + at + end
			}
			regions, from = append(regions, line), line.End
		}
	}
	slices.SortFunc(regions, func(a, b document.Span) int { return a.Start - b.Start })
	return slices.Compact(regions)
}

// find lists the matches that count. It is not complete if there were too many to look for.
func (q *search) find(p *passage) (matches []document.Span, complete bool) {
	budget := maxRescan
	for _, region := range q.regions(p) {
		text := p.text[region.Start:region.End]
		// A search for a match that stays within a line mostly stops at the line's end.
		cost := len(text) + 1
		if q.byLine && strings.Contains(text, "\n") {
			cost = longestLine(text) + 1
		}
		maxMatches := budget/cost + 1
		found := q.pattern.FindAllStringIndex(text, maxMatches)
		for _, at := range found {
			if q.unless == nil || !q.unless.MatchString(text[at[0]:at[1]]) {
				matches = append(matches, document.Span{Start: region.Start + at[0], End: region.Start + at[1]})
			}
		}
		if len(found) == maxMatches {
			return matches, false
		}
		budget -= len(found) * cost
	}
	return matches, true
}

// occursIn is find for a caller that needs only one match.
func (q *search) occursIn(p *passage) bool {
	if q.unless != nil {
		matches, _ := q.find(p)
		return len(matches) > 0
	}
	return slices.ContainsFunc(q.regions(p), func(region document.Span) bool { return q.pattern.MatchString(p.text[region.Start:region.End]) })
}

func longestLine(text string) (longest int) {
	for line := range strings.Lines(text) {
		longest = max(longest, len(line))
	}
	return longest
}
