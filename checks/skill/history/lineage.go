package history

import (
	"context"
	"maps"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
)

// stay is the time that a skill spent at one place, which ends with the commit at index until.
type stay struct {
	place string
	until int
}

// lineages finds where each skill has been, and fetches the blobs that it had there.
func (l *log) lineages(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (map[*skill.Skill][]stay, error) {
	uncommitted, err := l.uncommittedMoves(ctx, lib, skills)
	if err != nil {
		return nil, err
	}
	stays, round := map[*skill.Skill][]stay{}, map[*skill.Skill][]stay{}
	for _, s := range skills {
		round[s] = []stay{{place: placeOf(s.Path)}}
		if from, moved := uncommitted[placeOf(s.Path)]; moved {
			round[s] = []stay{{place: from}}
		}
	}
	for len(round) > 0 {
		if err := l.repo.FetchBlobs(ctx, l.blobs(round)); err != nil {
			return nil, err
		}
		next := map[*skill.Skill][]stay{}
		for s, found := range round {
			stays[s] = append(stays[s], found...)
			for _, arrival := range l.arrivals(found) {
				earlier, err := l.origin(ctx, arrival)
				if err != nil {
					return nil, err
				}
				if earlier.place != "" && !slices.Contains(stays[s], earlier) && !slices.Contains(next[s], earlier) {
					next[s] = append(next[s], earlier)
				}
			}
		}
		round = next
	}
	return stays, nil
}

// arrivals are the edits that create a file during the stays.
func (l *log) arrivals(stays []stay) (found []event) {
	for _, s := range stays {
		for _, e := range l.events(s.place, s.until) {
			if e.Old == "" && e.New != "" {
				found = append(found, e)
			}
		}
	}
	return found
}

// blobs are those of the stays, and those that tell where each stay's skill came from.
func (l *log) blobs(round map[*skill.Skill][]stay) (ids []string) {
	seen := map[int]bool{}
	for _, stays := range round {
		for _, s := range stays {
			for _, e := range l.events(s.place, s.until) {
				if e.New != "" {
					ids = append(ids, e.New)
				}
			}
		}
		for _, arrival := range l.arrivals(stays) {
			for _, departure := range l.departuresAround(arrival) {
				ids = append(ids, departure.Old)
			}
			if !seen[arrival.at] {
				seen[arrival.at] = true
				ids = append(ids, turnoverBlobs(l.commits[arrival.at])...)
			}
		}
	}
	return ids
}

// turnover is the blobs that a commit removes and adds, by path, if it does both.
func turnover(commit git.Commit) (removed, added map[string]string) {
	removed, added = map[string]string{}, map[string]string{}
	for _, edit := range commit.Edits {
		switch {
		case edit.Old != "" && edit.New == "":
			removed[edit.Path] = edit.Old
		case edit.Old == "" && edit.New != "":
			added[edit.Path] = edit.New
		}
	}
	if len(removed) == 0 || len(added) == 0 {
		return nil, nil
	}
	return removed, added
}

// turnoverBlobs are those that [log.movesIn] reads.
func turnoverBlobs(commit git.Commit) []string {
	removed, added := turnover(commit)
	return slices.AppendSeq(slices.Collect(maps.Values(removed)), maps.Values(added))
}

func (l *log) movesIn(ctx context.Context, at int) (map[string]string, error) {
	if moves, known := l.moves[at]; known {
		return moves, nil
	}
	removed, added := turnover(l.commits[at])
	moves, err := l.match(ctx, removed, added)
	if err == nil {
		l.moves[at] = moves
	}
	return moves, err
}

// match finds the moves between two sets of blobs, which are given by path.
func (l *log) match(ctx context.Context, removed, added map[string]string) (map[string]string, error) {
	var sides [2]*skill.Library
	for i, blobs := range []map[string]string{removed, added} {
		tree, err := l.repo.Excerpt(ctx, blobs)
		if err != nil {
			return nil, err
		}
		// Under this name flat skills are found at the top too.
		if sides[i], err = skill.Load(ctx, tree, skill.Options{FolderName: "skills"}); err != nil {
			return nil, err
		}
	}
	return movesBetween(sides[0], sides[1]), nil
}

// uncommittedMoves compares the library with the last commit, if one of the skills is where no commit has one.
func (l *log) uncommittedMoves(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (map[string]string, error) {
	if l.tip == "" || !slices.ContainsFunc(skills, func(s *skill.Skill) bool { return l.byPlace[placeOf(s.Path)] == nil }) {
		return nil, nil
	}
	tree, err := l.repo.Tree(ctx, l.tip)
	if err != nil {
		return nil, err
	}
	unseen := func(entry string) bool { return lib.File(entry) != nil && lib.At(entry) == nil }
	committed, err := skill.Load(ctx, tree, skill.Options{FolderName: "skills", Excluded: unseen})
	if err != nil {
		return nil, err
	}
	return movesBetween(committed, lib), nil
}

// movesBetween maps new places to old ones, so that a rename means here what it means in a review.
func movesBetween(before, after *skill.Library) map[string]string {
	moves := map[string]string{}
	for _, change := range skill.Diff(before, after, nil) {
		if change.Kind == skill.Renamed {
			moves[placeOf(change.After.Path)] = placeOf(change.Before.Path)
		}
	}
	return moves
}
