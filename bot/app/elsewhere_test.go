package app_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func TestOtherRepositoriesAndPullRequests(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.github.CreateSource("tools/shared", fakegithub.Settings{Public: true})
	private := w.github.CreateSource("acme/vault", fakegithub.Settings{})
	w.installation.Add(private)
	w.repo.Commit("main", "Name sources", fakegithub.Write(".skillsteward.yml", "sources: {tools: tools/shared, acme: acme/vault, gone: acme/gone}\n"))
	r := w.serve()
	review := func(change fakegithub.Change, passes bool, want string) string {
		t.Helper()
		pull := w.repo.OpenPull(change)
		w.deliver(w.app.PullEvent(pull, "opened"), http.StatusAccepted)
		r.settle()
		runs := pull.CheckRuns()
		if len(runs) != 1 || (runs[0].Conclusion == "success") != passes || !strings.Contains(runs[0].Summary, want) {
			t.Fatalf("#%d: want one check with %q that passes: %t, got %+v", pull.Number, want, passes, runs)
		}
		return fmt.Sprint(runs, pull.Comments())
	}
	review(deployNeeding(`"@tools/vault-login"`), true, "deploy")
	review(deployNeeding(`"@tools/vault-logn"`), false, "is not in `tools/shared`")
	const refused = "is not shared with this repository"
	review(deployNeeding(`"@gone/vault-login"`), false, refused)

	// The installation's token reads acme/vault throughout.
	wantRefusal := func() {
		t.Helper()
		if published := review(deployNeeding(`"@acme/vault-logn"`), false, refused); strings.Contains(published, "vault-login") {
			t.Errorf("a private skill's name was published: %s", published)
		}
	}
	wantRefusal()
	private.Commit("main", "Share", fakegithub.Write(".skillsteward.yml", "shared-with: acme/skills\n"))
	review(deployNeeding(`"@acme/vault-logn"`), false, "did you mean `vault-login`")
	w.repo.Configure(fakegithub.Settings{Public: true})
	wantRefusal()

	w.repo.Commit("main", "Keep one source", fakegithub.Write(".skillsteward.yml", "sources: {tools: tools/shared}\n"))
	rival := w.repo.OpenPull(fakegithub.ReleaseNotes("release-notes"))
	published := review(fakegithub.ReleaseNotes("changelog"), true, "duplicates `skills/release-notes/SKILL.md`")
	if !strings.Contains(published, fmt.Sprintf("which #%d adds", rival.Number)) {
		t.Errorf("no annotation names #%d: %s", rival.Number, published)
	}
}
