package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/scaffold"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/build"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) initCommand() *cobra.Command {
	var action string
	command := &cobra.Command{
		Use:   "init",
		Short: s.say(lang.T("Write a workflow and a configuration that fit this repository", "生成适合本仓库的工作流和配置")),
		Long:  s.say(lang.T("Write a workflow and a configuration that fit this repository. No file is overwritten.", "生成适合本仓库的工作流和配置。不会覆盖任何文件。")),
		Example: "  skillsteward init\n" +
			"  skillsteward init --action my-org/skillsteward",
		Args: takes(0, 0),
		RunE: s.onWorkspace(func(ctx context.Context, w *workspace.Workspace) error { return s.initialise(ctx, w, action) }),
	}
	command.Flags().StringVar(&action, "action", build.Repository(), s.say(lang.T("where the Action is hosted, as `OWNER/REPO[@REF]`", "Action 的托管位置，写作 `OWNER/REPO[@REF]`")))
	return command
}

func (s *session) initialise(ctx context.Context, w *workspace.Workspace, action string) error {
	var workflow string
	if action != "" {
		var err error
		if workflow, err = scaffold.Workflow(action, build.Version()); err != nil {
			return exit.BadUsage(err)
		}
	}
	checklist, err := scaffold.Init(ctx, w, workflow, s.locale)
	if err != nil {
		return err
	}
	// The new configuration may choose the language, and a broken one is for `check` to explain.
	_, _ = s.config(os.DirFS(w.Root), "")
	page := s.page()
	checklist.Print(page)
	return s.print(page.String())
}
