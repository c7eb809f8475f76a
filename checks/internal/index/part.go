package index

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Noun is what a number counts.
type Noun string

// The things that libraries count. All but skills are parts that ship with them.
const (
	Skills   Noun = "skills"
	Plugins  Noun = "plugins"
	Agents   Noun = "agents"
	Commands Noun = "commands"
)

// minParts keeps out the small numbers of running text, as in "start 3 agents".
const minParts = 6

var (
	partCount = lazy.Regexp(`(?i)(?:^|[^\w.#$/+–第-])(\d{1,5})` + numberEnd + `(?: \**(?:[a-z][\w/-]*[^s\W] ){0,3}?[*\[]*(?:sub-?)?(plugins|agents|commands)\b| ?[个個条] ?[^\s\d，。、,|]{0,4}?(插件|智能体|代理|命令))`)
	partNouns = map[string]Noun{"plugins": Plugins, "插件": Plugins, "agents": Agents, "智能体": Agents, "代理": Agents, "commands": Commands, "命令": Commands}
)

// partCountsIn finds the numbers of plugins, agents and commands on a line.
func partCountsIn(doc *document.Document, at document.Span) (counts []Count) {
	line := doc.Slice(at)
	if !strings.ContainsAny(line, "0123456789") {
		return nil
	}
	for _, match := range partCount.FindAllStringSubmatchIndex(line, -1) {
		c := newCount(doc, document.Span{Start: at.Start + match[2], End: at.Start + match[3]}, line, line[match[0]:match[1]])
		c.Noun = partNouns[strings.ToLower(line[max(match[4], match[6]):match[1]])]
		if c.Number >= minParts && !picksSome.MatchString(line[:match[2]]) {
			counts = append(counts, c)
		}
	}
	return counts
}

// countParts counts each catalogue's entries, and the agents and commands both of each plugin or project and below each folder.
func (t Tally) countParts(lib *skill.Library) {
	if set, err := lib.Catalogues(); err == nil { // The rules on catalogues report a failure.
		for _, f := range set.Files {
			for _, e := range f.Entries {
				t.Totals[Measure{f.Dir, Plugins, f.Path}]++
				if e.Source != nil {
					t.Totals[Measure{f.Dir, Plugins, f.Path + " local"}]++
				}
			}
		}
	}
	for _, file := range lib.Files() {
		if !strings.HasSuffix(file.Path, ".md") {
			continue
		}
		for _, noun := range []Noun{Agents, Commands} {
			above, _, isPart := strings.Cut("/"+file.Path, "/"+string(noun)+"/")
			dir := path.Clean("." + above)
			if !isPart || strings.HasPrefix(path.Base(file.Path), "README") || catalogue.IsSample(dir) {
				continue
			}
			t.Totals[Measure{dir, noun, "own"}]++
			if strings.Contains(above, "/.") || lib.Owner(file.Path) != nil {
				continue
			}
			for ; dir != "."; dir = path.Dir(dir) {
				t.Totals[Measure{dir, noun, everyFile}]++
			}
			t.Totals[Measure{".", noun, everyFile}]++
		}
	}
}
