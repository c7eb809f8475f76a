package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/install"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) doctorCommand() *cobra.Command {
	var fix bool
	command := &cobra.Command{
		Use:               "doctor [DIR]",
		Short:             s.say(lang.T("Find installed skills that are outdated or lack a dependency", "找出已过时或缺少依赖的已安装技能")),
		Example:           "  skillsteward doctor\n  skillsteward doctor ~/.claude/skills --fix",
		Args:              takes(0, 1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(command *cobra.Command, args []string) error { return s.doctor(command.Context(), args, fix) },
	}
	command.Flags().BoolVar(&fix, "fix", false, s.say(lang.T("install what is missing and update what is neither pinned nor edited", "安装缺失的技能，并更新未固定且未被修改的技能")))
	return command
}

func (s *session) doctor(ctx context.Context, args []string, fix bool) error {
	ctx, cancel := context.WithTimeout(ctx, installTimeout)
	defer cancel()
	home, _ := os.UserHomeDir() // Without one, only the project's folders are examined.
	folders, err := s.doctorFolders(ctx, home, args)
	if err != nil {
		return err
	}
	doctor := &install.Doctor{Home: home, Fix: fix}
	defer doctor.Close()
	var found install.Diagnoses
	watched, stop := s.showProgress(ctx)
	for _, folder := range folders {
		found = append(found, doctor.Examine(watched, folder))
	}
	stop()
	if found.Problems() > 0 {
		s.exitCode = exit.Findings
	} else if !found.Complete() {
		s.exitCode = exit.Incomplete
	}
	page := s.page()
	found.Print(page)
	return s.print(page.String())
}

func (s *session) doctorFolders(ctx context.Context, home string, args []string) (folders []string, err error) {
	dir, err := filepath.Abs(s.resolvePath(filepath.Join(args...)))
	switch {
	case err != nil:
		return nil, err
	case !workspace.IsFolder(dir):
		return nil, exit.BadUsage(lang.Errorf("there is no folder %s; give the one that holds the installed skills", "目录 %s 不存在；请给出已安装技能所在的目录", dir))
	case len(args) > 0:
		return install.TargetsAt(dir), nil
	}
	err = s.inWorkspace(ctx, nil, func(w *workspace.Workspace) error {
		folders = install.TargetsNear(home, dir, w.Root)
		return nil
	})
	return folders, err
}
