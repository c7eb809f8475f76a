package index

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	skillName = lazy.Regexp(`^[a-z\d]+(?:-[a-z\d]+)+$`)
	// notHere marks a row that says its skill is elsewhere, gone or still to come.
	notHere = lazy.Regexp(`(?i)https?:|~~|→|->|\b(?:external|planned|coming|soon|todo|wip|deprecated|removed|retired|renamed|merged|replaced|alias|built-?in|private|paid|optional)\b|外部|计划|即将|待|弃用|移除|合并|付费`)
)

// UnknownRow is a row of a table of skills that names nothing in the repository.
type UnknownRow struct {
	Name string
	Line int
}

// unknownRows looks in tables where nearly every row opens with the name of a skill. A row with a link is judged by its link.
func (n *Names) unknownRows(text string) (unknown []UnknownRow) {
	const minKnown, knownPerUnknown = 5, 4
	for table := range tables(text) {
		var others []row
		known := 0
		for _, r := range table[1:] {
			if n.isSkill(r.cells[0].unmarked().text) {
				known++
			} else {
				others = append(others, r)
			}
		}
		if known < max(minKnown, knownPerUnknown*len(others)) {
			continue
		}
		for _, r := range others {
			if name := r.cells[0].unmarked().text; skillName.MatchString(name) && !notHere.MatchString(r.text) && !n.inPaths()[name] {
				unknown = append(unknown, UnknownRow{name, r.line})
			}
		}
	}
	return unknown
}

func (n *Names) isSkill(name string) bool {
	return len(n.byName[name]) > 0 || len(n.lib.Find(name)) > 0
}

// namesInPaths holds the name of every folder, and of every file up to its first dot: agents, commands and hidden skills among them.
func (n *Names) namesInPaths() map[string]bool {
	names := map[string]bool{}
	for _, file := range n.lib.Files() {
		stem, _, _ := strings.Cut(path.Base(file.Path), ".")
		for _, name := range slices.Concat(strings.Split(path.Dir(file.Path), "/"), []string{stem}) {
			names[name] = true
		}
	}
	return names
}
