package config

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

// glob matches a path, or any folder above it.
type glob string

func (g *glob) UnmarshalText(text []byte) error {
	// Each of these would be a valid pattern that matches nothing.
	if written := string(text); strings.HasPrefix(written, "!") {
		return lang.Errorf("%s starts with `!`, but patterns cannot be negated; use `include` and `exclude`", "%s 以 `!` 开头，但匹配模式不支持取反；请使用 `include` 和 `exclude`", plain.Code(written))
	} else if strings.IndexAny(written, "“‘") == 0 {
		return lang.Errorf("%s is in curly quotes, which YAML takes for text; use straight ones", "%s 用了弯引号，YAML 会把它当成普通文字；请改用半角引号", plain.Code(written))
	}
	pattern := strings.TrimPrefix(path.Clean(strings.ReplaceAll(string(text), `\`, "/")), "/")
	if !doublestar.ValidatePattern(pattern) {
		return lang.Errorf("%s is not a valid pattern; close its brackets and braces", "%s 不是有效的匹配模式；请补全括号", plain.Code(string(text)))
	}
	*g = glob(pattern)
	return nil
}

// Globs are patterns for paths.
type Globs []glob

// Match reports whether any pattern matches the path or a folder above it.
func (globs Globs) Match(name string) bool {
	return slices.ContainsFunc(globs, func(g glob) bool {
		return g == "." || doublestar.MatchUnvalidated(string(g), name) || doublestar.MatchUnvalidated(string(g)+"/**", name)
	})
}

// Language is "en" or "zh".
type Language string

// UnmarshalText accepts a region too, as in zh-CN.
func (l *Language) UnmarshalText(text []byte) error {
	base, _, _ := strings.Cut(words.FoldName(string(text)), "-")
	name, err := words.OneOf(base, lang.English, lang.Chinese)
	*l = Language(name)
	return err
}

type failLevel finding.Severity

func (l *failLevel) UnmarshalText(text []byte) error {
	name, err := words.OneOf(string(text), "error", "warning", "notice", "never")
	if err != nil || name == "never" {
		*l = failLevel(finding.Error + 1)
		return err
	}
	return (*finding.Severity)(l).UnmarshalText(text)
}

type ruleOrGroup string

func (r *ruleOrGroup) UnmarshalText(text []byte) error {
	*r = ruleOrGroup(words.FoldName(string(text)))
	return nil
}

type fraction float32

func (f *fraction) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 32)
	if *f = fraction(value); err != nil || !(value > 0 && value <= 1) {
		return lang.Errorf("expected a number above 0 and at most 1, such as 0.7, not %s", "应该是大于 0 且不超过 1 的数字（如 0.7），而不是 %s", plain.Code(string(text)))
	}
	return nil
}

type count int

func (c *count) UnmarshalText(text []byte) error {
	value, err := strconv.ParseInt(string(text), 10, 16)
	if *c = count(value); err != nil || value < 1 {
		return lang.Errorf("expected a whole number from 1 to 32767, not %s", "应该是 1 到 32767 之间的整数，而不是 %s", plain.Code(string(text)))
	}
	return nil
}
