package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/trigger"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) triggersCommand() *cobra.Command {
	var format string
	var judging judgeFlags
	command := &cobra.Command{
		Use:   "triggers [SLUG...]",
		Short: s.say(lang.T("Test whether saved tasks reach their skills", "测试保存的任务能否触发对应的技能")),
		Long: s.say(lang.T("Run the tasks in each skill's evals/triggers.json against the skills that its host would list with it. Words rank them, as a proxy for a model, unless --judge is given.",
			"把每个技能 evals/triggers.json 中的任务，放到宿主会同时列出的技能中测试。未指定 --judge 时按词语排序，这只是对模型的近似。")),
		Example: "  skillsteward triggers\n" +
			"  skillsteward triggers plan-meals --judge --format json",
		ValidArgsFunction: s.completeSlugs,
		RunE: func(command *cobra.Command, slugs []string) error {
			return s.inLibrary(command.Context(), func(library openLibrary) error {
				return s.triggers(command.Context(), library, slugs, judging, format)
			})
		},
	}
	s.addFormat(command, &format, "text", "json")
	s.addJudge(command, &judging)
	return command
}

func (s *session) triggers(ctx context.Context, library openLibrary, slugs []string, judging judgeFlags, format string) error {
	suite, err := trigger.Load(ctx, library.Library)
	if err != nil {
		return err
	}
	if err := narrowSuite(suite, library, slugs); err != nil {
		return err
	}
	ctx, stop := s.showProgress(ctx)
	results, err := trigger.Run(ctx, library.Library, suite.Cases, judging.judge(), judging.maxCalls)
	stop()
	if err != nil {
		return err
	}
	library.unread = append(library.unread, s.reportUnread(library, suite.Unread)...)
	if len(suite.Faults) > 0 || slices.ContainsFunc(results.Outcomes, func(o trigger.Outcome) bool { return !o.Passed }) {
		s.exitCode = exit.Findings
	}
	notes := judging.notes(results.Judged, results.JudgeFailure)
	for _, orphan := range suite.Orphans {
		notes = append(notes, lang.T("not run: tasks in %s are for no skill here; name one with `skill_name`, or move the file into its skill",
			"未运行：%s 中的任务不属于这里的任何技能；请用 `skill_name` 指明，或把文件移入对应技能", orphan))
	}
	if len(suite.Cases)+len(suite.Faults)+len(suite.Unread) == 0 {
		notes = append(notes, lang.T("there are no saved tasks, so nothing was tested; write some in a skill's evals/triggers.json, as %s",
			"没有保存的任务，因此未作任何测试；请在技能的 evals/triggers.json 中按 %s 的形式添加", `[{"query": "…", "should_trigger": true}]`))
	}
	said := s.reportNotes(notes)
	if format == "json" {
		return s.printJSON(s.triggersJSON(suite, results, library.unread, said))
	}
	return s.print(s.triggersText(suite.Faults, results))
}

// narrowSuite keeps what is about the named skills. A broken file outside any skill may be about them too.
func narrowSuite(suite *trigger.Suite, library openLibrary, slugs []string) error {
	wanted, err := library.find(slugs)
	if len(wanted) == 0 {
		return err
	}
	isOther := func(s *skill.Skill) bool { return s != nil && !slices.Contains(wanted, s.Main) }
	suite.Cases = slices.DeleteFunc(suite.Cases, func(c trigger.Case) bool { return c.AnySkill || isOther(c.Skill) })
	suite.Faults = slices.DeleteFunc(suite.Faults, func(f trigger.Fault) bool { return isOther(library.Owner(f.In.Path)) })
	suite.Unread = slices.DeleteFunc(suite.Unread, func(unread skill.Skipped) bool { return isOther(library.Owner(unread.Path)) })
	suite.Orphans = nil
	return nil
}
