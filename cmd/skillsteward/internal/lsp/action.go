package lsp

import (
	"path"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/fix"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// codeActions offers the fixes of the findings on the lines asked about, and then their suppressions.
func (q *query) codeActions() []protocol.CodeAction {
	if only := q.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return nil
	}
	var fixes, suppressions []protocol.CodeAction
	for _, f := range checks.Unfold(q.Findings) {
		if f.Path != q.doc.Path {
			continue
		}
		if at := q.rangeOfFinding(f); at.End.Line < q.Range.Start.Line || at.Start.Line > q.Range.End.Line {
			continue
		}
		if action, ok := q.action(f, f.FixTitle, f.Path, func(content string) string { return fix.Apply(content, f.Fix) }); ok {
			action.IsPreferred = new(true)
			fixes = append(fixes, action)
		}
		title := q.say(lang.T("Suppress %s in %s as intended", "在 %[2]s 中抑制 %[1]s（有意为之）", f.Rule, f.Name()))
		if action, ok := q.action(f, title, q.realName(f.Owner), func(content string) string { return q.suppress(f, content) }); ok &&
			!slices.ContainsFunc(suppressions, func(other protocol.CodeAction) bool { return other.Title == title }) {
			suppressions = append(suppressions, action)
		}
	}
	return append(fixes, suppressions...)
}

// action rewrites one file. There is none if that changes nothing that an editor can change.
func (q *query) action(f checks.Finding, title, name string, rewrite func(content string) string) (protocol.CodeAction, bool) {
	content, err := q.content(name)
	if err != nil {
		return protocol.CodeAction{}, false
	}
	edits := textEdits(content, rewrite(content))
	edit := &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{q.uri(name): edits}}
	if q.editor.takesVersions {
		edit = &protocol.WorkspaceEdit{DocumentChanges: []any{q.documentEdit(name, edits, "")}}
	}
	return protocol.CodeAction{Title: title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{q.diagnostic(f)}, Edit: edit}, len(edits) > 0
}

// documentEdit carries the version of an open file, so that the editor refuses it for later text.
func (a *analysis) documentEdit(name string, edits []protocol.TextEdit, annotation string) protocol.TextDocumentEdit {
	var change protocol.TextDocumentEdit
	change.TextDocument.URI = a.uri(name)
	if open, isOpen := a.buffers[a.uris[name]]; isOpen {
		change.TextDocument.Version = &open.version
	}
	for _, edit := range edits {
		if annotation == "" {
			change.Edits = append(change.Edits, edit)
		} else {
			change.Edits = append(change.Edits, protocol.AnnotatedTextEdit{TextEdit: edit, AnnotationID: annotation})
		}
	}
	return change
}

// hashCommented are the kinds of file in which `#` starts a comment.
var hashCommented = []string{".yml", ".yaml", ".toml", ".sh", ".bash", ".py", ".rb", ".ps1"}

// suppress adds the comment that silences a finding to its owner's content, if that file can hold one.
func (a *analysis) suppress(f checks.Finding, content string) string {
	doc, err := a.Library.Document(f.Owner)
	if err != nil || doc.Unreadable() || !doc.HasPlainLines() || strings.HasPrefix(f.Rule, "suppression-") {
		return content
	}
	comment := "skillsteward-ignore " + f.Rule + ": " + a.say(lang.T("intended", "有意为之"))
	line := doc.LineAt(len(strings.TrimRight(doc.Text, "\n")))
	insert := []string{doc.Line(line), "# " + comment}
	switch isMarkdown := document.IsMarkdown(f.Owner); {
	case isMarkdown && doc.Front != nil && len(doc.Faults) == 0:
		// In the frontmatter it costs the model no tokens.
		line = doc.LineAt(doc.Header.End - 1)
		insert[0] = doc.Line(line)
	case isMarkdown && !slices.ContainsFunc(doc.CodeBlocks, func(block document.CodeBlock) bool { return block.Unclosed }):
		insert = []string{doc.Line(line), "", "<!-- " + comment + " -->"}
	case isMarkdown || !slices.Contains(hashCommented, path.Ext(f.Owner)):
		return content
	}
	return fix.Apply(content, []skill.Edit{{Line: line, Remove: 1, Insert: insert}})
}
