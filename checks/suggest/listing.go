package suggest

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/models"
	"github.com/skillsteward/skillsteward/internal/words"
)

// Entry is a skill as a host shows it to its model: its name, and this much of its description.
type Entry struct {
	Skill       *skill.Skill
	Description string
}

// Listing ranks many tasks on nothing but some entries. It is safe for concurrent use.
type Listing struct {
	entries []listed
	byTerm  map[words.Term][]int
}

type listed struct {
	Entry
	name []words.Term
	// terms are those of the first two of fields.
	terms [2][]words.Term
}

// NewListing indexes the entries.
func NewListing(entries []Entry) *Listing {
	l := &Listing{make([]listed, len(entries)), map[words.Term][]int{}}
	names := make(map[string]bool, len(entries))
	for _, e := range entries {
		names[e.Skill.Name()] = true
	}
	for i, e := range entries {
		own := withoutReferrals(e.Description, func(name string) bool { return names[name] && name != e.Skill.Name() })
		name, description := words.Of(symbols.Replace(e.Skill.Name())), words.Of(symbols.Replace(withoutDisclaimers(own)))
		l.entries[i] = listed{e, words.Of(e.Skill.Name()), [2][]words.Term{name, description}}
		for _, term := range slices.Concat(name, description) {
			if having := l.byTerm[term]; len(having) == 0 || having[len(having)-1] != i {
				l.byTerm[term] = append(having, i)
			}
		}
	}
	return l
}

// read covers only the entries that have a word of the task.
func (l *Listing) read(q *query) []reading {
	touched := map[int]bool{}
	for term := range q.wanted {
		for _, i := range l.byTerm[term] {
			touched[i] = true
		}
	}
	readings := make([]reading, 0, len(touched))
	for _, i := range slices.Sorted(maps.Keys(touched)) {
		e := &l.entries[i]
		presences := q.presencesIn(e.name, fields[:len(e.terms)], func(field int) []words.Term { return e.terms[field] })
		readings = append(readings, reading{e.Skill, presences, q.shareOf(e.Skill.Name())})
	}
	return readings
}

// Rank scores the skills that have a word of the task, best first.
func (l *Listing) Rank(task string) []Candidate {
	q := newQuery(task)
	candidates := q.rank(l.read(q))
	slices.SortStableFunc(candidates, bestFirst)
	return candidates
}

// Ceiling is the most that any of the skills can score on a task, when more are listed with it.
func (l *Listing) Ceiling(task string) (best float64) {
	q := newQuery(task)
	for _, r := range l.read(q) {
		best = max(best, q.score(r, nil).Score)
	}
	return best
}

// Overlap is what an entry has of a task. Unlike a score, it does not depend on the entry's length or on its rivals.
type Overlap struct {
	// Share is that of the task's words, by weight. A related word counts for less than the word itself.
	Share float64
	// HasPair is set if two words that are neighbours in the task are neighbours in the entry, in either order.
	HasPair bool
	// KeepsOrder is set if two words that are neighbours in the entry are both in the task, in that order.
	KeepsOrder bool
}

// Overlap is zero for a skill that is not listed.
func (l *Listing) Overlap(task string, s *skill.Skill) (o Overlap) {
	at := slices.IndexFunc(l.entries, func(e listed) bool { return s != nil && e.Skill.Main == s.Main })
	if at < 0 {
		return o
	}
	q, has := newQuery(task), map[words.Term]float64{}
	place := make(map[words.Term]int, len(q.words))
	for i, w := range q.words {
		place[w.term] = i + 1
	}
	for _, terms := range l.entries[at].terms {
		var previous words.Term
		for _, term := range terms {
			if !isStopWord(term) {
				o.HasPair = o.HasPair || q.phrases[[2]words.Term{previous, term}] || q.phrases[[2]words.Term{term, previous}]
				o.KeepsOrder = o.KeepsOrder || place[previous] > 0 && place[term] > place[previous]
				has[term], previous = 1, term
			}
		}
	}
	for _, w := range q.words {
		o.Share += w.match(func(term words.Term) float64 { return has[term] }).weight / q.weight
	}
	o.Share = rounded(o.Share)
	return o
}

// Judge has a judge decide among the skills that rank best. It takes each call from calls.
func (l *Listing) Judge(ctx context.Context, judge models.Judge, task string, calls *int) (Status, []Candidate, error) {
	if len(l.entries) == 0 {
		return None, nil, nil
	}
	candidates, descriptions := l.Rank(task), make(map[*skill.Skill]string, len(l.entries))
	for _, e := range l.entries {
		descriptions[e.Skill] = e.Description
		// Room that is left goes to skills with no word in common, in which a model may still see the meaning.
		if len(candidates) < shortlistLength && !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Skill == e.Skill }) {
			candidates = append(candidates, Candidate{Skill: e.Skill})
		}
	}
	return askJudge(ctx, judge, task, candidates, func(s *skill.Skill) string { return descriptions[s] }, calls)
}

// IsCall reports whether a task calls a skill by its name, which leaves a host nothing to choose.
func IsCall(task string, s *skill.Skill) bool {
	name := nameIn(task)
	// Hosts put a plugin's name before that of its skill.
	if _, own, found := strings.Cut(name, ":"); found && name != strings.TrimSpace(task) {
		name = own
	}
	return strings.EqualFold(name, s.Name()) || strings.EqualFold(name, s.Slug)
}
