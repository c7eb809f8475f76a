package action

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report"
)

// attend makes the needs-attention report. What it lists does not fail the job.
func (r *runner) attend(ctx context.Context, b *bot.Bot) (exitCode int) {
	files, err := r.usageFiles()
	if err != nil {
		return r.usageError(err)
	}
	result, err := b.Report(ctx, bot.Dashboard{Repository: r.Getenv("GITHUB_REPOSITORY"), Usage: files})
	if err != nil {
		return r.usageError(err)
	}
	var items int
	if a := result.Attention; a != nil {
		r.locale, items = a.Locale, len(a.Items)
		exitCode = r.logReport(a)
		logLine(r.stdout, issueMessage(result, b.Without.Issue).In(r.locale))
	} else {
		r.Errorf("%s", r.explain(result.Cause))
		if exitCode = exit.Incomplete; errors.Is(result.Cause, checks.ErrConfig) {
			exitCode = exit.Usage
		}
	}
	for _, err := range result.Unpublished {
		r.warn(err)
	}
	if !r.withoutSummary && result.Summary != "" {
		r.toFile("GITHUB_STEP_SUMMARY", func() { r.AddStepSummary(result.Summary) })
	}
	r.toFile("GITHUB_OUTPUT", func() {
		verdict := report.Pass
		if exitCode != 0 {
			verdict = report.Unfinished
		}
		r.SetOutput("verdict", verdict)
		r.SetOutput("attention", strconv.Itoa(items))
		r.SetOutput("dashboard", string(result.Outcome))
		if result.Issue != 0 {
			r.SetOutput("issue", strconv.Itoa(result.Issue))
		}
	})
	return exitCode
}

func (r *runner) logReport(a *report.Attention) (exitCode int) {
	r.logSkipped(a.Skipped)
	if len(a.Skipped) > 0 {
		exitCode = exit.Incomplete
	} else if a.Health.Skills == 0 {
		r.Errorf("%s", skill.NoSkills.In(r.locale))
		return exit.Incomplete
	}
	logLine(r.stdout, a.Title())
	return exitCode
}

func issueMessage(result *bot.ReportResult, turnedOff bool) lang.Text {
	switch result.Outcome {
	case bot.IssueCreated:
		return lang.T("opened issue %d", "已创建议题 %d", result.Issue)
	case bot.IssueUpdated:
		return lang.T("updated issue %d", "已更新议题 %d", result.Issue)
	case bot.IssueUnchanged:
		return lang.T("issue %d is up to date", "议题 %d 已是最新", result.Issue)
	case bot.IssueClosed:
		return lang.T("issue %d is closed and stays as it is; reopen it to get the report there", "议题 %d 已关闭，保持不变；重新打开即可继续在其中接收报告", result.Issue)
	}
	if turnedOff || len(result.Unpublished) > 0 || result.Attention.Health.Skills == 0 {
		return lang.T("no issue was written", "未写入议题")
	}
	return lang.T("no issue was written, since this repository's issues are off", "此仓库未启用议题，因此未写入议题")
}

// usageFiles reads the input `usage`, which has a path on each line.
func (r *runner) usageFiles() (files []bot.UsageFile, err error) {
	dir, seen := r.Getenv("GITHUB_WORKSPACE"), map[string]bool{}
	for line := range strings.Lines(r.input("usage")) {
		name := strings.TrimSpace(line)
		path := filepath.FromSlash(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if name == "" || seen[path] {
			continue
		}
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return nil, lang.Errorf(
				"the input `usage` names %q, which is no file on the runner; fetch it in an earlier step or, if it is committed, name it under `usage` in .skillsteward.yml",
				"输入 `usage` 指定的 %q 不是运行器上的文件；请在之前的步骤中获取它，如果它已提交到仓库，请写在 .skillsteward.yml 的 `usage` 下", name)
		}
		// A checked-out file that the configuration names too must count once.
		if inside, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(inside) {
			name = filepath.ToSlash(inside)
		}
		seen[path], files = true, append(files, bot.UsageFile{Name: name, Path: path})
	}
	return files, nil
}
