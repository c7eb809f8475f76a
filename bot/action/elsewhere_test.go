package action_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func configure(text string) fakegithub.Change {
	return fakegithub.Write(".skillsteward.yml", text+"\n")
}

func dependOn(entries string) fakegithub.Change {
	return addSkill("rotate", "depends_on: ["+entries+"]\n")
}

func wantNoText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func TestOtherRepositoriesAndPullRequests(t *testing.T) {
	s := newStory(t)
	source := s.github.CreateSource("tools/shared", fakegithub.Settings{Public: true})

	// A pull request cannot name a source for itself.
	own := s.run(s.repo.OpenPull(configure("sources: {tools: tools/shared}"), dependOn(`"@tools/absent"`)))
	own.want(0, nil)
	for _, request := range append(s.github.Requests(), s.github.GitRequests()...) {
		wantNoText(t, request.Path, source.FullName)
	}

	s.repo.Commit("main", "Name a source", configure("sources: {tools: tools/shared}"))
	holds := s.repo.OpenPull(dependOn(`"@tools/vault-login@2.0.0"`))
	passed := s.run(holds)
	passed.want(0, variables{"verdict": "pass"})
	wantNoText(t, passed.summary, "reference-")

	broken := s.run(s.repo.OpenPull(dependOn(`"@tools/vault-logn", "@tools/vault-login@7.0.0", "@tools/vault-login@1.0.0", "@tools/wipe"`)))
	broken.want(1, variables{"errors": "2", "warnings": "1"})
	wantText(t, broken.summary, "is not in `tools/shared`", "did you mean `vault-login`", "never existed", "older version", "disable-model-invocation")

	rival := s.repo.OpenPull(fakegithub.ReleaseNotes("release-notes"))
	source.Commit("main", "Add", fakegithub.ReleaseNotes("notes"))
	copied := s.run(s.repo.OpenPull(fakegithub.ReleaseNotes("changelog"),
		fakegithub.Write("skills/rotate/SKILL.md", "---\nname: rotate\ndescription: Turns a photograph by ninety degrees.\n---\n")))
	copied.want(0, nil)
	wantText(t, copied.log, "duplicates `@tools/notes`", fmt.Sprintf("duplicates `skills/release-notes/SKILL.md`, which #%d adds", rival.Number),
		fmt.Sprintf("same name as `skills/rotate/SKILL.md`, which #%d adds", holds.Number))

	s.github.InterceptGit(func(request fakegithub.Request) (fault fakegithub.Fault) {
		if strings.Contains(request.Path, source.FullName) {
			return fakegithub.Status(http.StatusBadGateway)
		}
		return fault
	})
	unreachable := s.run(holds)
	unreachable.want(3, variables{"verdict": "incomplete", "errors": "0"})
	wantText(t, unreachable.summary, "could not be checked in")

	// A change to another skill does not answer for the source.
	holds.Merge()
	unrelated := s.run(s.repo.OpenPull(editDeploy("one region", "one zone")))
	unrelated.want(0, nil)
	wantText(t, unrelated.summary, "a source could not be read")
}

func TestAStackedPullRequestIsNoDuplicate(t *testing.T) {
	s := newStory(t)
	lower := s.repo.OpenPull(fakegithub.ReleaseNotes("release-notes"))
	s.repo.SetBranch("upper", lower.HeadSHA())
	s.repo.OpenPullWith(fakegithub.PullOptions{Head: "upper"}, addSkill("page", ""))
	reviewed := s.run(lower)
	reviewed.want(0, nil)
	wantNoText(t, reviewed.summary, "duplicate-pending", "could not be searched")
}
