package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/install"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/terminal"
	"github.com/skillsteward/skillsteward/internal/workspace"
)

func (s *session) doctorCommand() *cobra.Command {
	var fix bool
	command := &cobra.Command{
		Use:     "doctor [DIR]",
		Short:   s.say(lang.T("Find installed skills that are outdated or lack a dependency", "找出已过时或缺少依赖的已安装技能")),
		Example: "  skillsteward doctor\n  skillsteward doctor ~/.claude/skills --fix",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return s.doctor(command.Context(), args, fix) },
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
	page, skills, counts := s.page(), 0, map[install.Kind]int{}
	for _, folder := range folders {
		watched, stop := s.showProgress(ctx)
		d := doctor.Examine(watched, folder)
		stop()
		skills += d.Skills
		for _, f := range d.Findings {
			counts[f.Kind]++
		}
		listDiagnosis(page, d)
	}
	problems := counts[install.Missing] + counts[install.Outdated] + counts[install.Interrupted]
	examined := countSkills(skills)
	verdict := lang.T("%s: no problems.", "%s：没有问题。", examined)
	switch {
	case problems > 0:
		s.exitCode, verdict = exitFindings, lang.T("%s: %s.", "%s：%s。", examined, lang.Count(problems, "%d problem", "%d problems", "%d 个问题"))
	case counts[install.Unchecked] > 0:
		s.exitCode, verdict = exitIncomplete, lang.T("%s: could not check everything.", "%s：未能完成全部检查。", examined)
	case skills == 0:
		s.exitCode, verdict = exitIncomplete, lang.T("No installed skills were found; give the folder that holds them.", "没有找到已安装的技能；请给出它们所在的目录。")
	}
	page.Linef("%s", page.Say(verdict))
	return s.print(page.String())
}

// doctorFolders takes DIR for a folder of skills, for one skill in such a folder, or for a project or home.
func (s *session) doctorFolders(ctx context.Context, home string, args []string) (folders []string, err error) {
	dir, err := filepath.Abs(s.place(filepath.Join(args...)))
	if err != nil {
		return nil, err
	}
	if !workspace.IsFolder(dir) {
		return nil, usageError{lang.Errorf("there is no folder %s; give the one that holds the installed skills", "目录 %s 不存在；请给出已安装技能所在的目录", dir)}
	}
	_, notSkill := os.Stat(filepath.Join(dir, skill.EntryName))
	var candidates []string
	switch {
	case len(args) == 0:
		err = s.inWorkspace(ctx, nil, func(w *workspace.Workspace) error {
			candidates = slices.Concat(targetsAround(dir), install.Folders(home, dir, w.Root))
			return nil
		})
	case install.IsTarget(dir):
	case notSkill == nil && (install.IsTarget(filepath.Dir(dir)) || filepath.Base(filepath.Dir(dir)) == "skills"):
		candidates = []string{filepath.Dir(dir)}
	default:
		candidates = install.Folders(dir)
	}
	for _, folder := range candidates {
		if workspace.IsFolder(folder) && !slices.ContainsFunc(folders, func(other string) bool { return install.SameFolder(folder, other) }) {
			folders = append(folders, folder)
		}
	}
	if len(folders) == 0 && len(args) > 0 {
		folders = []string{dir}
	}
	return folders, err
}

// targetsAround finds a folder given to --to, from inside it or one of its skills.
func targetsAround(dir string) []string {
	return slices.DeleteFunc([]string{dir, filepath.Dir(dir)}, func(folder string) bool { return !install.IsTarget(folder) })
}

func countSkills(n int) lang.Text { return lang.Count(n, "%d skill", "%d skills", "%d 个技能") }

func listDiagnosis(page *terminal.Page, d *install.Diagnosis) {
	page.Linef("%s %s", page.Paint(terminal.Bold, d.Target), page.Say(lang.T("(%s)", "（%s）", countSkills(d.Skills))))
	listOutcomes(page, d.Fixed)
	for _, f := range d.Findings {
		style, level := terminal.Red, lang.T("error:", "错误：")
		switch f.Kind {
		case install.Unchecked:
			style, level = terminal.Yellow, lang.T("incomplete:", "未完成：")
		case install.Notice:
			style, level = terminal.Blue, lang.T("notice:", "提示：")
		}
		page.Linef("  %s %s", page.Paint(style, level.In(page.Locale)), page.Say(f.Message))
		if !f.Help.IsZero() {
			page.Linef("    %s", page.Say(lang.T("help: %s", "建议：%s", f.Help)))
		}
	}
}
