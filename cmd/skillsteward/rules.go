package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/example"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/terminal"
)

type listedRule struct {
	ID       string          `json:"id"`
	Group    string          `json:"group"`
	Severity checks.Severity `json:"severity"`
	Summary  string          `json:"summary"`
}

func (s *session) rulesCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:     "rules",
		Short:   s.say(lang.T("List the rules", "列出全部规则")),
		Example: "  skillsteward rules --format json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if _, err := s.config(os.DirFS(s.dir), ""); err != nil {
				return err
			}
			var rules []listedRule
			for _, rule := range checks.Rules() {
				rules = append(rules, listedRule{rule.ID, rule.Group, rule.Severity, rule.Summary(s.shown)})
			}
			if format == "json" {
				return s.printJSON(struct {
					Schema int          `json:"schema"`
					Rules  []listedRule `json:"rules"`
				}{jsonSchema, rules})
			}
			page := s.page()
			for i, rule := range rules {
				if i == 0 || rules[i-1].Group != rule.Group {
					page.Linef("%s", page.Paint(terminal.Bold, rule.Group))
				}
				page.Linef("  %-26s %-8s %s", rule.ID, rule.Severity, rule.Summary)
			}
			page.Linef("\n%s", page.Say(lang.T("`skillsteward explain ID` says more.", "`skillsteward explain ID` 可查看详细说明。")))
			return s.print(page.String())
		},
	}
	s.addFormat(command, &format, "text", "json")
	return command
}

func (s *session) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "explain ID",
		Short:   s.say(lang.T("Explain a rule, with an example", "解释一条规则，并给出示例")),
		Example: "  skillsteward explain reference-missing",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if _, err := s.config(os.DirFS(s.dir), ""); err != nil {
				return err
			}
			rule, err := checks.FindRule(args[0])
			if err != nil {
				return usageError{err}
			}
			page := s.page()
			page.Linef("%s (%s, %s)\n", page.Paint(terminal.Bold, rule.ID), rule.Group, rule.Severity)
			page.Linef("%s\n\n%s", rule.Summary(s.shown), rule.Explanation(s.shown))
			if note := example.Note(rule.Example(), s.shown); note != "" {
				page.Linef("\n%s", note)
			}
			for _, state := range example.States(rule.Example(), s.shown) {
				page.Linef("\n%s", page.Paint(terminal.Bold, state.Title))
				for _, file := range state.Files {
					page.Linef("\n  %s", page.Paint(terminal.Blue, file.Path))
					for line := range strings.Lines(file.Text) {
						page.Linef("    %s", page.Say(lang.Raw(strings.TrimSuffix(line, "\n"))))
					}
				}
			}
			return s.print(page.String())
		},
	}
	for _, rule := range checks.Rules() {
		command.ValidArgs = append(command.ValidArgs, rule.ID)
	}
	return command
}
