package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/staged"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/translate"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) translateCommand() *cobra.Command {
	var language, file string
	command := &cobra.Command{
		Use:   "translate [PATH...]",
		Short: s.say(lang.T("List missing and outdated translations, or write them", "列出缺失和过时的翻译，或写入翻译")),
		Long: s.say(lang.T("Print each missing or outdated description and title as JSON, with its source. Fill in each value, and give the file to --apply, which writes all of them or none.",
			"以 JSON 列出缺失或过时的描述和标题及其原文。填好各个 value 后把文件交给 --apply，它要么全部写入，要么都不写。")),
		Example: "  skillsteward translate --language zh\n" +
			"  skillsteward translate --apply todo.json",
		RunE: func(command *cobra.Command, paths []string) error {
			ctx, applying := command.Context(), command.Flags().Changed("apply")
			if applying && (len(paths) > 0 || language != "") {
				return exit.BadUsage(lang.Errorf("--apply writes the whole file; leave out the paths and --language", "--apply 会写入整个文件的内容；请去掉路径和 --language"))
			}
			return s.inWorkspace(ctx, paths, func(w *workspace.Workspace) error {
				config, err := s.config(w.FS, "")
				switch {
				case err != nil:
					return err
				case applying:
					return s.applyTranslations(ctx, w, config, file)
				}
				return s.listTranslations(ctx, w, config, language)
			})
		},
	}
	command.Flags().Var(choice(&language, "", lang.English, lang.Chinese), "language", s.say(lang.T("list only translations into this language", "只列出译成这种语言的条目")))
	command.Flags().StringVar(&file, "apply", "", s.say(lang.T("write the values in `FILE`, or with - those on standard input", "写入 `FILE` 中的值，- 表示标准输入")))
	return command
}

func (s *session) listTranslations(ctx context.Context, w *workspace.Workspace, config *checks.Config, language string) error {
	result, err := checks.Run(ctx, w.FS, config, checks.Options{Library: w.Options(ctx), Only: []string{"bilingual"}})
	if err != nil {
		return err
	}
	request := translate.Request{Languages: config.Languages(), Locale: s.shown, Covers: func(one *skill.Skill) bool {
		return slices.ContainsFunc(one.Copies(), func(c *skill.Skill) bool { return w.Covers(c.Path) })
	}}
	if len(result.Library.Skipped) == 0 && !slices.ContainsFunc(result.Library.Skills, request.Covers) {
		return errNoSkills
	}
	if language != "" {
		request.Languages = []string{language}
	} else if len(request.Languages) == 0 {
		request.Languages = []string{lang.English, lang.Chinese}
	}
	if w.Repo != nil {
		request.History = history.New(w.Repo, "HEAD", "")
	}
	sheet, err := translate.List(ctx, result, request)
	if err != nil {
		return err
	}
	// `init` names the one language that a library has, so this is what its first translator meets.
	if len(sheet.Translations) == 0 && language == "" && len(request.Languages) == 1 {
		other := lang.Chinese
		if request.Languages[0] == other {
			other = lang.English
		}
		sheet.Notes = append(sheet.Notes, s.say(lang.T("The configured `languages` leave out %s. To list what is missing in it, add `--language %s`.",
			"配置的 `languages` 不含 %s。如需列出该语言缺少的翻译，请加上 `--language %s`。", other, other)))
	}
	for _, note := range sheet.Notes {
		s.log(lang.Raw(note))
	}
	if len(sheet.Skipped) > 0 {
		s.log(lang.Count(len(sheet.Skipped), "%d file is left out; `skipped` says why.", "%d files are left out; `skipped` says why.", "有 %d 个文件未列入，原因见 `skipped`。"))
	}
	if len(result.Library.Skipped) > 0 {
		s.exitCode = exit.Incomplete
	}
	return s.printJSON(sheet)
}

func (s *session) applyTranslations(ctx context.Context, w *workspace.Workspace, config *checks.Config, file string) error {
	content, err := s.readInput("apply", file)
	if err != nil {
		return exit.BadUsage(err)
	}
	sheet, err := translate.Parse(content)
	if err != nil {
		return exit.BadUsage(lang.Errorf("cannot use %q: %v", "无法使用 %q：%v", file, err))
	}
	checker, err := staged.NewChecker(ctx, w.FS, config, w.Options(ctx))
	if err != nil {
		return err
	}
	plan, err := translate.Stage(ctx, w.FS, checker, sheet)
	if err != nil {
		return err
	}
	if len(plan.Refusals) > 0 {
		for _, refusal := range plan.Refusals {
			s.log(lang.T("Refused %s: %v", "已拒绝 %s：%v", strings.TrimSpace(refusal.Path+" "+refusal.Key), refusal.Reason))
		}
		s.log(lang.T("Nothing was written. Correct or empty those values, and apply the file again.", "没有写入任何内容。请修正或清空这些值，再重新应用该文件。"))
		s.exitCode = exit.Findings
		return nil
	}
	if err := plan.Write(w.Root); err != nil {
		return err
	}
	for _, name := range plan.NeedPerson {
		s.log(lang.T("The bot will not approve %s by itself, because of how the file is written; see its review.", "由于文件的写法，机器人不会自动批准 %s；详见评审。", w.ShowPath(name)))
	}
	page := s.page()
	page.Line(lang.Count(plan.Values, "Wrote %d translation.", "Wrote %d translations.", "已写入 %d 条翻译。"))
	if plan.Blank > 0 {
		page.Line(lang.Count(plan.Blank, "%d entry has no `value` yet.", "%d entries have no `value` yet.", "还有 %d 个条目没有填写 `value`。"))
	}
	return s.print(page.String())
}
