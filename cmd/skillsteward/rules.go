package main

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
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
		Example: "  skillsteward rules\n  skillsteward rules --format json",
		Args:    takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			config, err := s.ruleConfig(command.Context())
			if err != nil {
				return err
			}
			var rules []listedRule
			for _, rule := range config.Rules() {
				rules = append(rules, listedRule{rule.ID, rule.Group, rule.Severity, rule.Summary.In(s.shown)})
			}
			if format == "json" {
				return s.printJSON(struct {
					Schema int          `json:"schema"`
					Rules  []listedRule `json:"rules"`
				}{jsonSchema, rules})
			}
			page := s.page()
			page.Rules(config.Rules())
			return s.print(page.String())
		},
	}
	s.addFormat(command, &format, "text", "json")
	return command
}

func (s *session) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain ID",
		Short:   s.say(lang.T("Explain a rule, with an example", "解释一条规则，并给出示例")),
		Example: "  skillsteward explain reference-missing",
		Args:    takes(1, 1), ValidArgsFunction: s.completeRules,
		RunE: func(command *cobra.Command, args []string) error {
			config, err := s.ruleConfig(command.Context())
			if err != nil {
				return err
			}
			rule, err := config.Rules().Find(args[0])
			if err != nil {
				return exit.BadUsage(cmp.Or(namesGroup(config, args[0]), err))
			}
			page := s.page()
			page.Explain(rule)
			return s.print(page.String())
		},
	}
}

// ruleConfig finds the repository's house rules from any folder in it. The built-in rules are listed even where there is no library to open.
func (s *session) ruleConfig(ctx context.Context) (*checks.Config, error) {
	w, err := workspace.Open(ctx, s.dir, nil)
	if err != nil {
		return s.config(os.DirFS(s.dir), "")
	}
	defer func() { _ = w.Close() }() // it only read
	return s.config(w.FS, "")
}

func namesGroup(config *checks.Config, name string) error {
	var ids []string
	for _, rule := range config.Rules() {
		if strings.EqualFold(rule.Group, name) {
			ids = append(ids, rule.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return lang.Errorf("%q is a group; name one of its rules: %s", "%q 是一组规则；请指定其中一条：%s", name, strings.Join(ids, ", "))
}
