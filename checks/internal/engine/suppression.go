package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

const suppressionMark = "skillsteward-ignore"

var suppressionForm = lazy.Regexp(`(?is)^(?:<!--|#)\s*` + suppressionMark + `[:：]?\s*([\w-]*(?:\s*[,，]\s*[\w-]+)*)\s*(?:[:：]|--|—+)?\s*(.*?)\s*$`)

var yamlSuppression = lazy.Regexp(`(?i)#\s*` + suppressionMark)

// suppression is a comment that silences one rule for a skill, or for a file that belongs to none.
type suppression struct {
	rule, reason string
	line         int

	at document.Span
}

// ownerDocument is an entry file or a file of no skill, or nil.
func ownerDocument(lib *skill.Library, owner string) *document.Document {
	if s := lib.At(owner); s != nil {
		return s.Document
	}
	doc, _ := lib.Document(owner) // A file that cannot be read silences nothing.
	return doc
}

func suppressionsAt(lib *skill.Library, owner string) []suppression {
	if doc := ownerDocument(lib, owner); doc != nil {
		return suppressionsIn(doc)
	}
	return nil
}

// suppressionsIn lists the suppression comments of a file. In Markdown, `#` starts one only in the frontmatter.
func suppressionsIn(s *document.Document) []suppression {
	comments, lines := slices.Clone(s.Comments), s.Header
	if s.Front == nil && !document.IsMarkdown(s.Path) {
		lines = document.Span{End: len(s.Text)}
	}
	if strings.Contains(s.Slice(lines), "#") {
		for line := s.LineAt(lines.Start); line <= s.LineAt(lines.End-1); line++ {
			at := s.LineSpan(line)
			if start := yamlSuppression.FindStringIndex(s.Slice(at)); start != nil && !quotesSuppression(s.Front, line) {
				at.Start += start[0]
				comments = append(comments, at)
			}
		}
	}
	var found []suppression
	for _, at := range comments {
		if match := suppressionForm.FindStringSubmatch(strings.TrimSuffix(strings.TrimSpace(s.Slice(at)), "-->")); match != nil {
			for rule := range strings.SplitSeq(strings.ReplaceAll(match[1], "，", ","), ",") {
				found = append(found, suppression{words.FoldName(plain.Mask(strings.TrimSpace(rule))), match[2], s.LineAt(at.Start), at})
			}
		}
	}
	return found
}

// quotesSuppression reports whether what looks like a comment on a line is the text of a value.
func quotesSuppression(field *document.Field, line int) bool {
	return field != nil && (field.Line <= line && line <= field.LastLine && yamlSuppression.MatchString(field.Text) ||
		slices.ContainsFunc(field.Children, func(child *document.Field) bool { return quotesSuppression(child, line) }))
}

// suppress drops the findings that comments silence, and reports the comments that silence none.
// A file of no skill is searched for comments only if it has a finding.
func (r *Result) suppress() {
	type key struct{ owner, rule string }
	comments, used, searched := map[key]suppression{}, map[key]bool{}, map[string]bool{}
	search := func(owner string) {
		if searched[owner] {
			return
		}
		searched[owner] = true
		for _, comment := range suppressionsAt(r.Library, owner) {
			if comment.reason != "" {
				comments[key{owner, comment.rule}] = comment
			}
		}
	}
	for _, s := range r.Library.Skills {
		search(s.Path)
	}
	for _, f := range r.Findings {
		search(f.Owner)
	}
	if len(comments) == 0 {
		return
	}
	maps.DeleteFunc(r.tallies, func(k tallyKey, _ *tally) bool {
		_, silenced := comments[key{k.owner, k.rule}]
		return silenced
	})
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) (silenced bool) {
		// Which member of a group carries its finding is not the author's choice.
		for _, owner := range append([]string{f.Owner}, f.Group...) {
			if _, found := comments[key{owner, f.Rule}]; found {
				used[key{owner, f.Rule}], silenced = true, true
			}
		}
		if silenced {
			r.silenced = append(r.silenced, f)
		}
		return silenced
	})
	p := Pass{Run: r.run, rule: &UnusedSuppression}
	for k, comment := range comments {
		if rule := p.enabled.byID(k.rule); !used[k] && rule != nil && rule.Reads&Changes == 0 {
			p.Report(r.Library.At(k.owner), Draft{
				In: ownerDocument(r.Library, k.owner), At: comment.at, Subject: k.rule, Help: lang.T("delete the comment", "请删除这条注释"),
				Message: lang.T("%s finds nothing here to suppress", "%s 在这里已经没有可抑制的问题", plain.Code(k.rule)),
			})
		}
	}
	r.Findings = append(r.Findings, p.findings...)
}

// Suppression is a comment that a change adds to silence a rule.
type Suppression struct {
	// Slug is empty for a file that belongs to no skill.
	Slug   string `json:"slug"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

// AddedSuppressions lists the comments with which a change silences a rule that was in force.
func (r *Result) AddedSuppressions() []Suppression {
	c, added, searched := r.run.Change, []Suppression{}, map[string]bool{}
	search := func(label, owner string) {
		if searched[owner] {
			return
		}
		searched[owner] = true
		silenced := map[string]bool{}
		for _, old := range suppressionsAt(c.Before, c.formerPath(owner)) {
			silenced[old.rule] = silenced[old.rule] || old.reason != ""
		}
		for _, s := range suppressionsAt(r.Library, owner) {
			if s.reason != "" && !silenced[s.rule] {
				silenced[s.rule] = true
				added = append(added, Suppression{label, owner, s.line, s.rule, plain.Line(s.reason)})
			}
		}
	}
	for _, diff := range r.Changes {
		if diff.After != nil {
			search(diff.After.Label, diff.After.Path)
		}
	}
	for _, f := range r.silenced {
		if f.Skill == "" {
			search("", f.Owner)
		}
	}
	return added
}
