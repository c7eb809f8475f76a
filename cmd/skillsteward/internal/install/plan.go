package install

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Action is what an install does with one folder.
type Action int

// The actions. Kept is for a dependency that is there in a copy which is not ours to replace.
const (
	Added Action = iota
	Updated
	Unchanged
	Kept
)

// conflict is what stands in the way of replacing a folder.
type conflict int

const (
	none       conflict = iota
	unrecorded          // install did not write it
	otherSkill          // it holds a different skill
	edited
	broken // agents load it, and could not load its replacement
)

// step is one member, compared with what its folder holds now.
type step struct {
	*member
	files  []file
	entry  Entry
	action Action
	// outdated is set if the source has other files than the folder was given.
	outdated bool
	// drifted is set if only line ends or permissions are not as an install would write them.
	drifted bool
	// obstacle puts the conflict into words.
	conflict conflict
	obstacle lang.Text
	// ours is set if the folder holds only what an install wrote.
	ours bool
}

// holdsOtherSkill reports whether the folder holds something other than this skill.
func (s *step) holdsOtherSkill() bool {
	return s.conflict == otherSkill || s.conflict == unrecorded && s.outdated
}

func (s *step) writes() bool { return s.action == Added || s.action == Updated }

func (r resolver) plan(ctx context.Context, requirements []requirement) ([]*step, error) {
	members, err := r.resolve(ctx, requirements)
	if err != nil {
		return nil, err
	}
	steps := make([]*step, len(members))
	for i, m := range members {
		if steps[i], err = r.describe(m); err != nil {
			return nil, err
		}
	}
	if err := r.checkOverlap(steps); err != nil {
		return nil, err
	}
	for _, s := range steps {
		if err := r.compare(ctx, s); err != nil {
			return nil, err
		}
	}
	return steps, ctx.Err()
}

func (r resolver) describe(m *member) (s *step, err error) {
	s = &step{member: m, entry: Entry{
		Skill: m.today.Main.Label, Path: m.today.Path, Source: r.source.name, Repository: r.source.repository(),
		Commit: m.in.commit, Version: m.Version(), Pin: m.ownPin, Dependencies: append([]Dependency{}, m.needs...),
	}}
	if s.files, err = m.list(); err != nil {
		return nil, err
	}
	if s.entry.Content, err = digestOf(m.in.fsys, s.files, copyFrom); err != nil {
		return nil, err
	}
	s.entry.Revision, err = m.Revision()
	return s, err
}

func (r resolver) compare(ctx context.Context, s *step) error {
	folder := r.target.path(s.name())
	onDisk, err := digestOnDisk(folder)
	if err != nil || onDisk == "" {
		return err
	}
	old, recorded := r.target.entries[s.name()]
	s.action, s.outdated = Updated, old.Content != s.entry.Content
	switch {
	case !recorded:
		s.conflict, s.obstacle = unrecorded, lang.T("%s was not installed by skillsteward", "%s 不是由 skillsteward 安装的", folder)
		if linked, err := filepath.EvalSymlinks(folder); err == nil && onDisk == notAFolder {
			onDisk, _ = digestOnDisk(linked) // what cannot be read counts as different
		}
		s.outdated = onDisk != s.entry.Content
	case s.outdated && (!r.source.is(old) || !r.isSuccessor(ctx, old, s)):
		s.conflict, s.obstacle = otherSkill, lang.T("%s holds another skill, %s of %s", "%s 中是另一个技能：%s（来自 %s）", folder, old.Path, old.Source)
	case old.isEdited(folder, onDisk):
		s.conflict, s.obstacle = edited, lang.T("%s was edited since it was installed", "%s 在安装之后被修改过", folder)
	case !s.outdated && slices.Equal(old.Dependencies, s.entry.Dependencies):
		s.action, s.entry.Installed, s.ours = Unchanged, old.Installed, true
		s.drifted = onDisk != old.Installed || isMoreOpen(folder, s.files)
	default:
		s.ours = true
		why, err := r.target.loadRegression(ctx, s)
		if err != nil {
			return err
		}
		if !why.IsZero() {
			s.conflict, s.obstacle = broken, lang.T("agents could not load the source's new `%s`, because %s", "智能体无法加载来源中新的 `%s`，因为%s", s.name(), why)
		}
	}
	return nil
}

