package rules

import (
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// The edits here return nil where the file is written in a way that they could not keep.
// The engine decides whether an edit is offered at all.

// replace rewrites a span that lies on one line.
func replace(doc *document.Document, at document.Span, text string) *skill.Edit {
	number := doc.LineAt(at.Start)
	line := doc.LineSpan(number)
	if at.End > line.End {
		return nil
	}
	return &skill.Edit{Line: number, Remove: 1, Insert: []string{doc.Text[line.Start:at.Start] + text + doc.Text[at.End:line.End]}}
}

// insertAfter rewrites the line too, because a suggested change has to cover one.
func insertAfter(doc *document.Document, line int, lines ...string) *skill.Edit {
	return &skill.Edit{Line: line, Remove: 1, Insert: append([]string{doc.Line(line)}, lines...)}
}

// bareName needs no quotes in YAML, unless it is one of yamlWords.
var bareName = lazy.Regexp(`^(?:\d+-)?\pL[\pL\pN_./-]*$`)

// The titles of fixes that several rules make.
var (
	quoteTitle   = lang.T("Quote the value", "给值加上引号")
	respellTitle = lang.T("Correct the key", "改正键名")
	repairTitle  = lang.T("Repair the frontmatter", "修正 frontmatter")
)
