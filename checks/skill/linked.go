package skill

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// A few links to folders can stand for any number of files.
const (
	maxLinkedPerSkill = 20_000
	maxLinked         = 500_000
)

// linker lists skills' files as they would be installed: a link that leaves its skill gives way to what it leads to.
type linker struct {
	*Library
	// left and leftInSkill count down the limits.
	left, leftInSkill int
}

// followLinks must run after the files are assigned to their skills.
func (l *Library) followLinks(ctx context.Context) error {
	k := linker{Library: l, left: maxLinked}
	var targets []string
	fetched := map[*File]bool{}
	for _, s := range l.Skills {
		if !slices.ContainsFunc(s.Files[1:], (*File).IsLink) {
			continue
		}
		own := s.Files[1:]
		s.Files, k.leftInSkill = []*File{s.Files[0]}, maxLinkedPerSkill
		for _, file := range own {
			if !file.IsLink() {
				s.Files = append(s.Files, file)
			} else if !k.add(s, file.Path, file, nil) {
				l.skip(s.Path, lang.Errorf("its links lead to over %d files, or the library's to over %d; link only what the skill needs",
					"它的链接指向的文件超过 %d 个，或整个技能库的超过 %d 个；请只链接技能需要的文件", maxLinkedPerSkill, maxLinked))
			}
		}
		for _, file := range s.Files {
			if file.source != nil && !fetched[file.source] {
				fetched[file.source], targets = true, append(targets, file.source.Path)
			}
		}
	}
	return l.tree.prefetch(ctx, targets)
}

// add gives a skill a file under a name, and is false past the limits. through are the linked folders that led here.
func (k *linker) add(s *Skill, name string, file *File, through []string) bool {
	if k.left, k.leftInSkill = k.left-1, k.leftInSkill-1; k.left < 0 || k.leftInSkill < 0 {
		return false
	}
	if link := k.Symlink(file.Path); link != nil {
		switch {
		case link.State == LinkResolves && len(through) == 0 && s.holds(link.Target):
			// It is installed as a link, and its target is checked where it is.
		case link.State == LinkResolves && k.File(link.Target) != nil:
			file = k.File(link.Target)
		case link.State == LinkResolves && !IsBelow(file.Path, link.Target) && !slices.Contains(through, link.Target):
			return k.addFolder(s, name, link.Target, append(slices.Clip(through), link.Target))
		default:
			if link.State == LinkResolves {
				link.State = LinkLoops
			}
			s.Unfollowed = append(s.Unfollowed, HeldLink{*link, s.Relative(name)})
		}
	}
	s.Files = append(s.Files, file.as(name))
	return true
}

func (k *linker) addFolder(s *Skill, name, folder string, through []string) bool {
	for _, file := range k.tree.below(folder) {
		rest := file.Path[len(folder):]
		if !strings.Contains(rest, "/node_modules/") && !k.add(s, path.Join(name, rest), file, through) {
			return false
		}
	}
	return true
}

// holds reports whether a path is in the skill's folder, and not among the packages installed there.
func (s *Skill) holds(name string) bool {
	return name == s.Dir || IsBelow(name, s.Dir) && !strings.Contains("/"+s.Relative(name)+"/", "/node_modules/")
}

// HeldLink is a link among a skill's files.
type HeldLink struct {
	Symlink
	// Name is its path in the installed skill.
	Name string
}

// below lists the files under a folder, which the walk has put side by side.
func (t *tree) below(dir string) []*File {
	start, found := t.firstFile[dir]
	end := start
	for found && end < len(t.ordered) && IsBelow(t.ordered[end].Path, dir) {
		end++
	}
	return t.ordered[start:end]
}
