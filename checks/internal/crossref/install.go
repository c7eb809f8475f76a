package crossref

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// checkPluginInstall judges plugin@marketplace.
func (r *reader) checkPluginInstall(market document.Span) {
	offered, isOurs := r.markets[r.text[market.Start:market.End]]
	at := wordAt(r.text, market.Start-1)
	name := r.text[at.Start:at.End]
	if !isOurs || slices.Contains(offered, name) || anyName.MatchString(name) {
		return
	}
	// The page has made the plugin up, in a sample of a catalogue.
	const reach = 2000
	if strings.Contains(r.text[max(0, at.Start-reach):at.Start], `"name": "`+name+`"`) {
		return
	}
	if before, _ := around(r.text, at); installsPlugin.MatchString(before) && r.isParsed() && !r.tellsOfPast(at) && !passage.At(r.doc, at).Is(passage.Sample) {
		r.add(Problem{Cause: UnknownName, At: at, Written: name + "@" + r.doc.Slice(market)})
	}
}

var installCommand = lazy.Regexp(`\b(?:add|install|cp|ln|copy)\b`)

// checkSkillFolder judges a path to a skill's folder in a command that installs it.
func (r *reader) checkSkillFolder(at document.Span) {
	written := strings.TrimSuffix(r.text[at.Start:at.End], "/")
	name := path.Base(written)
	if strings.Contains(name, ".") || !isLiteral(name) || !r.endsAmongSkills(path.Dir(written), name) || r.hasName(name) {
		return
	}
	before, after := around(r.text, at)
	// The last argument of a copy is where it goes.
	if isCopy := strings.Contains(before, "cp ") || strings.Contains(before, "ln "); isCopy && strings.Trim(after, " `\r") == "" {
		return
	}
	if !installCommand.MatchString(before) || anyName.MatchString(name) || standIn.MatchString(name) || !r.isParsed() || !r.doc.InCode(at.Start) {
		return
	}
	if r.installsOthersFrom(path.Dir(written)) && !r.tellsOfPast(at) {
		r.add(Problem{Cause: MissingPath, At: at, Written: written})
	}
}

// endsAmongSkills reports whether a path ends in a folder of skills that lacks a name.
func (t *Tree) endsAmongSkills(dir, name string) bool {
	if dir == "." || strings.ContainsAny(dir[:1], "~$/") || dir[0] == '.' && !strings.HasPrefix(dir, "./") {
		return false
	}
	for rest, found := dir, true; found; _, rest, found = strings.Cut(rest, "/") {
		if t.skillParents[rest] {
			return !t.exists(rest + "/" + name)
		}
	}
	return false
}

// installsOthersFrom reports whether the page reaches a real skill or folder in the same way, which shows that the path is into this repository.
func (r *reader) installsOthersFrom(dir string) bool {
	if r.skillParents[path.Clean(dir)] {
		return true
	}
	if r.provenPrefixes == nil {
		r.provenPrefixes = map[string]bool{}
		for at := range pathTokens(r.text, "/") {
			if written := r.doc.Slice(at); r.hasSkill(path.Base(written)) {
				r.provenPrefixes[path.Dir(written)], r.provenPrefixes[path.Dir(path.Dir(written))] = true, true
			}
		}
	}
	return r.provenPrefixes[dir] || strings.Count(dir, "/") > 1 && r.provenPrefixes[path.Dir(dir)]
}
