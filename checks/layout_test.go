package checks_test

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestMisnamedEntryFile(t *testing.T) {
	sound := &fstest.MapFile{Data: []byte(fenced(demoName + demoDescription))}
	for name, test := range map[string]struct {
		tree fstest.MapFS
		want string
	}{
		"plural":              {fstest.MapFS{"skills/demo/SKILLS.md": sound}, "file-name:1"},
		"two of them":         {fstest.MapFS{"skills/demo/SKILL.md.txt": sound, "skills/demo/SKILL.md.md": sound}, "file-name:1"},
		"beside the real one": {fstest.MapFS{demoPath: sound, "skills/demo/SKILLS.md": sound}, ""},
		"a category's index":  {fstest.MapFS{"skills/ops/demo/SKILL.md": sound, "skills/ops/SKILLS.md": {Data: []byte("# Operations\n")}}, ""},
	} {
		if got := rulesAndLines(loadFindings(t, test.tree, "")); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestContractSpellings(t *testing.T) {
	const id, codes, examples = "## skill_id\n", "## failure_contract\n", "## examples\n"
	for text, want := range map[string]string{
		id + "skill_id: demo":                                    "",
		id + "<!-- the folder -->\n'demo' (stable)":              "",
		id + "demo-2":                                            "contract-id:1",
		codes + "| 400 | NO_TAG |\n| 400 | BAD_TAG |":            "",
		codes + "- HTTP 404: gone\n- HTTP 500: broken":           "",
		codes + "- `A`\n  - `retry`: no\n- `B`\n  - `retry`: no": "",
		codes + "### NO_A\n- `retry`\n### NO_B\n- `retry`":       "",
		codes + "| 400 | NO_TAG |\n| 404 | NO_TAG |":             "contract-error-codes:3",
		codes + "- `no_tag`: gone\n- `no_tag`: moved":            "contract-error-codes:3",
		examples + "`v1` gives the notes.\n`v9` fails.":          "",
		examples + "`v9` fails.":                                 "contract-examples:1",
	} {
		got := rulesAndLines(loadFindings(t, fstest.MapFS{"skills/demo/contract.md": {Data: []byte(text + "\n")}}, ""))
		if got = strings.TrimSpace(strings.Replace(got, "contract-sections:1", "", 1)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
