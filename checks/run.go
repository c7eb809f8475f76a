package checks

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/progress"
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
	// Embedder, if set, helps to compare skills across languages.
	Embedder Embedder
	// History, if set, tells an older version from one that never existed.
	History History
	// Pending, if set, names the pull request that a missing dependency waits for.
	Pending Pending
}

// Embedder gives a vector for each text, from a model that knows Chinese and English.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// Result is what the checks made of one state of a library.
type Result struct {
	Library *skill.Library
	// Findings are in order of place.
	Findings []Finding
	// Skipped is what could not be checked. If there is any, the result is no pass.
	Skipped []Skipped
	// Notes say what was checked in a lesser way than asked for.
	Notes []string
	// Changes is set when Options.Before was.
	Changes []skill.Change

	run *run
	// ownFindings are those of the rules that see only the skill, by its path.
	ownFindings map[string][]Finding
	tallies     tallies
}

// Skipped is something that could not be checked.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// run is what all the passes over one library share.
type run struct {
	ctx    context.Context
	config *Config
	files  fs.FS
	lib    *skill.Library
	rules  []*Rule
	// history and pending may be nil.
	history History
	pending Pending
	// change is nil outside a review.
	change   *change
	cycles   func() *components
	likeness func() *likeness
	// silenced are the findings that comments suppress.
	silenced []Finding
	// repeats serves two rules and the report.
	repeats func() *repeats
	// generated keeps fixes out of generated files.
	generated   generatedFiles
	linkedScans linkedScans
}

// Run finds the skills in a tree and checks them.
func Run(ctx context.Context, fsys fs.FS, config *Config, options Options) (*Result, error) {
	rules, err := config.selectRules(options.Only)
	if err != nil {
		return nil, err
	}
	if options.Before != nil {
		options.Library.Reuse = options.Before.Library
	}
	lib, err := config.Load(ctx, fsys, options.Library)
	if err != nil {
		return nil, err
	}
	r := &run{ctx: ctx, config: config, files: fsys, lib: lib, rules: rules, cycles: sync.OnceValue(func() *components { return findComponents(lib) })}
	r.history, r.pending = options.History, options.Pending
	r.repeats = sync.OnceValue(r.findRepeats)
	r.likeness = sync.OnceValue(func() *likeness { return r.findLikeness(options.Embedder) })
	result := &Result{Library: lib, run: r, Findings: []Finding{}, Skipped: []Skipped{}, Notes: []string{}, ownFindings: map[string][]Finding{}, tallies: tallies{}}
	if options.Before != nil {
		result.Changes = skill.Diff(options.Before.Library, lib, config.isInert)
		r.change = newChange(options.Before, result.Changes)
	}
	if err := r.apply(rules, result); err != nil {
		return nil, err
	}
	result.settleLinks()
	result.Findings = r.suppress(result.Findings, result.tallies)
	if len(options.Only) > 0 {
		result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool { return !isNamed(ruleByID(f.Rule), options.Only) })
		maps.DeleteFunc(result.tallies, func(key tallyKey, _ *tally) bool { return !isNamed(ruleByID(key.rule), options.Only) })
	}
	result.Notes = append(result.Notes, result.tallies.notes(config.Locale)...)
	number(result.Findings)
	return result, nil
}

// apply gives each rule about the whole library a goroutine, because some wait for work that they share.
func (r *run) apply(rules []*Rule, result *Result) error {
	whole := slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return rule.library == nil })
	passes := make([]pass, len(whole)+len(r.lib.Skills))
	own := make([]int, len(r.lib.Skills))
	stage := progress.Begin(r.ctx, lang.T("Running checks", "正在执行检查"), len(passes))
	jobs := []func(){func() {
		_ = parallel.Each(r.ctx, len(own), func(i int) { // A cancellation is reported below.
			defer stage.Step()
			p := &passes[len(whole)+i]
			p.run = r
			own[i] = p.checkSkill(r.lib.Skills[i], rules)
		})
	}}
	for i, rule := range whole {
		jobs = append(jobs, func() {
			defer stage.Step()
			passes[i] = pass{run: r, rule: rule}
			rule.library(&passes[i])
		})
	}
	parallel.All(jobs...)
	skipped := slices.Clone(r.lib.Skipped)
	if r.change != nil {
		skipped = append(skipped, result.unreadByReview()...)
	}
	for i, p := range passes {
		result.tallies.add(p.tallies)
		result.Findings = append(result.Findings, p.findings...)
		skipped = append(skipped, p.skipped...)
		result.Notes = append(result.Notes, p.notes...)
		if i >= len(whole) && len(p.skipped) == 0 && !p.shortened {
			result.ownFindings[r.lib.Skills[i-len(whole)].Path] = p.findings[:own[i-len(whole)]]
		}
	}
	result.tallies.settle()
	for _, s := range skipped {
		result.Skipped = append(result.Skipped, Skipped{s.Path, plain.Line(lang.Explain(s.Cause, r.config.Locale))})
	}
	slices.SortStableFunc(result.Skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	result.Skipped, result.Notes = slices.Compact(result.Skipped), slices.Compact(result.Notes)
	return r.ctx.Err()
}

// checkSkill returns how many of its findings came from the skill's own files.
func (p *pass) checkSkill(s *skill.Skill, rules []*Rule) (own int) {
	if known, unchanged := p.change.ownFindings(s); unchanged {
		for _, f := range known {
			f.Owner, f.Skill = s, s.Label
			p.findings = append(p.findings, f)
		}
	} else {
		for _, p.rule = range rules {
			if p.rule.ownFiles != nil {
				p.rule.ownFiles(p, s)
			}
		}
	}
	own = len(p.findings)
	for _, p.rule = range rules {
		if p.rule.eachSkill != nil {
			p.rule.eachSkill(p, s)
		}
	}
	p.shortened = p.tallies.settle()
	return own
}
