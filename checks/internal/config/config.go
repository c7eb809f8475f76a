// Package config reads .skillsteward.yml, and answers what it says of a rule, a host or a path.
package config

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/words"
)

// File is the configuration as it is written. The JSON Schema is generated from it.
type File struct {
	Languages           list[Language]             `yaml:"languages" doc:"Languages that every skill must be described in."`
	Locale              Language                   `yaml:"locale" doc:"Language of the messages."`
	Hosts               list[hostID]               `yaml:"hosts" doc:"Hosts that the skills must load in."`
	Include             Globs                      `yaml:"include" doc:"Check only the skills at these paths."`
	Exclude             Globs                      `yaml:"exclude" doc:"Leave out the skills at these paths."`
	Rules               severities                 `yaml:"rules" doc:"Severity by rule or group."`
	Overrides           []override                 `yaml:"overrides" doc:"Severities for some paths. A later entry wins."`
	House               []HouseRule                `yaml:"house" doc:"The repository's own rules."`
	Thresholds          thresholds                 `yaml:"thresholds" doc:"Where findings that rest on a number begin."`
	FailOn              failLevel                  `yaml:"fail-on" doc:"Mildest finding that fails a run."`
	InertKeys           list[string]               `yaml:"inert-keys" doc:"Further frontmatter keys whose change does not alter behaviour."`
	Companions          Globs                      `yaml:"companions" doc:"Indexes and changelogs that may change in a metadata-only pull request."`
	ApproveTranslations bool                       `yaml:"approve-translations" doc:"Approve a pull request that changes nothing but translations."`
	Attention           bool                       `yaml:"attention" doc:"Have the App update a needs-attention issue daily. With the Action, a schedule does that."`
	Usage               Globs                      `yaml:"usage" doc:"Usage files that the needs-attention report reads."`
	DependencyKeys      list[string]               `yaml:"dependency-keys" doc:"Further frontmatter keys that are read like depends_on."`
	Owner               string                     `yaml:"owner" doc:"Account for which @owner/slug is local."`
	Sources             map[sourceOwner]sourceName `yaml:"sources" doc:"For each owner in @owner/slug, the repository on the same GitHub host: OWNER/REPO or OWNER/REPO@REF."`
	SharedWith          list[string]               `yaml:"shared-with" doc:"Private repositories, as OWNER/REPO or OWNER/*, whose reviews may read this private one as a source."`
	KnownTools          list[string]               `yaml:"known-tools" doc:"Values allowed in a flat skill's tools."`
	KnownIntegrations   list[string]               `yaml:"known-integrations" doc:"Values allowed in a flat skill's requires."`

	// Document is the file itself, if it has house rules. Some of their findings stand in it.
	Document *document.Document `yaml:"-"`
	// SchemaFiles are those that the house rules read, once they are compiled.
	SchemaFiles []string `yaml:"-"`
}

// thresholds that are zero take their defaults.
type thresholds struct {
	EmbeddingSimilar   fraction `yaml:"embedding-similar" doc:"Embedding score from which two skills are similar. The default, 0.68, suits bge-m3."`
	EmbeddingDuplicate fraction `yaml:"embedding-duplicate" doc:"Embedding score from which two skills are duplicates. The default, 0.74, suits bge-m3."`
	Failures           count    `yaml:"failures" doc:"Failures on its current revision from which a skill is failing. The default is 2."`
	StaleDays          count    `yaml:"stale-days" doc:"Days without use after which a skill is stale. The default is 60."`
	UnusedDays         count    `yaml:"unused-days" doc:"Days of tracking after which a skill that was never used is unused. The default is 14."`
}

type override struct {
	Paths Globs      `yaml:"paths" required:"true" doc:"Skills or files that the entry applies to."`
	Rules severities `yaml:"rules" doc:"Severity by rule or group."`
}

type severities map[ruleOrGroup]finding.Severity

// of prefers a rule's own setting to its group's.
func (s severities) of(id, group string) finding.Severity {
	return cmp.Or(s[ruleOrGroup(id)], s[ruleOrGroup(group)])
}

// Load finds the skills in a tree as the configuration says, without checking them.
func (c *File) Load(ctx context.Context, fsys fs.FS, options skill.Options) (*skill.Library, error) {
	options.Owner = cmp.Or(c.Owner, options.Owner)
	if _, elsewhere := c.Source(options.Owner); elsewhere {
		options.Owner = "" // One owner may have several repositories.
	}
	options.DependencyKeys, options.Hosts = c.DependencyKeys, c.hostIDs()
	options.FlatHost = len(c.KnownTools)+len(c.KnownIntegrations) > 0
	options.Excluded = func(entry string) bool {
		return c.Exclude.Match(entry) || len(c.Include) > 0 && !c.Include.Match(entry)
	}
	return skill.Load(ctx, fsys, options)
}

// IsInert reports whether the repository says that a change to a frontmatter key alters no behaviour.
func (c *File) IsInert(key string) bool {
	return slices.ContainsFunc(c.InertKeys, func(inert string) bool { return words.FoldName(inert) == words.FoldName(key) })
}

// Severity is what the configuration makes of a finding. A later override wins.
func (c *File) Severity(id, group string, skillPath, file string, stated finding.Severity) finding.Severity {
	for _, o := range slices.Backward(c.Overrides) {
		if set := o.Rules.of(id, group); set != 0 && (o.Paths.Match(skillPath) || o.Paths.Match(file)) {
			return set
		}
	}
	return cmp.Or(c.Rules.of(id, group), stated)
}

// IsOff reports whether a rule is turned off for every path.
func (c *File) IsOff(id, group string) bool {
	return c.Rules.of(id, group) == finding.Off && !slices.ContainsFunc(c.Overrides, func(o override) bool { return o.Rules.of(id, group) > 0 })
}
