package main

import (
	"context"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/feedback"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/usage"
)

type feedbackFlags struct{ usage, repo string }

func (s *session) feedbackCommand() *cobra.Command {
	var flags feedbackFlags
	command := &cobra.Command{
		Use:   "feedback SLUG ok|fail [REASON]",
		Short: s.say(lang.T("Tell a skill's maintainers how it did", "向技能的维护者反馈它的表现")),
		Example: "  skillsteward feedback fetch-logs fail \"the --since flag is gone\" --repo acme/skills\n" +
			"  skillsteward feedback fetch-logs ok --usage usage.jsonl",
		Args: takes(2, math.MaxInt), ValidArgsFunction: s.completeFeedback,
		RunE: func(command *cobra.Command, args []string) error {
			event := usage.Event{Time: time.Now(), Skill: strings.TrimSpace(args[0]), Kind: usage.Kind(strings.ToLower(args[1])), Reason: strings.Join(args[2:], " ")}
			if !event.Kind.IsFeedback() {
				return exit.BadUsage(lang.Errorf("%q is no outcome; write ok or fail after the skill's slug", "%q 不是有效的结果；请在技能名之后写 ok 或 fail", args[1]))
			}
			return s.inWorkspace(command.Context(), nil, func(w *workspace.Workspace) error { return s.feedback(command.Context(), w, event, flags) })
		},
	}
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return lang.Errorf("%v (put `--` before a reason that starts with a dash)", "%v（原因若以短横线开头，请在它前面加上 `--`）", explainFlag(command, err))
	})
	command.Flags().StringVar(&flags.usage, "usage", "", s.say(lang.T("append to the usage `FILE` instead of posting (default $SKILLSTEWARD_USAGE)", "追加到使用记录文件 `FILE`，而不是发布评论（默认为 $SKILLSTEWARD_USAGE）")))
	command.Flags().StringVar(&flags.repo, "repo", "", s.say(lang.T("post to the dashboard issue of `OWNER/REPO` (default where the skill came from)", "发布到 `OWNER/REPO` 的看板议题（默认为技能的来源仓库）")))
	return command
}

func (s *session) feedback(ctx context.Context, w *workspace.Workspace, event usage.Event, flags feedbackFlags) error {
	if flags.usage != "" && flags.repo != "" {
		return exit.BadUsage(lang.Errorf("give --usage or --repo, not both", "--usage 和 --repo 只能指定一个"))
	}
	if flags.usage == "" && flags.repo == "" {
		flags.usage = os.Getenv("SKILLSTEWARD_USAGE")
	}
	used, err := feedback.Find(ctx, w, s.dir, event.Skill, func() (*skill.Library, error) { return s.library(ctx, w) })
	if err != nil {
		return err
	}
	event.Skill, event.Revision = used.Slug, used.Revision
	var destination string
	if flags.usage != "" {
		destination = s.resolvePath(flags.usage)
		if err := usage.Append(destination, event); err != nil {
			return exit.BadUsage(lang.Errorf("%v; give --usage or SKILLSTEWARD_USAGE a file that you may write", "%v；请给 --usage 或 SKILLSTEWARD_USAGE 指定一个可写的文件", err))
		}
	} else if destination, err = used.Post(ctx, flags.repo, event); err != nil {
		return err
	}
	return s.print(s.page().Say(lang.T("Recorded %s for %s at revision %s: %s", "已记录 %s（技能 %s，修订 %s）：%s", string(event.Kind), event.Skill, event.Revision, destination)) + "\n")
}
