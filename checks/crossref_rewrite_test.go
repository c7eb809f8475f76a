package checks_test

import (
	"strings"
	"testing"
)

func TestARewriteThatLeadsNowhere(t *testing.T) {
	const unknown, missing = "reference-unknown SKILL.md:5", "path-missing SKILL.md:5"
	for name, test := range map[string]struct{ page, was, is, want string }{
		"a name in prose":   {demoPath, "Then spawn triage-alerts.", "Then spawn sort-pages.", unknown},
		"a slash command":   {demoPath, "先用 `/triage-alerts` 看看。", "先用 `/告警分析` 看看。", unknown},
		"a drawn tree":      {"README.md", "```\n├── triage-alerts/\n```", "```\n├── sort-pages/\n```", "reference-unknown README.md:2"},
		"a script":          {"scripts/try.sh", "for s in triage-alerts; do", "for s in sort-pages; do", "reference-unknown try.sh:1"},
		"another folder":    {demoPath, "Go by references/guide.md here.", "Go by .claude/prompts/guide.md here.", missing},
		"one machine":       {demoPath, "Go by `references/guide.md`.", "Go by `/mnt/d/me/skills/old/references/guide.md`.", missing},
		"a host's command":  {demoPath, "Then `/triage-alerts`.", "Then `/security-review`.", ""},
		"another plugin's":  {demoPath, "Then use triage-alerts.", "Then use pager:sort-pages.", ""},
		"never ours":        {demoPath, "Then use left-pad.", "Then use right-pad.", ""},
		"another sentence":  {demoPath, "Then use triage-alerts.", "Keep it read-only.", ""},
		"a path that works": {demoPath, "Go by references/guide.md.", "Go by ${CLAUDE_SKILL_DIR}/references/guide.md.", ""},
		"an install script": {"scripts/up.sh", "set -e", "set -e\nclaude plugin install pager@acme", "reference-unknown up.sh:2"},
	} {
		t.Run(name, func(t *testing.T) {
			expectCrossrefs(t, test.want, pages{test.page: test.was}, pages{test.page: test.is})
		})
	}
}

func TestADrawnTreeKeepsARemovedSkill(t *testing.T) {
	expectCrossrefs(t, "reference-removed README.md:3", pages{"README.md": "```\nskills/\n├── triage-alerts/\n```"}, pages{triagePath: ""})
}

func TestCommandsAndLinksThatCanOnlyBeOurs(t *testing.T) {
	family := func(text string) pages {
		return pages{"skills/kit-a1/SKILL.md": text, "skills/kit-b1/SKILL.md": "B.", "skills/kit-c1/SKILL.md": "C.", "skills/kit-d1/SKILL.md": "D."}
	}
	for name, test := range map[string]struct {
		pages pages
		want  string
	}{
		"the library's prefix": {family("Go on with `/kit-topic`."), "reference-unknown SKILL.md:5"},
		"another prefix":       {family("Go on with `/git-topic` or `/kit-b1`."), ""},
		"a bare install":       {pages{"README.md": "```\n/plugin install ops\n/plugin install pager\n```"}, "reference-unknown README.md:3"},
		"someone else's":       {pages{"README.md": "```\n/plugin install pager\n```"}, ""},
		"a lost extension":     {pages{"README.md": "[a](docs/use.md) [b](docs/use)", "docs/use.md": "Use."}, "page-link-missing README.md:1"},
		"a site's routes":      {pages{"README.md": "[b](docs/use)", "docs/use.md": "Use."}, ""},
	} {
		t.Run(name, func(t *testing.T) { expectCrossrefs(t, test.want, test.pages) })
	}
}

func TestAPathThroughAnInstallFolder(t *testing.T) {
	says := func(body string) []string {
		return []string{"skills/a/run.py", "print()", "skills/a/SKILL.md", "---\nname: a\ndescription: Does a.\n---\n" + body}
	}
	for body, want := range map[string]string{
		"Run `python ~/.claude/skills/a/run.py`.":                                       "path-installed skills/a/SKILL.md:5 notice",
		"Run `python /mnt/d/me/skills/a/run.py`.":                                       "path-installed skills/a/SKILL.md:5 warning",
		"Run `python /mnt/skills/a/run.py`.":                                            "",
		"Run `python ~/.claude/skills/a/run.py`, or `python ~/.codex/skills/a/run.py`.": "",
		"Run `cp run.py ~/.claude/skills/a/run.py`.":                                    "",
	} {
		if got := introducedBy(t, indexedTree(fiveSkills, says("Run it.")...), indexedTree(fiveSkills, says(body)...), "path-installed"); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestOnlyAnIdenticalCopyIsLeftBehind(t *testing.T) {
	const edited = "skills/a/style.md"
	text := strings.Repeat("Write in the present tense.\n", 10)
	for name, test := range map[string]struct{ path, text, want string }{
		"a sibling's copy": {"skills/b/style.md", text, "copy-stale " + edited + ":1 notice"},
		"a namesake":       {"skills/b/style.md", text + "More.\n", ""},
		"test data":        {"skills/b/tests/style.md", text, ""},
	} {
		before, after := indexedTree(fiveSkills, edited, text, test.path, test.text), indexedTree(fiveSkills, edited, text+"Be brief.\n", test.path, test.text)
		if got := introducedBy(t, before, after, "copy-stale"); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
