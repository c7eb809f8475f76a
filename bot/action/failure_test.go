package action_test

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/skillsteward/skillsteward/bot/action"
	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func TestBadUsageSaysWhatToDo(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell())
	for advice, override := range map[string]variables{
		"INPUT_TOKEN":                   {"INPUT_TOKEN": ""},
		"缺少令牌":                          {"INPUT_TOKEN": "", "INPUT_LOCALE": "zh"},
		"on: pull_request":              {"GITHUB_EVENT_NAME": "release"},
		"error, warning, notice, never": {"INPUT_FAIL_ON": "errors"},
		"true or false":                 {"INPUT_CHECK_RUN": "never"},
		"30s or 2m":                     {"INPUT_MAX_WAIT": "30"},
		"en, zh":                        {"INPUT_LOCALE": "fr"},
		"skillsteward review":           {"GITHUB_API_URL": ""},
		"http or https":                 {"GITHUB_SERVER_URL": "localhost"},
		"OWNER/REPO":                    {"GITHUB_REPOSITORY": "acme/.."},
		"JSON file":                     {"GITHUB_EVENT_PATH": "absent.json"},
	} {
		j := s.run(pull, override)
		j.want(2, nil)
		wantText(t, only(t, j.commands()), "::error::", advice)
	}
	wantNone(t, s.github.Requests())
}

func TestABadConfigurationEndsTheCheckRun(t *testing.T) {
	s := newStory(t)
	s.repo.Commit("main", "Configure", fakegithub.Write(".skillsteward.yml", "fail-in: warning\n"))
	pull := s.repo.OpenPull(misspell())
	j := s.run(pull)
	j.want(2, variables{"verdict": "incomplete"})
	wantText(t, only(t, j.commands()), "fail-in", "fail-on")
	wantText(t, lastRun(t, pull, "failure").Summary, "fail-in")
}

func TestAFailedFetchIsIncomplete(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(editDeploy("one region", "one zone"))
	s.run(pull).want(0, nil)
	passed := only(t, pull.Comments())

	// The server stays away, from the first request or from the last.
	for _, survivors := range []int{0, len(s.github.GitRequests()) - 1} {
		first := len(s.github.GitRequests())
		s.github.InterceptGit(func(r fakegithub.Request) fakegithub.Fault {
			if r.Index-first < survivors {
				return fakegithub.Fault{}
			}
			return fakegithub.Status(http.StatusBadGateway)
		})
		j := s.run(pull)
		j.want(3, variables{"verdict": "incomplete"})
		lastRun(t, pull, "failure")
		if comment := only(t, pull.Comments()); comment.Body == passed.Body || j.summary == "" {
			t.Errorf("after %d requests the comment is\n%s\nand the summary\n%s", survivors, comment.Body, j.summary)
		}
	}
}

func TestAFailedBatchStillEndsTheCheckRun(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(brokenSkills(60)...)
	var updates atomic.Int32
	s.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Operation == "checks/update" && strings.Contains(string(r.Body), `"annotations"`) && updates.Add(1) > 1 {
			return fakegithub.Status(http.StatusBadGateway)
		}
		return fakegithub.Fault{}
	})
	j := s.run(pull)
	j.want(1, nil)
	inRun, inLog := len(lastRun(t, pull, "failure").Annotations), strings.Count(j.log, "::error col=")
	if inRun != 50 || inLog != 10 {
		t.Errorf("got %d annotations in the check run and %d in the log, want 50 and 10", inRun, inLog)
	}
	only(t, pull.Comments())
}

func TestAMissingPermissionCostsOnlyItsOutput(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(editDeploy("one region", "one zone"))
	const read, write = fakegithub.ReadAccess, fakegithub.WriteAccess
	token := func(p fakegithub.Permissions) variables {
		return variables{"INPUT_TOKEN": s.github.Token(fakegithub.Actions(), p)}
	}

	j := s.run(pull, token(fakegithub.Permissions{Contents: read, Checks: write}))
	j.want(0, nil)
	wantText(t, only(t, j.commands()), "::warning::", "`pull-requests: write`")
	lastRun(t, pull, "success")

	j = s.run(pull, token(fakegithub.Permissions{Contents: read, PullRequests: write}))
	j.want(0, nil)
	wantText(t, only(t, j.commands()), "::warning::", "`checks: write`")
	only(t, pull.Comments())
}

func TestNoCommentIsMadeBlindly(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(editDeploy("one region", "one zone"))
	s.failing("issues/list-comments", fakegithub.Status(http.StatusInternalServerError))
	j := s.run(pull)
	j.want(0, nil)
	wantText(t, only(t, j.commands()), "::warning::could not publish the comment")
	wantNone(t, pull.Comments())
}

func TestTheRunnersFilesAreOptional(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(editDeploy("one region", "one zone"))
	j := s.run(pull, variables{"GITHUB_OUTPUT": "", "GITHUB_STEP_SUMMARY": t.TempDir()})
	j.want(0, nil)
	wantText(t, only(t, j.commands()), "::warning::could not write to GITHUB_STEP_SUMMARY")
}

func TestACancelledJobEndsItsCheckRunAndKeepsTheComment(t *testing.T) {
	s := newStory(t)
	pull := s.repo.OpenPull(misspell())
	s.run(pull).want(1, nil)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.github.InterceptGit(func(fakegithub.Request) fakegithub.Fault {
		cancel()
		return fakegithub.Fault{}
	})
	env := s.runnerVariables(pull)
	env["INPUT_TOKEN"] = s.github.ActionsToken()
	if exit := action.Run(ctx, func(name string) string { return env[name] }, t.Output(), t.Output()); exit != 3 {
		t.Errorf("exit code %d, want 3", exit)
	}
	lastRun(t, pull, "cancelled")
	if comment := only(t, pull.Comments()); comment.Edits != 0 {
		t.Errorf("the comment became:\n%s", comment.Body)
	}
}

func TestALockedPullRequestIsNotBlamedOnPermissions(t *testing.T) {
	s := newStory(t)
	s.repo.Configure(fakegithub.Settings{ActionsMayApprove: true})
	s.repo.Commit("main", "Configure", fakegithub.Write(".skillsteward.yml", "approve-translations: true\n"))
	pull := s.repo.OpenPull(translate())
	pull.Lock()
	j := s.run(pull)
	j.want(0, variables{"verdict": "pass"})
	wantText(t, j.log, "the comment: the conversation is locked", "the approval: the conversation is locked")
	if strings.Contains(j.log, "token needs") {
		t.Errorf("a permission is blamed:\n%s", j.log)
	}
}

func TestASilentGitServerIsGivenUpOn(t *testing.T) {
	s := newStory(t)
	s.github.InterceptGit(fakegithub.Once("git/info-refs", fakegithub.Hang()))
	// This stands in for two minutes.
	s.run(s.repo.OpenPull(misspell()), variables{"GIT_HTTP_LOW_SPEED_TIME": "5"}).want(1, variables{"verdict": "fail"})
}
