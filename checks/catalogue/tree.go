package catalogue

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

const entryName = "SKILL.md"

// tree answers questions about folders from a list of paths.
type tree struct {
	files    map[string]bool
	children map[string][]string
	resolve  func(string) (string, bool)
	// found and gathered keep the results of skillsIn and skillsAt, since many entries may share folders.
	found, gathered searches
}

// reach is how far below a folder of skills a host looks.
type reach int

const (
	oneLevel   reach = iota
	categories       // at any depth, but not within a skill
	everywhere
)

type search struct {
	dir   string
	reach reach
}

// searches holds results for rules that run at the same time.
type searches struct{ results sync.Map }

func (s *searches) put(key search, skills []string) { s.results.Store(key, skills) }

func (s *searches) get(key search) (skills []string, done bool) {
	stored, _ := s.results.Load(key)
	skills, done = stored.([]string)
	return skills, done
}

func newTree(source Source) *tree {
	t := &tree{
		files: make(map[string]bool, len(source.Paths)), children: map[string][]string{}, resolve: source.Resolve,
	}
	for _, name := range source.Paths {
		t.files[name] = true
		for known := false; !known && name != "."; name = path.Dir(name) {
			dir := path.Dir(name)
			known = t.children[dir] != nil
			t.children[dir] = append(t.children[dir], name)
		}
	}
	return t
}

// real is a path with its links followed. It is empty if that leaves the tree.
func (t *tree) real(name string) string {
	if !fs.ValidPath(name) {
		return ""
	} else if t.resolve == nil {
		return name
	} else if target, ok := t.resolve(name); ok {
		return target
	}
	return ""
}

func (t *tree) isDir(name string) bool { return t.children[name] != nil }

func (t *tree) isSkill(dir string) bool { return dir != "" && t.files[path.Join(dir, entryName)] }

// skillsIn lists the real folders of the skills below a folder.
func (t *tree) skillsIn(dir string, reach reach) []string {
	const maxDepth = 6 // as in Codex
	key := search{t.real(dir), reach}
	skills, done := t.found.get(key)
	if done {
		return skills
	}
	seen := map[string]bool{key.dir: true}
	level := []string{key.dir}
	for depth := 0; depth == 0 || reach != oneLevel && depth < maxDepth; depth++ {
		var next []string
		for _, parent := range level {
			for _, child := range t.children[parent] {
				if reach != oneLevel && strings.HasPrefix(path.Base(child), ".") {
					continue
				}
				if t.files[child] {
					child = t.real(child)
				}
				if t.isDir(child) && !seen[child] {
					seen[child] = true
					if t.isSkill(child) {
						skills = append(skills, child)
					}
					if !t.isSkill(child) || reach == everywhere {
						next = append(next, child)
					}
				}
			}
		}
		level = next
	}
	t.found.put(key, skills)
	return skills
}

// skillsAt lists in order the skills at some paths, each of which is a skill's folder or a folder of skills.
func (t *tree) skillsAt(roots []string, reach reach) []string {
	roots = slices.Compact(slices.Sorted(slices.Values(roots)))
	key := search{strings.Join(roots, "\x00"), reach}
	skills, done := t.gathered.get(key)
	if done {
		return skills
	}
	for _, root := range roots {
		isSkill := t.isSkill(t.real(root))
		if isSkill {
			skills = append(skills, t.real(root))
		}
		if !isSkill || reach == everywhere {
			skills = append(skills, t.skillsIn(root, reach)...)
		}
	}
	slices.Sort(skills)
	skills = slices.Compact(skills)
	t.gathered.put(key, skills)
	return skills
}
