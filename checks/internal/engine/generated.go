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
	known  map[string]generation
	marked *gitPatterns
}

// generation says how much of a file a program writes: all of it, or some blocks between marker comments.
type generation struct {
	whole  bool
	blocks []document.Span
}

func (g generation) covers(at document.Span) bool {
	return g.whole || slices.ContainsFunc(g.blocks, func(block document.Span) bool { return at.Start < block.End && block.Start <= at.End })
}

// IsGenerated reports whether a program writes the whole file.
func (r *Run) IsGenerated(doc *document.Document) bool { return r.generationOf(doc).whole }

// IsGeneratedAt reports whether a program writes the file, or a block of it that a span touches.
func (r *Run) IsGeneratedAt(doc *document.Document, at document.Span) bool {
	return r.generationOf(doc).covers(at)
}

func (r *Run) generationOf(doc *document.Document) generation {
	files := Shared(r, func(*Run) *generatedFiles {
		return &generatedFiles{known: map[string]generation{}, marked: linguistAttribute("generated", true)}
	})
	files.mu.Lock()
	defer files.mu.Unlock()
	g, seen := files.known[doc.Path]
	if !seen {
		g = readMarkers(doc)
		g.whole = g.whole || saysGenerated(doc, g) || hasSource(r.Lib, doc) || files.marked.isSet(r.Lib, doc.Path)
		files.known[doc.Path] = g
	}
	return g
}

var (
	beginMarker = lazy.Regexp(`(?i)(?:\b|_)(?:begin|start)(?:\b|_)|开始`)
	endMarker   = lazy.Regexp(`(?i)^<!--\s*/|(?:\b|_)end(?:\b|_)|结束`)
)

// readMarkers reads the comments that speak of generating. One that an end marker closes is about its block,
// and any other is about the file.
func readMarkers(doc *document.Document) (g generation) {
	// These hold for the comments since the last block.
	var start int
	var begun, noticed bool
	for _, at := range doc.Comments {
		text := doc.Slice(at)
		isNotice := generatedComment.MatchString(text)
		switch begins := beginMarker.MatchString(text); {
		case !begins && endMarker.MatchString(text) && (begun || noticed && strings.Contains(strings.ToLower(text), "generated")):
			if noticed || isNotice {
				g.blocks = append(g.blocks, document.Span{Start: start, End: at.End})
			}
			begun, noticed = false, false
		case begins && !begun:
			g.whole = g.whole || noticed
			start, begun, noticed = at.Start, true, isNotice
		case isNotice && !noticed:
			if noticed = true; !begun {
				start = at.Start
			}
		}
	}
	g.whole = g.whole || noticed
	return g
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

// saysGenerated looks in the frontmatter, and in the prose outside marked blocks.
func saysGenerated(doc *document.Document, marked generation) bool {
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
	// A notice stands at the top or the bottom. In between, a skill may well speak of what it generates.
	const noticeLines = 12
	first, last := doc.LineAt(doc.BodyStart), doc.LineAt(len(doc.Text))
	for line := first; line <= last; line++ {
		if line == first+noticeLines {
			line = max(line, last-noticeLines)
		}
		if at := doc.LineSpan(line); doc.InProse(max(at.Start, at.End-1)) && generatedNotice.MatchString(doc.Slice(at)) && !marked.covers(at) {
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
