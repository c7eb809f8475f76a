// Package checks holds the rules, the findings they make and the configuration that steers them.
// It needs no token and no network.
package checks

import (
	"cmp"
	"embed"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// groups are in the order in which people read about them.
var groups = []string{"frontmatter", "files", "safety", "contract", "bilingual", "references", "meta", "duplicates", "suppressions", "configuration"}

// Rule is one thing that is checked.
type Rule struct {
	ID, Group string
	// Severity is the default. Some rules give a milder one in milder cases.
	Severity Severity

	summary, why lang.Text
	// A rule has one of these three. ownFiles sees nothing but the skill, so a
	// review reuses its findings for skills that did not change.
	ownFiles  func(*pass, *skill.Skill)
	eachSkill func(*pass, *skill.Skill)
	library   func(*pass)
	// inReviews is set for a rule with findings that only a review can make.
	inReviews bool
}

var registry []*Rule

func register(rule Rule) *Rule {
	registry = append(registry, &rule)
	return &rule
}

// Rules lists every rule, by group and then by id.
func Rules() []*Rule {
	return slices.SortedFunc(slices.Values(registry), func(a, b *Rule) int {
		return cmp.Or(slices.Index(groups, a.Group)-slices.Index(groups, b.Group), strings.Compare(a.ID, b.ID))
	})
}

// FindRule returns the rule with an id, or an error that offers the closest.
func FindRule(id string) (*Rule, error) {
	var ids []string
	for _, rule := range Rules() {
		if strings.EqualFold(rule.ID, id) {
			return rule, nil
		}
		ids = append(ids, rule.ID)
	}
	return nil, unknownRule(id, ids)
}

func ruleByID(id string) *Rule {
	return registry[slices.IndexFunc(registry, func(rule *Rule) bool { return rule.ID == id })]
}

func checkRuleOrGroup(name string) error {
	names := slices.Clone(groups)
	for _, rule := range Rules() {
		names = append(names, rule.ID)
	}
	if slices.Contains(names, name) {
		return nil
	}
	return unknownRule(name, names)
}

func unknownRule(name string, known []string) error {
	if guess := closest(name, known); guess != "" {
		return lang.Errorf("there is no rule %s; did you mean %s?", "没有 %s 这条规则；是不是 %s？", plain.Code(name), plain.Code(guess))
	}
	return lang.Errorf("there is no rule %s; `skillsteward rules` lists them", "没有 %s 这条规则；`skillsteward rules` 可列出全部规则", plain.Code(name))
}

// Summary says in one line when the rule fires.
func (r *Rule) Summary(locale string) string { return r.summary.In(locale) }

// Explanation says why the rule exists and what it leaves alone.
func (r *Rule) Explanation(locale string) string { return r.why.In(locale) }

//go:embed examples
var examples embed.FS

// Example is a txtar archive of files that the rule reports, under bad/, and of the same mended, under good/.
// Those under all/ belong to both, and those under before/ are the base of a change.
func (r *Rule) Example() string {
	archive, _ := examples.ReadFile("examples/" + r.ID + ".txtar") // A test sees that each rule has one.
	return string(archive)
}
