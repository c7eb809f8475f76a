package bot_test

import (
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func TestAChangeToAManifestAloneIsReviewed(t *testing.T) {
	t.Parallel()
	const manifest = ".claude-plugin/plugin.json"
	github := fakegithub.New(t)
	repo, b := github.CreateRepo("acme/skills"), newBot(github)
	b.QuietWithoutSkills = true
	repo.Commit("main", "Start", fakegithub.Write(manifest, `{"name": "kit"}`+"\n"))
	pull := repo.OpenPull(fakegithub.Write(manifest, `{"name": "kit", "version": "1.0.0"}`+"\n"))

	review(t, b, pull)
	if runs := repo.CheckRuns(); len(runs) != 1 || runs[0].Conclusion != "success" || len(pull.Comments()) != 1 {
		t.Fatalf("a sound change left %+v and %+v", runs, pull.Comments())
	}
	pull.Push(fakegithub.Write(manifest, `{"name": "kit", "version": 1}`+"\n"))
	review(t, b, pull)
	if runs := repo.CheckRuns(); len(runs) != 2 || runs[1].Conclusion != "failure" || !strings.Contains(pull.Comments()[0].Body, "catalogue-schema") {
		t.Errorf("a broken manifest left %+v and %+v", runs, pull.Comments())
	}
}
