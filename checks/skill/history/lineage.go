package history

import (
	"context"
	"maps"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
)

// segment is the part of a skill's history at one location. It ends with the commit at index until.
type segment struct {
	location string
	until    int
}

// lineages finds where each skill has been, and fetches the blobs that it had there.
func (l *log) lineages(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (map[*skill.Skill][]segment, error) {
	uncommitted, err := l.uncommittedMoves(ctx, lib, skills)
	if err != nil {
		return nil, err
	}
	segments, round := map[*skill.Skill][]segment{}, map[*skill.Skill][]segment{}
	for _, s := range skills {
		round[s] = []segment{{location: locationOf(s.Path)}}
		if from, moved := uncommitted[locationOf(s.Path)]; moved {
			round[s] = []segment{{location: from}}
		}
	}
	for len(round) > 0 {
		if err := l.repo.FetchBlobs(ctx, l.blobs(round)); err != nil {
			return nil, err
		}
		next := map[*skill.Skill][]segment{}
		for s, found := range round {
			segments[s] = append(segments[s], found...)
			for _, addition := range l.additions(found) {
				earlier, err := l.origin(ctx, addition)
				if err != nil {
					return nil, err
				}
				if earlier.location != "" && !slices.Contains(segments[s], earlier) && !slices.Contains(next[s], earlier) {
					next[s] = append(next[s], earlier)
				}
			}
		}
		round = next
	}
	return segments, nil
}

// additions are the edits that create a file during the segments.
func (l *log) additions(segments []segment) (found []event) {
	for _, s := range segments {
		for _, e := range l.events(s.location, s.until) {
			if e.Old == "" && e.New != "" {
				found = append(found, e)
			}
		}
	}
	return found
}

// blobs are those of the segments, and those that tell where each segment's skill came from.
func (l *log) blobs(round map[*skill.Skill][]segment) (ids []string) {
	seen := map[int]bool{}
	for _, segments := range round {
		for _, s := range segments {
			for _, e := range l.events(s.location, s.until) {
				if e.New != "" {
					ids = append(ids, e.New)
				}
			}
		}
		for _, addition := range l.additions(segments) {
			for _, deletion := range l.deletionsAround(addition) {
				ids = append(ids, deletion.Old)
			}
			if !seen[addition.at] {
				seen[addition.at] = true
				ids = append(ids, moveCandidateBlobs(l.commits[addition.at])...)
			}
		}
	}
	return ids
}

// removedAndAdded is the blobs that a commit removes and adds, by path, if it does both.
func removedAndAdded(commit git.Commit) (removed, added map[string]string) {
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

// moveCandidateBlobs are those that [log.movesIn] reads.
func moveCandidateBlobs(commit git.Commit) []string {
	removed, added := removedAndAdded(commit)
	return slices.AppendSeq(slices.Collect(maps.Values(removed)), maps.Values(added))
}

func (l *log) movesIn(ctx context.Context, at int) (map[string]string, error) {
	if moves, known := l.moves[at]; known {
		return moves, nil
	}
	removed, added := removedAndAdded(l.commits[at])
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
	if l.tip == "" || !slices.ContainsFunc(skills, func(s *skill.Skill) bool { return l.byLocation[locationOf(s.Path)] == nil }) {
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

// movesBetween maps new locations to old ones, so that a rename means here what it means in a review.
func movesBetween(before, after *skill.Library) map[string]string {
	moves := map[string]string{}
	for _, change := range skill.Diff(before, after, nil) {
		if change.Kind == skill.Renamed {
			moves[locationOf(change.After.Path)] = locationOf(change.Before.Path)
		}
	}
	return moves
}
