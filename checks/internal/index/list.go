package index

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// Names finds skills by the words that an index would use for them.
type Names struct {
	byName map[string][]*skill.Skill
	// public are the skills that an index is expected to list.
	public  []*skill.Skill
	lib     *skill.Library
	inPaths func() map[string]bool
}

// NewNames leaves out mirrors, and skills that say they are not for users.
func NewNames(lib *skill.Library) *Names {
	n := &Names{byName: map[string][]*skill.Skill{}, lib: lib}
	n.inPaths = sync.OnceValue(n.namesInPaths)
	for _, s := range lib.Skills {
		invocable := s.Front.Get("user-invocable")
		if s.IsMirror() || s.Dir == "." || s.Field("internal").IsTrue() || invocable != nil && !invocable.IsTrue() || strings.HasPrefix(s.Slug, "_") {
			continue
		}
		n.public = append(n.public, s)
		_, unbranded, _ := strings.Cut(s.Name(), ":")
		for _, name := range slices.Compact([]string{strings.ToLower(s.Slug), strings.ToLower(s.Name()), unbranded}) {
			if name != "" {
				n.byName[name] = append(n.byName[name], s)
			}
		}
	}
	return n
}

// List is what one file says of the skills in its scope.
type List struct {
	File
	// Unknown are the rows for skills that do not exist.
	Unknown []UnknownRow
	// entries gives the line of each skill's own row, item or heading.
	entries map[*skill.Skill]int
	// named holds those that the file names in any way.
	named map[*skill.Skill]bool
	names *Names
}

// Read finds the skills in a file's text.
func (n *Names) Read(file File, text string) *List {
	l := &List{File: file, entries: map[*skill.Skill]int{}, named: map[*skill.Skill]bool{}, names: n}
	isPage, number := document.IsMarkdown(file.Path), 0
	for line := range strings.Lines(strings.ToLower(text)) {
		number++
		// A page's title is often the name of its main skill.
		isEntry := !isPage || startsEntry(line) && (number > 1 || !strings.HasPrefix(line, "# ")) || len(n.byName[strings.TrimSpace(line)]) > 0
		for start := 0; start < len(line); {
			end := start
			for end < len(line) && isNameByte(line[end]) {
				end++
			}
			if word := strings.TrimRight(line[start:end], "."); word != "" {
				for _, s := range n.byName[strings.TrimSuffix(word, ".md")] {
					marked := isMarked(line[:start], line[start+len(word):])
					// In a sentence, one plain word is more likely a word than a name.
					l.named[s] = l.named[s] || marked || strings.ContainsAny(word, "-_")
					if marked && isEntry && l.entries[s] == 0 {
						l.entries[s] = number
					}
				}
			}
			start = end + 1
		}
	}
	if isPage && len(l.entries) > 0 {
		l.Unknown = n.unknownRows(text)
	}
	return l
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_' || c == '.'
}

// startsEntry reports whether a line is a table's row, a list's item, a heading or a branch of a drawn tree.
func startsEntry(line string) bool {
	line = strings.TrimLeft(line, " \t>│")
	return line != "" && (strings.ContainsRune("|-*+#<[`0123456789", rune(line[0])) || strings.HasPrefix(line, "├") || strings.HasPrefix(line, "└"))
}

// isMarked reports whether a name stands as code, a link, a path or a value, or opens its cell, item or heading.
func isMarked(before, after string) bool {
	if before != "" && strings.ContainsRune("`[*/\"'>:$", rune(before[len(before)-1])) || strings.HasPrefix(after, "/") {
		return true
	}
	opening := before[strings.LastIndexAny(before, "|:")+1:]
	return !strings.ContainsFunc(opening, func(r rune) bool { return 'a' <= r && r <= 'z' })
}

// Omission is a skill that a list leaves out, though it has nearly all the skills around it.
type Omission struct {
	Skill *skill.Skill
	// Line is that of the entry after which the skill's would go.
	Line int
}

// Omissions lists the skills whose peers have entries to at least a share. Peers are the skills in the nearest
// folder that has enough to tell, without the new ones, which cannot show what the list was meant to hold.
func (l *List) Omissions(share float64, isNew func(*skill.Skill) bool) (omissions []Omission) {
	const enoughPeers, minPeers = 5, 3
	var old, listed, missing []*skill.Skill
	for _, s := range l.names.public {
		if !skill.IsWithin(s.Dir, l.Scope) {
			continue
		}
		if !l.named[s] {
			missing = append(missing, s)
		}
		if l.entries[s] != 0 {
			listed = append(listed, s)
		}
		if l.entries[s] != 0 || !isNew(s) {
			old = append(old, s)
		}
	}
	if len(listed) < minPeers {
		return nil
	}
	peersIn, listedIn := countByFolder(l.names.lib, old), countByFolder(l.names.lib, listed)
	for _, s := range missing {
		for _, dir := range foldersAbove(l.names.lib, s) {
			peers := peersIn[dir]
			if !isNew(s) {
				peers--
			}
			if float64(listedIn[dir]) < share*float64(peers) {
				break
			}
			// The skills of a host's folder are a set of their own.
			isClosed := dir == l.Scope || strings.Contains("/"+dir, "/.")
			if peers >= enoughPeers || isClosed && peers >= minPeers {
				// Skills are in order of path, so the one before it is the likeliest neighbour.
				after, _ := slices.BinarySearchFunc(listed, s, func(a, b *skill.Skill) int { return strings.Compare(a.Path, b.Path) })
				if after == 0 || !skill.IsWithin(listed[after-1].Dir, dir) {
					after++
				}
				omissions = append(omissions, Omission{s, l.entries[listed[min(after, len(listed))-1]]})
				break
			}
			if isClosed {
				break
			}
		}
	}
	return omissions
}

// Dropped lists the skills that had entries in a former, full list, and that this one no longer names.
// former gives a skill as it was. A list that keeps under a third of its entries has been given up.
func (l *List) Dropped(was *List, share float64, former func(*skill.Skill) *skill.Skill) (dropped []Omission) {
	const minKept, long, shareOfLong = 3, 20, 0.5
	var all, kept, line int
	for _, s := range l.names.public {
		old := former(s)
		if old == nil || !skill.IsWithin(s.Dir, l.Scope) {
			continue
		}
		if all++; l.entries[s] != 0 {
			kept, line = kept+1, l.entries[s]
		} else if was.entries[old] != 0 && !l.named[s] {
			dropped = append(dropped, Omission{s, line})
		}
	}
	// A list this long is no selection, even if it has fallen behind.
	if kept >= long {
		share = shareOfLong
	}
	if kept < minKept || 2*kept < len(dropped) || float64(kept+len(dropped)) < share*float64(all) {
		return nil
	}
	for i := range dropped {
		dropped[i].Line = cmp.Or(dropped[i].Line, line)
	}
	return dropped
}

// EntryLine is the line of a skill's entry, or 0.
func (l *List) EntryLine(s *skill.Skill) int { return l.entries[s] }
