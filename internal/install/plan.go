package install

import (
	"context"
	"os"
	"path/filepath"
	"slices"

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

// step is one member, compared with what its folder holds now.
type step struct {
	*member
	files  []file
	entry  Entry
	action Action
	// outdated is set if the source has other files than the folder was given.
	outdated bool
	// converted is set if only line ends have changed in the folder.
	converted bool
	// obstacle says why the folder may not be replaced without force.
	obstacle lang.Text
}

func (s *step) writes() bool { return s.action == Added || s.action == Updated }

func (r resolver) plan(ctx context.Context, wishes []wish) ([]*step, error) {
	members, err := r.resolve(ctx, wishes)
	if err != nil {
		return nil, err
	}
	steps := make([]*step, len(members))
	for i, m := range members {
		if steps[i], err = r.describe(m); err != nil {
			return nil, err
		}
		if err := r.compare(steps[i]); err != nil {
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

func (r resolver) compare(s *step) error {
	folder := r.target.path(s.name())
	if r.source.folder != nil && SameFolder(r.target.dir, filepath.Join(r.source.folder.Root, s.today.Dir, "..")) && filepath.Base(s.today.Dir) == s.name() {
		return RefusedError{lang.Errorf("%s is the source itself; choose another folder", "%s 就是来源本身；请换一个目录", folder)}
	}
	onDisk, err := digestOnDisk(folder)
	if err != nil || onDisk == "" {
		return err
	}
	old, recorded := r.target.entries[s.name()]
	s.action, s.outdated = Updated, old.Content != s.entry.Content
	switch {
	case !recorded:
		s.obstacle = lang.T("%s was not installed by skillsteward", "%s 不是由 skillsteward 安装的", folder)
		if linked, err := filepath.EvalSymlinks(folder); err == nil && onDisk == notAFolder {
			onDisk, _ = digestOnDisk(linked) // what cannot be read counts as different
		}
		s.outdated = onDisk != s.entry.Content
	case old.isEdited(folder, onDisk):
		s.obstacle = lang.T("%s was edited since it was installed", "%s 在安装之后被修改过", folder)
	case s.outdated && (!r.source.is(old) || old.Path != s.entry.Path && r.source.today.At(old.Path) != nil):
		s.obstacle = lang.T("%s holds another skill, %s of %s", "%s 中是另一个技能：%s（来自 %s）", folder, old.Path, old.Source)
	case !s.outdated && slices.Equal(old.Dependencies, s.entry.Dependencies):
		s.action, s.entry.Installed, s.converted = Unchanged, old.Installed, onDisk != old.Installed
	}
	return nil
}

// permit refuses an install that would lose something or could not work.
func (r resolver) permit(steps []*step, force bool) error {
	var obstacles []lang.Text
	for _, s := range steps {
		for other := range r.target.entries {
			if _, err := os.Lstat(r.target.path(other)); err == nil && other != s.name() && fold(other) == fold(s.name()) {
				return RefusedError{lang.Errorf("`%s` and the installed `%s` are one folder on some disks; remove that one first", "`%s` 与已安装的 `%s` 在某些磁盘上是同一个目录；请先删除后者", s.name(), other)}
			}
		}
		if force {
			if s.converted {
				s.action = Updated
			}
			continue
		}
		if i := slices.IndexFunc(s.lacks, func(name string) bool { return !r.target.has(name) }); i >= 0 {
			return RefusedError{lang.Errorf("`%s` depends on `%s`, which is not in %s; install that from its own repository first, or give --force to do without it",
				"`%s` 依赖 `%s`，但 %s 中没有它；请先从它所在的仓库安装，或用 --force 忽略", s.name(), s.lacks[i], r.source.name)}
		}
		switch {
		case s.obstacle.IsZero():
		case !s.asked && !s.outdated && r.target.has(s.name()):
			s.action = Kept
		default:
			obstacles = append(obstacles, s.obstacle)
		}
	}
	if len(obstacles) > 0 {
		return RefusedError{lang.Errorf("%s; move it away, or give --force to replace it", "%s；请把它移走，或用 --force 覆盖", lang.List(obstacles...))}
	}
	return nil
}
