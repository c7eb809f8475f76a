// Package checks holds the rules, the findings they make and the configuration that steers them.
// It needs no token and no network.
package checks

import (
	"cmp"
	"embed"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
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
		return lang.Errorf("there is no rule %s; did you mean %s?", "没有 %s 这条规则；是不是 %s？", code(name), code(guess))
	}
	return lang.Errorf("there is no rule %s; `skillsteward rules` lists them", "没有 %s 这条规则；`skillsteward rules` 可列出全部规则", code(name))
}

// Summary says in one line when the rule fires.
func (r *Rule) Summary(locale string) string { return r.summary.In(locale) }

// Explanation says why the rule exists and what it leaves alone.
func (r *Rule) Explanation(locale string) string { return r.why.In(locale) }

//go:embed examples
var examples embed.FS

// ExampleState is one stage of a rule's example.
type ExampleState struct {
	// Name is "all" for the files that every stage has, "before" for the base of a change,
	// "bad" for what the rule reports, and "good" for the same mended.
	Name, Title string
	Files       []ExampleFile
}

// ExampleFile is a file of a rule's example. What cannot be shown as it is, such as
// a byte-order mark or a megabyte of text, is described between « and ».
type ExampleFile struct{ Path, Text string }

// ExampleNote explains the notation of the rule's example, if it uses any.
func (r *Rule) ExampleNote(locale string) string {
	for _, state := range r.Example(locale) {
		if slices.ContainsFunc(state.Files, func(file ExampleFile) bool { return strings.Contains(file.Path+file.Text, "«") }) {
			return lang.T("Text between « and » stands for what it describes.", "« 与 » 之间的文字代表它所描述的内容。").In(locale)
		}
	}
	return ""
}

// Example returns the stages that the rule's example has.
func (r *Rule) Example(locale string) []ExampleState {
	archive, err := examples.ReadFile("examples/" + r.ID + ".txtar")
	if err != nil {
		return nil
	}
	states := []ExampleState{
		{Name: "all", Title: lang.T("Given", "已有").In(locale)},
		{Name: "before", Title: lang.T("Before the change", "改动之前").In(locale)},
		{Name: "bad", Title: lang.T("Reported", "会被报告").In(locale)},
		{Name: "good", Title: lang.T("Mended", "修正之后").In(locale)},
	}
	for _, file := range txtar.Parse(archive).Files {
		for i := range states {
			if path, found := strings.CutPrefix(file.Name, states[i].Name+"/"); found {
				states[i].Files = append(states[i].Files, ExampleFile{path, string(file.Data)})
			}
		}
	}
	states = slices.DeleteFunc(states, func(state ExampleState) bool { return len(state.Files) == 0 })
	if before := slices.IndexFunc(states, func(state ExampleState) bool { return state.Name == "before" }); before >= 0 {
		for i := before + 1; i < len(states); i++ {
			states[i].noteRemovals(states[before], locale)
		}
	}
	return states
}

// noteRemovals says in the title what a reader would otherwise have to notice by its absence.
func (s *ExampleState) noteRemovals(before ExampleState, locale string) {
	var removed []string
	for _, old := range before.Files {
		if !slices.ContainsFunc(s.Files, func(file ExampleFile) bool { return file.Path == old.Path }) {
			removed = append(removed, old.Path)
		}
	}
	if len(removed) > 0 {
		s.Title = lang.T("%s, with %s removed", "%s（已删除 %s）", s.Title, lang.Names(removed, len(removed))).In(locale)
	}
}
