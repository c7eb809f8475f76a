package report

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/usage"
)

// Survey is a library, and what is known of its past and its use.
type Survey struct {
	Files   fs.FS
	Config  *checks.Config
	Options checks.Options
	// Timeline is nil outside git.
	Timeline Timeline
	Now      time.Time
	// UsageRoot holds the usage files that the configuration names. Nil means Files.
	UsageRoot fs.FS
	// Usage are further usage files.
	Usage []UsageFile
	// Comments are those on the dashboard issue, oldest first.
	Comments []Comment
}

// Timeline knows when skills came and changed.
type Timeline interface {
	// Lifetimes leaves out the skills that were never committed.
	Lifetimes(context.Context, *skill.Library) (map[*skill.Skill]history.Lifetime, error)
	// Horizon is the time before which nothing is known, and zero if the history is whole.
	Horizon(context.Context) (time.Time, error)
	// RevisionAt is empty if it is not known.
	RevisionAt(context.Context, *skill.Skill, time.Time) (string, error)
}

// UsageFile is JSON Lines, under the name by which people know it.
type UsageFile struct {
	Name    string
	Content io.Reader
}

// Comment may hold feedback.
type Comment struct {
	Author, Body string
	Time         time.Time
	// CanWrite says that the author has write access, and so may count on several days.
	CanWrite bool
}

// Attention is what a maintainer should fix, worst first.
type Attention struct {
	Schema int    `json:"schema"`
	Health Health `json:"health"`
	Items  []Item `json:"items"`
	// Ignored are the lines and comments that could not be counted.
	Ignored Ignored          `json:"ignored"`
	Skipped []checks.Skipped `json:"skipped"`
	Notes   []string         `json:"notes"`
	Locale  string           `json:"-"`

	library *skill.Library
	// files stand in for skills where a finding is about a file that belongs to none.
	files map[string]*skill.Skill
	items map[*skill.Skill]*Item
	// failures are those of each skill that has any, failing or not.
	failures map[*skill.Skill]usage.Tally
	// others counts the errors and warnings that are none of the reasons, and fixable the reasons that have a fix.
	others, fixable int
}

// Health counts skills without their mirrors.
type Health struct {
	Skills    int `json:"skills"`
	Mirrors   int `json:"mirrors"`
	Bilingual int `json:"bilingual"`
	// Reasons counts the skills that have each reason, themselves or in a mirror.
	Reasons map[string]int `json:"reasons"`
	// UsageSince is the date of the first install or read, and empty if there is none.
	UsageSince string `json:"usage_since"`
}

// Item is a skill that needs attention.
type Item struct {
	Slug string `json:"slug"`
	Path string `json:"path"`
	// Reasons are worst first.
	Reasons []Reason `json:"reasons"`
	// Dependents counts the direct and the indirect ones.
	Dependents int `json:"dependents"`

	skill *skill.Skill
}

// Reason is the evidence against a skill, and the next step.
type Reason struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
	Help   string `json:"help"`
	Path   string `json:"path"`
	// Line is 0 for a reason that comes from use.
	Line int `json:"line"`

	// finding is nil for a reason that comes from use.
	finding *checks.Finding
}

// Attend makes the needs-attention report.
func Attend(ctx context.Context, survey Survey) (*Attention, error) {
	result, err := checks.Run(ctx, survey.Files, survey.Config, survey.Options)
	if err != nil {
		return nil, err
	}
	a := &Attention{
		Schema: schema, Skipped: result.Skipped, Notes: result.Notes, Locale: survey.Config.Locale, Items: []Item{},
		library: result.Library, files: map[string]*skill.Skill{},
		items: map[*skill.Skill]*Item{}, failures: map[*skill.Skill]usage.Tally{},
	}
	a.addFindings(result)
	ledger, err := a.readUsage(ctx, survey, result.Library)
	if err != nil {
		return nil, err
	}
	var lifetimes map[*skill.Skill]history.Lifetime
	if survey.Timeline != nil && len(result.Library.Skills) > 0 {
		if lifetimes, err = survey.Timeline.Lifetimes(ctx, result.Library); err != nil {
			return nil, err
		}
		for _, s := range result.Library.Skills {
			if _, committed := lifetimes[s]; !committed {
				lifetimes[s] = history.Lifetime{Created: survey.Now, Changed: survey.Now}
			}
		}
	}
	a.addUse(survey, result.Library, ledger, lifetimes)
	a.computeHealth(result.Library)
	return a, a.rank(ctx, lifetimes)
}

func (a *Attention) say(text lang.Text) string { return plain.Line(text.In(a.Locale)) }

func (a *Attention) add(s *skill.Skill, reason Reason) {
	if a.items[s] == nil {
		a.items[s] = &Item{Slug: s.Label, Path: s.Path, skill: s}
	}
	a.items[s].Reasons = append(a.items[s].Reasons, reason)
}

func (a *Attention) computeHealth(library *skill.Library) {
	a.Health.Reasons = map[string]int{}
	for _, s := range library.Skills {
		if s.IsMirror() {
			a.Health.Mirrors++
			continue
		}
		a.Health.Skills++
		if described := s.Described(); described.English && described.Chinese {
			a.Health.Bilingual++
		}
		for _, kind := range reasonKinds {
			count := a.Health.Reasons[kind.id]
			if slices.ContainsFunc(s.Copies(), func(skillCopy *skill.Skill) bool { return a.items[skillCopy].has(kind.id) }) {
				count++
			}
			a.Health.Reasons[kind.id] = count
		}
	}
}

func (item *Item) has(kind string) bool {
	return item != nil && slices.ContainsFunc(item.Reasons, func(r Reason) bool { return r.Kind == kind })
}

func (a *Attention) rank(ctx context.Context, lifetimes map[*skill.Skill]history.Lifetime) error {
	for _, item := range a.items {
		slices.SortStableFunc(item.Reasons, func(x, y Reason) int { return rankOf(x.Kind) - rankOf(y.Kind) })
		a.Items = append(a.Items, *item)
	}
	err := parallel.Each(ctx, len(a.Items), func(i int) {
		direct, indirect := a.Items[i].skill.Dependents()
		a.Items[i].Dependents = len(direct) + len(indirect)
	})
	slices.SortFunc(a.Items, func(x, y Item) int {
		return cmp.Or(rankOf(x.Reasons[0].Kind)-rankOf(y.Reasons[0].Kind), y.Dependents-x.Dependents,
			lifetimes[y.skill].Changed.Compare(lifetimes[x.skill].Changed),
			compareBool(x.skill.IsMirror(), y.skill.IsMirror()), strings.Compare(x.Path, y.Path))
	})
	return err
}
