package install

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// checkOverlap refuses to replace a folder that is the source, holds it, or holds a part of it. Force does not change that.
func (r resolver) checkOverlap(steps []*step) error {
	if r.source.local == "" {
		return nil
	}
	for _, s := range steps {
		folder := r.target.path(s.name())
		// Replacing a link leaves what it leads to.
		if info, err := os.Lstat(folder); err != nil || !info.IsDir() {
			continue
		}
		if _, holds := pathWithin(folder, r.source.local); holds {
			return exit.BadUsage(lang.Errorf("%s is the source itself, or holds it; choose another folder", "%s 就是来源本身，或包含来源；请换一个目录", folder))
		}
		if inside, found := pathWithin(r.source.local, folder); found {
			if part := r.sourceIn(inside, s, steps); part != "" {
				return exit.BadUsage(lang.Errorf("%s is the source itself, since it holds %s; choose another folder", "%s 包含 %s，属于来源本身；请换一个目录", folder, part))
			}
		}
	}
	return nil
}

// sourceIn names something of the source in the folder that a step would replace.
// What was installed there, and a mirror of the step's own skill, are only copies.
func (r resolver) sourceIn(dir string, s *step, steps []*step) string {
	holds := func(name string) bool { return skill.IsWithin(fold(name), fold(dir)) }
	if top, _, _ := strings.Cut(dir, "/"); fold(top) == ".git" {
		return dir
	}
	for _, other := range steps {
		if holds(other.today.Path) {
			return other.today.Path
		}
		if i := slices.IndexFunc(other.files, func(f file) bool { return holds(f.from) }); i >= 0 {
			return other.files[i].from
		}
	}
	if _, recorded := r.target.entries[s.name()]; recorded {
		return ""
	}
	library := r.source.today
	if mirror := library.At(path.Join(dir, skill.EntryName)); mirror != nil && mirror.IsMirror() && mirror.Main == s.today.Main {
		return ""
	}
	for _, f := range library.Files() {
		if holds(f.Path) && library.Owner(f.Path) != nil {
			return f.Path
		}
	}
	return ""
}

// pathWithin is the path of name relative to a folder that holds it. It asks the disk, so links and letter case hide nothing.
func pathWithin(folder, name string) (relative string, found bool) {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", false
	}
	for relative = "."; !sameFolder(folder, name); name = filepath.Dir(name) {
		if filepath.Dir(name) == name {
			return "", false
		}
		relative = path.Join(filepath.Base(name), relative)
	}
	return relative, true
}
