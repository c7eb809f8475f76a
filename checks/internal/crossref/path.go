package crossref

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	// resourceFolders are where skills keep their files. Projects have such folders too, except for the first.
	resourceFolders = strings.Fields("references reference resources scripts assets templates examples")
	dataExtensions  = strings.Fields(".json .yaml .yml .toml .txt .csv .html .css .xml .sql .tex .png .jpg .jpeg .gif .svg .webp .pdf .docx .xlsx .pptx .ipynb .tsx .jsx .go .rs .java .cs .r .tf .template .tmpl")
	// commonNames are those of files that any project may have.
	commonNames = strings.Fields("readme skill agents claude gemini changelog contributing license security index main package config settings memory context design " +
		"architecture plan todo tasks spec notes requirements setup __init__ utils")
)

func isCommonName(base string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(base), ".")
	return stem == "" || slices.Contains(commonNames, stem)
}

func isScript(name string) bool { return slices.Contains(scriptExtensions, path.Ext(name)) }

func hasFileExtension(name string) bool {
	return document.IsMarkdown(name) || isScript(name) || slices.Contains(dataExtensions, strings.ToLower(path.Ext(name)))
}

var pinnedCache = lazy.Regexp(`/plugins/cache/[\w.-]+/[\w.-]+/(?:v?\d+\.\d+\.\d+|[0-9a-f]{12})\b`)

// searchPaths finds the paths outside links that an agent is told to read or run, and that lead nowhere.
func (r *reader) searchPaths() {
	for at := range pathTokens(r.text, "/") {
		if r.isSuspect && r.doc == nil {
			return
		}
		r.checkPath(at)
	}
	if r.Role == Entry && r.Skill.Layout == skill.Folder {
		r.searchBareNames()
	}
}

func (r *reader) checkPath(at document.Span) {
	written := r.text[at.Start:at.End]
	if r.Role != Doc && strings.Contains(written, "/plugins/cache/") && pinnedCache.MatchString(written) {
		if r.isParsed() && !passage.At(r.doc, at).Is(passage.Mention) {
			r.add(Problem{Cause: PinnedPath, At: at, Written: written})
		}
		return
	}
	if strings.Contains(written, "://") {
		return
	}
	if !hasFileExtension(written) {
		if r.Role == Doc {
			r.checkSkillFolder(at)
		}
		return
	}
	// Most paths are of the user's project, or simply right.
	if first := firstFolder(written); !strings.ContainsAny(first, "${<") && r.bySlug[first] == nil && !strings.Contains(written, "skills/") && !r.startsAtResources(written) ||
		r.Skill != nil && r.lib.File(r.Skill.Dir+"/"+written) != nil {
		return
	}
	from, readings := r.readings(r.Page, written)
	if len(readings) == 0 || from == unstated && !r.startsAtResources(written) || r.Role == Doc && from < installedSkill || isBuilt(written) {
		return
	}
	if _, found := r.locate(r.Page, written); found || standIn.MatchString(written) || r.isInMainCopy(written) || !r.isParsed() || r.isInLink(at) {
		return
	}
	if sure, likely := r.isShipped(at, from); likely {
		r.add(r.withGuess(Problem{Cause: MissingPath, At: at, Written: written, Origin: r.meantBy(readings[0]), isDoubtful: !sure}))
	}
}

// meantBy is the file that a reading asks for. A plain path means the same on every page of a skill.
func (r *reader) meantBy(reading location) string {
	if reading.prefix == "" && r.Skill != nil && !strings.HasPrefix(reading.rest, ".") {
		return path.Join(r.Skill.Dir, reading.rest)
	}
	return reading.target()
}

// isBuilt reports whether a path is one that a build or the user supplies, and git ignores.
func isBuilt(written string) bool {
	return inFolder(written, builtFolders) || strings.Contains(written, ".local.")
}

var builtFolders = strings.Fields("dist build out output outputs target node_modules venv .venv cache .cache tmp logs")

// startsAtResources reports whether a path opens with a folder that skills usually have, or that this one has.
func (r *reader) startsAtResources(written string) bool {
	first := firstFolder(written)
	return r.Skill != nil && (slices.Contains(resourceFolders, first) || r.hasFolder(first))
}

func firstFolder(written string) string {
	first, _, _ := strings.Cut(withoutDots(written), "/")
	return first
}

func (r *reader) hasFolder(name string) bool {
	return r.Skill != nil && r.Skill.Dir != "." && r.exists(r.Skill.Dir+"/"+name)
}

// isInMainCopy excuses a translation or other mirror that leaves its files with the original.
func (r *reader) isInMainCopy(written string) bool {
	if r.Skill == nil || !r.Skill.IsMirror() {
		return false
	}
	main := r.Skill.Main
	_, found := r.locate(Page{path.Join(main.Dir, r.Skill.Relative(r.Path)), r.Role, main}, written)
	return found
}

// isInLink reports whether a span is a link's target or part of its label. The link is judged instead.
func (r *reader) isInLink(at document.Span) bool {
	before, after := around(r.text, at)
	label, _, isLabel := strings.Cut(after, "](")
	return strings.HasSuffix(before, "](") || isLabel && !strings.Contains(label, "[") || strings.HasSuffix(before, "]: ")
}

// searchBareNames finds "see `NOTES.md`", where no file in the repository has that name.
func (r *reader) searchBareNames() {
	for _, at := range r.doc.InlineCode {
		written := r.doc.Slice(at)
		if !strings.HasSuffix(written, ".md") || strings.ContainsAny(written, "/ ") || !isLiteral(written) || isCommonName(written) || standIn.MatchString(written) {
			continue
		}
		if before, _ := around(r.text, at); seeCue.MatchString(before) && len(r.byBase()[written]) == 0 && !r.isInLink(at) {
			if _, likely := r.isShipped(at, skillFolder); likely {
				r.add(Problem{Cause: MissingPath, At: at, Written: written})
			}
		}
	}
}