func (r resolver) isSuccessor(ctx context.Context, old Entry, s *step) bool {
	return r.isSameSkill(old, s.today.Skill, s.located) || r.successor(ctx, s.name()) == s.today.Skill
}

// checkConflicts refuses an install that would lose something or could not work. Force replaces only the skills that were named.
func (r resolver) checkConflicts(steps []*step, force bool) error {
	var named, needed []lang.Text
	var labels []string
	for _, s := range steps {
		for other := range r.target.entries {
			if _, err := os.Lstat(r.target.path(other)); err == nil && other != s.name() && fold(other) == fold(s.name()) {
				return exit.BadUsage(lang.Errorf("`%s` and the installed `%s` are one folder on some disks; remove that one first", "`%s` 与已安装的 `%s` 在某些磁盘上是同一个目录；请先删除后者", s.name(), other))
			}
		}
		if name := r.unmet(s); name != "" && !force {
			return exit.BadUsage(lang.Errorf("%s; install that from its own repository first, or give --force to do without it",
				"%s；请先从它所在的仓库安装，或用 --force 忽略", r.describeUnmet(s, name)))
		}
		switch {
		case s.conflict == none:
			if force && s.drifted {
				s.action = Updated
			}
		case s.asked:
			if !force {
				named = append(named, s.obstacle)
			}
		case r.canStay(s, force):
			s.action = Kept
		default:
			needed, labels = append(needed, s.obstacle), append(labels, s.entry.Skill)
		}
	}
	switch {
	case len(needed) > 0:
		return exit.BadUsage(lang.Errorf("%s; move it away, or name %s too and give --force to replace it", "%s；请把它移走，或同时指定 %s 并用 --force 覆盖",
			lang.List(append(named, needed...)...), lang.Names(labels, len(labels))))
	case len(named) > 0:
		return exit.BadUsage(lang.Errorf("%s; move it away, or give --force to replace it", "%s；请把它移走，或用 --force 覆盖", lang.List(named...)))
	}
	return nil
}

// unmet is a declared dependency that neither the source nor the target supplies, or empty.
// A folder with no recorded source could hold any skill, so it counts only for a caller that already depended on it.
func (r resolver) unmet(s *step) string {
	for _, name := range s.lacks {
		if _, recorded := r.target.entries[name]; !r.target.has(name) || !recorded && !r.target.entries[s.name()].needs(name) {
			return name
		}
	}
	return ""
}

func (r resolver) describeUnmet(s *step, name string) lang.Text {
	text := lang.T("`%s` depends on `%s`, which is not in %s", "`%s` 依赖 `%s`，但 %s 中没有它", s.name(), name, r.source.name)
	if r.source.today.Unseen(name) {
		text = lang.T("`%s` depends on `%s`, which is excluded, unreadable or not checked out in %s", "`%s` 依赖 `%s`，但它在 %s 中被排除、无法读取或未检出", s.name(), name, r.source.name)
	}
	if r.target.has(name) {
		return lang.T("%s, and nothing shows that %s is that skill", "%s，也无法确认 %s 就是该技能", text, r.target.path(name))
	}
	return text
}

func (e Entry) needs(name string) bool {
	return slices.ContainsFunc(e.Dependencies, func(d Dependency) bool { return d.Name == name })
}

// canStay reports whether the folder of a dependency can be left as it is. An older copy may, if no pin asks for another version.
func (r resolver) canStay(s *step, force bool) bool {
	here := r.target.installed(s.name())
	if here == nil || s.holdsOtherSkill() {
		return false
	}
	return !s.outdated || (force || s.conflict == broken) && (!s.pinned || meets(here.Version(), s.Version()))
}
