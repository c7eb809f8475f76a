package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
)

type judgeFlags struct {
	wanted   bool
	maxCalls int
}

func (s *session) addJudge(command *cobra.Command, flags *judgeFlags) {
	command.Flags().BoolVar(&flags.wanted, "judge", false, s.say(lang.T("let the chat model at SKILLSTEWARD_JUDGE_URL decide", "由 SKILLSTEWARD_JUDGE_URL 指向的对话模型来判断")))
	command.Flags().IntVar(&flags.maxCalls, "max-calls", models.DefaultCalls, s.say(lang.T("call the judge at most `N` times for a task, retries included", "每项任务最多调用裁判模型 `N` 次，含重试")))
	command.PreRunE = func(*cobra.Command, []string) error {
		if flags.maxCalls < 0 {
			return exit.BadUsage(lang.Errorf("--max-calls must be 0 or more", "--max-calls 不能小于 0"))
		}
		return nil
	}
}

// judge is nil unless one is both wanted and set up.
func (f judgeFlags) judge() models.Judge {
	if !f.wanted {
		return nil
	}
	return models.JudgeFromEnvironment(os.Getenv)
}

// notes says why the judge that was wanted did not decide.
func (f judgeFlags) notes(judged bool, failure error) []lang.Text {
	switch {
	case !f.wanted || judged:
		return nil
	case f.judge() == nil:
		failure = models.ErrNoJudge
	case failure == nil:
		return []lang.Text{lang.T("the judge was not asked, since there was nothing to choose", "没有可供选择的内容，因此未询问裁判模型")}
	}
	return []lang.Text{withoutJudge(failure)}
}

func withoutJudge(cause error) lang.Text {
	return lang.T("decided by words, without the judge: %v", "未使用裁判模型，仅按词语判断：%v", cause)
}
