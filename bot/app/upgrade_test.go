package app_test

import (
	"cmp"
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
)

// TestFinishesTheTasksOfTheRelease starts from a review that was running, with another
// review, a merge group and a command waiting behind it.
func TestFinishesTheTasksOfTheRelease(t *testing.T) {
	t.Parallel()
	testdb.Both(t, func(t *testing.T, postgresURL string) {
		w := newWorld(t, postgresURL)
		running, waiting := w.repo.OpenPull(deployNeeding("absent-1")), w.repo.OpenPull(deployNeeding("absent-2"))
		command := waiting.AddComment(waiting.Author, "/skillsteward review")

		dump, err := os.ReadFile("testdata/release.sql")
		must(t, err)
		// The dump's ids become those of this GitHub, and its times are moved so that it is a minute old.
		const dumpedAt = 1798552321415
		statements := strings.NewReplacer(
			"4294967299", fmt.Sprint(w.installation.ID), "4294967298", fmt.Sprint(w.repo.ID()), "4294967306", fmt.Sprint(command.ID),
			"de0964216d14a8b9e2f595a7bc20336f2e695edd", running.HeadSHA(),
			"44d9ad80526260f2b82598ade43feb4a67aad0db", w.repo.SHA("main"),
			"40dd9e41b230486acef8cb8b44fc5fe33722204c", waiting.MergeSHA(),
		).Replace(string(dump)) + fmt.Sprintf(`
			UPDATE skillsteward_tasks SET due = due + %d, lease_until = CASE WHEN lease_until = 0 THEN 0 ELSE lease_until + %[1]d END;
			UPDATE skillsteward_deliveries SET received = received + %[1]d;`, time.Now().Add(-time.Minute).UnixMilli()-dumpedAt)
		dir, driver := t.TempDir(), "pgx"
		if postgresURL == "" {
			driver = "sqlite"
		}
		db, err := sql.Open(driver, cmp.Or(postgresURL, filepath.Join(dir, "queue.db")))
		must(t, err)
		_, err = db.ExecContext(t.Context(), statements)
		must(t, err)
		must(t, db.Close())

		w.start(dir).settle()
		w.wantReviewed(running, "absent-1")
		w.wantReviewed(waiting, "absent-2")
		if !slices.ContainsFunc(w.repo.CheckRuns(), func(run fakegithub.CheckRun) bool {
			return run.HeadSHA == waiting.MergeSHA() && run.Conclusion == "failure"
		}) {
			t.Errorf("the merge group has no failed check among %+v", w.repo.CheckRuns())
		}
		if got := w.repo.Reactions(command.ID); len(got) != 1 || got[0].Content != "eyes" {
			t.Errorf("the command got the reactions %+v", got)
		}
		repeated := w.app.PullEvent(running, "opened")
		repeated.ID = "23fba16e-16f2-9220-5791-cbaa0fc2218a"
		w.deliver(repeated, http.StatusOK)
	})
}
