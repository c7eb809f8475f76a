// Package engine applies rules to a library. A rule states drafts; the engine makes findings of them,
// applies the configuration and suppressions, and tells which findings a change brings.
package engine

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

// Input is a set of things that a rule reads.
type Input uint8

// The findings of a rule that reads only OneFile or only OneSkill are cached by their content.
const (
	OneFile  Input = 1 << iota // the file that it is given
	OneSkill                   // the files of the skill that it is given
	Library                    // any skill or file
	Changes                    // what a change does, so that some findings show only in a review
	Services                   // an outside service
)

// Rule is one thing that is checked.
type Rule struct {
	ID, Group string
	// Severity is the default. Some rules give a milder one in milder cases.
	Severity finding.Severity
	Reads    Input
	// Reason is what the needs-attention report says of a skill with a finding. Unloadable means that it will not load.
	Reason finding.Reason
	// ExplainsUnread is set if a finding says why its file could not be read, so that the run is not incomplete as well.
	ExplainsUnread bool
	// InVendored keeps its warnings on vendored skills, because whoever ships them needs to know of a danger.
	InVendored bool
	// Summary says in one line when the rule fires. Explanation says why, and what it leaves alone.
	Summary, Explanation lang.Text

	// A rule has one of these three. CheckFile is called for each file whose path Files accepts.
	CheckFile    func(*Pass, *document.Document)
	CheckSkill   func(*Pass, *skill.Skill)
	CheckLibrary func(*Pass)
	Files        func(path string) bool
}

// reasonAt leaves out a notice where the reason would claim that something is broken.
func (r *Rule) reasonAt(severity finding.Severity) finding.Reason {
	if severity == finding.Notice && (r.Reason == finding.Unloadable || r.Reason == finding.BrokenReference) {
		return ""
	}
	return r.Reason
}

func (r *Rule) isNamed(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return words.FoldName(name) == r.ID || words.FoldName(name) == r.Group })
}

// RuleSet is the rules of one configuration, by group and then by id.
type RuleSet []*Rule

// Groups lists the groups in order.
func (set RuleSet) Groups() []string {
	var groups []string
	for _, rule := range set {
		groups = append(groups, rule.Group)
	}
	return slices.Compact(groups)
}

// IDs lists the ids in order.
func (set RuleSet) IDs() []string {
	var ids []string
	for _, rule := range set {
		ids = append(ids, rule.ID)
	}
	return ids
}

// Find returns the rule with an id, or an error that offers the closest.
func (set RuleSet) Find(id string) (*Rule, error) {
	if i := slices.IndexFunc(set, func(rule *Rule) bool { return strings.EqualFold(rule.ID, id) }); i >= 0 {
		return set[i], nil
	}
	return nil, unknownRule(id, set.IDs())
}

// CheckName accepts the id of a rule or the name of a group.
func (set RuleSet) CheckName(name string) error {
	if names := append(set.Groups(), set.IDs()...); !slices.Contains(names, name) {
		return unknownRule(name, names)
	}
	return nil
}

func unknownRule(name string, known []string) error {
	if guess := words.Closest(name, known); guess != "" {
		return lang.Errorf("there is no rule %s; did you mean %s?", "没有 %s 这条规则；是不是 %s？", plain.Code(name), plain.Code(guess))
	}
	return lang.Errorf("there is no rule %s; `skillsteward rules` lists them", "没有 %s 这条规则；`skillsteward rules` 可列出全部规则", plain.Code(name))
}

// enabled returns the rules that have to run.
func (set RuleSet) enabled(settings *config.File, only []string) (RuleSet, error) {
	for _, name := range only {
		// The group of house rules exists even while it is empty.
		name = words.FoldName(name)
		if err := set.CheckName(name); err != nil && name != config.HouseGroup {
			return nil, config.Invalid(err)
		}
	}
	// Whether a suppression is used shows only when every rule runs.
	all := len(only) == 0 || UnusedSuppression.isNamed(only)
	return slices.DeleteFunc(slices.Clone(set), func(rule *Rule) bool {
		return !all && !rule.isNamed(only) || settings.IsOff(rule.ID, rule.Group)
	}), nil
}

func (set RuleSet) byID(id string) *Rule {
	if i := slices.IndexFunc(set, func(rule *Rule) bool { return rule.ID == id }); i >= 0 {
		return set[i]
	}
	return nil
}
