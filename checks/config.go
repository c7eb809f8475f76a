package checks

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strconv"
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

// configFile is the configuration as it is written. The JSON Schema is generated from it.
type configFile struct {
	Languages           words[language] `yaml:"languages" doc:"Languages that every skill must be described in."`
	Locale              language        `yaml:"locale" doc:"Language of the messages."`
	Hosts               words[host]     `yaml:"hosts" doc:"Hosts that the skills must load in."`
	Include             words[glob]     `yaml:"include" doc:"Check only the skills at these paths."`
	Exclude             words[glob]     `yaml:"exclude" doc:"Leave out the skills at these paths."`
	Rules               severities      `yaml:"rules" doc:"Severity by rule or group."`
	Overrides           []override      `yaml:"overrides" doc:"Severities for some paths. A later entry wins."`
	Thresholds          thresholds      `yaml:"thresholds" doc:"Where findings that rest on a number begin."`
	FailOn              failLevel       `yaml:"fail-on" doc:"Mildest finding that fails a run."`
	InertKeys           words[string]   `yaml:"inert-keys" doc:"Further frontmatter keys whose change does not alter behaviour."`
	Companions          words[glob]     `yaml:"companions" doc:"Indexes and changelogs that may change in a metadata-only pull request."`
	ApproveTranslations bool            `yaml:"approve-translations" doc:"Approve a pull request that changes nothing but translations."`
	DependencyKeys      words[string]   `yaml:"dependency-keys" doc:"Further frontmatter keys that are read like depends_on."`
	Owner               string          `yaml:"owner" doc:"Account for which @owner/slug is local."`
	KnownTools          words[string]   `yaml:"known-tools" doc:"Values allowed in a flat skill's tools."`
	KnownIntegrations   words[string]   `yaml:"known-integrations" doc:"Values allowed in a flat skill's requires."`
}

// thresholds that are zero take their defaults.
type thresholds struct {
	EmbeddingSimilar   fraction `yaml:"embedding-similar" doc:"Embedding score from which two skills are similar. The default, 0.68, suits bge-m3."`
	EmbeddingDuplicate fraction `yaml:"embedding-duplicate" doc:"Embedding score from which two skills are duplicates. The default, 0.74, suits bge-m3."`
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

// ApprovesTranslations reports whether the bot may approve a change of translations alone.
func (c *Config) ApprovesTranslations() bool { return c.file.ApproveTranslations }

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
		return !all && !isNamed(rule, only) || c.file.Rules.of(rule) == off && !onSomewhere
	}), nil
}

func isNamed(rule *Rule, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return foldName(name) == rule.ID || foldName(name) == rule.Group })
}

// glob matches a path, or any folder above it.
type glob string

func (g *glob) UnmarshalText(text []byte) error {
	// Each of these would be a valid pattern that matches nothing.
	if written := string(text); strings.HasPrefix(written, "!") {
		return lang.Errorf("%s starts with `!`, but patterns cannot be negated; use `include` and `exclude`", "%s 以 `!` 开头，但匹配模式不支持取反；请使用 `include` 和 `exclude`", code(written))
	} else if strings.IndexAny(written, "“‘") == 0 {
		return lang.Errorf("%s is in curly quotes, which YAML takes for text; use straight ones", "%s 用了弯引号，YAML 会把它当成普通文字；请改用半角引号", code(written))
	}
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

type fraction float32

func (f *fraction) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 32)
	if *f = fraction(value); err != nil || !(value > 0 && value <= 1) {
		return lang.Errorf("expected a number above 0 and at most 1, such as 0.7, not %s", "应该是大于 0 且不超过 1 的数字（如 0.7），而不是 %s", code(string(text)))
	}
	return nil
}
