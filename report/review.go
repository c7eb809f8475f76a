// Package report says what a change does to a library of skills, and renders that for people and programs.
package report

import (
	"context"
	"io/fs"
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// The verdicts of a review.
const (
	Pass       = "pass"
	Fail       = "fail"
	Unfinished = "incomplete"
)

const schema = 1

// Comparison is the two states of a library to review.
type Comparison struct {
	// Before is the base branch's tip, and After what merging would give.
	Before, After fs.FS
	// Head is the pull request's head, if it differs from After. Findings then carry its line numbers.
	Head fs.FS
	// BaseName is what an author would give to `review --base`, if that is known.
	BaseName string
	// Conflicts are the paths for which After has the head's side.
	Conflicts []string
	// Config replaces Before's own configuration.
	Config *checks.Config
	// Locale and FailOn override the configuration unless they are empty.
	Locale, FailOn string
	// Owner is the account that the repository belongs to.
	Owner string
	// FolderName is the name of the folder that the trees are. Flat skills are found at the top of one called "skills".
	FolderName string
	// LastReport, if set, gives the body of the dashboard issue, or nothing if there is none. It is asked only if a skill is updated.
	LastReport func(context.Context) (string, error)
	Services   service.Set
}

// Review is what a change does to a library.
type Review struct {
	Schema  int    `json:"schema"`
	Verdict string `json:"verdict"`
	// Scope is "none", "translation-only", "metadata-only" or "content".
	Scope string `json:"scope"`
	// New and Fixed are worst first. Existing counts the findings that were there already.
	New      []checks.Finding `json:"new"`
	Fixed    []checks.Finding `json:"fixed"`
	Existing int              `json:"existing"`
	Changes  []Change         `json:"changes"`
	// Skipped is what could not be checked.
	Skipped   []checks.Skipped `json:"skipped"`
	Conflicts []string         `json:"conflicts"`
	// Suppressions are those that the change adds.
	Suppressions  []checks.Suppression `json:"suppressions"`
	ConfigChanged bool                 `json:"config_changed"`
	// Notes are about the review itself, such as the configuration that it used.
	Notes  []string `json:"notes"`
	Locale string   `json:"-"`

	config        *checks.Config
	baseName      string
	before, after *skill.Library
	// otherFiles changed, and are no part of a changed skill.
	otherFiles []string
	// otherDetails describe them.
	otherDetails []detail
	baseOnly     map[string]bool
	// addsTestData is set if the change adds an entry file that was taken for test data.
	addsTestData bool
	// silenced are the errors and warnings that comments hide after the change, and did not before.
	silenced []checks.Finding
	// obstacle is what stands in the way of an approval that the configuration asks for.
	obstacle lang.Text
}

// Compare reviews a change. An error that matches checks.ErrConfig is the user's to fix.
func Compare(ctx context.Context, c Comparison) (*Review, error) {
	config, fixesConfig, err := c.config()
	if err != nil {
		return nil, err
	}
	options := checks.Options{Library: skill.Options{Owner: c.Owner, FolderName: c.FolderName, Complete: true}, Services: c.Services, Cache: &checks.Cache{}}
	options.IsBase = true
	before, err := checks.Run(ctx, c.Before, config, options)
	if err != nil {
		return nil, err
	}
	options.Before, options.IsBase = before, false
	after, err := checks.Run(ctx, c.After, config, options)
	if err != nil {
		return nil, err
	}
	r := &Review{
		Schema: schema, Locale: config.Locale, before: before.Library, after: after.Library,
		Conflicts: append([]string{}, c.Conflicts...), Skipped: withoutOldBrokenLinks(before, after), Notes: after.Notes,
		Suppressions: after.AddedSuppressions(), config: config, baseName: c.BaseName,
	}
	r.New, r.Fixed, r.Existing = after.SinceBefore()
	r.Fixed = slices.DeleteFunc(r.Fixed, r.goesOn)
	r.Changes = r.describe(after.Changes)
	r.findClosest(after)
	r.addFailures(ctx, c.LastReport)
	r.otherFiles = r.findOtherFiles(after.Changes)
	r.Scope = scopeOf(after.Changes, slices.ContainsFunc(r.otherFiles, func(name string) bool { return !config.IsCompanion(name) }))
	r.silenced = after.NewlySilenced()
	r.noteSilenced()
	r.noteConfiguration(c, fixesConfig)
	if err := r.noteHouseRules(ctx, c, options); err != nil {
		return nil, err
	}
	r.noteUnchecked()
	r.otherDetails = r.describeOtherFiles(ctx)
	if c.Head != nil {
		if err := r.moveToHead(c.Head); err != nil {
			return nil, err
		}
	}
	switch {
	case config.Fails(r.New):
		r.Verdict = Fail
	case len(r.Skipped) > 0:
		r.Verdict = Unfinished
	default:
		r.Verdict = Pass
	}
	if r.seeksApproval() {
		r.obstacle = r.findObstacle()
	}
	return r, ctx.Err()
}

// goesOn reports whether a finding from before only changed its form: its skill became
// a mirror, which leaves it to the main copy, or a new finding in its file says all that it said.
func (r *Review) goesOn(ended checks.Finding) bool {
	if was, is := r.before.At(ended.Owner), r.after.At(ended.Owner); was != nil && is != nil && !was.IsMirror() && is.IsMirror() {
		return true
	}
	return len(ended.Related) > 0 && slices.ContainsFunc(r.New, func(f checks.Finding) bool {
		if f.Rule != ended.Rule || f.Path != ended.Path {
			return false
		}
		said := map[string]bool{}
		for _, related := range f.Related {
			said[related.Note] = true
		}
		for _, related := range ended.Related {
			if !said[related.Note] {
				return false
			}
		}
		return true
	})
}

// withoutOldBrokenLinks leaves out links that could not be followed before the change either, since it did not break them.
func withoutOldBrokenLinks(before, after *checks.Result) []checks.Skipped {
	skipped := slices.Concat(after.Skipped, before.Skipped)
	seen := map[string]bool{}
	return append([]checks.Skipped{}, slices.DeleteFunc(skipped, func(s checks.Skipped) bool {
		old, current := before.Library.File(s.Path), after.Library.File(s.Path)
		oldLink := old != nil && !old.Mode.IsRegular() && slices.Contains(before.Skipped, s)
		notWorse := oldLink && (old.Same(current) || !slices.Contains(after.Skipped, s))
		repeated := seen[s.Path]
		seen[s.Path] = true
		return repeated || notWorse
	})...)
}

// Incomplete is a review that could not be done, and says why.
func Incomplete(cause error, locale string) *Review {
	return &Review{
		Schema: schema, Verdict: Unfinished, Scope: scopeNone, Locale: locale,
		New: []checks.Finding{}, Fixed: []checks.Finding{}, Changes: []Change{}, Conflicts: []string{}, Notes: []string{}, Suppressions: []checks.Suppression{},
		Skipped: []checks.Skipped{{Path: ".", Reason: plain.Line(lang.Explain(cause, locale))}},
	}
}

// HasSkills reports whether either state has any skill, or a plugin catalogue or manifest.
func (r *Review) HasSkills() bool {
	return r.after != nil && (len(r.before.Skills)+len(r.after.Skills) > 0 || r.before.HasManifests() || r.after.HasManifests())
}

// ExitCode is 0 for a pass, 1 for a failure and 3 for a review that is incomplete.
func (r *Review) ExitCode() int {
	return map[string]int{Pass: 0, Fail: exit.Findings, Unfinished: exit.Incomplete}[r.Verdict]
}

// WorthAComment reports whether there is anything for a maintainer to read.
func (r *Review) WorthAComment() bool {
	return len(r.Changes)+len(r.New) > 0 || r.ConfigChanged || r.addsTestData || slices.ContainsFunc(r.otherFiles, catalogue.IsManifestPath)
}
