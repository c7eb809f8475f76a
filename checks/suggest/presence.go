package suggest

import (
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/words"
)

// These and the fields' weights were chosen on testdata/suggest/tuning.tsv.
const (
	// lengthEffect is BM25's b. Its k1 is 1.
	lengthEffect = 0.6
	// However often the headings and body use a word, it counts for less than once in the description.
	maxFromBody = 0.8
	phraseBonus = 0.3
	nameBonus   = 0.4
	// A description opens with what the skill does and goes on to side matters. The bonus is halved after openingTerms.
	openingBonus, openingTerms = 0.6, 10
)

// presence says how much a skill is about a term.
type presence struct {
	strength  float64
	inSummary bool
}

// reading is what a skill has of a task.
type reading struct {
	skill *skill.Skill
	terms map[words.Term]presence
	// nameAsked is the share of the skill's name, by weight, that the task has.
	nameAsked float64
}

func (q *query) read(s *skill.Skill) reading {
	r := reading{s, q.presences(s), q.shareOf(s.Name())}
	for _, mirror := range s.Mirrors {
		if mirror.FolderLanguage() != s.FolderLanguage() || mirror.Description() != s.Description() {
			for term, p := range q.presences(mirror) {
				own := r.terms[term]
				r.terms[term] = presence{max(own.strength, p.strength), own.inSummary || p.inSummary}
			}
		}
	}
	return r
}

// uses are those of one term in one copy of a skill.
type uses struct {
	summary, rest, opening float64
	inPhrase, inName       bool
}

func (u *uses) presence() presence {
	count, bonus := u.summary+min(u.rest, maxFromBody), 1+u.opening
	if u.inPhrase {
		bonus += phraseBonus
	}
	if u.inName {
		bonus += nameBonus
	}
	return presence{count / (count + 1) * bonus, u.summary > 0}
}

func (q *query) presences(s *skill.Skill) map[words.Term]presence {
	var terms []words.Term
	return q.presencesIn(words.Of(s.Name()), fields, func(i int) []words.Term {
		text := fields[i].text(s)
		if fields[i].isSummary {
			text = symbols.Replace(text)
		}
		terms = words.Append(terms[:0], text)
		return terms
	})
}

func (q *query) presencesIn(name []words.Term, fields []field, termsOf func(field int) []words.Term) map[words.Term]presence {
	found := map[words.Term]*uses{}
	for i, f := range fields {
		terms := termsOf(i)
		each := f.weight / (1 - lengthEffect + lengthEffect*max(float64(len(terms))/f.usual, 0.5))
		for at, term := range terms {
			if !q.wanted[term] {
				continue
			}
			if found[term] == nil {
				found[term] = &uses{}
			}
			u := found[term]
			if !f.isSummary {
				u.rest += each
				continue
			}
			u.summary += each
			u.opening = max(u.opening, f.opening/(1+float64(at)/openingTerms))
			if at > 0 && q.phrases[[2]words.Term{terms[at-1], term}] {
				u.inPhrase, found[terms[at-1]].inPhrase = true, true
			}
		}
	}
	for _, term := range name {
		if u := found[term]; u != nil {
			u.inName = true
		}
	}
	presences := make(map[words.Term]presence, len(found))
	for term, u := range found {
		presences[term] = u.presence()
	}
	return presences
}

func (q *query) shareOf(name string) float64 {
	var asked, whole float64
	spellings := words.Spellings(name)
	for _, term := range words.Of(name) {
		if term.IsFiller() {
			continue
		}
		weight := weightOf(term, spellings[term])
		if whole += weight; q.wanted[term] {
			asked += weight
		}
	}
	if whole == 0 {
		return 1
	}
	return asked / whole
}
