package similar

import (
	"context"
	"math"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/words"
)

// Index weighs the words and phrases of each skill by how rare they are in the library.
type Index struct {
	entries    []entry
	byDocument map[*document.Document]*entry
	terms      vocabulary
	// rarity is each term's inverse document frequency, and zero for a filler.
	rarity []float32
}

// entry is a profile in the terms of one index.
type entry struct {
	*profile
	skill *skill.Skill
	// termIDs and spreads run parallel to the profile's terms and phrases.
	termIDs []int32
	spreads []spread
	lengths views
	// ownPhrases counts those that are no template's.
	ownPhrases int
	features   []weighted
	// former is the entry in the earlier index, until it is measured.
	former *entry
	// isSettled says that it weighs as it did there, so that its comparisons with others of the kind still hold.
	isSettled bool
	// compared are its comparisons in this index, and lent those in the earlier one.
	compared, lent []comparison
}

// vocabulary numbers hashes, and counts the skills that have each.
type vocabulary struct {
	ids    *numbering
	skills []int32
}

// isMostlyUnused reports whether edits have left so many numbers behind that it is time to start afresh.
func (v *vocabulary) isMostlyUnused() bool {
	const tolerated = 10_000
	unused := 0
	for _, having := range v.skills {
		if having == 0 {
			unused++
		}
	}
	return unused > max(tolerated, len(v.skills)/2)
}

// views are the ways of weighing a skill's terms.
type views struct {
	description, translation float32
	// headings include the descriptions.
	headings float32
	// vocabulary damps the repeats of a word in the whole text, and emphasis counts them all.
	vocabulary, emphasis float32
}

var damped = func() (table [1024]float32) {
	for n := 1; n < len(table); n++ {
		table[n] = 1 + float32(math.Log(float64(n)))
	}
	return table
}()

// weights returns the views apart, which keeps them in registers: a struct of five would go through memory.
func (u *usage) weights(rarity float32) (description, translation, headings, vocabulary, emphasis float32) {
	described := int(u.described) + int(u.translated)
	all := described + int(u.body)
	return rarity * damped[u.described], rarity * damped[u.translated], rarity * damped[described+int(u.headings)],
		rarity * damped[min(all, len(damped)-1)], rarity * float32(all)
}

func (u *usage) emphasis(rarity float32) float32 {
	return rarity * float32(int(u.described)+int(u.translated)+int(u.body))
}

// New indexes skills. The index of an earlier state, which may be nil, hands over what it
// knows of the documents that both have, and must not be handed over twice at once.
func New(ctx context.Context, skills []*skill.Skill, earlier *Index) (*Index, error) {
	if earlier == nil || earlier.terms.isMostlyUnused() {
		const termsPerSkill = 30
		earlier = &Index{terms: vocabulary{ids: &numbering{}}}
		earlier.terms.ids.reset(termsPerSkill * len(skills))
	}
	// The terms keep their numbers, and are counted afresh.
	x := &Index{entries: make([]entry, len(skills)), byDocument: make(map[*document.Document]*entry, len(skills)), terms: vocabulary{ids: earlier.terms.ids}}
	err := parallel.Each(ctx, len(skills), func(i int) {
		if known := earlier.byDocument[skills[i].Document]; known != nil {
			x.entries[i] = entry{skill: skills[i], profile: known.profile, termIDs: known.termIDs, former: known}
		} else {
			x.entries[i] = entry{skill: skills[i], profile: newProfile(skills[i])}
		}
	})
	if err != nil {
		return nil, err
	}
	if parallel.All(x.countTerms, func() { err = x.findSpreads(ctx) }); err != nil {
		return nil, err
	}
	if err := parallel.Each(ctx, len(skills), func(i int) {
		e := &x.entries[i]
		if !x.inherit(e, earlier) {
			x.measure(e)
		}
		e.former = nil
	}); err != nil {
		return nil, err
	}
	return x, nil
}

func (x *Index) countTerms() {
	for i := range x.entries {
		e := &x.entries[i]
		if x.byDocument[e.skill.Document] = e; e.termIDs == nil {
			e.termIDs, e.hashes = e.hashes, nil
			for j, hash := range e.termIDs {
				e.termIDs[j], _ = x.terms.ids.of(uint32(hash))
			}
		}
	}
	x.terms.skills = make([]int32, len(x.terms.ids.hashes))
	for i := range x.entries {
		for _, id := range x.entries[i].termIDs {
			x.terms.skills[id]++
		}
	}
	x.rarity = make([]float32, len(x.terms.skills))
	for id, having := range x.terms.skills {
		x.rarity[id] = x.term(int32(id)).Rarity(int(having), len(x.entries))
	}
}

func (x *Index) term(id int32) words.Term { return words.Term(x.terms.ids.hashes[id]) }

func (x *Index) measure(e *entry) {
	var squares views
	for j, id := range e.termIDs {
		description, translation, headings, vocabulary, emphasis := e.terms[j].weights(x.rarity[id])
		squares.description += description * description
		squares.translation += translation * translation
		squares.headings += headings * headings
		squares.vocabulary += vocabulary * vocabulary
		squares.emphasis += emphasis * emphasis
	}
	root := func(square float32) float32 { return max(float32(math.Sqrt(float64(square))), 1e-6) }
	e.lengths = views{root(squares.description), root(squares.translation), root(squares.headings), root(squares.vocabulary), root(squares.emphasis)}
	for _, spread := range e.spreads {
		if spread != inMany {
			e.ownPhrases++
		}
	}
	e.features = x.featuresOf(e)
}
