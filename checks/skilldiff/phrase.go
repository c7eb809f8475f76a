package skilldiff

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

const inWord = `[^\s\p{Han}\x{2013}-\x{2018}\x{201C}-\x{2026}\x{3001}-\x{303F}\x{FF00}-\x{FFEF},;|()*\x60.:!?]+`

var (
	// A word keeps its quotes, brackets and dashes, since half of a pair would read as a mistake, but not the stop after it.
	wordOrSign = lazy.Regexp(`\p{Han}|\.*` + inWord + `(?:[.:!?]+` + inWord + `)*|\S`)
	// ruleCell is in the line below a table's header. Its length is only padding.
	ruleCell    = lazy.Regexp(`\| *(:?)-+(:?) *`)
	spacedPiece = lazy.Regexp(`[\p{Han}|\x{3001}-\x{303F}\x{FF00}-\x{FFEF}]|[^\s\p{Han}|\x{3001}-\x{303F}\x{FF00}-\x{FFEF}]+`)
)

// Phrase is a run of words and what replaces it. Either may be empty.
type Phrase struct {
	Old, New string
	// OldAround and NewAround are each side with a few words before and after it, spaced as in its own text.
	OldAround, NewAround string
}

type wordList struct {
	text  string
	words []string
	spans [][]int
}

func splitWords(text string) wordList {
	list := wordList{text: strings.Join(strings.Fields(text), " ")}
	list.spans = wordOrSign.FindAllStringSubmatchIndex(list.text, -1)
	for _, span := range list.spans {
		list.words = append(list.words, list.text[span[0]:span[1]])
	}
	return list
}

func (l wordList) between(from, to int) string {
	if from >= to {
		return ""
	}
	return l.text[l.spans[from][0]:l.spans[to-1][1]]
}

// around gives a run with two words on each side. Chinese has no spaces to cut at, so it gives the rest of a short clause.
func (l wordList) around(from, to int) string {
	const reach, clauseReach = 4, 12
	goesOn := func(taken []string, last, next string) bool {
		return weight(taken) < reach || weight(taken) < clauseReach && isHalfWord(last) && isHalfWord(next)
	}
	if from == to {
		return ""
	}
	first, last := from, to
	for first > 0 && goesOn(l.words[first:from], l.words[first], l.words[first-1]) {
		first--
	}
	for last < len(l.words) && goesOn(l.words[to:last], l.words[last-1], l.words[last]) {
		last++
	}
	return l.between(first, last)
}

// weight counts a word as two Chinese characters or signs.
func weight(words []string) (total int) {
	for _, word := range words {
		if total++; utf8.RuneCountInString(word) > 1 {
			total++
		}
	}
	return total
}

// Phrases lists what differs between two texts, whatever their spacing.
func Phrases(before, after string) (phrases []Phrase) {
	if slices.Equal(strings.Fields(before), strings.Fields(after)) {
		return nil
	}
	// Lines that were only padded anew keep the edits around them apart.
	a, b := splitLines(withoutPadding(before)), splitLines(withoutPadding(after))
	spaced := func(lines []string) (keys []string) {
		for _, line := range lines {
			keys = append(keys, strings.Join(spacedPiece.FindAllString(line, -1), " "))
		}
		return keys
	}
	for _, d := range differences(spaced(a), spaced(b)) {
		phrases = append(phrases, phrasesIn(strings.Join(a[d.Start:d.End], "\n"), strings.Join(b[d.ReplStart:d.ReplEnd], "\n"))...)
	}
	return phrases
}

// withoutPadding gives the rule below each table's header one length.
func withoutPadding(text string) string {
	if !strings.Contains(text, "|") {
		return text
	}
	var plain strings.Builder
	for line := range strings.Lines(text) {
		if strings.Trim(line, "|-: \t\n") == "" {
			line = ruleCell.ReplaceAllString(line, "|$1---$2")
		}
		plain.WriteString(line)
	}
	return plain.String()
}

func phrasesIn(before, after string) (phrases []Phrase) {
	a, b := splitWords(before), splitWords(after)
	for _, d := range joinNear(a, differences(a.words, b.words)) {
		// Half of a Chinese word says nothing, and the other half mostly comes before it.
		if isHalfWord(a.between(d.Start, d.End)) && isHalfWord(b.between(d.ReplStart, d.ReplEnd)) && d.Start > 0 && isHalfWord(a.words[d.Start-1]) {
			d.Start, d.ReplStart = d.Start-1, d.ReplStart-1
		}
		phrases = append(phrases, Phrase{
			Old: a.between(d.Start, d.End), New: b.between(d.ReplStart, d.ReplEnd),
			OldAround: a.around(d.Start, d.End), NewAround: b.around(d.ReplStart, d.ReplEnd),
		})
	}
	return phrases
}

func isHalfWord(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && isHan(r)
}

// joinNear joins differences that only a word or two keep apart, since those match by chance.
func joinNear(a wordList, all []lcs.Diff) (joined []lcs.Diff) {
	const near = 4
	for _, d := range all {
		if n := len(joined) - 1; n >= 0 && weight(a.words[joined[n].End:d.Start]) <= near {
			joined[n].End, joined[n].ReplEnd = d.End, d.ReplEnd
		} else {
			joined = append(joined, d)
		}
	}
	return joined
}

// AddedAndRemoved lists the two sides of some phrases, without the punctuation at their ends or what only moved.
func AddedAndRemoved(phrases []Phrase) (added, removed []string) {
	const ends = " ,.;:，。；：、"
	for _, p := range phrases {
		added, removed = append(added, strings.Trim(p.New, ends)), append(removed, strings.Trim(p.Old, ends))
	}
	return without(added, removed), without(removed, added)
}

// without lists the items that others lacks, each once. It is never nil.
func without(items, others []string) []string {
	seen := map[string]bool{"": true}
	for _, other := range others {
		seen[other] = true
	}
	return slices.DeleteFunc(append([]string{}, items...), func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
