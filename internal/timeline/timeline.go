// Package timeline says when the skills of a branch came and changed.
package timeline

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/report"
)

// mostCommits bounds the work in an old repository. What is older counts as of the oldest that is read.
const mostCommits = 10_000

// Timeline implements [report.Timeline]. It reads nothing until it is asked, and is for one goroutine.
type Timeline struct {
	repo *git.Repo
	tip  string

	landings []git.Landing
	// bySlug has the indexes of the landings that touch a path with that name in it, so that a moved skill is followed.
	bySlug    map[string][]int
	revisions map[state]string
	// tree is the last one listed, since many skills come in one commit.
	tree   *git.Tree
	treeID string
}

type state struct {
	skill   *skill.Skill
	landing int
}

// New is the timeline of the revision tip.
func New(repo *git.Repo, tip string) *Timeline {
	return &Timeline{repo: repo, tip: tip, revisions: map[state]string{}}
}

func (t *Timeline) read(ctx context.Context) (err error) {
	if t.bySlug != nil || t.tip == "HEAD" && t.repo.IsUnborn(ctx) {
		return nil
	}
	if _, err := t.repo.Deepen(ctx, t.tip); err != nil {
		return err
	}
	if t.landings, err = t.repo.Mainline(ctx, t.tip, mostCommits); err != nil {
		return err
	}
	t.bySlug = map[string][]int{}
	for i, landing := range t.landings {
		for _, edit := range landing.Edits {
			for name := range strings.SplitSeq("./"+strings.TrimSuffix(edit.Path, ".md"), "/") {
				if seen := t.bySlug[name]; len(seen) == 0 || seen[len(seen)-1] != i {
					t.bySlug[name] = append(seen, i)
				}
			}
		}
	}
	return nil
}

// Lifetimes leaves out the skills that were never committed. A renamed skill starts anew, as its usage does.
func (t *Timeline) Lifetimes(ctx context.Context, lib *skill.Library) (map[*skill.Skill]report.Lifetime, error) {
	if err := t.read(ctx); err != nil {
		return nil, err
	}
	lifetimes := map[*skill.Skill]report.Lifetime{}
	if len(t.landings) == mostCommits {
		oldest := t.landings[mostCommits-1].Time
		for _, s := range lib.Skills {
			lifetimes[s] = report.Lifetime{Created: oldest, Changed: oldest}
		}
	}
	for _, landing := range slices.Backward(t.landings) {
		for _, edit := range landing.Edits {
			if s := lib.Owner(edit.Path); s != nil {
				life := lifetimes[s]
				if life.Changed = landing.Time; life.Created.IsZero() || edit.Path == s.Path && edit.Old == "" {
					life.Created = landing.Time
				}
				lifetimes[s] = life
			}
		}
	}
	return lifetimes, nil
}

// RevisionAt gives the earliest known revision for a time before it, and nothing for a skill that was never committed.
func (t *Timeline) RevisionAt(ctx context.Context, s *skill.Skill, at time.Time) (string, error) {
	if err := t.read(ctx); err != nil {
		return "", err
	}
	touched := t.bySlug[s.Slug]
	if s.Dir == "." && s.Layout != skill.Flat {
		touched = t.bySlug["."]
	}
	then := slices.IndexFunc(touched, func(i int) bool { return !t.landings[i].Time.After(at) })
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

func (t *Timeline) revisionIn(ctx context.Context, at state) (revision string, err error) {
	if revision, known := t.revisions[at]; known {
		return revision, nil
	}
	if id := t.landings[at.landing].ID; id != t.treeID {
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
