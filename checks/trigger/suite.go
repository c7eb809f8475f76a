// Package trigger tests whether a host would pick a skill for the tasks that are saved with it.
// docs/triggers.md describes the files and the method.
package trigger

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Case is a task, and whether it should reach a skill.
type Case struct {
	Skill    *skill.Skill
	Task     string
	Expected bool
	// AnySkill is set if the task should reach no skill at all. Skill then only says which skills are listed.
	AnySkill bool
	// In is nil for a phrase that a description quotes.
	In *document.Document
	At document.Span
}

// IsQuoted reports whether the task is a phrase that a description quotes, and not a saved one.
func (c Case) IsQuoted() bool { return c.In == nil }

// Suite is the saved tasks of a library.
type Suite struct {
	Cases  []Case
	Faults []Fault
	// Orphans are the files with tasks for a skill that the library lacks, or that they do not name.
	Orphans []string
	Unread  []skill.Skipped
}

var errPastLimit = lang.Errorf("the file is past a limit, so its tasks were not run; split it", "文件超出上限，其中的任务未运行；请拆分它")

// Load reads every file of saved tasks.
func Load(ctx context.Context, lib *skill.Library) (*Suite, error) {
	var names []string
	for _, f := range lib.Files() {
		// A broken link holds no tasks, and has a rule of its own.
		if IsFile(f.Path) && lib.Target(f.Path) != nil && !isOutOfSight(lib, f.Path) {
			names = append(names, f.Path)
		}
	}
	if err := lib.Prefetch(ctx, names); err != nil {
		return nil, err
	}
	suite := &Suite{}
	for _, name := range names {
		doc, err := lib.Document(name)
		if err != nil {
			suite.Unread = append(suite.Unread, skill.Skipped{Path: name, Cause: err})
			continue
		}
		f := parse(doc)
		if f.pastLimit {
			suite.Unread = append(suite.Unread, skill.Skipped{Path: name, Cause: errPastLimit})
		}
		suite.Faults = append(suite.Faults, f.faults...)
		suite.addCases(lib, f)
	}
	suite.settle()
	return suite, ctx.Err()
}

func (suite *Suite) addCases(lib *skill.Library, f *file) {
	if len(f.tasks) == 0 {
		return
	}
	owner := ownerOf(lib, f.doc.Path)
	for _, t := range f.tasks {
		c := Case{Skill: owner, Task: t.task, Expected: t.expected, In: f.doc, At: t.at}
		if t.skill != "" {
			// A file inside a skill is about that skill, even if it still has an old name for it.
			c.Skill = cmp.Or(named(lib, t.skill, f.doc.Path), lib.Owner(f.doc.Path))
		}
		switch pick := named(lib, t.pick, f.doc.Path); {
		case pick != nil:
			c.Skill, c.Expected = pick, true
		case t.pick != "":
			c.Expected = false // It belongs to a skill from elsewhere.
		case t.wantsNone:
			c.AnySkill = c.Skill == nil
		}
		if c.Skill != nil || c.AnySkill {
			suite.Cases = append(suite.Cases, c)
		} else if !lib.Unseen(cmp.Or(t.pick, t.skill)) {
			suite.Orphans = append(suite.Orphans, f.doc.Path)
		}
	}
}

// settle puts each task that no skill should take among the skills of its neighbouring files, and drops repeats, such as those of mirrors.
func (suite *Suite) settle() {
	type identity struct {
		skill              *skill.Skill
		task               string
		expected, anySkill bool
	}
	nearby, at := map[string]*skill.Skill{}, map[identity]int{}
	for _, c := range suite.Cases {
		folder := path.Dir(c.In.Path)
		nearby[folder] = cmp.Or(nearby[folder], c.Skill)
	}
	var cases []Case
	for _, c := range suite.Cases {
		if c.Skill = cmp.Or(c.Skill, nearby[path.Dir(c.In.Path)]); c.Skill == nil {
			suite.Orphans = append(suite.Orphans, c.In.Path)
			continue
		}
		id := identity{c.Skill.Main, c.Task, c.Expected, c.AnySkill}
		if i, isRepeat := at[id]; !isRepeat {
			at[id], cases = len(cases), append(cases, c)
		} else if cases[i].Skill.IsMirror() {
			cases[i] = c
		}
	}
	slices.Sort(suite.Orphans)
	suite.Cases, suite.Orphans = cases, slices.Compact(suite.Orphans)
}

// isOutOfSight reports whether a file lies in a skill that is excluded or is test data.
func isOutOfSight(lib *skill.Library, name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if entry := path.Join(dir, skill.EntryName); lib.File(entry) != nil {
			return lib.At(entry) == nil
		}
	}
	return false
}

// named finds a skill by its entry file or its name. Of namesakes it takes the one nearest to a file.
func named(lib *skill.Library, name, near string) *skill.Skill {
	if name == "" {
		return nil
	}
	if s := cmp.Or(lib.At(name), lib.At(path.Join(name, skill.EntryName))); s != nil {
		return s
	}
	found := lib.Find(name[strings.LastIndex(name, ":")+1:])
	if len(found) == 0 {
		return nil
	}
	folders := strings.Split(path.Dir(near), "/")
	shared := func(s *skill.Skill) int {
		return len(slices.DeleteFunc(strings.Split(s.Dir, "/"), func(folder string) bool { return !slices.Contains(folders, folder) }))
	}
	return slices.MaxFunc(found, func(a, b *skill.Skill) int { return shared(a) - shared(b) })
}

// ownerOf is the skill that a file's place says that it tests, or nil.
func ownerOf(lib *skill.Library, name string) *skill.Skill {
	owner := lib.Owner(name)
	if owner != nil && owner.Dir != "." {
		return owner
	}
	stem, _, _ := strings.Cut(path.Base(name), ".")
	// tested is the folder that the file's folder of tests lies in.
	tested, labels := path.Dir(name), []string{stem}
	for dir := tested; dir != "."; dir = path.Dir(dir) {
		if isTestFolder(path.Base(dir)) {
			tested = path.Dir(dir)
		} else if tested == path.Dir(name) {
			labels = append(labels, path.Base(dir))
		}
	}
	for _, label := range labels {
		if s := named(lib, label, name); s != nil && !isTestFolder(label) {
			return s
		}
	}
	return cmp.Or(owner, soleSkillIn(lib, tested))
}

// soleSkillIn is the only skill below a folder, or else the one that has the name of the plugin there.
func soleSkillIn(lib *skill.Library, dir string) *skill.Skill {
	var below []*skill.Skill
	for _, s := range lib.Skills {
		if !s.IsMirror() && skill.IsBelow(s.Path, dir) {
			below = append(below, s)
		}
	}
	if len(below) == 1 {
		return below[0]
	}
	if set, err := lib.Catalogues(); err == nil {
		for _, s := range below {
			if slices.ContainsFunc(set.Shipping(s.Dir), func(p *catalogue.Plugin) bool { return p.Dir == dir && p.Name() == s.Name() }) {
				return s
			}
		}
	}
	return nil
}
