package install

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Limits on one skill. A few links to folders can stand for any number of files.
const (
	maxFiles = 20_000
	maxBytes = 1 << 30
)

var notCheckedOut = lang.T("is not whole in this sparse checkout", "在这个稀疏检出中不完整")

// listing is the files that a skill's folder will hold, the entry file first.
type listing struct {
	located
	files       []file
	seen, bytes int64
}

// entryName is the entry file in the copy. A flat or miscapitalised one gets the name that hosts look for.
func (s located) entryName() string {
	if s.Layout == skill.ContractOnly {
		return path.Base(s.Path)
	}
	return skill.EntryName
}

func (s located) list() ([]file, error) {
	l := &listing{located: s}
	// The footer goes into the entry file, so that is never a link.
	_, entry := s.in.Lookup(s.Path)
	err := l.add(s.entryName(), entry, nil)
	if err == nil && s.Layout != skill.Flat {
		err = l.addFolder(".", s.Dir, nil)
	}
	return l.files, err
}

// addFolder adds a folder's files. through lists the link targets that were followed to get here, so that a loop is found.
func (l *listing) addFolder(name, from string, through []string) error {
	if l.in.LeftOut(from) {
		return l.refuse(from, notCheckedOut)
	}
	for _, skipped := range l.in.Skipped {
		if skill.IsWithin(skipped.Path, from) {
			return l.refuse(skipped.Path, lang.T("cannot be read (%v)", "无法读取（%v）", skipped.Cause))
		}
	}
	for _, f := range l.in.Files() {
		if !skill.IsBelow(f.Path, from) {
			continue
		}
		if rest := strings.TrimPrefix(f.Path, from+"/"); (f.Path != l.Path || len(through) > 0) && !isRuntimeFile(rest) && !l.isInstalled(from, f.Path) {
			if err := l.add(path.Join(name, rest), f.Path, through); err != nil {
				return err
			}
		}
	}
	return nil
}

// isInstalled reports whether a file is in a target below a folder. Copying those would nest each install in the next.
func (l *listing) isInstalled(folder, name string) bool {
	for dir := path.Dir(name); dir != folder && dir != "."; dir = path.Dir(dir) {
		if l.in.File(path.Join(dir, recordFile)) != nil {
			return true
		}
	}
	return false
}

func (l *listing) add(name, from string, through []string) error {
	info, err := fs.Lstat(l.in.fsys, from)
	if err != nil {
		return err
	}
	l.seen, l.bytes = l.seen+1, l.bytes+info.Size()
	_, nameErr := filepath.Localize(name)
	switch {
	case l.seen > maxFiles || l.bytes > maxBytes:
		return l.refuse(l.Dir, lang.T("has more than %d files or 1 GiB", "超过了 %d 个文件或 1 GiB", maxFiles))
	case nameErr != nil || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git"):
		return l.refuse(from, lang.T("has a name that is not allowed here", "的名称在这里不可用"))
	case info.Mode()&fs.ModeSymlink != 0:
		return l.addLink(name, from, through)
	case !info.Mode().IsRegular():
		return l.refuse(from, lang.T("is a submodule or a special file", "是子模块或特殊文件"))
	}
	l.files = append(l.files, file{name: name, from: from, executable: info.Mode()&0o100 != 0, denied: deniedBits(info.Mode())})
	return nil
}

// addLink keeps a link that stays inside the skill, and copies what any other leads to.
func (l *listing) addLink(name, from string, through []string) error {
	target, err := fs.ReadLink(l.in.fsys, from)
	if err != nil {
		return err
	}
	presence, actual := l.in.Lookup(from)
	if l.in.LeftOut(path.Join(path.Dir(from), target)) {
		return l.refuse(path.Join(path.Dir(from), target), notCheckedOut)
	}
	if presence != skill.Present || slices.Contains(through, actual) {
		return l.refuse(from, lang.T("is a link that is broken, loops or leaves the repository", "是失效、循环或指向仓库之外的链接"))
	}
	// After another link, a ".." in the middle could lead anywhere.
	isClean := path.Clean(target) == strings.TrimSuffix(strings.TrimPrefix(target, "./"), "/") && !strings.Contains(target, `\`)
	switch {
	case len(through) == 0 && isClean && fs.ValidPath(path.Join(path.Dir(name), target)):
		l.files = append(l.files, file{name: name, from: from, link: target})
		return nil
	case l.in.File(actual) != nil:
		return l.add(name, actual, through)
	}
	return l.addFolder(name, actual, append(slices.Clip(through), actual))
}

func (l *listing) refuse(name string, why lang.Text) error {
	return exit.BadUsage(lang.Errorf("cannot install `%s`: %s %s; fix that in the source", "无法安装 `%s`：%s %s；请在来源中修正", l.Slug, name, why))
}
