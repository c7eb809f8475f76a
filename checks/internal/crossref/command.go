package crossref

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// hostCommands are the hosts' own commands that a library's may be mistaken for.
var hostCommands = strings.Fields("add-dir agents clear code-review compact config context doctor goal help hooks init install-github-app loop mcp memory model " +
	"output-style permissions plan plugin plugins pr-comments release-notes reload-plugins resume review security-review simplify skills status terminal-setup")

// isKnown reports whether anything here has a name.
func (t *Tree) isKnown(name string) bool {
	return t.hasName(name) || t.pluginNames[name] || t.folderNames[name]
}

// familyPrefix is the first word and hyphen that most slugs share, or empty.
func familyPrefix(slugs []string) string {
	const minMembers = 4
	members := map[string]int{}
	for _, slug := range slugs {
		if word, _, found := strings.Cut(slug, "-"); found {
			if members[word]++; members[word] >= minMembers && 3*members[word] >= 2*len(slugs) {
				return word + "-"
			}
		}
	}
	return ""
}

// searchCommands judges `/name` where it can only be this repository's: it has the prefix of nearly all its skills, or is on a plugin's front page.
func (r *reader) searchCommands() {
	isFront := r.plugin != nil && r.plugin.dir != "." && r.Path == path.Join(r.plugin.dir, "README.md")
	if r.family == "" && !isFront {
		return
	}
	for start := range indexes(r.text, "`/") {
		at := wordAt(r.text, start+len("`/"))
		name := r.text[at.Start:at.End]
		isFamily := r.family != "" && strings.HasPrefix(name, r.family)
		if !isFamily && (!isFront || !strings.Contains(name, "-")) || r.isKnown(name) || slices.Contains(hostCommands, name) {
			continue
		}
		before, after := around(r.text, at)
		if after == "" || after[0] != '`' && after[0] != ' ' || !isFamily && !labelAfter.MatchString(after) || strings.HasSuffix(name, "-") ||
			anyName.MatchString(strings.TrimPrefix(name, r.family)) || otherSource.MatchString(before+after) || r.hasFileNamed(name) || !r.isParsed() {
			continue
		}
		if !r.tellsOfPast(at) && !r.isAboutAuthoring() && !r.isDeclared(at) && !passage.At(r.doc, at).Is(passage.Mention) {
			r.add(Problem{Cause: UnknownName, At: at, Written: name, isDoubtful: !isFamily || r.Role == Doc && path.Base(r.Path) != "README.md"})
		}
	}
}

func (r *reader) searchPluginInstalls() {
	for at := range r.wordsAfter("@") {
		r.checkPluginInstall(at)
	}
}

var addsMarketplace = lazy.Regexp(`marketplace add +\S+`)

// searchBareInstalls judges "plugin install name" on a page that adds one marketplace and installs others of ours in that way.
func (r *reader) searchBareInstalls() {
	const command = "plugin install "
	if r.Role != Doc || len(r.markets) == 0 {
		return
	}
	var unknown []document.Span
	var known int
	for start := range indexes(r.text, command) {
		at := wordAt(r.text, start+len(command))
		name := r.text[at.Start:at.End]
		if _, after := around(r.text, at); name == "" || name[0] == '-' || strings.HasPrefix(after, "@") || continuesName(after) || anyName.MatchString(name) {
			continue
		}
		if r.pluginNames[name] {
			known++
		} else {
			unknown = append(unknown, at)
		}
	}
	if len(unknown) == 0 || known < len(unknown) || len(slices.Compact(addsMarketplace.FindAllString(r.text, -1))) > 1 {
		return
	}
	for _, at := range unknown {
		if r.isParsed() && r.doc.InCode(at.Start) && !r.tellsOfPast(at) && !passage.At(r.doc, at).Is(passage.Sample) {
			r.add(Problem{Cause: UnknownName, At: at, Written: r.doc.Slice(at)})
		}
	}
}
