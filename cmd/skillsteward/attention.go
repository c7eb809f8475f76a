package main

import (
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
	"github.com/skillsteward/skillsteward/report"
	"github.com/skillsteward/skillsteward/report/usage"
)

type attentionFlags struct {
	usage       []string
	now, format string
}

func (s *session) attentionCommand() *cobra.Command {
	var flags attentionFlags
	command := &cobra.Command{
		Use:   "attention",
		Short: s.say(lang.T("List what to fix first, from the checks and from use", "根据检查结果和使用情况，列出最该先处理的技能")),
		Example: "  skillsteward attention\n" +
			"  skillsteward attention --usage usage.jsonl --format markdown",
		Args: takes(0, 0),
		RunE: s.onWorkspace(func(ctx context.Context, w *workspace.Workspace) error { return s.attention(ctx, w, flags) }),
	}
	command.Flags().StringArrayVar(&flags.usage, "usage", nil, s.say(lang.T("also read the usage `FILE`; may be repeated", "同时读取使用记录文件 `FILE`；可重复指定")))
	command.Flags().StringVar(&flags.now, "now", "", s.say(lang.T("count days up to `DATE`, and leave out later events", "把 `DATE` 当作今天，并略去此后的事件")))
	s.addFormat(command, &flags.format, "text", "markdown", "json")
	return command
}

func (s *session) attention(ctx context.Context, w *workspace.Workspace, flags attentionFlags) error {
	config, err := s.config(w.FS, "")
	if err != nil {
		return err
	}
	for i, name := range flags.usage {
		flags.usage[i] = s.resolvePath(name)
	}
	survey, release, err := w.Survey(ctx, flags.usage)
	if err != nil {
		return exit.BadUsage(err)
	}
	defer release()
	survey.Config, survey.Now, survey.Options.Services.Embedder = config, time.Now(), models.EmbedderFromEnvironment(os.Getenv)
	if flags.now != "" {
		if survey.Now, err = usage.ParseTime(flags.now); err != nil {
			return exit.BadUsage(lang.Errorf("--now: %v", "--now：%v", err))
		}
	}
	ctx, stop := s.showProgress(ctx)
	attention, err := report.Attend(ctx, survey)
	stop()
	switch {
	case err != nil:
		return err
	case len(attention.Skipped) > 0:
		s.exitCode = exit.Incomplete
	case attention.Health.Skills == 0:
		return errNoSkills
	}
	return s.printReport(flags.format, attention)
}
