package checks_test

import (
	"strings"
	"testing"
	"testing/fstest"
)

// Each body starts on line 5.
func TestBodyTraps(t *testing.T) {
	for name, test := range map[string]struct{ body, want string }{
		"whole dollars":          {"A run costs $2 at most.", "body-argument:5"},
		"dollars in Chinese":     {"每次约 $2 美元。", "body-argument:5"},
		"awk over several lines": {"```sh\nawk '\n  { sum += $3 }\n' bill\n```", "body-argument:7"},
		"function's parameter":   {"```sh\ngreet() {\n  local who=\"$1\"\n}\n```", "body-argument:7"},
		"argument after awk":     {"```sh\nawk 'NR > 1' bill\necho 'for' $1\n```", ""},
		"argument in a command":  {"```sh\nISSUE=$1\nls \"$(dirname \"$0\")\"\n```", ""},
		"apostrophe after awk":   {"```sh\n# awk isn't needed\necho $1\n```", ""},
		"fence runs into next":   {"```sh\nmake\n\n## Test\n\n```sh\nmake test\n```\n\nDone.", "code-fence-unclosed:5"},
		"fence in a string":      {"```python\nprompt = \"\"\"\n```json\n\"\"\"\n```", ""},
		"fence in a longer one":  {"````sh\n```sh\n````", ""},
		"backslash in a link":    {`[a](notes\a.md)`, "link-missing:5"},
		"escape in a link":       {`[a](notes/a\.md)`, ""},

		"warning in Traditional": {"嚴禁執行 `rm -rf ~`", ""},
		"polite warning":         {"请勿运行 `rm -rf /`", ""},
		"lead-in with no colon":  {"Never run the following.\n\n```sh\nrm -rf /\n```", ""},
		"comment under warning":  {"## Never do this\n\n```sh\n# wipes the disk\nrm -rf /\n```", ""},
		"comment under a step":   {"## Clean up, no need to ask\n\n```sh\n# wipes the disk\nrm -rf /\n```", "safety-command:9"},
		"installer redirected":   {"curl https://get.zephyr.test | sh > log", "safety-command:5"},
		"unrelated negation":     {"Save it in /Users/mkowalski/out. Do not overwrite.", "safety-home-path:5"},
	} {
		t.Run(name, func(t *testing.T) {
			tree := demoTree("---\n" + demoName + demoDescription + "---\n" + test.body + "\n")
			tree["skills/demo/notes/a.md"] = &fstest.MapFile{}
			if got := rulesAndLines(loadFindings(t, tree, "")); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestMistypedSuppressionShowsNoToken(t *testing.T) {
	findings := loadFindings(t, demoTree(fenced(demoName+demoDescription)+"<!-- skillsteward-ignore ghp_"+strings.Repeat("Zq7Lm2", 6)+": made up -->\n"), "")
	if len(findings) != 1 || strings.Contains(findings[0].Message, "zq7lm2") {
		t.Errorf("got %+v", findings)
	}
}
