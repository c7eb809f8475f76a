package engine

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/progress"
)

// Run is one check of one state of a library. All its passes share it.
type Run struct {
	Context context.Context
	Config  *config.File
	Locale  string
	Files   fs.FS
	Lib     *skill.Library
	// Rules are all that the configuration knows, and Only narrows them to some rules or groups.
	Rules    RuleSet
	Only     []string
	Services service.Set
	Cache    *cache.Cache
	// Change is nil outside a review.
	Change *Change
	// IsBase is set in a review for the state that the change starts from.
	IsBase bool

	enabled RuleSet
	shared  sync.Map
}

// Shared returns an analysis that several rules need. A run computes each type of value once.
func Shared[T any](r *Run, compute func(*Run) T) T {
	stored, found := r.shared.Load((*T)(nil))
	if !found {
		stored, _ = r.shared.LoadOrStore((*T)(nil), sync.OnceValue(func() T { return compute(r) }))
	}
	once, _ := stored.(func() T) // The key is the type.
	return once()
}

// Result is what the checks made of one state of a library.
type Result struct {
	Library *skill.Library
	// Findings are in order of position, one for each skill and place. Fold makes one of those with one cause.
	Findings []finding.Finding
	// Skipped is what could not be checked. If there is any, the result is no pass.
	Skipped []finding.Skipped
	// Notes say what was checked in a lesser way than asked for.
	Notes []string
	// Changes is set for the result of a change.
	Changes []skill.Change

	run     *Run
	tallies tallies
	// silenced are the findings that comments hide.
	silenced []finding.Finding
	// tolerated are the findings that a habit lowers or hides, at their own severity.
	tolerated []finding.Finding
	// vendored are the findings that are left to an upstream.
	vendored []finding.Finding
}

// Check loads the library and applies the rules. before, if set, is the result for the state that a change starts from.
func (r *Run) Check(options skill.Options, before *Result) (result *Result, err error) {
	if r.enabled, err = r.Rules.enabled(r.Config, r.Only); err != nil {
		return nil, err
	}
	if options.Cache = r.Cache; before != nil {
		options.Former = before.Library
	}
	if r.Lib, err = r.Config.Load(r.Context, r.Files, options); err != nil {
		return nil, err
	}
	result = &Result{Library: r.Lib, run: r, Findings: []finding.Finding{}, Skipped: []finding.Skipped{}, Notes: []string{}, tallies: tallies{}}
	if before != nil {
		result.Changes = skill.Diff(before.Library, r.Lib, r.Config.IsInert)
		r.Change = newChange(before, r.Lib, result.Changes)
	}
	passes, err := r.apply()
	if err != nil {
		return nil, err
	}
	if before == nil && !r.IsBase {
		r.shared.Clear() // Only a review goes on to use the analyses, and they hold a third of the memory.
	}
	result.collect(passes)
	result.suppress()
	if len(r.Only) > 0 {
		result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !r.Rules.byID(f.Rule).isNamed(r.Only) })
		maps.DeleteFunc(result.tallies, func(key tallyKey, _ *tally) bool { return !r.Rules.byID(key.rule).isNamed(r.Only) })
	}
	result.Notes = append(result.Notes, result.tallies.notes(r)...)
	finding.Number(result.Findings)
	finding.Number(result.silenced)
	result.learnHabits()
	result.dropVendored(options.Paths)
	if err := r.Context.Err(); err != nil {
		return nil, err
	}
	cache.Sweep(r.Cache)
	return result, nil
}

// apply gives each rule about the whole library a goroutine, because some wait for work that they share.
func (r *Run) apply() ([]Pass, error) {
	files, err := r.filesToCheck()
	if err != nil {
		return nil, err
	}
	whole := slices.DeleteFunc(slices.Clone(r.enabled), func(rule *Rule) bool { return rule.CheckLibrary == nil })
	passes := slices.Repeat([]Pass{{Run: r}}, len(whole)+len(r.Lib.Skills)+len(files))
	stage := progress.Begin(r.Context, lang.T("Running checks", "正在执行检查"), len(passes))
	jobs := []func(){func() {
		_ = parallel.Each(r.Context, len(passes)-len(whole), func(i int) { // A cancellation is reported below.
			defer stage.Step()
			if p := &passes[len(whole)+i]; i < len(r.Lib.Skills) {
				p.checkSkill(r.Lib.Skills[i])
			} else {
				p.checkFile(files[i-len(r.Lib.Skills)])
			}
		})
	}}
	for i, rule := range whole {
		jobs = append(jobs, func() {
			defer stage.Step()
			passes[i].rule = rule
			rule.CheckLibrary(&passes[i])
		})
	}
	parallel.All(jobs...)
	return passes, r.Context.Err()
}

// filesToCheck downloads the files that some rule asks for, in one request.
func (r *Run) filesToCheck() (names []string, err error) {
	rules := slices.DeleteFunc(slices.Clone(r.enabled), func(rule *Rule) bool { return rule.CheckFile == nil })
	for _, file := range r.Lib.Files() {
		if slices.ContainsFunc(rules, func(rule *Rule) bool { return rule.Files(file.Path) }) && file.Mode.IsRegular() && !r.Config.Exclude.Match(file.Path) &&
			!strings.Contains("/"+file.Path, "/node_modules/") {
			names = append(names, file.Path)
		}
	}
	return names, r.Lib.Prefetch(r.Context, names)
}

func (r *Result) collect(passes []Pass) {
	skipped, total := slices.Clone(r.Library.Skipped), 0
	for _, p := range passes {
		total += len(p.findings)
	}
	r.Findings = slices.Grow(r.Findings, total)
	for _, p := range passes {
		r.tallies.add(p.tallies)
		r.Findings, r.Notes, skipped = append(r.Findings, p.findings...), append(r.Notes, p.notes...), append(skipped, p.skipped...)
	}
	r.tallies.settle()
	explained := map[string]bool{}
	for i, f := range r.Findings {
		if r.run.Rules.byID(f.Rule).ExplainsUnread {
			explained[f.Path] = true
		} else if target := r.Library.Target(f.Path); target != nil && f.Path != f.Owner {
			// A file that is held through a link is fixed where it really is.
			r.Findings[i].Path = target.Path
		}
	}
	skipped = slices.DeleteFunc(skipped, func(s skill.Skipped) bool { return explained[s.Path] })
	if r.run.Change != nil {
		skipped = append(skipped, r.unreadByReview()...)
	}
	for _, s := range skipped {
		r.Skipped = append(r.Skipped, finding.Skipped{Path: s.Path, Reason: plain.Line(lang.Explain(s.Cause, r.run.Locale))})
	}
	slices.SortStableFunc(r.Skipped, func(a, b finding.Skipped) int { return strings.Compare(a.Path, b.Path) })
	noted := map[string]bool{}
	r.Skipped, r.Notes = slices.Compact(r.Skipped), slices.DeleteFunc(r.Notes, func(note string) (repeated bool) {
		repeated, noted[note] = noted[note], true
		return repeated
	})
}
