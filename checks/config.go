package checks

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Config is a repository's .skillsteward.yml. The zero value is the default configuration.
type Config struct {
	// Locale is the language of messages: "en" or "zh".
	Locale string
	// FailOn is the mildest severity that fails a run. Zero means Error.
	FailOn Severity

	file configFile
}

// configFile is the configuration as it is written.
type configFile struct {
	Languages      words[language] `yaml:"languages"`
	Locale         language        `yaml:"locale"`
	Hosts          words[host]     `yaml:"hosts"`
	Include        words[glob]     `yaml:"include"`
	Exclude        words[glob]     `yaml:"exclude"`
	Rules          severities      `yaml:"rules"`
	Overrides      []override      `yaml:"overrides"`
	FailOn         failLevel       `yaml:"fail-on"`
	InertKeys      words[string]   `yaml:"inert-keys"`
	Companions     words[glob]     `yaml:"companions"`
	DependencyKeys words[string]   `yaml:"dependency-keys"`
	Owner          string          `yaml:"owner"`
}

type override struct {
	Paths words[glob] `yaml:"paths"`
	Rules severities  `yaml:"rules"`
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
		if err := (*failLevel)(&c.FailOn).UnmarshalText([]byte(failOn)); err != nil {
			return configError{lang.Errorf("fail-on: %v", "fail-on：%v", err)}
		}
	}
	return nil
}

// Fails reports whether any finding is at or above the fail-on level.
func (c *Config) Fails(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity >= cmp.Or(c.FailOn, Error) })
}

// IsCompanion reports whether a file is an index or changelog that changes along with skills.
func (c *Config) IsCompanion(name string) bool {
	return !IsConfigFile(name) && matchesAny(c.file.Companions, name)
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
func (c *Config) severity(rule *Rule, skillPath string, stated Severity) Severity {
	for _, o := range slices.Backward(c.file.Overrides) {
		if set := o.Rules.of(rule); set != 0 && matchesAny(o.Paths, skillPath) {
			return set
		}
	}
	return cmp.Or(c.file.Rules.of(rule), stated)
}

func (c *Config) selectRules(only []string) ([]*Rule, error) {
	var names []string
	for _, name := range only {
		if err := checkRuleOrGroup(foldName(name)); err != nil {
			return nil, configError{err}
		}
		names = append(names, foldName(name))
	}
	return slices.DeleteFunc(Rules(), func(rule *Rule) bool {
		unasked := len(names) > 0 && !slices.Contains(names, rule.ID) && !slices.Contains(names, rule.Group)
		onSomewhere := slices.ContainsFunc(c.file.Overrides, func(o override) bool { return o.Rules.of(rule) > 0 })
		return unasked || c.file.Rules.of(rule) == off && !onSomewhere
	}), nil
}

// glob matches a path, or any folder above it.
type glob string

func (g *glob) UnmarshalText(text []byte) error {
	pattern := strings.TrimPrefix(path.Clean(strings.ReplaceAll(string(text), `\`, "/")), "/")
	if !doublestar.ValidatePattern(pattern) {
		return lang.Errorf("%s is not a valid pattern; close its brackets and braces", "%s 不是有效的匹配模式；请补全括号", code(string(text)))
	}
	*g = glob(pattern)
	return nil
}

func matchesAny(globs []glob, name string) bool {
	return slices.ContainsFunc(globs, func(g glob) bool {
		return g == "." || doublestar.MatchUnvalidated(string(g), name) || doublestar.MatchUnvalidated(string(g)+"/**", name)
	})
}

type language string

func (l *language) UnmarshalText(text []byte) error {
	base, _, _ := strings.Cut(foldName(string(text)), "-")
	name, err := oneOf(base, lang.English, lang.Chinese)
	*l = language(name)
	return err
}

type failLevel Severity

func (l *failLevel) UnmarshalText(text []byte) error {
	name, err := oneOf(string(text), "error", "warning", "notice", "never")
	if err != nil || name == "never" {
		*l = failLevel(Error + 1)
		return err
	}
	return (*Severity)(l).UnmarshalText(text)
}

type ruleOrGroup string

func (r *ruleOrGroup) UnmarshalText(text []byte) error {
	*r = ruleOrGroup(foldName(string(text)))
	return checkRuleOrGroup(string(*r))
}
