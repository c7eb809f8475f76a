package crossref

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	hostFolder = lazy.Regexp(`^(?:~|\$HOME|\$\{HOME\})(/\.[\w./-]+?/skills)/`)
	// A disk or an administrator's home. /mnt/skills is where hosted agents mount skills, and other homes are safety-home-path's.
	machineFolder = lazy.Regexp(`^/(?:mnt|data\d*|media|Volumes|root)/.+/skills/`)
	// findsItself shows that a page does not count on one place.
	findsItself = lazy.Regexp(`(?i)skill_?(?:dir|root|path)\}?[/"]|PLUGIN_ROOT|\{baseDir\}|\|\||\[ -[defx] |\b(?:cp|ln|mv|rm|mkdir|clone|install\w*|adjust|default|fall ?back|typically|usually|otherwise)\b|安装|默认`)
)

func isMachinePath(written string) bool { return machineFolder.MatchString(written) }

// searchInstalled finds where a skill reaches files that the repository ships through one place in which they may be installed.
func (r *reader) searchInstalled() {
	if r.Role != Entry || r.Skill.Dir == "." || r.Skill.IsMirror() {
		return
	}
	var found []Problem
	for at := range pathTokens(r.text, "/skills/") {
		written := r.doc.Slice(at)
		if !strings.ContainsAny(written[:1], "~$/") || path.Base(written) == skill.EntryName {
			continue
		}
		var folder string
		if match := hostFolder.FindStringSubmatch(written); match != nil {
			folder = match[1]
		} else if !isMachinePath(written) {
			continue
		}
		place, isShipped := r.locate(r.Page, written)
		if !isShipped || !r.isParsed() || !r.isUsedInPlace(at, place.target()) {
			continue
		}
		// A page that names several hosts' folders lets the reader choose.
		if len(found) > 0 && found[0].Origin != folder {
			return
		}
		found = append(found, Problem{Cause: InstalledPath, At: at, Written: written, Instead: relative(r.Skill.Dir, place.target()), Origin: folder})
	}
	r.problems = append(r.problems, found...)
}

// isUsedInPlace reports whether the text runs or reads a path, with no word of another place near it.
func (r *reader) isUsedInPlace(at document.Span, target string) bool {
	const reach = 200
	before, _ := around(r.text, at)
	isUsed := isScript(target) || document.IsMarkdown(target) || strings.HasSuffix(before, "=") || strings.HasSuffix(before, "cd ")
	return isUsed && at.Start >= r.doc.BodyStart && !r.isAboutAuthoring() && !passage.At(r.doc, at).Is(passage.Mention&^passage.Sample) &&
		!findsItself.MatchString(r.text[max(0, at.Start-reach):min(len(r.text), at.End+reach)])
}
