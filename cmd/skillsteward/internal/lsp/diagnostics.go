package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// maxRelated bounds the other places that one diagnostic lists.
const maxRelated = 20

// diagnostics are by URI. Every open file of the library has an entry, so that the editor learns that it is clean.
func (a *analysis) diagnostics() map[string]protocol.PublishDiagnosticsParams {
	files := map[string]protocol.PublishDiagnosticsParams{}
	for _, uri := range a.uris {
		files[uri] = protocol.PublishDiagnosticsParams{URI: uri, Version: new(protocol.UInteger(max(a.buffers[uri].version, 0))), Diagnostics: []protocol.Diagnostic{}}
	}
	add := func(uri string, diagnostic protocol.Diagnostic) {
		file := files[uri]
		file.URI, file.Diagnostics = uri, append(file.Diagnostics, diagnostic)
		files[uri] = file
	}
	for _, f := range checks.Unfold(a.Findings) {
		add(a.uri(f.Path), a.diagnostic(f))
	}
	for _, skipped := range a.Skipped {
		if a.Library.File(skipped.Path) != nil {
			add(a.uri(skipped.Path), newDiagnostic(protocol.Range{}, checks.Warning, "not-checked", a.say(lang.T("not checked: %s", "未检查：%s", skipped.Reason))))
		}
	}
	if a.configFault != nil {
		uri, line := uriOf(a.configFile), checks.ConfigErrorLine(a.configFault)
		if name, inside := workspace.NameIn(a.workspace.Root, a.configFile); inside {
			uri = a.uri(name)
		}
		add(uri, newDiagnostic(wholeLine(line), checks.Error, "config-invalid", plain.Line(lang.Explain(a.configFault, a.config.Locale))))
	}
	return files
}

func wholeLine(line int) protocol.Range {
	return protocol.Range{Start: protocol.Position{Line: protocol.UInteger(max(line, 1) - 1)}, End: protocol.Position{Line: protocol.UInteger(max(line, 1))}}
}

func newDiagnostic(at protocol.Range, severity checks.Severity, code, message string) protocol.Diagnostic {
	level := protocol.DiagnosticSeverityInformation
	switch severity {
	case checks.Error:
		level = protocol.DiagnosticSeverityError
	case checks.Warning:
		level = protocol.DiagnosticSeverityWarning
	}
	return protocol.Diagnostic{Range: at, Severity: &level, Code: &protocol.IntegerOrString{Value: code}, Source: new("skillsteward"), Message: message}
}

func (a *analysis) diagnostic(f checks.Finding) protocol.Diagnostic {
	d := newDiagnostic(a.rangeOfFinding(f), f.Severity, f.Rule, f.Message)
	if f.Help != "" {
		d.Message += "\n" + f.Help
	}
	for _, other := range f.Related[:min(len(f.Related), maxRelated)] {
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: a.uri(other.Path), Range: wholeLine(other.Line)}, Message: other.Note,
		})
	}
	return d
}

// rangeOfFinding marks the whole line of a file that is too large to hold.
func (a *analysis) rangeOfFinding(f checks.Finding) protocol.Range {
	doc, err := a.Library.Document(f.Path)
	if err != nil || doc.Has(document.FileTooLarge) {
		return wholeLine(f.Line)
	}
	start := offsetOf(doc, f.Line, f.Column)
	return rangeOf(doc.Text, document.Span{Start: start, End: max(start, offsetOf(doc, f.EndLine, f.EndColumn))})
}

// publish sends the files whose diagnostics differ from those that the editor has, and notes what it sent.
func (c *checker) publish(ctx context.Context, files, published map[string]protocol.PublishDiagnosticsParams) {
	// Clearing comes first, since an editor may take two URIs for one file.
	for _, uri := range slices.Sorted(maps.Keys(published)) {
		if _, remains := files[uri]; !remains {
			delete(published, uri)
			c.notify(ctx, protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(files)) {
		if !reflect.DeepEqual(files[uri], published[uri]) {
			published[uri] = files[uri]
			c.notify(ctx, protocol.ServerTextDocumentPublishDiagnostics, files[uri])
		}
	}
}
