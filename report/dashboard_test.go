package report_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/report"
)

func attend(t *testing.T, tree fstest.MapFS, comments ...report.Comment) *report.Attention {
	t.Helper()
	attention, err := report.Attend(t.Context(), report.Survey{Files: tree, Config: &checks.Config{}, Now: monday.AddDate(0, 1, 0), Comments: comments})
	if err != nil {
		t.Fatal(err)
	}
	return attention
}

var monday = time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC)

func says(author string, hours int, feedback string) report.Comment {
	return report.Comment{Author: author, Time: monday.Add(time.Duration(hours) * time.Hour), Body: "/skillsteward feedback " + feedback}
}

func asWriter(c report.Comment) report.Comment {
	c.CanWrite = true
	return c
}

func TestAWriterCountsOnceADayAndAnyoneElseOnce(t *testing.T) {
	tree := fstest.MapFS{}
	addSkill(tree, "deploy", "description: Deploys.")
	for name, c := range map[string]struct {
		comments []report.Comment
		failing  int
	}{
		"twice in a day":          {[]report.Comment{says("a", 0, "deploy fail"), says("A", 1, "deploy fail")}, 0},
		"on two days":             {[]report.Comment{says("a", 0, "deploy fail"), says("a", 24, "deploy fail")}, 0},
		"a writer twice in a day": {[]report.Comment{asWriter(says("a", 0, "deploy fail")), asWriter(says("a", 1, "deploy fail"))}, 0},
		"a writer on two days":    {[]report.Comment{asWriter(says("a", 0, "deploy fail")), asWriter(says("a", 24, "deploy fail"))}, 1},
		"'ok' on three days":      {[]report.Comment{says("a", 0, "deploy fail"), says("b", 0, "deploy fail"), says("c", 0, "deploy ok"), says("c", 24, "deploy ok"), says("c", 48, "deploy ok")}, 1},
		"taken back":              {[]report.Comment{says("a", 0, "deploy fail"), says("b", 0, "deploy fail"), says("b", 1, "deploy ok")}, 0},
		"a flood of 'ok'":         {[]report.Comment{says("a", 0, "deploy fail"), says("b", 0, "deploy fail"), says("c", 0, "deploy ok"), says("c", 1, "deploy ok"), says("c", 2, "deploy ok")}, 1},
	} {
		if got := attend(t, tree, c.comments...).Health.Reasons["failing"]; got != c.failing {
			t.Errorf("%s: %d failing", name, got)
		}
	}
}

func TestAHugeDashboardFitsAndCallsNothingNewThatItOnlyForgot(t *testing.T) {
	tree := fstest.MapFS{}
	for i := range 1500 {
		addSkill(tree, fmt.Sprintf("s%x", sha256.Sum256([]byte{byte(i), byte(i >> 8)}))[:40], "description: Needs it.\ndepends_on: absent")
	}
	page := report.Page{HeadURL: "https://example.com/head", MaxBytes: 65_000}
	first, _ := attend(t, tree).Dashboard(page, "")
	addSkill(tree, "newcomer", "version: 1")
	second, changed := attend(t, tree).Dashboard(page, strings.ReplaceAll(first, "\n", "\r\n"))
	if len(first) > page.MaxBytes || len(second) > page.MaxBytes || !changed {
		t.Errorf("the bodies have %d and %d bytes, and changed is %v", len(first), len(second), changed)
	}
	if !strings.Contains(second, "last report:** `newcomer` (unloadable)\n") || !strings.Contains(second, "more do not fit here") {
		t.Errorf("the dashboard starts:\n%s", second[:1000])
	}
}

// storedMemo is in format 1, as dashboards hold it. It must stay readable.
const storedMemo = "<!-- skillsteward:memo eJxMzbFOAzEQhOFXOU3tEOcCKLiiRaSjDCns9QYsNnbktU9Cp3t3dKJJOcX834yJq6aS4XYGMX2xNjj40QayZJ/3/uVCfIABlUxcs8LlLmJw8Ul6ZYU7zbj59g0H/Ukiuo18k/K7/Xh/Ox4frhEGlaf0ryAcHiM9hXGMgXCf2RloJ2LVddn15LWs4AktXTkOpbdhs/ns1u55ePUiOC/n5S8AAP//ZXk/rg== -->"

func TestAReviewShowsTheFailuresOfTheRevisionThatItReplaces(t *testing.T) {
	before, after := fstest.MapFS{}, fstest.MapFS{}
	addSkill(before, "deploy", "description: Deploys.")
	addSkill(after, "deploy", "description: Deploys, and waits.")
	fresh, _ := attend(t, before, says("a", 0, "deploy fail timed out --> @all")).Dashboard(report.Page{}, "")
	review := func(before, after fstest.MapFS, body string) string {
		r, err := report.Compare(t.Context(), report.Comparison{Before: before, After: after, LastReport: func(context.Context) (string, error) { return body, nil }})
		if err != nil {
			t.Fatal(err)
		}
		return r.Markdown(report.Page{})
	}
	for _, body := range []string{fresh, storedMemo} {
		if page := review(before, after, body); !strings.Contains(page, "1 failure and 0 successes") || !strings.Contains(page, "`timed out --> @all`") {
			t.Errorf("from %s\nthe review is:\n%s", fresh, page)
		}
	}
	if page := review(after, before, fresh); strings.Contains(page, "failure") {
		t.Errorf("the failures are of another revision:\n%s", page)
	}
}
