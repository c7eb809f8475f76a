package terminal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks"
)

func TestALargeCheckGetsAnOverview(t *testing.T) {
	var findings []checks.Finding
	add := func(rule string, severity checks.Severity, count int) {
		for i := range count {
			findings = append(findings, checks.Finding{Rule: rule, Severity: severity, Path: fmt.Sprintf("%s/%d.md", rule, i), Line: 1, Column: 1, Message: "a message"})
		}
	}
	for i := range 8 {
		add(fmt.Sprintf("mild-%d", i), checks.Warning, 2)
	}
	add("worst", checks.Error, 3)
	for _, test := range []struct {
		name     string
		skills   int
		unfolded bool
		inFull   int
	}{
		{"a large library", 50, false, 5},
		{"a few skills", 3, false, len(findings)},
		{"chosen rules", 50, true, len(findings)},
	} {
		t.Run(test.name, func(t *testing.T) {
			page := Page{Unfolded: test.unfolded}
			page.Check(test.skills, 0, findings, nil)
			got := page.String()
			if !strings.HasPrefix(got, "error[worst]") || strings.Count(got, "-->") != test.inFull {
				t.Errorf("want the error first, and %d findings in full:\n%s", test.inFull, got)
			}
			for _, line := range []string{"  error    3  worst   a message\n", "  warning  2  mild-7  a message\n", "`skillsteward check --only worst`"} {
				if want := test.inFull < len(findings); strings.Contains(got, line) != want {
					t.Errorf("has %q: want %t\n%s", line, want, got)
				}
			}
		})
	}
}
