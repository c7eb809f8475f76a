package skill

import (
	"io/fs"
	"path"
	"strings"
)

// LinkState says whether the symbolic links in a path lead anywhere.
type LinkState int

// The outcomes of following a path.
const (
	LinkResolves   LinkState = iota // to a file or folder of the tree
	LinkDangles                     // its target does not exist
	LinkLoops                       // it leads to itself, or to a folder that holds it
	LinkLeaves                      // it is absolute, or climbs out of the tree
	LinkUnreadable                  // it cannot be read, or leads into a submodule or an unlisted folder
)

// Symlink is a symbolic link and where it leads.
type Symlink struct {
	Path string
	// Text is the target as written. Target is the path that it leads to, if that is inside the tree.
	Text, Target string
	State        LinkState
}

// IsLink reports whether the file is a symbolic link.
func (f *File) IsLink() bool { return f != nil && f.Mode&fs.ModeSymlink != 0 }

// resolve walks a path as the kernel does, so that ".." after a link climbs from the link's target.
func (t *tree) resolve(name string) (string, LinkState) {
	const maxLinks = 40 // as on Linux
	if file := t.files[name]; t.dirs[name] || file != nil && !file.IsLink() {
		return name, LinkResolves
	}
	at, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(at, rest[0])
		rest = rest[1:]
		file := t.files[next]
		switch {
		case next == "..":
			return "", LinkLeaves
		case file.IsLink():
			text, err := file.linkText()
			if links++; links > maxLinks {
				return "", LinkLoops
			} else if err != nil {
				return "", LinkUnreadable
			} else if path.IsAbs(text) {
				return "", LinkLeaves
			}
			rest = append(strings.Split(text, "/"), rest...)
		case t.dirs[next], file != nil && len(rest) == 0:
			at = next
		default:
			missing := path.Join(next, strings.Join(rest, "/"))
			if file != nil && !file.Mode.IsRegular() || strings.Contains("/"+missing+"/", "/node_modules/") || t.isLeftOut(missing) || t.leftOut().paths[next] {
				return missing, LinkUnreadable
			}
			return missing, LinkDangles
		}
	}
	return at, LinkResolves
}

// Symlink follows the link at a path. It returns nil if there is none.
func (l *Library) Symlink(name string) *Symlink {
	file := l.File(name)
	if !file.IsLink() {
		return nil
	}
	link := &Symlink{Path: name}
	link.Text, _ = file.linkText() // A failure shows in the state.
	link.Target, link.State = l.tree.resolve(name)
	if link.State == LinkDangles && l.tree.inSubmodule(link.Target) {
		link.State = LinkUnreadable
	}
	return link
}

// inSubmodule recognises a submodule of a working tree, where one that is not checked out is an empty folder.
func (t *tree) inSubmodule(name string) bool {
	git, ok := t.fsys.(gitTree)
	for dir := path.Dir(name); ok && dir != "."; dir = path.Dir(dir) {
		if id, _ := git.Blob(dir); id != "" && t.dirs[dir] {
			return true
		}
	}
	return false
}

// Target returns the file that a path leads to through any links, or nil.
func (l *Library) Target(name string) *File {
	if !l.tree.hasLinks {
		return l.File(path.Clean(name))
	}
	if target, state := l.tree.resolve(name); state == LinkResolves {
		return l.File(target)
	}
	return nil
}

// LeadsToSkill reports whether a path leads to a skill's entry file, or to a folder with a skill in it at any depth.
func (l *Library) LeadsToSkill(name string) bool {
	target, state := l.tree.resolve(name)
	return state == LinkResolves && l.skillPaths[target]
}

// target is the file that a link leads to, or nil.
func (f *File) target() *File {
	name, _ := f.tree.resolve(f.Path)
	return f.tree.files[name]
}

// RealDir is the folder where the entry file really lives. Its relative paths were written for that place.
func (s *Skill) RealDir() string {
	if entry := s.Files[0]; entry.IsLink() {
		if target := entry.target(); target != nil {
			return path.Dir(target.Path)
		}
	}
	return s.Dir
}

// Ignores reports whether a skill at a link's place would be left out, as test data or by the configuration.
func (l *Library) Ignores(link string) bool { return l.ignoredLinks[link] }
