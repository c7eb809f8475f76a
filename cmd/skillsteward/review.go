package main

import (
	"context"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
	"github.com/skillsteward/skillsteward/report"
)

type reviewFlags struct {
	base, head, format, failOn string
	judge, fix                 bool
}

func (s *session) reviewCommand() *cobra.Command {
	var flags reviewFlags
	command := &cobra.Command{
		Use:   "review --base REV [--head REV]",
		Short: s.say(lang.T("Say what a change does to the library, as the bot would", "像机器人那样，说明一次改动对技能库的影响")),
		Long:  s.say(lang.T("Say what a change does to the library, as the bot would. Only the findings that it adds can fail it.", "像机器人那样，说明一次改动对技能库的影响。只有它新引入的问题才会导致失败。")),
		Example: "  skillsteward review --base main\n" +
			"  skillsteward review --base main --fix\n" +
			"  skillsteward review --base old-folder --head new-folder --format markdown",
		Args: takes(0, 0),
		RunE: s.onWorkspace(func(ctx context.Context, w *workspace.Workspace) error { return s.review(ctx, w, flags) }),
	}
	command.Flags().StringVar(&flags.base, "base", "", s.say(lang.T("branch, commit or folder `REV` to compare with", "作为比较基准的分支、提交或目录 `REV`")))
	command.Flags().StringVar(&flags.head, "head", "", s.say(lang.T("branch, commit or folder `REV` to review (default the working tree)", "要评审的分支、提交或目录 `REV`（默认为工作区）")))
	cobra.CheckErr(command.MarkFlagRequired("base"))
	s.addFormat(command, &flags.format, "text", "markdown", "json")
	s.addFailOn(command, &flags.failOn)
	command.Flags().BoolVar(&flags.fix, "fix", false, s.say(lang.T("fix the new findings that have one right answer, then review the result", "修正新问题中只有一种改法的，再评审结果")))
	command.Flags().BoolVar(&flags.judge, "judge", models.JudgeFromEnvironment(os.Getenv) != nil,
		s.say(lang.T("let a chat model decide the trigger tests; on if SKILLSTEWARD_JUDGE_URL is set", "由对话模型判断触发测试；设置了 SKILLSTEWARD_JUDGE_URL 时默认开启")))
	return command
}

func (s *session) review(ctx context.Context, w *workspace.Workspace, flags reviewFlags) error {
	// The working tree chooses the language, as for every command, though the base's settings judge it.
	if own, err := s.config(w.FS, ""); err == nil && flags.head == "" && own.Locale != lang.English {
		s.locale = own.Locale
	}
	if flags.fix {
		if err := s.fixNew(ctx, w, flags); err != nil {
			return err
		}
	}
	comparison, err := s.comparison(ctx, w, flags)
	if err != nil {
		return err
	}
	if flags.judge {
		if comparison.Services.Judge = models.JudgeFromEnvironment(os.Getenv); comparison.Services.Judge == nil {
			s.log(withoutJudge(models.ErrNoJudge))
		}
	}
	ctx, stop := s.showProgress(ctx)
	comparison.Services.Embedder = models.EmbedderFromEnvironment(os.Getenv)
	review, err := report.Compare(ctx, comparison)
	stop()
	if err != nil {
		return err
	}
	if review.Verdict == report.Pass && !review.HasSkills() {
		review = report.Incomplete(errNoSkills, s.shown)
	}
	s.exitCode = review.ExitCode()
	return s.printReport(flags.format, review)
}

func (s *session) comparison(ctx context.Context, w *workspace.Workspace, flags reviewFlags) (report.Comparison, error) {
	comparison, err := w.Comparison(ctx, flags.base, flags.head)
	if err != nil {
		return comparison, exit.BadUsage(withLikelyBase(ctx, w, flags.base, err))
	}
	// Without --config, Compare reads the configuration again, and decides what a broken one means.
	if config, err := s.config(comparison.Before, flags.failOn); s.configFile != "" {
		if comparison.Config = config; err != nil {
			return comparison, err
		}
	}
	comparison.Locale, comparison.FailOn, comparison.BaseName = s.locale, flags.failOn, flags.base
	return comparison, nil
}

// fixNew reaches what `check --fix` cannot: findings that only a change shows, such as the uses of an old name.
func (s *session) fixNew(ctx context.Context, w *workspace.Workspace, flags reviewFlags) error {
	if flags.head != "" {
		return exit.BadUsage(lang.Errorf("--fix changes the working tree; leave out --head", "--fix 修改的是工作区；请去掉 --head"))
	}
	comparison, err := s.comparison(ctx, w, flags)
	if err != nil {
		return err
	}
	return s.applyFixes(ctx, w, false, func(ctx context.Context, tree fs.FS) ([]checks.Finding, error) {
		comparison.After = tree
		review, err := report.Compare(ctx, comparison)
		if err != nil {
			return nil, err
		}
		return review.New, nil
	})
}

// withLikelyBase helps someone who copied "--base main" into a clone that has no such branch.
func withLikelyBase(ctx context.Context, w *workspace.Workspace, base string, cause error) error {
	exists := func(rev string) bool { _, err := w.Repo.Resolve(ctx, rev); return err == nil }
	if w.Repo == nil || base == "" || exists(base) {
		return cause
	}
	likely := []string{"origin/" + base}
	if base == "main" || base == "master" {
		likely = append(likely, "main", "master", "origin/HEAD")
	}
	if i := slices.IndexFunc(likely, exists); i >= 0 {
		return lang.Errorf("there is no branch %q here; did you mean `--base %s`?", "这里没有分支 %q；是不是 `--base %s`？", base, likely[i])
	}
	return cause
}
