package history

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
)

// origin is the stay that an arrival continues. It is zero for a new skill.
func (l *log) origin(ctx context.Context, arrival event) (stay, error) {
	moves, err := l.movesIn(ctx, arrival.at)
	if from, moved := moves[placeOf(arrival.Path)]; moved || err != nil {
		return stay{from, arrival.at + 1}, err
	}
	// A move may take two commits: a copy and then a deletion, or the reverse.
	removed, leftAt := map[string]string{}, map[string]int{}
	for _, departure := range l.departuresAround(arrival) {
		removed[departure.Path], leftAt[placeOf(departure.Path)] = departure.Old, departure.at
	}
	if len(removed) == 0 {
		return stay{}, nil
	}
	moves, err = l.match(ctx, removed, map[string]string{arrival.Path: arrival.New})
	from, moved := moves[placeOf(arrival.Path)]
	if !moved {
		return stay{}, err
	}
	// A skill that lives on at a third place was only copied here.
	if elsewhere, err := l.movedOn(ctx, from, leftAt[from]); elsewhere || err != nil {
		return stay{}, err
	}
	return stay{from, leftAt[from] + 1}, nil
}

// departuresAround are the deletions, in other commits, that could be the other half of a move.
func (l *log) departuresAround(arrival event) (found []event) {
	// Under another slug only a deletion this few commits away counts, since each costs a blob.
	const reach = 10
	slug := func(e event) string { return strings.TrimSuffix(path.Base(placeOf(e.Path)), ".md") }
	for _, e := range l.departures {
		near := max(e.at-arrival.at, arrival.at-e.at) <= reach || max(e.at, arrival.at) < l.unmerged
		if e.at == arrival.at || placeOf(e.Path) == placeOf(arrival.Path) || !near && slug(e) != slug(arrival) {
			continue
		}
		// A copy that came with the skill or after it, such as a translation, is not where it came from.
		if l.byPlace[placeOf(e.Path)][0].at > arrival.at {
			found = append(found, e)
		}
	}
	return found
}

func (l *log) movedOn(ctx context.Context, place string, at int) (bool, error) {
	if err := l.repo.FetchBlobs(ctx, turnoverBlobs(l.commits[at])); err != nil {
		return false, err
	}
	moves, err := l.movesIn(ctx, at)
	return slices.Contains(slices.Collect(maps.Values(moves)), place), err
}
