package similar

import "slices"

// A keystroke changes how rare a few words are, and most skills have none of them.
// What was worked out for those skills holds exactly, and is taken from the earlier index.

// comparison is a Match without its skills, which would keep their library alive.
type comparison struct {
	other *profile
	match Match
}

// inherit gives an entry its former measures, if none of its terms and phrases has become more or less common.
func (x *Index) inherit(e *entry, earlier *Index) bool {
	if e.former == nil || len(earlier.entries) != len(x.entries) ||
		!x.terms.countsAs(&earlier.terms, e.termIDs) || !slices.Equal(e.spreads, e.former.spreads) {
		return false
	}
	e.isSettled, e.lent = true, e.former.compared
	e.lengths, e.ownPhrases, e.features = e.former.lengths, e.former.ownPhrases, e.former.features
	return true
}

func (v *vocabulary) countsAs(earlier *vocabulary, ids []int32) bool {
	return !slices.ContainsFunc(ids, func(id int32) bool { return v.skills[id] != earlier.skills[id] })
}

// matchOnce is match, taken from the earlier index if it can be and noted for the next. One goroutine at a time may call it for a.
func (c *comparer) matchOnce(a, b *entry) (match Match) {
	if i := slices.IndexFunc(a.lent, func(known comparison) bool { return known.other == b.profile }); i >= 0 && b.isSettled {
		match = a.lent[i].match
	} else {
		match = c.match(a, b)
		match.A, match.B = nil, nil
	}
	a.compared = append(a.compared, comparison{b.profile, match})
	match.A, match.B = a.skill, b.skill
	return match
}
