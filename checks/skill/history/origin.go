package history

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
)

// origin is the segment that an addition continues. It is zero for a new skill.
func (l *log) origin(ctx context.Context, addition event) (segment, error) {
	moves, err := l.movesIn(ctx, addition.at)
	if from, moved := moves[locationOf(addition.Path)]; moved || err != nil {
		return segment{from, addition.at + 1}, err
	}
	// A move may take two commits: a copy and then a deletion, or the reverse.
	removed, deletedAt := map[string]string{}, map[string]int{}
	for _, deletion := range l.deletionsAround(addition) {
		removed[deletion.Path], deletedAt[locationOf(deletion.Path)] = deletion.Old, deletion.at
	}
	if len(removed) == 0 {
		return segment{}, nil
	}
	moves, err = l.match(ctx, removed, map[string]string{addition.Path: addition.New})
	from, moved := moves[locationOf(addition.Path)]
	if !moved {
		return segment{}, err
	}
	// A skill that lives on at a third location was only copied here.
	if elsewhere, err := l.movedElsewhere(ctx, from, deletedAt[from]); elsewhere || err != nil {
		return segment{}, err
	}
	return segment{from, deletedAt[from] + 1}, nil
}

// deletionsAround are the deletions, in other commits, that could be the other half of a move.
func (l *log) deletionsAround(addition event) (found []event) {
	// Under another slug only a deletion this few commits away counts, since each costs a blob.
	const maxDistance = 10
	slug := func(e event) string { return strings.TrimSuffix(path.Base(locationOf(e.Path)), ".md") }
	for _, e := range l.deletions {
		near := max(e.at-addition.at, addition.at-e.at) <= maxDistance || max(e.at, addition.at) < l.unmerged
		if e.at == addition.at || locationOf(e.Path) == locationOf(addition.Path) || !near && slug(e) != slug(addition) {
			continue
		}
		// A copy that came with the skill or after it, such as a translation, is not where it came from.
		if l.byLocation[locationOf(e.Path)][0].at > addition.at {
			found = append(found, e)
		}
	}
	return found
}

func (l *log) movedElsewhere(ctx context.Context, location string, at int) (bool, error) {
	if err := l.repo.FetchBlobs(ctx, moveCandidateBlobs(l.commits[at])); err != nil {
		return false, err
	}
	moves, err := l.movesIn(ctx, at)
	return slices.Contains(slices.Collect(maps.Values(moves)), location), err
}
