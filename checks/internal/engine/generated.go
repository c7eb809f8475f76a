package engine

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// generatedFiles remembers which files a program writes. An edit to one is lost, or fails its generator's check.
type generatedFiles struct {
	mu     sync.Mutex
	known  map[string]bool
	marked *gitPatterns
}

// IsGenerated reports whether a program writes the file.
func (r *Run) IsGenerated(doc *document.Document) bool {
	lib, g := r.Lib, Shared(r, func(*Run) *generatedFiles {
		return &generatedFiles{known: map[string]bool{}, marked: linguistAttribute("generated", true)}
	})
	g.mu.Lock()
	defer g.mu.Unlock()
	generated, seen := g.known[doc.Path]
	if !seen {
		generated = saysGenerated(doc) || hasSource(lib, doc) || g.marked.isSet(lib, doc.Path)
		g.known[doc.Path] = generated
	}
	return generated
}

var (
	// A comment speaks of its file, so a few words are enough. Prose has to open with the notice, or name the file.
	generatedComment = lazy.Regexp(`(?i)@generated|\bauto(?:matically)?[- ]?gen|^\W*(?:begin\W+|start\W+)?generated\b|\bgenerated\W+(?:by|from|with|file|code|automatically)\b|\b(?:is|was) generated\b|` +
		`\b(?:do not|don['’]t|never)[ -](?:\w+[ -])?(?:edit|modify)\b|\bwill be overwritten\b|自[动動]生成|由.{1,60}生成|(?:勿|不要|禁止).{0,4}(?:修改|编辑|編輯)`)
	generatedNotice = lazy.Regexp(`(?i)^[^\pL]*(?:(?:note|warning)\W+)?(?:(?:auto(?:matically)?[- ]?|code )?generated (?:by|from|file)\b|auto-?generated[^\pL]*(?:$|do not)|do not edit(?: by hand| manually| directly)?[^\pL]*$|自[动動]生成[^\pL])|` +
		`\bthis (?:file|skill|document) (?:is|was|has been) (?:auto(?:matically)?[- ]?)?generated\b|\b(?:do not|don['’]t) (?:\w+ )?(?:edit|modify) this file\b|` +
		`[本此](?:文件|文档|技能)(?:[由是为].{0,60}|自动)生成|(?:勿|不要).{0,4}(?:修改|编辑)[本此]文件`)
	generatedKey = lazy.Regexp(`(?i)^(?:x-|_)?(?:auto[-_]?)?generated(?:[-_]?(?:by|from|at))?$`)
)

func saysGenerated(doc *document.Document) bool {
	for _, field := range slices.Concat(doc.Front.Entries(), doc.Front.Get("metadata").Entries()) {
		if generatedKey.MatchString(field.Key) && (field.Kind != document.Bool || field.IsTrue()) {
			return true
		}
	}
	for line := range strings.Lines(doc.Text[:doc.BodyStart]) {
		if start := strings.TrimLeft(line, " \t-"); (strings.HasPrefix(start, "#") || strings.HasPrefix(start, "<!--")) && generatedComment.MatchString(start) {
			return true
		}
	}
	if slices.ContainsFunc(doc.Comments, func(comment document.Span) bool { return generatedComment.MatchString(doc.Slice(comment)) }) {
		return true
	}
	// A notice stands at the top or the bottom. In between, a skill may well speak of what it generates.
	const noticeLines = 12
	first, last := doc.LineAt(doc.BodyStart), doc.LineAt(len(doc.Text))
	for line := first; line <= last; line++ {
		if line == first+noticeLines {
			line = max(line, last-noticeLines)
		}
		if at := doc.LineSpan(line); doc.InProse(max(at.Start, at.End-1)) && generatedNotice.MatchString(doc.Slice(at)) {
			return true
		}
	}
	return false
}

var templateExtensions = []string{".tmpl", ".tpl", ".template", ".j2", ".jinja", ".hbs", ".in"}

// GeneratedFrom is the path of the file that a template makes, if the name is a template's.
func GeneratedFrom(template string) (name string, isTemplate bool) {
	extension := path.Ext(template)
	return strings.TrimSuffix(template, extension), slices.Contains(templateExtensions, extension)
}

// hasSource reports whether the file has its template beside it, or is a copy that `install` keeps.
func hasSource(lib *skill.Library, doc *document.Document) bool {
	if _, installed := doc.Footer(); installed && lib.File(path.Join(doc.Path, "../../.skillsteward/installed.json")) != nil {
		return true
	}
	return slices.ContainsFunc(templateExtensions, func(suffix string) bool { return lib.File(doc.Path+suffix) != nil })
}
