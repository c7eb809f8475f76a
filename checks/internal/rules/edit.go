package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// The edits here return nil where the file is written in a way that they could not keep.
// Whether an edit is offered at all is decided in offer.go.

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

// leadIn is what stands before a span on its line.
func leadIn(doc *document.Document, at document.Span) string {
	return doc.Text[doc.LineSpan(doc.LineAt(at.Start)).Start:at.Start]
}

// bareName needs no quotes in YAML, unless it is one of yamlWords.
var bareName = lazy.Regexp(`^(?:\d+-)?\pL[\pL\pN_./-]*$`)

var yamlWords = []string{"true", "false", "null", "yes", "no", "on", "off"}

// declare adds dependencies to the list that the skill has, or starts one under metadata.
func declare(s *skill.Skill, names []string) *skill.Edit {
	if len(s.Faults) > 0 || slices.ContainsFunc(names, func(name string) bool {
		return !bareName.MatchString(name) || slices.Contains(yamlWords, strings.ToLower(name))
	}) {
		return nil
	}
	name := strings.Join(names, ", ")
	field := s.DependencyField()
	if field == nil {
		field = s.Front.Get("metadata").Get("openclaw").Get("requires").Get("skills")
	}
	if field == nil {
		return addMetadata(s.Document, "depends_on: "+name)
	}
	if field.Kind == document.List && field.Style == document.Bare {
		last := field.Children[len(field.Children)-1]
		if marker := leadIn(s.Document, last.At); strings.TrimSpace(marker) == "-" {
			return insertAfter(s.Document, last.LastLine, strings.Split(marker+strings.Join(names, "\n"+marker), "\n")...)
		}
		return nil
	}
	return appendOnOneLine(s.Document, field, name)
}

func appendOnOneLine(doc *document.Document, field *document.Field, name string) *skill.Edit {
	after := func(offset int, text string) *skill.Edit {
		return replace(doc, document.Span{Start: offset, End: offset}, text)
	}
	written := doc.Slice(field.At)
	switch {
	case field.Line != field.LastLine || field.Style == document.Indirect:
		return nil
	case field.Kind == document.List && len(field.Children) == 0:
		return after(field.At.Start+1, name)
	case field.Kind == document.List:
		last := field.Children[len(field.Children)-1]
		if last.Kind != document.String || len(doc.Slice(last.At)) > len(last.Text)+2 {
			return nil
		}
		return after(last.At.End, ", "+name)
	case field.Kind == document.Null && strings.TrimSpace(doc.Line(field.Line)) == field.Key+":":
		return after(field.KeyAt.End+1, " "+name)
	case field.Kind != document.String:
		return nil
	case written == field.Text:
		return after(field.At.End, ", "+name)
	case field.Style == document.Quoted && len(written) == len(field.Text)+2:
		if field.Text != "" {
			name = ", " + name
		}
		return after(field.At.End-1, name)
	}
	return nil
}

// addMetadata adds a line under metadata, which every host accepts.
func addMetadata(doc *document.Document, entry string) *skill.Edit {
	metadata := doc.Front.Get("metadata")
	switch {
	case doc.Front.Style != document.Bare || len(doc.Front.Children) == 0:
		return nil
	case metadata == nil:
		indent := leadIn(doc, doc.Front.Children[0].KeyAt)
		return insertAfter(doc, doc.LineAt(doc.Header.End-1), indent+"metadata:", indent+"  "+entry)
	case metadata.Kind == document.Map && metadata.Style == document.Bare:
		// First, because nothing can come between a value and the lines that trail it.
		return insertAfter(doc, metadata.Line, leadIn(doc, metadata.Children[0].KeyAt)+entry)
	}
	return nil
}

// The titles of fixes that several rules make.
var (
	quoteTitle   = lang.T("Quote the value", "给值加上引号")
	respellTitle = lang.T("Correct the key", "改正键名")
	repairTitle  = lang.T("Repair the frontmatter", "修正 frontmatter")
)
