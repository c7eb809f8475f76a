package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/bot/action"
	"github.com/skillsteward/skillsteward/internal/embed"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/report"
)

type reviewFlags struct{ base, head, format, failOn string }

func (s *session) reviewCommand() *cobra.Command {
	var flags reviewFlags
	command := &cobra.Command{
		Use:   "review --base REV [--head REV]",
		Short: s.say(lang.T("Say what a change does to the library, as the bot would", "像机器人那样，说明一次改动对技能库的影响")),
		Example: "  skillsteward review --base main\n" +
			"  skillsteward review --base old-folder --head new-folder --format markdown",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.inWorkspace(command.Context(), nil, func(w *workspace.Workspace) error { return s.review(command.Context(), w, flags) })
		},
	}
	command.Flags().StringVar(&flags.base, "base", "", s.say(lang.T("branch, commit or folder `REV` to compare with", "作为比较基准的分支、提交或目录 `REV`")))
	command.Flags().StringVar(&flags.head, "head", "", s.say(lang.T("branch, commit or folder `REV` to review (default the working tree)", "要评审的分支、提交或目录 `REV`（默认为工作区）")))
	cobra.CheckErr(command.MarkFlagRequired("base"))
	s.addFormat(command, &flags.format, "text", "markdown", "json")
	s.addFailOn(command, &flags.failOn)
	return command
}

func (s *session) review(ctx context.Context, w *workspace.Workspace, flags reviewFlags) error {
	comparison, err := w.Comparison(ctx, flags.base, flags.head)
	if err != nil {
		return usageError{err}
	}
	// Without --config, Compare reads the configuration again, and decides what a broken one means.
	if config, err := s.config(comparison.Before, flags.failOn); s.configFile != "" {
		if comparison.Config = config; err != nil {
			return err
		}
	}
	comparison.Locale, comparison.FailOn = s.locale, flags.failOn
	ctx, stop := s.showProgress(ctx)
	comparison.Embedder = embed.FromEnvironment(os.Getenv)
	review, err := report.Compare(ctx, comparison)
	stop()
	if err != nil {
		return err
	}
	if review.Verdict == report.Pass && !review.HasSkills() {
		review = report.Incomplete(errors.New(s.say(workspace.NoSkills)), s.shown)
	}
	s.exitCode = review.ExitCode()
	switch flags.format {
	case "json":
		return s.printJSON(review)
	case "markdown":
		return s.print(review.Markdown(report.Page{}))
	}
	return s.print(review.Text(s.colour()))
}

func (s *session) actionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "action",
		Short:   s.say(lang.T("Run as a GitHub Action, from the runner's variables", "作为 GitHub Action 运行，读取运行器的环境变量")),
		Example: `  INPUT_TOKEN="$GITHUB_TOKEN" skillsteward action`,
		Args:    cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) {
			getenv := func(name string) string {
				if name == "INPUT_LOCALE" && s.locale != "" {
					return s.locale
				}
				return os.Getenv(name)
			}
			s.exitCode = action.Run(command.Context(), getenv, s.stdout, s.stderr)
		},
	}
}
