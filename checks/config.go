package checks

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Config is a repository's .skillsteward.yml. The zero value is the default configuration.
type Config struct {
	// Locale is the language of messages: "en" or "zh".
	Locale string

	file configFile
}

// configFile is the configuration as it is written. The JSON Schema is generated from it.
type configFile struct {
	Languages           words[language] `yaml:"languages" doc:"Languages that every skill must be described in."`
	Locale              language        `yaml:"locale" doc:"Language of the messages."`
	Hosts               words[hostID]   `yaml:"hosts" doc:"Hosts that the skills must load in."`
	Include             words[glob]     `yaml:"include" doc:"Check only the skills at these paths."`
	Exclude             words[glob]     `yaml:"exclude" doc:"Leave out the skills at these paths."`
	Rules               severities      `yaml:"rules" doc:"Severity by rule or group."`
	Overrides           []override      `yaml:"overrides" doc:"Severities for some paths. A later entry wins."`
	Thresholds          thresholds      `yaml:"thresholds" doc:"Where findings that rest on a number begin."`
	FailOn              failLevel       `yaml:"fail-on" doc:"Mildest finding that fails a run."`
	InertKeys           words[string]   `yaml:"inert-keys" doc:"Further frontmatter keys whose change does not alter behaviour."`
	Companions          words[glob]     `yaml:"companions" doc:"Indexes and changelogs that may change in a metadata-only pull request."`
	ApproveTranslations bool            `yaml:"approve-translations" doc:"Approve a pull request that changes nothing but translations."`
	Attention           bool            `yaml:"attention" doc:"Have the App update a needs-attention issue daily. With the Action, a schedule does that."`
	Usage               words[glob]     `yaml:"usage" doc:"Usage files that the needs-attention report reads."`
	DependencyKeys      words[string]   `yaml:"dependency-keys" doc:"Further frontmatter keys that are read like depends_on."`
	Owner               string          `yaml:"owner" doc:"Account for which @owner/slug is local."`
	KnownTools          words[string]   `yaml:"known-tools" doc:"Values allowed in a flat skill's tools."`
	KnownIntegrations   words[string]   `yaml:"known-integrations" doc:"Values allowed in a flat skill's requires."`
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
	Paths words[glob] `yaml:"paths" required:"true" doc:"Skills or files that the entry applies to."`
	Rules severities  `yaml:"rules" doc:"Severity by rule or group."`
}

type severities map[ruleOrGroup]Severity

// of prefers a rule's own setting to its group's.
func (s severities) of(rule *Rule) Severity {
	return cmp.Or(s[ruleOrGroup(rule.ID)], s[ruleOrGroup(rule.Group)])
}

// Override applies a locale and a fail-on level from the command line. Empty ones change nothing.
func (c *Config) Override(locale, failOn string) error {
	if locale != "" {
		var chosen language
		if err := chosen.UnmarshalText([]byte(locale)); err != nil {
			return configError{lang.Errorf("locale: %v", "locale：%v", err)}
		}
		c.Locale = string(chosen)
	}
	if failOn != "" {
		if err := c.file.FailOn.UnmarshalText([]byte(failOn)); err != nil {
			return configError{lang.Errorf("fail-on: %v", "fail-on：%v", err)}
		}
	}
	return nil
}

// Fails reports whether any finding is at or above the fail-on level.
func (c *Config) Fails(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity >= cmp.Or(Severity(c.file.FailOn), Error) })
}

// IsCompanion reports whether a file is an index or changelog that changes along with skills.
func (c *Config) IsCompanion(name string) bool {
	return !IsConfigFile(name) && matchesAny(c.file.Companions, name)
}

// ApprovesTranslations reports whether the bot may approve a change of translations alone.
func (c *Config) ApprovesTranslations() bool { return c.file.ApproveTranslations }

// AttentionSettings are what the configuration says about the needs-attention report.
type AttentionSettings struct {
	// Scheduled asks the App for a daily report.
	Scheduled bool
	// UsageFiles are patterns, from the repository's root.
	UsageFiles                      []string
	Failures, StaleDays, UnusedDays int
}

// Attention has the defaults filled in.
func (c *Config) Attention() AttentionSettings {
	t := c.file.Thresholds
	settings := AttentionSettings{
		Scheduled: c.file.Attention,
		Failures:  int(cmp.Or(t.Failures, 2)), StaleDays: int(cmp.Or(t.StaleDays, 60)), UnusedDays: int(cmp.Or(t.UnusedDays, 14)),
	}
	for _, pattern := range c.file.Usage {
		settings.UsageFiles = append(settings.UsageFiles, string(pattern))
	}
	return settings
}

// Load finds the skills in a tree as the configuration says, without checking them.
func (c *Config) Load(ctx context.Context, fsys fs.FS, options skill.Options) (*skill.Library, error) {
	options.Owner = cmp.Or(c.file.Owner, options.Owner)
	options.DependencyKeys = c.file.DependencyKeys
	options.Excluded = func(entry string) bool {
		return matchesAny(c.file.Exclude, entry) || len(c.file.Include) > 0 && !matchesAny(c.file.Include, entry)
	}
	return skill.Load(ctx, fsys, options)
}

func (c *Config) isInert(key string) bool {
	return slices.ContainsFunc(c.file.InertKeys, func(inert string) bool { return foldName(inert) == foldName(key) })
}

// severity is what the configuration makes of a finding. A later override wins.
func (c *Config) severity(rule *Rule, skillPath, file string, stated Severity) Severity {
	for _, o := range slices.Backward(c.file.Overrides) {
		if set := o.Rules.of(rule); set != 0 && (matchesAny(o.Paths, skillPath) || matchesAny(o.Paths, file)) {
			return set
		}
	}
	return cmp.Or(c.file.Rules.of(rule), stated)
}

func (c *Config) selectRules(only []string) ([]*Rule, error) {
	for _, name := range only {
		if err := checkRuleOrGroup(foldName(name)); err != nil {
			return nil, configError{err}
		}
	}
	// Whether a suppression is used shows only when every rule runs.
	all := len(only) == 0 || isNamed(unusedSuppression, only)
	return slices.DeleteFunc(Rules(), func(rule *Rule) bool {
		onSomewhere := slices.ContainsFunc(c.file.Overrides, func(o override) bool { return o.Rules.of(rule) > 0 })
		asked, turnedOff := all || isNamed(rule, only), c.file.Rules.of(rule) == off && !onSomewhere
		return !asked || turnedOff
	}), nil
}

func isNamed(rule *Rule, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return foldName(name) == rule.ID || foldName(name) == rule.Group })
}
