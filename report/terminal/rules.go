package terminal

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/examples"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Rules lists rules under their groups.
func (p *Page) Rules(rules []*checks.Rule) {
	for i, rule := range rules {
		if i == 0 || rules[i-1].Group != rule.Group {
			p.Linef("%s", p.Paint(Bold, rule.Group))
		}
		p.Linef("  %-26s %-8s %s", rule.ID, rule.Severity, rule.Summary.In(p.Locale))
	}
	p.Linef("\n%s", p.Say(lang.T("`skillsteward explain ID` says more.", "`skillsteward explain ID` 可查看详细说明。")))
}

// Explain describes a rule, with its example.
func (p *Page) Explain(rule *checks.Rule) {
	p.Linef("%s (%s, %s)\n", p.Paint(Bold, rule.ID), rule.Group, rule.Severity)
	p.Linef("%s\n\n%s", rule.Summary.In(p.Locale), rule.Explanation.In(p.Locale))
	if note := examples.Note(rule.ID, p.Locale); note != "" {
		p.Linef("\n%s", note)
	}
	for _, state := range examples.States(rule.ID, p.Locale) {
		p.Linef("\n%s", p.Paint(Bold, state.Title))
		for _, file := range state.Files {
			p.Linef("\n  %s", p.Paint(Blue, file.Path))
			for line := range strings.Lines(file.Text) {
				p.Linef("    %s", p.Say(lang.Raw(strings.TrimSuffix(line, "\n"))))
			}
		}
	}
}
