// Package checks applies the rules to a library of skills. It needs no token and no network.
package checks

import (
	"context"
	"io/fs"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/rules"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// The values that the engine and the rules hand out, under the names by which callers can reach them.
type (
	// Finding is something worth telling an author about a file, with its place and evidence.
	Finding = finding.Finding
	// Severity says how sure and how serious a finding is.
	Severity = finding.Severity
	// Excerpt is the part of a source line around a finding.
	Excerpt = finding.Excerpt
	// Skipped is something that could not be checked.
	Skipped = finding.Skipped
	// Rule is one thing that is checked.
	Rule = engine.Rule
	// Suppression is a comment that a change adds to silence a rule.
	Suppression = engine.Suppression
	// Neighbour is an existing skill that an added one resembles.
	Neighbour = rules.Neighbour
	// SharedRun is a run of commands or steps that an added skill has in common with another.
	SharedRun = rules.SharedRun
	// Cache keeps parsed files and their findings between runs, by content. The zero value is empty.
	Cache = cache.Cache
)

// The severities, mildest first.
const (
	Notice  = finding.Notice
	Warning = finding.Warning
	Error   = finding.Error
)

// Options adjust one run of the checks. The zero value runs every rule.
type Options struct {
	// Library says how to find the skills. The configuration adds to it.
	Library skill.Options
	// Only narrows the run to some rules or groups.
	Only []string
	// Before is the result for the state that a change starts from, under the same
	// configuration. It turns on the rules about changes.
	Before *Result
	// IsBase is set for the run that makes Before.
	IsBase bool
	// Cache, if set, spares the work on files that an earlier run saw. Runs that share it go one at a time.
	Cache    *Cache
	Services service.Set
}

// Result is what the checks made of one state of a library.
type Result struct {
	*engine.Result
	run *engine.Run
}

// Run finds the skills in a tree and checks them.
func Run(ctx context.Context, fsys fs.FS, config *Config, options Options) (*Result, error) {
	run := &engine.Run{
		Context: ctx, Files: fsys, Config: &config.file, Locale: config.Locale,
		Rules: config.Rules(), Only: options.Only, Services: options.Services, Cache: options.Cache, IsBase: options.IsBase,
	}
	var before *engine.Result
	if options.Before != nil {
		before = options.Before.Result
	}
	result, err := run.Check(options.Library, before)
	if err != nil {
		return nil, err
	}
	return &Result{result, run}, nil
}

// Closest returns, for each added skill, the few that were there before and are most like it.
func (r *Result) Closest() map[*skill.Skill][]Neighbour { return rules.Closest(r.run, r.Changes) }

// SharedRuns returns the longest run that a skill shares with each of a few others, longest first.
func (r *Result) SharedRuns(s *skill.Skill) []SharedRun { return rules.SharedRuns(r.run, s) }

// Unfold lists folded findings along with those that they stand for.
func Unfold(findings []Finding) []Finding { return finding.Unfold(findings) }

// SortWorstFirst orders findings by severity, and then by position.
func SortWorstFirst(findings []Finding) { slices.SortFunc(findings, finding.WorstFirst) }

// IsGeneratedAt reports whether a program writes a line of a file, so that an edit to it would be lost.
func (r *Result) IsGeneratedAt(doc *document.Document, line int) bool {
	return r.run.IsGeneratedAt(doc, doc.LineSpan(line))
}
