package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/document"
)

// query is a request about a place in a file of the library.
type query struct {
	*analysis
	requestParams
	editor editor
	doc    *document.Document
	// skill is nil unless the file is an entry file.
	skill  *skill.Skill
	offset int
}

// query returns nil for a document that is no part of the library.
func (a *analysis) query(params requestParams, client editor) *query {
	file, isFile := fileOf(params.TextDocument.URI)
	if !isFile {
		return nil
	}
	name, _ := workspace.NameIn(a.workspace.Root, workspace.RealPath(file))
	doc, err := a.Library.Document(name)
	if err != nil {
		return nil
	}
	return &query{a, params, client, doc, a.Library.At(name), offsetAt(doc.Text, params.Position)}
}

// touches reports whether the cursor is in a span or at its end.
func (q *query) touches(at document.Span) bool { return at.Start <= q.offset && q.offset <= at.End }

// skillAtCursor is the skill that a reference, a link or the name field names, and the place that does.
func (q *query) skillAtCursor() (*skill.Skill, document.Span) {
	if q.skill != nil {
		for _, r := range q.skill.References {
			if r.Target != nil && q.touches(r.At) {
				return r.Target, r.At
			}
		}
		if name := q.skill.Front.Get("name"); name != nil && q.touches(name.At) {
			return q.skill, name.At
		}
	}
	for _, link := range q.doc.Links {
		if q.touches(link.At) {
			return skillIn(q.Library, linkTarget(q.doc.Path, link.Target)), link.At
		}
	}
	return nil, document.Span{}
}

// skillIn is the skill whose entry file or folder a path is, or nil.
func skillIn(lib *skill.Library, name string) *skill.Skill {
	if s := lib.Owner(name); s != nil && (s.Path == name || s.Dir == name && name != ".") {
		return s
	}
	return nil
}

func (a *analysis) location(doc *document.Document, at document.Span) protocol.Location {
	return protocol.Location{URI: a.uri(a.realName(doc.Path)), Range: rangeOf(doc.Text, at)}
}

// realName is the file that holds the text of a path, which may be a link.
func (a *analysis) realName(name string) string {
	if target := a.Library.Target(name); target != nil {
		return target.Path
	}
	return name
}

func (a *analysis) declaration(s *skill.Skill) protocol.Location {
	if name := s.Front.Get("name"); name != nil {
		return a.location(s.Document, name.At)
	}
	return a.location(s.Document, document.Span{})
}

func (q *query) definition() *protocol.Location {
	if s, _ := q.skillAtCursor(); s != nil {
		return new(q.declaration(s))
	}
	return nil
}

// references are the places where skills name the one at the cursor, or else the file's own.
func (q *query) references() []protocol.Location {
	wanted, _ := q.skillAtCursor()
	if wanted == nil {
		wanted = q.skill
	}
	if wanted == nil {
		return nil
	}
	locations := []protocol.Location{}
	if q.Context.IncludeDeclaration {
		locations = append(locations, q.declaration(wanted))
	}
	for _, s := range q.Library.Skills {
		for _, r := range s.References {
			if r.Target == wanted && q.realName(s.Path) == s.Path {
				locations = append(locations, q.location(s.Document, r.At))
			}
		}
	}
	return locations
}
