package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/embed"
	"github.com/skillsteward/skillsteward/internal/history"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/usage"
	"github.com/skillsteward/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/report"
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
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.inWorkspace(command.Context(), nil, func(w *workspace.Workspace) error { return s.attention(command.Context(), w, flags) })
		},
	}
	command.Flags().StringArrayVar(&flags.usage, "usage", nil, s.say(lang.T("also read the usage `FILE`; may be repeated", "同时读取使用记录文件 `FILE`；可重复指定")))
	command.Flags().StringVar(&flags.now, "now", "", s.say(lang.T("count days up to `DATE`, and leave out later events", "把 `DATE` 当作今天，并略去此后的事件")))
	s.addFormat(command, &flags.format, "text", "markdown", "json")
	return command
}

func (s *session) attention(ctx context.Context, w *workspace.Workspace, flags attentionFlags) (err error) {
	survey := report.Survey{Files: w.FS, Now: time.Now(), Options: checks.Options{Library: w.Options(ctx), Embedder: embed.FromEnvironment(os.Getenv)}}
	if survey.Config, err = s.config(w.FS, ""); err != nil {
		return err
	}
	if flags.now != "" {
		if survey.Now, err = usage.ParseTime(flags.now); err != nil {
			return usageError{lang.Errorf("--now: %v", "--now：%v", err)}
		}
	}
	if w.Repo != nil {
		past := history.New(w.Repo, "HEAD", "")
		survey.Timeline, survey.Options.History = past, past
	}
	// Git may ignore a usage file, and no link may lead out of the repository.
	root, err := os.OpenRoot(w.Root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it was only read
	survey.UsageRoot = root.FS()
	// A file that was read twice would make a single failure count as two.
	given := map[string]bool{}
	for _, name := range flags.usage {
		file, err := os.Open(s.place(name))
		if err != nil {
			return usageError{lang.Errorf("%v; give --usage a file that exists", "%v；请给 --usage 指定一个存在的文件", err)}
		}
		defer func() { _ = file.Close() }()
		whole := wholePath(file.Name())
		if inside, err := filepath.Rel(w.Root, whole); err == nil && filepath.IsLocal(inside) {
			name = filepath.ToSlash(inside) // as the configuration would name it
		}
		if !given[whole] {
			given[whole] = true
			survey.Usage = append(survey.Usage, report.UsageFile{Name: name, Content: file})
		}
	}
	ctx, stop := s.showProgress(ctx)
	attention, err := report.Attend(ctx, survey)
	stop()
	switch {
	case err != nil:
		return err
	case len(attention.Skipped) > 0:
		s.exitCode = exitIncomplete
	case attention.Health.Skills == 0:
		return errors.New(s.say(workspace.NoSkills))
	}
	switch flags.format {
	case "json":
		return s.printJSON(attention)
	case "markdown":
		return s.print(attention.Markdown(report.Page{}))
	}
	return s.print(attention.Text(s.colour()))
}

// wholePath resolves links to folders, as the workspace's root does.
func wholePath(file string) string {
	if whole, err := filepath.Abs(file); err == nil {
		file = whole
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
		file = filepath.Join(folder, filepath.Base(file))
	}
	return file
}
