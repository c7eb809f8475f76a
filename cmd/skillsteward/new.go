package main

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/newskill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/staged"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) newCommand() *cobra.Command {
	var request newskill.Request
	var dryRun bool
	command := &cobra.Command{
		Use:   "new SLUG",
		Short: s.say(lang.T("Start a skill in this library's shape", "按本技能库的惯例新建技能")),
		Long: s.say(lang.T("Start a skill where this library keeps them, with its languages, house rules and catalogue entries. No file is overwritten, and check reports what is left to fill in.",
			"在本技能库存放技能的位置新建技能，遵循其语言、自定义规则，并加入插件目录。不会覆盖任何文件；尚未填写的内容由 check 报告。")),
		Example: "  skillsteward new release-notes --description \"Drafts release notes from merged pull requests.\"\n" +
			"  skillsteward new redact-secrets --meta --in plugins/ops/skills",
		Args: takes(1, 1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			request.Slug = args[0]
			return s.inWorkspace(command.Context(), nil, func(w *workspace.Workspace) error { return s.startSkill(command.Context(), w, request, dryRun) })
		},
	}
	flags := command.Flags()
	flags.StringVarP(&request.Description, "description", "d", "", s.say(lang.T("`TEXT` that says what it does and when to use it; similar skills are shown first", "说明用途和使用时机的 `TEXT`；会先列出相似的技能")))
	flags.BoolVar(&request.Meta, "meta", false, s.say(lang.T("make it a meta-skill, with a contract", "新建带契约的元技能")))
	flags.StringVar(&request.In, "in", "", s.say(lang.T("put it in the folder `DIR`", "把它放在目录 `DIR` 中")))
	flags.StringVar(&request.Plugin, "plugin", "", s.say(lang.T("list it in the plugin with this `NAME`", "把它列入名为 `NAME` 的插件")))
	flags.BoolVar(&dryRun, "dry-run", false, s.say(lang.T("say what would be written, and write nothing", "只说明会写入什么，不实际写入")))
	return command
}

func (s *session) startSkill(ctx context.Context, w *workspace.Workspace, request newskill.Request, dryRun bool) error {
	config, err := s.config(w.FS, "")
	if err != nil {
		return err
	}
	request.From, request.InGit = w.Paths[0], w.Repo != nil
	if given := expandHome(request.In); given != "" {
		request.In = path.Join(request.From, filepath.ToSlash(given))
		if filepath.IsAbs(given) {
			request.In, _ = workspace.NameIn(w.Root, workspace.RealPath(given))
		}
		if !fs.ValidPath(request.In) {
			return exit.BadUsage(lang.Errorf("%s is outside the library; give --in a folder in %s", "%s 不在技能库内；请给 --in 指定 %s 中的目录", given, w.Root))
		}
	}
	checker, err := staged.NewChecker(ctx, w.FS, config, w.Options(ctx))
	if err != nil {
		return err
	}
	plan, err := newskill.Stage(ctx, w.FS, checker, request)
	if err == nil && !dryRun {
		err = plan.Write(w.Root)
	}
	if err != nil {
		return err
	}
	return s.printNewSkill(w, plan, dryRun)
}

func (s *session) printNewSkill(w *workspace.Workspace, plan *newskill.Plan, dryRun bool) error {
	page := s.page()
	if len(plan.Similar) > 0 {
		page.Line(lang.T("These skills may already do the job:", "这些技能也许已经能完成这项工作："))
		for _, similar := range plan.Similar {
			page.Linef("  %s", page.Say(lang.T("%s (%s): %s", "%s（%s）：%s", similar.Label, w.ShowPath(similar.Path), shortDescription(similar.Description()))))
		}
		page.Linef("")
	}
	for _, name := range plan.Files() {
		switch shown := w.ShowPath(name); {
		case dryRun:
			page.Line(lang.T("Would write %s", "将写入 %s", shown))
		case plan.IsAdded(name):
			page.Line(lang.T("Created %s", "已创建 %s", shown))
		default:
			page.Line(lang.T("Listed it in %s", "已把它列入 %s", shown))
		}
	}
	if len(plan.Folders) > 0 {
		page.Line(lang.T("Skills are also kept in %s; --in chooses the folder.", "技能也存放在 %s；可用 --in 选择目录。", lang.Names(plan.Folders, 4)))
	}
	if len(plan.Plugins) > 0 {
		page.Line(lang.T("It is not listed in %s; --plugin chooses a plugin, or add it by hand.", "它尚未列入 %s；可用 --plugin 选择插件，或手动添加。", lang.Names(plan.Plugins, 6)))
	}
	page.Linef("")
	page.Line(lang.T("Replace each TODO(skillsteward), and then run `skillsteward check`.", "请替换每一处 TODO(skillsteward)，然后运行 `skillsteward check`。"))
	rest := slices.DeleteFunc(plan.Findings, func(f checks.Finding) bool { return f.Rule == "placeholder-unfilled" || f.Severity < checks.Warning })
	if len(rest) > 0 {
		page.Line(lang.T("A review will also ask for this:", "评审还会要求："))
	}
	for _, f := range rest {
		page.Linef("  %s", page.Say(lang.T("%s:%d: %s; %s (%s)", "%s:%d：%s；%s（%s）", w.ShowPath(f.Path), f.Line, f.Message, f.Help, f.Rule)))
	}
	return s.print(page.String())
}
