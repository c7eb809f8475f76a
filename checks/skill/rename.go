package skill

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

type renames struct {
	former map[*Skill]*Skill
	taken  map[*Skill]bool
}

// matchRenames pairs skills that left one path with skills that came to another: by name, then by content.
func matchRenames(removed, added []*Skill) renames {
	r := renames{former: map[*Skill]*Skill{}, taken: map[*Skill]bool{}}
	// A linked entry file has the name and text of its target, and must not take its place.
	removed, added = linksLast(removed), linksLast(added)
	// Each root goes first, so that a renamed mirror is paired with its own old copy, and a main copy with the old main one.
	// Names repeat even there, so what else two skills share decides before their order does.
	for _, key := range []func(*Skill) string{
		func(s *Skill) string { return s.Root + "\x00" + s.Name() + "\x00" + s.Description() },
		func(s *Skill) string { return s.Root + "\x00" + s.Name() },
		func(s *Skill) string { return strconv.FormatBool(s.IsMirror()) + s.Name() + "\x00" + s.Description() },
		func(s *Skill) string { return s.Name() + "\x00" + s.Description() },
		func(s *Skill) string { return strconv.FormatBool(s.IsMirror()) + s.Name() },
		(*Skill).Name,
	} {
		byKey := map[string][]*Skill{}
		for _, s := range removed {
			if !r.taken[s] {
				byKey[key(s)] = append(byKey[key(s)], s)
			}
		}
		for _, s := range added {
			if old := byKey[key(s)]; len(old) > 0 && r.former[s] == nil {
				r.pair(old[0], s)
				byKey[key(s)] = old[1:]
			}
		}
	}
	r.matchByContent(removed, added)
	return r
}

func linksLast(skills []*Skill) []*Skill {
	var files, links []*Skill
	for _, s := range skills {
		if s.Files[0].IsLink() {
			links = append(links, s)
		} else {
			files = append(files, s)
		}
	}
	return append(files, links...)
}

func (r renames) pair(old, s *Skill) { r.former[s], r.taken[old] = old, true }

// matchByContent pairs skills that share more than half of their text, as git does for files.
func (r renames) matchByContent(removed, added []*Skill) {
	// A line that many skills have says nothing about which one this was.
	const commonLine = 16
	holders, sizes := map[string][]*Skill{}, map[*Skill]int{}
	for _, old := range removed {
		if !r.taken[old] {
			for line := range distinctLines(old) {
				holders[line] = append(holders[line], old)
				sizes[old] += len(line)
			}
		}
	}
	for _, s := range added {
		if r.former[s] != nil || len(sizes) == 0 {
			continue
		}
		shared, size := map[*Skill]int{}, 0
		for line := range distinctLines(s) {
			if size += len(line); len(holders[line]) <= commonLine {
				for _, old := range holders[line] {
					shared[old] += len(line)
				}
			}
		}
		var best *Skill
		var bestScore float64
		for old, bytes := range shared {
			score := float64(bytes) / float64(max(size, sizes[old]))
			if r.taken[old] || score <= 0.5 {
				continue
			}
			if old.Root == s.Root {
				score++
			}
			if old.Files[0].IsLink() == s.Files[0].IsLink() {
				score += 2
			}
			if score > bestScore || score == bestScore && old.index < best.index {
				best, bestScore = old, score
			}
		}
		if best != nil {
			r.pair(best, s)
		}
	}
}

func distinctLines(s *Skill) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(s.Description() + "\n" + s.Text[s.BodyStart:]) {
		if line = strings.TrimSpace(line); line != "" {
			lines[line] = true
		}
	}
	return lines
}

// MovedFiles maps the old paths of files that moved with their name and content to the new ones.
func MovedFiles(before, after *Library) map[string]string {
	added := map[string][]*File{}
	for _, file := range after.Files() {
		if name := path.Base(file.Path); before.File(file.Path) == nil {
			added[name] = append(added[name], file)
		}
	}
	moved := map[string]string{}
	for _, old := range before.Files() {
		if name := path.Base(old.Path); after.File(old.Path) == nil && before.Owner(old.Path) == nil {
			if i := slices.IndexFunc(added[name], old.Same); i >= 0 {
				moved[old.Path] = added[name][i].Path
				added[name] = slices.Delete(added[name], i, i+1)
			}
		}
	}
	return moved
}
