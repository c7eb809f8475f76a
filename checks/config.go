package checks

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/house"
	"github.com/skillsteward/skillsteward/checks/internal/rules"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// ConfigName is the configuration file at a repository's root.
const ConfigName = config.FileName

// ErrConfig matches the errors that come from a bad configuration or option.
var ErrConfig = config.ErrInvalid

// Config is a repository's .skillsteward.yml. The zero value is the default configuration.
type Config struct {
	// Locale is the language of messages: "en" or "zh".
	Locale string

	file  config.File
	house engine.RuleSet
}

// IsConfigFile reports whether a path is the configuration, under any spelling that is read.
func IsConfigFile(name string) bool { return config.IsFileName(name) }

// ReadConfig reads the configuration at the root of a tree. Without one it gives the default.
func ReadConfig(fsys fs.FS) (*Config, error) {
	file, err := config.Read(fsys, rules.Builtin().CheckName)
	if err != nil {
		return nil, err
	}
	return newConfig(file, fsys)
}

// ParseConfig reads a configuration that names no schema file. name is for its error messages.
func ParseConfig(name string, content []byte) (*Config, error) {
	return ParseConfigFor(nil, name, content)
}

// ParseConfigFor is ParseConfig with a tree to read schema files from.
func ParseConfigFor(fsys fs.FS, name string, content []byte) (*Config, error) {
	file, err := config.Parse(name, content, rules.Builtin().CheckName)
	if err != nil {
		return nil, err
	}
	return newConfig(file, fsys)
}

func newConfig(file *config.File, fsys fs.FS) (*Config, error) {
	own, err := house.Compile(file, fsys)
	if err != nil {
		return nil, err
	}
	return &Config{Locale: string(file.Locale), file: *file, house: own}, nil
}

// Rules lists the rules that the configuration knows, by group and then by id.
func (c *Config) Rules() engine.RuleSet { return append(rules.Builtin(), c.house...) }

// ChecksManifest reports whether the rules look at a plugin catalogue or manifest.
func (c *Config) ChecksManifest(f *catalogue.File) bool { return c.file.ChecksManifest(f) }

// HouseRules lists the repository's own rules, by id.
func (c *Config) HouseRules() engine.RuleSet { return c.house }

// HasHouseRulesOf reports whether two configurations state their house rules alike, wherever in the file.
func (c *Config) HasHouseRulesOf(other *Config) bool { return house.Alike(&c.file, &other.file) }

// SchemaFiles lists the files that the house rules were compiled from, besides the configuration.
func (c *Config) SchemaFiles() []string { return c.file.SchemaFiles }

// Load finds the skills in a tree as the configuration says, without checking them.
func (c *Config) Load(ctx context.Context, fsys fs.FS, options skill.Options) (*skill.Library, error) {
	return c.file.Load(ctx, fsys, options)
}

// Override applies a locale and a fail-on level from the command line. Empty ones change nothing.
func (c *Config) Override(locale, failOn string) error {
	if locale != "" {
		var chosen config.Language
		if err := chosen.UnmarshalText([]byte(locale)); err != nil {
			return config.Invalid(lang.Errorf("locale: %v", "locale：%v", err))
		}
		c.Locale = string(chosen)
	}
	if failOn != "" {
		if err := c.file.FailOn.UnmarshalText([]byte(failOn)); err != nil {
			return config.Invalid(lang.Errorf("fail-on: %v", "fail-on：%v", err))
		}
	}
	return nil
}

// Fails reports whether any finding is at or above the fail-on level.
func (c *Config) Fails(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool {
		return f.Severity >= cmp.Or(Severity(c.file.FailOn), Error)
	})
}

// IsCompanion reports whether a file is an index or changelog that changes along with skills.
func (c *Config) IsCompanion(name string) bool {
	return !IsConfigFile(name) && c.file.Companions.Match(name)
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

// ConfigErrorLine is the line that an error from reading a configuration is about, or 1 if it is about the whole file.
func ConfigErrorLine(err error) int {
	if placed, ok := errors.AsType[config.LineError](err); ok {
		return placed.Line
	}
	return 1
}

// Source is the repository in which an owner's skills live, if the configuration names one.
func (c *Config) Source(owner string) (source service.Source, named bool) {
	return c.file.Source(owner)
}

// IsSharedWith reports whether reviews in a repository, given as OWNER/REPO, may show this one's skills.
func (c *Config) IsSharedWith(repository string) bool { return c.file.IsSharedWith(repository) }

// Languages are those that every skill must be described in: "en", "zh", both or none.
func (c *Config) Languages() (codes []string) {
	for _, code := range c.file.Languages {
		codes = append(codes, string(code))
	}
	return codes
}

// Outline is what the house rules would ask of a skill with its entry file at a path. Schema files are read from fsys.
func (c *Config) Outline(fsys fs.FS, entry string) (skill.Outline, error) {
	return house.Outline(&c.file, fsys, entry)
}
