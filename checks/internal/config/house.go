package config

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

// HouseGroup is the group of a repository's own rules, and begins their ids.
const HouseGroup = "house"

const maxPatternBytes = 2000

// HouseRule is a policy of the repository's own, as it is written.
type HouseRule struct {
	ID       houseID          `yaml:"id" required:"true" doc:"Name of the rule. Its id is house-ID."`
	Paths    Globs            `yaml:"paths" doc:"Skills or other files that the rule applies to. The default is every skill."`
	Exclude  Globs            `yaml:"exclude" doc:"Paths that the rule leaves out."`
	Each     Unit             `yaml:"each" doc:"What the paths select, where their form does not tell."`
	Severity finding.Severity `yaml:"severity" doc:"The default is warning."`
	Message  string           `yaml:"message" doc:"Added to each finding."`

	Frontmatter  Schema       `yaml:"frontmatter" doc:"JSON Schema of the frontmatter, or of a whole JSON or YAML file; or the path of one."`
	Refers       Refers       `yaml:"refers" doc:"Keys whose values must name something that exists."`
	Unique       list[string] `yaml:"unique" doc:"Keys whose values may not repeat, in all that the rule selects."`
	Sections     []Titles     `yaml:"sections" doc:"Headings that must be there. An inner list gives alternatives."`
	SectionOrder []Titles     `yaml:"section-order" doc:"Headings that must come in this order, if they are there."`
	Limits       HouseLimits  `yaml:"limits" doc:"Size budgets."`
	Forbid       []TextRule   `yaml:"forbid" doc:"Text that must not be there."`
	Require      []TextRule   `yaml:"require" doc:"Text that must be there."`
	Counts       []CountRule  `yaml:"counts" doc:"Numbers in the text that must be right."`
	Variables    list[string] `yaml:"variables" doc:"The only names allowed between double braces."`
	Files        FileRules    `yaml:"files" doc:"Files that must or must not be there."`
	ListedIn     Globs        `yaml:"listed-in" doc:"Files that must each name the skill."`
	RaiseVersion bool         `yaml:"raise-version" doc:"In a review, a changed skill must raise its version."`

	// Node is the entry in the file, for its text and positions.
	Node *yaml.Node `yaml:"-"`
}

// HouseLimits that are zero are not set.
type HouseLimits struct {
	Lines         limit `yaml:"lines" doc:"Most lines in the entry file."`
	Words         limit `yaml:"words" doc:"Most words in the body. A Chinese character counts as one."`
	Tokens        limit `yaml:"tokens" doc:"Most estimated tokens in the body."`
	FileBytes     limit `yaml:"file-bytes" doc:"Most bytes in any one file."`
	ListingTokens limit `yaml:"listing-tokens" doc:"Most estimated tokens in all names and descriptions together."`
}

// TextRule is text to forbid or require.
type TextRule struct {
	Pattern Pattern `yaml:"pattern" required:"true" doc:"Regular expression, in RE2 syntax."`
	In      Part    `yaml:"in" doc:"Where to look: description, frontmatter, body, prose or files. The default is the whole entry file."`
	Section Titles  `yaml:"section" doc:"Look only under this heading, if it is there."`
	Unless  Pattern `yaml:"unless" doc:"A match does not count if this matches within it."`
}

// CountRule is a stated number, and what it counts.
type CountRule struct {
	Pattern Pattern `yaml:"pattern" required:"true" doc:"Regular expression whose first group is the number."`
	Of      Globs   `yaml:"of" doc:"Files or folders to count. The default is the skills."`
}

// Refers lists keys, with dots between the levels.
type Refers struct {
	Files  list[string] `yaml:"files" doc:"Keys that hold paths, from the repository's root or the file's folder."`
	Skills list[string] `yaml:"skills" doc:"Keys that hold the names of skills."`
}

// FileRules are patterns from a skill's folder.
type FileRules struct {
	Require Globs `yaml:"require" doc:"Each pattern must match a file."`
	Forbid  Globs `yaml:"forbid" doc:"No file may match."`
	Only    Globs `yaml:"only" doc:"Every file but the entry file must match one."`
}

// RuleID is the id under which the rule reports.
func (h *HouseRule) RuleID() string { return HouseGroup + "-" + string(h.ID) }

// UnmarshalYAML keeps the node.
func (h *HouseRule) UnmarshalYAML(node *yaml.Node) error {
	type fields HouseRule
	h.Node = node
	return node.Decode((*fields)(h))
}

// Line is where a key of the rule is written, or else where the rule starts.
func (h *HouseRule) Line(key string) int {
	for pair := range slices.Chunk(h.Node.Content, 2) {
		if pair[0].Value == key {
			return pair[0].Line
		}
	}
	return h.Node.Line
}

// Schema is a JSON Schema written in place, or the path of one. Node is nil if there is none.
type Schema struct{ Node *yaml.Node }

// UnmarshalYAML keeps the node, so that a mistake in the schema has a line.
func (s *Schema) UnmarshalYAML(node *yaml.Node) error {
	s.Node = node
	return nil
}

// Titles are the alternatives for one heading. Unlike other lists it is not split at commas, which a title may hold.
type Titles []string

type houseID string

func (id *houseID) UnmarshalText(text []byte) error {
	name := words.FoldName(string(text))
	// A suppression comment must be able to name it.
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || strings.Trim(name, "-") != name || strings.Contains(name, "--") || len(name) > 64 {
		return lang.Errorf("%s cannot be an id; use at most 64 ASCII letters, digits and single hyphens", "%s 不能用作 id；请使用 ASCII 字母、数字和单个连字符，最多 64 个字符", plain.Code(string(text)))
	}
	*id = houseID(name)
	return nil
}

