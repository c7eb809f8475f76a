package similar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/words"
)

// SharedTerms returns the words that do most to make two indexed skills alike, as the first one writes them.
func (x *Index) SharedTerms(first, second *skill.Skill) []string {
	const maxTerms = 4
	a, b := x.byDocument[first.Document], x.byDocument[second.Document]
	inB := make(map[int32]float32, len(b.terms))
	for j, id := range b.termIDs {
		if x.terms.skills[id] > 1 {
			inB[id] = b.terms[j].emphasis(x.rarity[id])
		}
	}
	var shared []weighted
	for i, id := range a.termIDs {
		if weight := inB[id] * a.terms[i].emphasis(x.rarity[id]); weight > 0 {
			shared = append(shared, weighted{int32(i), weight})
		}
	}
	slices.SortFunc(shared, heavierFirst)
	var terms []string
	spelling := spellingsOf(first)
	for _, c := range shared {
		word := strings.ToLower(spelling(x.term(a.termIDs[c.key])))
		if len(word) > 2 && strings.Trim(word, "0123456789") != "" && !slices.Contains(terms, word) {
			terms = append(terms, word)
		}
		if len(terms) == maxTerms {
			break
		}
	}
	return terms
}

// spellingsOf tells how a skill first writes a term. It reads no further than it must, and a skill's main words come early.
func spellingsOf(s *skill.Skill) func(words.Term) string {
	const chunkBytes = 256
	known, unread := words.Spellings(s.Description()+"\n"+translationOf(s)), document.AuthoredBody(s.Document)
	return func(term words.Term) string {
		for known[term] == "" && unread != "" {
			_, rest, _ := strings.Cut(unread[min(chunkBytes, len(unread)):], "\n")
			for other, word := range words.Spellings(unread[:len(unread)-len(rest)]) {
				known[other] = cmp.Or(known[other], word)
			}
			unread = rest
		}
		return known[term]
	}
}

// SameLines counts the lines of a's body that b has too, of those long enough to mean something.
// It also says where the first of them is in each.
func SameLines(a, b *skill.Skill) (same, total int, inA, inB document.Span) {
	positions := map[string]document.Span{}
	eachLine(b, func(line string, at document.Span) {
		if _, seen := positions[line]; !seen {
			positions[line] = at
		}
	})
	eachLine(a, func(line string, at document.Span) {
		total++
		if other, found := positions[line]; found {
			if same++; same == 1 {
				inA, inB = at, other
			}
		}
	})
	return same, total, inA, inB
}

func eachLine(s *skill.Skill, visit func(string, document.Span)) {
	const shortest = 12
	at := s.BodyStart
	for line := range strings.Lines(document.AuthoredBody(s.Document)) {
		if text := strings.TrimSpace(line); len(text) >= shortest && strings.Trim(text, "|-: ") != "" {
			visit(text, document.Span{Start: at, End: at + len(strings.TrimRight(line, "\n"))})
		}
		at += len(line)
	}
}
