package main

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
	"github.com/skillsteward/skillsteward/report/format"
)

type checkFlags struct {
	format, failOn string
	only           []string
	fix, diff      bool
}

func (s *session) checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: s.say(lang.T("Check the skills of a library", "检查技能库中的技能")),
		Long:  s.say(lang.T("Check the skills of a library. Paths narrow the report; the whole library is still read.", "检查技能库中的技能。路径只缩小报告的范围；整个技能库仍会被读取。")),
		Example: "  skillsteward check\n" +
			"  skillsteward check skills/release-notes --only references\n" +
			"  skillsteward check --fix",
		RunE: s.onWorkspace(func(ctx context.Context, w *workspace.Workspace) error { return s.check(ctx, w, flags) }),
	}
	formats := []string{"text", "json"}
	for _, known := range format.All() {
		formats = append(formats, known.Name)
	}
	s.addFormat(command, &flags.format, formats...)
	s.addFailOn(command, &flags.failOn)
	command.Flags().StringSliceVar(&flags.only, "only", nil, s.say(lang.T("run only this `ID|GROUP`, and list every finding", "只运行这条规则或这一组（`ID|GROUP`），并列出全部结果")))
	command.Flags().BoolVar(&flags.fix, "fix", false, s.say(lang.T("fix what has one right answer, then report the rest", "修正只有一种改法的问题，再报告其余的")))
	command.Flags().BoolVar(&flags.diff, "diff", false, s.say(lang.T("print what --fix would change, and write nothing", "显示 --fix 会作的修改，但不写入文件")))
	return command
}

func (s *session) check(ctx context.Context, w *workspace.Workspace, flags checkFlags) error {
	config, err := s.config(w.FS, flags.failOn)
	if err != nil {
		return err
	}
	options := checks.Options{Only: flags.only}
	if flags.fix || flags.diff {
		options.Cache = &checks.Cache{}
		err := s.applyFixes(ctx, w, flags.diff, func(ctx context.Context, tree fs.FS) ([]checks.Finding, error) {
			trial := *w
			trial.FS = tree
			result, err := trial.Check(ctx, config, options)
			if err != nil {
				return nil, err
			}
			return result.Findings, nil
		})
		if err != nil {
			return err
		}
	}
	options.Services.Embedder = models.EmbedderFromEnvironment(os.Getenv)
	watched, stop := s.showProgress(ctx)
	result, err := w.Check(watched, config, options)
	stop()
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		s.log(lang.Raw(note))
	}
	if len(config.HouseRules()) == 0 && slices.ContainsFunc(flags.only, func(name string) bool { return strings.EqualFold(name, "house") }) {
		s.log(lang.T("There are no house rules; add some under `house` in %s.", "没有自定义规则；可在 %s 的 `house` 下添加。", checks.ConfigName))
	}
	if !flags.diff {
		err = s.printCheck(ctx, w, config, result, flags)
	}
	if config.Fails(result.Findings) {
		s.exitCode = exit.Findings
	} else if len(result.Skipped) > 0 {
		s.exitCode = exit.Incomplete
	}
	return err
}

func (s *session) printCheck(ctx context.Context, w *workspace.Workspace, config *checks.Config, result *workspace.Checked, flags checkFlags) error {
	if flags.format == "json" {
		listing, err := result.Listing(ctx)
		if err != nil {
			return err
		}
		return s.printJSON(listing)
	}
	for _, known := range format.All() {
		if known.Name == flags.format {
			return known.Write(s.stdout, format.Check{Rules: config.Rules(), Findings: result.Findings, Skipped: result.Skipped, Locale: s.shown, Log: s.log})
		}
	}
	page := s.page()
	page.ShowPath, page.Unfolded = w.ShowPath, len(flags.only) > 0
	page.Check(len(result.Skills), result.Manifests, result.Findings, result.Skipped)
	return s.print(page.String())
}
