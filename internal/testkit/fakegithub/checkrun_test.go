package fakegithub

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"
)

func (f fixture) checkRun(annotations int) github.CreateCheckRunOptions {
	annotation := &github.CheckRunAnnotation{
		Path: new(skillPath), StartLine: new(1), EndLine: new(1), AnnotationLevel: new("failure"), Message: new("broken"),
	}
	return github.CreateCheckRunOptions{Name: "lint", HeadSHA: f.pull.HeadSHA(), Output: &github.CheckRunOutput{
		Title: new("title"), Summary: new("summary"), Annotations: slices.Repeat([]*github.CheckRunAnnotation{annotation}, annotations),
	}}
}

func TestCheckRunAppendsAnnotations(t *testing.T) {
	f := newFixture(t)
	checks, create := f.client.Checks, f.checkRun(50)
	id := result(checks.CreateCheckRun(t.Context(), owner, repoName, create)).GetID()
	update := github.UpdateCheckRunOptions{Name: "lint", Conclusion: new("failure"), Output: create.Output}
	result(checks.UpdateCheckRun(t.Context(), owner, repoName, id, update))

	run := f.pull.CheckRuns()[0]
	equal(t, "state", run.Status+" "+run.Conclusion, "completed failure")
	equal(t, "annotations", len(run.Annotations), 100)
	equal(t, "annotations on a page", len(result(checks.ListCheckRunAnnotations(t.Context(), owner, repoName, id, nil))), 30)

	app := f.clientFor(f.server.Token(AppBot("other"), AllPermissions(WriteAccess)))
	equal(t, "update by another App", status(app.Checks.UpdateCheckRun(t.Context(), owner, repoName, id, update)), http.StatusForbidden)

	result(checks.CreateCheckRun(t.Context(), owner, repoName, create))
	for filter, want := range map[string]int{"latest": 1, "all": 2} {
		options := &github.ListCheckRunsOptions{Filter: &filter}
		equal(t, filter+" runs", result(checks.ListCheckRunsForRef(t.Context(), owner, repoName, create.HeadSHA, options)).GetTotal(), want)
	}
}

func TestCheckRunLimits(t *testing.T) {
	type (
		run        = github.CreateCheckRunOptions
		annotation = github.CheckRunAnnotation
	)
	f := newFixture(t)
	f.server.spec = nil // some of these break the schema too
	tests := map[string]func(*run, *annotation){
		"51 annotations":     func(r *run, _ *annotation) { *r = f.checkRun(51) },
		"unknown commit":     func(r *run, _ *annotation) { r.HeadSHA = strings.Repeat("1", 40) },
		"no conclusion":      func(r *run, _ *annotation) { r.Status = new("completed") },
		"no title":           func(r *run, _ *annotation) { r.Output.Title = nil },
		"no summary":         func(r *run, _ *annotation) { r.Output.Summary = nil },
		"summary in bytes":   func(r *run, _ *annotation) { r.Output.Summary = new(strings.Repeat("技", 21846)) },
		"line 0":             func(_ *run, a *annotation) { a.StartLine = new(0) },
		"column 0":           func(_ *run, a *annotation) { a.StartColumn = new(0) },
		"columns on a range": func(_ *run, a *annotation) { a.EndLine, a.StartColumn = new(2), new(1) },
		"level error":        func(_ *run, a *annotation) { a.AnnotationLevel = new("error") },
		"long title":         func(_ *run, a *annotation) { a.Title = new(strings.Repeat("x", 256)) },
		"long message":       func(_ *run, a *annotation) { a.Message = new(strings.Repeat("技", 21846)) },
	}
	for name, spoil := range tests {
		r := f.checkRun(1)
		spoil(&r, r.Output.Annotations[0])
		equal(t, name, status(f.client.Checks.CreateCheckRun(t.Context(), owner, repoName, r)), http.StatusUnprocessableEntity)
	}
	equal(t, "runs made by refused requests", len(f.repo.CheckRuns()), 0)

	r := f.checkRun(1)
	r.Output.Summary = new(strings.Repeat("技", 21845))
	r.Output.Annotations[0].Title, r.Output.Annotations[0].StartColumn = new(strings.Repeat("技", 255)), new(3)
	result(f.client.Checks.CreateCheckRun(t.Context(), owner, repoName, r))
	equal(t, "column of a run just within the limits", f.repo.CheckRuns()[0].Annotations[0].StartColumn, 3)
}
