package report

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// How much of an edit is quoted: the whole of one up to so many bytes, and so many characters of a longer one.
const longestQuote, longestExcerpt = 500, 160

// isQuotable is true of an edit so small that its words may save opening the file.
func isQuotable(change skilldiff.TextChange) bool {
	const maxLines, maxBytes = 30, 20_000
	var size int
	for _, hunk := range change.Hunks {
		size += len(hunk.Old) + len(hunk.New)
	}
	return sizeOf(change.Lines) <= maxLines && size <= maxBytes && !change.SpacingOnly && !change.HasSecret
}

// quoteSection gives the text of a section that came or went, and the edit to any other.
func quoteSection(s skilldiff.Section) lang.Text {
	if s.Kind == skilldiff.Edited || len(s.Text.Hunks) != 1 || !isQuotable(s.Text) {
		return quoteEdit(s.Text)
	}
	text := oneLine(s.Text.Hunks[0].Old + s.Text.Hunks[0].New)
	if len(text) > longestQuote {
		return lang.Raw(plain.CodeUpTo(text, longestExcerpt))
	}
	return lang.Raw(plain.CodeUpTo(text, longestQuote))
}

// quoteEdit gives the words of a small edit: all of them, or else the longest phrase and a count of the rest.
func quoteEdit(change skilldiff.TextChange) lang.Text { return quoteBy(change, skilldiff.Phrases) }

// quoteFile quotes a script in one piece where lines come or go, since the signs in code match by chance.
func quoteFile(file skilldiff.File) lang.Text {
	if file.Role != skilldiff.Script {
		return quoteEdit(file.TextChange)
	}
	return quoteBy(file.TextChange, func(before, after string) []skilldiff.Phrase {
		if strings.Count(before, "\n") == strings.Count(after, "\n") || oneLine(before) == oneLine(after) {
			return skilldiff.Phrases(before, after)
		}
		return []skilldiff.Phrase{betweenSharedEnds(strings.Fields(before), strings.Fields(after))}
	})
}

// betweenSharedEnds keeps a few words of what both texts begin and end with, so that an excerpt shows where they part.
func betweenSharedEnds(a, b []string) skilldiff.Phrase {
	const kept = 3
	for min(len(a), len(b)) > kept && slices.Equal(a[:kept+1], b[:kept+1]) {
		a, b = a[1:], b[1:]
	}
	for min(len(a), len(b)) > kept && slices.Equal(a[len(a)-kept-1:], b[len(b)-kept-1:]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return skilldiff.Phrase{Old: strings.Join(a, " "), New: strings.Join(b, " ")}
}

func quoteBy(change skilldiff.TextChange, phrasesOf func(before, after string) []skilldiff.Phrase) lang.Text {
	const maxPhrases = 4
	if !isQuotable(change) {
		return lang.Text{}
	}
	var phrases []skilldiff.Phrase
	times := map[[2]string]int{}
	var size int
	for _, hunk := range change.Hunks {
		for _, p := range phrasesOf(hunk.Old, hunk.New) {
			if times[sidesOf(p)]++; times[sidesOf(p)] == 1 {
				phrases, size = append(phrases, p), size+len(p.Old)+len(p.New)
			}
		}
	}
	if len(phrases) <= maxPhrases && size <= longestQuote {
		var texts []lang.Text
		for _, p := range phrases {
			texts = append(texts, repeated(phrasesText([]skilldiff.Phrase{p}, longestQuote), times[sidesOf(p)]))
		}
		return clauses(texts...)
	}
	// Alone, one end of a move would read as an addition or a removal.
	var before, after strings.Builder
	for _, hunk := range change.Hunks {
		before.WriteString(oneLine(hunk.Old) + " ")
		after.WriteString(oneLine(hunk.New) + " ")
	}
	unmoved := slices.DeleteFunc(slices.Clone(phrases), func(p skilldiff.Phrase) bool {
		return p.Old != "" && strings.Contains(after.String(), p.Old) || p.New != "" && strings.Contains(before.String(), p.New)
	})
	if len(unmoved) == 0 {
		return lang.Text{}
	}
	longest := slices.MaxFunc(unmoved, func(a, b skilldiff.Phrase) int { return len(a.Old) + len(a.New) - len(b.Old) - len(b.New) })
	excerpt := repeated(phrasesText([]skilldiff.Phrase{longest}, longestExcerpt), times[sidesOf(longest)])
	if len(phrases) == 1 {
		return excerpt
	}
	return lang.T("%s, and %s", "%s，以及%s", excerpt, lang.Count(len(phrases)-1, "%d more change", "%d more changes", "另外 %d 处改动"))
}

func sidesOf(p skilldiff.Phrase) [2]string { return [2]string{p.Old, p.New} }

// repeated keeps the quote of one place from being taken for the whole edit.
func repeated(quote lang.Text, times int) lang.Text {
	if times == 1 {
		return quote
	}
	return lang.T("%s (%d times)", "%s（%d 处）", quote, times)
}

// phrasesText shows a short replacement among its neighbours, since alone it would say nothing.
func phrasesText(phrases []skilldiff.Phrase, limit int) lang.Text {
	const short = 12
	var texts []lang.Text
	for _, p := range phrases {
		old, current := p.Old, p.New
		isShort := max(len(old), len(current)) <= short && len(p.OldAround+p.NewAround) > len(old+current)
		switch {
		case isShort && old == "":
			texts = append(texts, lang.T("adds %s in %s", "在 %[2]s 中新增 %[1]s", plain.Code(current), plain.Code(p.NewAround)))
		case isShort && current == "":
			texts = append(texts, lang.T("drops %s from %s", "从 %[2]s 中去掉 %[1]s", plain.Code(old), plain.Code(p.OldAround)))
		case isShort:
			texts = append(texts, lang.T("%s → %s", "%s → %s", plain.Code(p.OldAround), plain.Code(p.NewAround)))
		case old == "":
			texts = append(texts, lang.T("adds %s", "新增 %s", plain.CodeUpTo(current, limit)))
		case current == "":
			texts = append(texts, lang.T("drops %s", "去掉 %s", plain.CodeUpTo(old, limit)))
		default:
			texts = append(texts, lang.T("%s → %s", "%s → %s", plain.CodeUpTo(old, limit), plain.CodeUpTo(current, limit)))
		}
	}
	return clauses(texts...)
}
