package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/build"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/scaffold"
	"github.com/skillsteward/skillsteward/internal/terminal"
	"github.com/skillsteward/skillsteward/internal/workspace"
)

func (s *session) initCommand() *cobra.Command {
	var action string
	command := &cobra.Command{
		Use:   "init",
		Short: s.say(lang.T("Write a workflow and a configuration that fit this repository", "生成适合本仓库的工作流和配置")),
		Example: "  skillsteward init\n" +
			"  skillsteward init --action my-org/skillsteward",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.inWorkspace(command.Context(), nil, func(w *workspace.Workspace) error { return s.initialise(command.Context(), w, action) })
		},
	}
	command.Flags().StringVar(&action, "action", scaffold.Placeholder, s.say(lang.T("where the Action is hosted, as `OWNER/REPO[@REF]`", "Action 的托管位置，写作 `OWNER/REPO[@REF]`")))
	return command
}

func (s *session) initialise(ctx context.Context, w *workspace.Workspace, action string) error {
	workflow, err := scaffold.Workflow(action, build.Version())
	if err != nil {
		return usageError{err}
	}
	library, err := new(checks.Config).Load(ctx, w.FS, w.Options(ctx))
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(w.Root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // each file is closed by itself
	var done, todo []lang.Text
	var written []string
	for _, file := range [][2]string{{checks.ConfigName, scaffold.Config(library, s.locale)}, {scaffold.WorkflowPath, workflow}} {
		name, shown := file[0], w.ShowPath(file[0])
		if existing := scaffold.Existing(root, name); existing != "" {
			done = append(done, lang.T("Kept %s, which was already there.", "%s 已存在，保持不变。", w.ShowPath(existing)))
			continue
		}
		if err := scaffold.Create(root, name, file[1]); err != nil {
			return err
		}
		done, written = append(done, lang.T("Wrote %s.", "已写入 %s。", shown)), append(written, shown)
		if name == scaffold.WorkflowPath && action == scaffold.Placeholder {
			todo = append(todo, lang.T("In %s, replace OWNER (twice) with the account that hosts your copy of skillsteward.", "把 %s 中的两处 OWNER 换成托管你那份 skillsteward 的账号。", shown))
		}
	}
	// The new configuration may choose the language, and a broken one is for `check` to explain.
	_, _ = s.config(root.FS(), "")
	if len(library.Skills) == 0 {
		todo = append(todo, lang.T("Add a skill: %s.", "添加技能：%s。", workspace.NoSkills))
	}
	todo = append(todo, lang.T("Run `skillsteward check`. What it finds today will not fail a pull request.", "运行 `skillsteward check`。现有的问题不会导致拉取请求失败。"))
	if w.Repo == nil {
		todo = append(todo, lang.T("Make this folder a git repository, and put it on GitHub.", "把此目录变成 git 仓库，并放到 GitHub 上。"))
	}
	if len(written) > 0 {
		todo = append(todo, lang.T("Commit and push %s. Each pull request then gets a review, and each Monday an issue lists what needs attention.",
			"提交并推送 %s。此后每个拉取请求都会得到评审，每周一会有一个议题列出需要关注的技能。", lang.Names(written, len(written))))
	}
	return s.print(checklist(s.page(), done, todo))
}

func checklist(page *terminal.Page, done, todo []lang.Text) string {
	for _, line := range done {
		page.Linef("%s", page.Say(line))
	}
	page.Linef("\n%s", page.Paint(terminal.Bold, page.Say(lang.T("Left to do:", "接下来："))))
	for i, step := range todo {
		page.Linef("  %d. %s", i+1, page.Say(step))
	}
	return page.String()
}
