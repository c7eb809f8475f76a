package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/workspace"
)

type checkFlags struct {
	format, failOn string
	only           []string
}

func (s *session) checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: s.say(lang.T("Check the skills of a library", "检查技能库中的技能")),
		Long:  s.say(lang.T("Check the skills of a library. Paths narrow the report; the whole library is still read.", "检查技能库中的技能。路径只缩小报告的范围；整个技能库仍会被读取。")),
		Example: "  skillsteward check\n" +
			"  skillsteward check skills/release-notes --only references",
		RunE: func(command *cobra.Command, paths []string) error {
			return s.inWorkspace(command.Context(), paths, func(w *workspace.Workspace) error { return s.check(command.Context(), w, flags) })
		},
	}
	s.addFormat(command, &flags.format, "text", "json")
	s.addFailOn(command, &flags.failOn)
	command.Flags().StringSliceVar(&flags.only, "only", nil, s.say(lang.T("run only this `ID|GROUP`, and list every finding", "只运行这条规则或这一组（`ID|GROUP`），并列出全部结果")))
	return command
}

func (s *session) addFormat(command *cobra.Command, format *string, formats ...string) {
	command.Flags().Var(choice(format, formats[0], formats...), "format", s.say(lang.T("form of the output", "输出格式")))
}

func (s *session) addFailOn(command *cobra.Command, level *string) {
	command.Flags().Var(choice(level, "", "error", "warning", "notice", "never"), "fail-on",
		s.say(lang.T("mildest finding that gives exit code 1 (default error)", "达到此级别的问题会使退出码为 1（默认 error）")))
}

func (s *session) check(ctx context.Context, w *workspace.Workspace, flags checkFlags) error {
	config, err := s.config(w.FS, flags.failOn)
	if err != nil {
		return err
	}
	result, err := w.Check(ctx, config, checks.Options{Only: flags.only})
	if err != nil {
		return err
	}
	switch flags.format {
	case "json":
		var listing *workspace.Listing
		if listing, err = result.Listing(ctx); err == nil {
			err = s.printJSON(listing)
		}
	default:
		page := s.page()
		page.ShowPath, page.Unfolded = w.ShowPath, len(flags.only) > 0
		page.Check(len(result.Skills), result.Findings, result.Skipped)
		err = s.print(page.String())
	}
	if config.Fails(result.Findings) {
		s.exitCode = exitFindings
	} else if len(result.Skipped) > 0 {
		s.exitCode = exitIncomplete
	}
	return err
}
