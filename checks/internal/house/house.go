// Package house makes rules of the policies that a repository states in its configuration.
package house

import (
	"cmp"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const maxRules = 200

// rule is a house rule with its patterns and schema compiled.
type rule struct {
	*config.HouseRule
	id              string
	schema          *jsonschema.Schema
	forbid, require []*search
	// opensFiles is set if more than the names of files matter, and readsBody if more than their frontmatter does.
	opensFiles, readsBody bool
	counts                []*count
}

// policy is all the house rules of one configuration. They are applied together, so that each file is read once.
type policy []*rule

// Compile makes the rules of a configuration, in order of id, and sets its SchemaFiles. Those are read from fsys, which may be nil.
func Compile(file *config.File, fsys fs.FS) (engine.RuleSet, error) {
	if len(file.House) == 0 {
		return nil, nil
	}
	var all policy
	schemas := newSchemaLoader(fsys, file.Document.Path)
	for i := range file.House {
		r := &rule{HouseRule: &file.House[i], id: file.House[i].RuleID()}
		if key, err := r.validate(all); err != nil {
			return nil, config.InvalidAt(file.Document.Path, r.Line(key), err)
		}
		var err error
		if r.schema, err = schemas.compile(r.Frontmatter.Node); err != nil {
			return nil, err
		}
		r.forbid, r.require, r.counts = newSearches(r.Forbid), newSearches(r.Require), newCounts(r.Counts)
		r.opensFiles, r.readsBody = r.checksBeyond("files", "listed-in"), r.checksBeyond("files", "listed-in", "frontmatter", "refers", "unique")
		all = append(all, r)
	}
	file.SchemaFiles = slices.Sorted(maps.Keys(schemas.files))
	slices.SortFunc(all, func(a, b *rule) int { return strings.Compare(a.id, b.id) })
	var set engine.RuleSet
	for _, r := range all {
		set = append(set, all.engineRule(r))
	}
	return set, nil
}

// Alike reports whether two configurations state the same rules.
func Alike(a, b *config.File) bool {
	return slices.EqualFunc(a.House, b.House, func(a, b config.HouseRule) bool { return definition(a.Node) == definition(b.Node) })
}

// validate gives the key at fault along with an error.
func (r *rule) validate(earlier policy) (string, error) {
	if len(earlier) == maxRules {
		return "id", lang.Errorf("there are more than %d house rules; merge some", "自定义规则超过 %d 条；请合并一些", maxRules)
	}
	if i := slices.IndexFunc(earlier, func(other *rule) bool { return other.id == r.id }); i >= 0 {
		return "id", lang.Errorf("the id %s is already used on line %d; choose another", "id %s 已在第 %d 行用过；请换一个", plain.Code(string(r.ID)), earlier[i].Line("id"))
	}
	checks := r.checkKeys()
	if len(checks) == 0 {
		return "id", lang.Errorf("this rule checks nothing; add a key such as `frontmatter`, `sections`, `limits`, `forbid` or `require`",
			"这条规则没有检查任何内容；请添加 `frontmatter`、`sections`、`limits`、`forbid` 或 `require` 等键")
	}
	if slices.ContainsFunc(slices.Concat(r.Sections, r.SectionOrder), func(titles config.Titles) bool { return len(titles) == 0 }) {
		return "sections", lang.Errorf("a list of alternatives is empty; delete it", "有一个备选列表是空的；请删除它")
	}
	for _, text := range slices.Concat(r.Forbid, r.Require) {
		if len(text.Section) > 0 && !slices.Contains([]config.Part{"", config.InBody, config.InProse}, text.In) {
			return "id", lang.Errorf("`section` is a part of the body, so it cannot go with %s; delete one", "`section` 是正文的一部分，不能与 %s 同用；请删除其一", plain.Code("in: "+string(text.In)))
		}
	}
	for _, c := range r.Counts {
		if regexp.MustCompile(string(c.Pattern)).NumSubexp() == 0 {
			return "counts", lang.Errorf("%s has no group; put the number in parentheses, as in `(\\d+) skills`", "%s 没有分组；请把数字放在括号里，如 `(\\d+) skills`", plain.Code(string(c.Pattern)))
		}
	}
	if i := slices.IndexFunc(r.ListedIn, isWildcard); i >= 0 {
		return "listed-in", lang.Errorf("%s is a pattern; name each file", "%s 是匹配模式；请逐个写出文件", plain.Code(string(r.ListedIn[i])))
	}
	if r.Each == config.EachFolder {
		if i := slices.IndexFunc(checks, func(key string) bool { return key != "files" && key != "listed-in" }); i >= 0 {
			return checks[i], lang.Errorf("a folder has no text for %s; with `each: folder`, use `files` and `listed-in`", "目录没有可供 %s 检查的文本；`each: folder` 只能与 `files` 和 `listed-in` 一起使用", plain.Code(checks[i]))
		}
	}
	if len(r.Paths) == 0 && r.Each != "" && r.Each != config.EachSkill {
		return "each", lang.Errorf("this rule has no `paths`; add them", "这条规则缺少 `paths`；请补上")
	}
	return "", nil
}

func isWildcard[T ~string](pattern T) bool { return strings.ContainsAny(string(pattern), "*?{") }

func (r *rule) checksBeyond(keys ...string) bool {
	return slices.ContainsFunc(r.checkKeys(), func(key string) bool { return !slices.Contains(keys, key) })
}

// checkKeys names the checks that the rule has.
func (r *rule) checkKeys() (keys []string) {
	for key, set := range map[string]bool{
		"frontmatter": r.Frontmatter.Node != nil, "sections": len(r.Sections) > 0, "section-order": len(r.SectionOrder) > 0, "limits": r.Limits != config.HouseLimits{},
		"refers": len(r.Refers.Files)+len(r.Refers.Skills) > 0, "counts": len(r.Counts) > 0, "unique": len(r.Unique) > 0,
		"forbid": len(r.Forbid) > 0, "require": len(r.Require) > 0, "variables": r.Variables != nil,
		"files": len(r.Files.Require)+len(r.Files.Forbid)+len(r.Files.Only) > 0, "listed-in": len(r.ListedIn) > 0, "raise-version": r.RaiseVersion,
	} {
		if set {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (all policy) engineRule(r *rule) *engine.Rule {
	made := &engine.Rule{
		ID: r.id, Group: config.HouseGroup, Severity: cmp.Or(r.Severity, finding.Warning), Reads: engine.Library,
		Summary:     lang.T("A house rule about %s", "关于 %s 的自定义规则", lang.Names(r.checkKeys(), 20)),
		Explanation: lang.T("This repository states the rule on line %d of its configuration:\n\n%s", "本仓库在配置文件第 %d 行定义了这条规则：\n\n%s", r.Node.Line, definition(r.Node)),
		CheckSkill: func(p *engine.Pass, s *skill.Skill) {
			p.Once(config.HouseGroup, func() { engine.Shared(p.Run, all.plan).checkSkill(p, s) })
		},
		CheckLibrary: func(p *engine.Pass) {
			if plan := engine.Shared(p.Run, all.plan); plan.rules[0] == r {
				plan.checkRest(p)
			}
		},
	}
	if r.Message != "" {
		made.Summary = lang.T("%s: %s", "%s：%s", made.Summary, plain.Line(r.Message))
	}
	if r.RaiseVersion {
		made.Reads |= engine.Changes
	}
	return made
}

// definition is a rule as indented YAML, safe to print.
func definition(node *yaml.Node) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(withoutTags(node)) // It was parsed from YAML.
	var lines []string
	for line := range strings.Lines(text.String()) {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		lines = append(lines, strings.Repeat(" ", 4+indent)+plain.Line(strings.TrimSpace(line)))
	}
	return strings.Join(lines, "\n")
}

// withoutTags undoes the tags that reading sets, which would put numbers in quotes.
func withoutTags(node *yaml.Node) *yaml.Node {
	bare := *node
	bare.Tag, bare.Content = "", nil
	for _, child := range node.Content {
		bare.Content = append(bare.Content, withoutTags(child))
	}
	return &bare
}