// Unit is what a house rule is applied to.
type Unit string

// The units.
const (
	EachSkill  Unit = "skill"
	EachFile   Unit = "file"
	EachFolder Unit = "folder"
)

// Choices lists the values.
func (Unit) Choices() []string {
	return []string{string(EachSkill), string(EachFile), string(EachFolder)}
}

// UnmarshalText accepts one of the choices.
func (u *Unit) UnmarshalText(text []byte) error { return choose(u, text, u.Choices()) }

// Part is where text is looked for. The zero value is a whole file.
type Part string

// The parts. InProse is the body without code and comments.
const (
	InDescription Part = "description"
	InFrontmatter Part = "frontmatter"
	InBody        Part = "body"
	InProse       Part = "prose"
	InFiles       Part = "files"
)

// Choices lists the values.
func (Part) Choices() []string {
	return []string{string(InDescription), string(InFrontmatter), string(InBody), string(InProse), string(InFiles)}
}

// UnmarshalText accepts one of the choices.
func (p *Part) UnmarshalText(text []byte) error { return choose(p, text, p.Choices()) }

func choose[T ~string](into *T, text []byte, choices []string) error {
	word, err := words.OneOf(string(text), choices...)
	if guess := words.Closest(string(text), choices); err != nil && guess != "" {
		return lang.Errorf("%v; did you mean %s?", "%v；是不是 %s？", err, plain.Code(guess))
	}
	*into = T(word)
	return err
}

// Pattern is a valid regular expression.
type Pattern string

// UnmarshalText says what is wrong with a pattern, and what to write instead.
func (p *Pattern) UnmarshalText(text []byte) error {
	if *p = Pattern(text); len(text) > maxPatternBytes {
		return lang.Errorf("this pattern is over %d bytes long; split it", "这个正则表达式超过 %d 字节；请拆分", maxPatternBytes)
	}
	_, err := syntax.Parse(string(text), syntax.Perl)
	fault, failed := errors.AsType[*syntax.Error](err)
	if !failed {
		return err
	}
	help := lang.T("put `\\` before a sign that is meant literally", "要匹配符号本身，请在前面加 `\\`")
	switch {
	case slices.ContainsFunc([]string{"(?=", "(?!", "(?<"}, func(start string) bool { return strings.HasPrefix(fault.Expr, start) }):
		help = lang.T("there is no look-around; use `unless`, or `not` in a schema", "不支持环视；请改用 `unless`，或在 schema 中使用 `not`")
	case fault.Code == syntax.ErrInvalidEscape && strings.ContainsFunc(fault.Expr, unicode.IsDigit):
		help = lang.T("there are no back-references", "不支持反向引用")
	case fault.Expr == `\u`:
		help = lang.T("write a code point as `\\x{4e00}`", "码位请写成 `\\x{4e00}`")
	}
	return lang.Errorf("%s is not a valid regular expression (%s at %s); %s", "%s 不是有效的正则表达式（%s，位于 %s）；%s", plain.Code(string(text)), string(fault.Code), plain.Code(fault.Expr), help)
}

type limit int64

func (l *limit) UnmarshalText(text []byte) error {
	if err := yaml.Unmarshal(text, (*int64)(l)); err != nil || *l < 1 || strings.Contains(string(text), ".") {
		return lang.Errorf("expected a whole number above 0, with no unit, not %s", "应该是不带单位的正整数，而不是 %s", plain.Code(string(text)))
	}
	return nil
}

// MatchExactly reports whether any pattern matches the path itself, and not only a folder above it.
func (globs Globs) MatchExactly(name string) bool {
	return slices.ContainsFunc(globs, func(g glob) bool { return doublestar.MatchUnvalidated(string(g), name) })
}

// withHouseNames extends a check of rule names to the house rules of a file that is not yet decoded.
func withHouseNames(root *yaml.Node, checkRule func(string) error) func(string) error {
	known := []string{HouseGroup}
	for _, rules := range valuesOf(root, HouseGroup) {
		for _, rule := range rules.Content {
			for _, id := range valuesOf(rule, "id") {
				known = append(known, HouseGroup+"-"+words.FoldName(id.Value))
			}
		}
	}
	return func(name string) error {
		switch {
		case slices.Contains(known, name):
			return nil
		case slices.Contains(known, HouseGroup+"-"+name) && checkRule(name) != nil:
			return lang.Errorf("there is no rule %s; did you mean %s?", "没有 %s 这条规则；是不是 %s？", plain.Code(name), plain.Code(HouseGroup+"-"+name))
		case !strings.HasPrefix(name, HouseGroup):
			return checkRule(name)
		}
		if guess := words.Closest(name, known); guess != "" {
			return lang.Errorf("there is no rule %s; did you mean %s?", "没有 %s 这条规则；是不是 %s？", plain.Code(name), plain.Code(guess))
		}
		return lang.Errorf("there is no rule %s; add it under `house`, or delete this", "没有 %s 这条规则；请在 `house` 下添加，或删除此项", plain.Code(name))
	}
}

func valuesOf(node *yaml.Node, key string) (values []*yaml.Node) {
	if node.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			if words.FoldName(pair[0].Value) == key {
				values = append(values, pair[1])
			}
		}
	}
	return values
}
