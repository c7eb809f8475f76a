package workspace

import (
	"context"
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// Checked is the part of a check of the whole library that the user asked about.
type Checked struct {
	Library  *skill.Library
	Skills   []*skill.Skill
	Findings []checks.Finding
	Skipped  []checks.Skipped
	Notes    []string
	// Manifests counts the plugin catalogues and manifests that were checked, if no skill was.
	Manifests int

	locale string
}

// Sources reads the other repositories that a configuration names, until the workspace is closed.
func (w *Workspace) Sources() service.Sources { return w.others }

// Check checks the library, and keeps what concerns the paths.
func (w *Workspace) Check(ctx context.Context, config *checks.Config, options checks.Options) (*Checked, error) {
	if options.Library = w.Options(ctx); options.Services.Sources == nil {
		options.Services.Sources = w.others
	}
	if w.Repo != nil {
		options.Services.History = history.New(w.Repo, "HEAD", "")
	}
	result, err := checks.Run(ctx, w.FS, config, options)
	if err != nil {
		return nil, err
	}
	// A path inside a skill means the skill.
	asked := map[*skill.Skill]bool{}
	for _, name := range w.Paths {
		if !slices.ContainsFunc(result.Library.Skills, func(s *skill.Skill) bool { return skill.IsWithin(s.Path, name) }) {
			asked[result.Library.Owner(name)] = true
		}
	}
	covers := func(s *skill.Skill) bool { return s != nil && (asked[s] || w.Covers(s.Path)) }
	coversOwner := func(owner string) bool { return w.Covers(owner) || covers(result.Library.At(owner)) }
	matters := func(skipped string) bool {
		hidesAsked := slices.ContainsFunc(w.Paths, func(name string) bool { return skill.IsWithin(name, skipped) })
		return hidesAsked || w.Covers(skipped) || covers(result.Library.Owner(skipped))
	}
	checked := &Checked{
		Library: result.Library, Notes: result.Notes, locale: config.Locale,
		Skills:  slices.DeleteFunc(slices.Clone(result.Library.Skills), func(s *skill.Skill) bool { return !covers(s) }),
		Skipped: slices.DeleteFunc(append(result.Skipped, result.Unread()...), func(s checks.Skipped) bool { return !matters(s.Path) }),
		Findings: result.Fold(slices.DeleteFunc(result.Findings, func(f checks.Finding) bool {
			return !coversOwner(f.Owner) && !slices.ContainsFunc(f.Group, coversOwner)
		})),
	}
	if len(checked.Skills) == 0 {
		checked.Manifests = w.countManifests(result.Library, config)
	}
	if len(checked.Skills)+len(checked.Skipped)+checked.Manifests == 0 {
		checked.Skipped = append(checked.Skipped, checks.Skipped{Path: w.Paths[0], Reason: skill.NoSkills.In(config.Locale)})
	}
	return checked, nil
}

func (w *Workspace) countManifests(library *skill.Library, config *checks.Config) (count int) {
	if set, err := library.Catalogues(); err == nil {
		for _, f := range set.Files {
			if w.Covers(f.Path) && config.ChecksManifest(f) {
				count++
			}
		}
	}
	return count
}

// Listing is a check as JSON.
type Listing struct {
	Schema   int              `json:"schema"`
	Complete bool             `json:"complete"`
	Skipped  []checks.Skipped `json:"skipped"`
	Notes    []string         `json:"notes"`
	Skills   []listedSkill    `json:"skills"`
	Findings []checks.Finding `json:"findings"`
}

type listedSkill struct {
	Slug     string    `json:"slug"`
	Path     string    `json:"path"`
	Meta     bool      `json:"meta"`
	Revision string    `json:"revision"`
	Hosts    []host.ID `json:"hosts"`
	// HostsReason is empty if nothing says who the skill is for.
	HostsReason string `json:"hosts_reason"`
}

// Listing adds each skill's revision. A skill with a file that cannot be read has none, and is added to Skipped.
func (c *Checked) Listing(ctx context.Context) (*Listing, error) {
	skills, failures := make([]listedSkill, len(c.Skills)), make([]error, len(c.Skills))
	err := parallel.Each(ctx, len(skills), func(i int) {
		s := c.Skills[i]
		skills[i] = listedSkill{Slug: s.Label, Path: s.Path, Meta: s.IsMeta(), Hosts: append([]host.ID{}, s.Hosts.IDs...), HostsReason: s.Hosts.Reason.In(c.locale)}
		skills[i].Revision, failures[i] = s.Revision()
	})
	for i, failure := range failures {
		if failure != nil {
			c.Skipped = append(c.Skipped, checks.Skipped{Path: skills[i].Path, Reason: lang.Explain(failure, c.locale)})
		}
	}
	return &Listing{Schema: 1, Complete: len(c.Skipped) == 0, Skipped: c.Skipped, Notes: c.Notes, Skills: skills, Findings: c.Findings}, err
}
