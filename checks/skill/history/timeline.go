package history

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
)

// maxCommits bounds the work in an old repository. What is older counts as of the oldest that is read.
const maxCommits = 10_000

// timeline is the commits of a branch, with their times. Unlike a log it has every file, and only the first-parent line.
type timeline struct {
	repo    *git.Repo
	commits []git.MainlineCommit
	// horizon is where a shallow clone begins, and zero for a whole one.
	horizon time.Time
	// bySlug has the indexes of the commits that touch a path with that name in it, so that a moved skill is followed.
	bySlug    map[string][]int
	revisions map[state]string
	// tree is the last one listed, since many skills come in one commit.
	tree   *git.Tree
	treeID string
}

type state struct {
	skill  *skill.Skill
	commit int
}

func readTimeline(ctx context.Context, repo *git.Repo, tip string) (t *timeline, err error) {
	t = &timeline{repo: repo, bySlug: map[string][]int{}, revisions: map[state]string{}}
	if isUnborn(ctx, repo, tip) {
		return t, nil
	}
	whole, err := repo.Deepen(ctx, tip)
	if err != nil {
		return nil, err
	}
	if t.commits, err = repo.Mainline(ctx, tip, maxCommits); err != nil {
		return nil, err
	}
	if !whole {
		t.horizon = t.commits[len(t.commits)-1].Time
	}
	for i, commit := range t.commits {
		for _, edit := range commit.Edits {
			for name := range strings.SplitSeq("./"+strings.TrimSuffix(edit.Path, ".md"), "/") {
				if seen := t.bySlug[name]; len(seen) == 0 || seen[len(seen)-1] != i {
					t.bySlug[name] = append(seen, i)
				}
			}
		}
	}
	return t, nil
}

// Lifetime is when a skill came to its path, and when it last changed.
type Lifetime struct{ Created, Changed time.Time }

func (t *timeline) lifetimes(lib *skill.Library) map[*skill.Skill]Lifetime {
	lifetimes := map[*skill.Skill]Lifetime{}
	if len(t.commits) == maxCommits {
		oldest := t.commits[maxCommits-1].Time
		for _, s := range lib.Skills {
			lifetimes[s] = Lifetime{Created: oldest, Changed: oldest}
		}
	}
	for _, commit := range slices.Backward(t.commits) {
		for _, edit := range commit.Edits {
			if s := lib.Owner(edit.Path); s != nil {
				life := lifetimes[s]
				life.Changed = commit.Time
				if arrives := edit.Path == s.Path && edit.Old == ""; arrives || life.Created.IsZero() {
					life.Created = commit.Time
				}
				lifetimes[s] = life
			}
		}
	}
	return lifetimes
}

func (t *timeline) revisionAt(ctx context.Context, s *skill.Skill, at time.Time) (string, error) {
	touched := t.bySlug[s.Slug]
	if s.Dir == "." && s.Layout != skill.Flat {
		touched = t.bySlug["."]
	}
	then := slices.IndexFunc(touched, func(i int) bool { return !t.commits[i].Time.After(at) })
	if then < 0 {
		then = len(touched) - 1
	}
	// The name may have been that of something else at first.
	for ; then >= 0; then-- {
		if revision, err := t.revisionIn(ctx, state{s, touched[then]}); revision != "" || err != nil {
			return revision, err
		}
	}
	return "", nil
}

func (t *timeline) revisionIn(ctx context.Context, at state) (revision string, err error) {
	if revision, known := t.revisions[at]; known {
		return revision, nil
	}
	if id := t.commits[at.commit].ID; id != t.treeID {
		tree, err := t.repo.Tree(ctx, id)
		if err != nil {
			return "", err
		}
		t.tree, t.treeID = tree, id
	}
	s := at.skill
	// Nested skills are read too, since their files are not this one's.
	unrelated := func(entry string) bool {
		return s.Dir != "." && !strings.Contains("/"+strings.TrimSuffix(entry, ".md")+"/", "/"+s.Slug+"/")
	}
	lib, err := skill.Load(ctx, t.tree, skill.Options{FolderName: "skills", Excluded: unrelated})
	if err != nil {
		return "", err
	}
	then := lib.At(s.Path)
	if found := lib.Find(s.Label); then == nil && len(found) == 1 {
		then = found[0]
	}
	if then != nil {
		if revision, err = then.Revision(); err != nil {
			return "", err
		}
	}
	t.revisions[at] = revision
	return revision, nil
}
