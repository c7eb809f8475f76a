package checks_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// layout maps paths to text. A text that starts with "+" gives a sound skill those further lines of frontmatter.
type layout map[string]string

func (l layout) tree() fstest.MapFS {
	tree := fstest.MapFS{}
	for name, text := range l {
		if extra, isSkill := strings.CutPrefix(text, "+"); isSkill {
			slug := strings.Replace(path.Base(path.Dir(name)), ".", "top", 1)
			if !strings.Contains(extra, "name:") {
				extra = "name: " + slug + "\n" + extra
			}
			if !strings.Contains(extra, "description:") {
				extra = "description: Looks after " + slug + ".\n" + extra
			}
			text = "---\n" + strings.TrimSpace(extra) + "\n---\n"
		}
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return tree
}

func (l layout) load(t *testing.T) *skill.Library {
	t.Helper()
	lib, err := skill.Load(t.Context(), l.tree(), skill.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return lib
}

const pluginManifest = `{"name": "kit"}`

func TestWhoReadsASkill(t *testing.T) {
	all := fmt.Sprint(host.Defaults())
	stating := func(text string) layout { return layout{"skills/a/SKILL.md": "+compatibility: " + text} }
	for name, test := range map[string]struct {
		files layout
		want  string // of the skill a
	}{
		"no evidence":              {layout{"skills/a/SKILL.md": "+"}, all},
		"a host's folder":          {layout{"app/.gemini/skills/ops/a/SKILL.md": "+"}, "[gemini]"},
		"an unknown host's folder": {layout{".kiro/skills/a/SKILL.md": "+"}, "[]"},
		"another hidden folder":    {layout{".shared/skills/a/SKILL.md": "+"}, all},
		"a port":                   {layout{"codex/a/SKILL.md": "+", "hermes/b/SKILL.md": "+"}, "[codex]"},
		"a category about a host":  {layout{"skills/codex/a/SKILL.md": "+", "skills/gemini/b/SKILL.md": "+"}, all},
		"a program's own":          {layout{"src/app/skills/a/SKILL.md": "+", "src/app/skills/__init__.py": ""}, "[]"},
		"a stated host":            {stating("Claude Code 2.1+. Requires gh."), "[claude-code]"},
		"a stated list":            {stating("[cursor, Claude Code]"), "[claude-code cursor]"},
		"stated in Chinese":        {stating("适用于 Codex 和 Cursor"), "[codex cursor]"},
		"an open list":             {stating("Designed for Claude Code (or similar products)"), all},
		"a host as a tool":         {stating("Requires Gemini CLI"), all},
		"a nested Cursor plugin":   {layout{"kit/skills/a/SKILL.md": "+", "kit/.cursor-plugin/plugin.json": pluginManifest}, "[cursor]"},
		"a plugin at the top":      {layout{"skills/a/SKILL.md": "+", ".cursor-plugin/plugin.json": pluginManifest}, all},
		"a Claude plugin":          {layout{"kit/skills/a/SKILL.md": "+", "kit/.claude-plugin/plugin.json": pluginManifest}, all},
		"stated and shipped":       {layout{"skills/a/SKILL.md": "+compatibility: Claude Code", ".codex-plugin/plugin.json": pluginManifest}, "[claude-code codex]"},
	} {
		if got := fmt.Sprint(test.files.load(t).Skills[0].Hosts.IDs); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestWhatIsASkill(t *testing.T) {
	for name, test := range map[string]struct {
		path, text string
		want       bool
	}{
		"a site's page":             {"site/content/skills/real.md", "---\nsubtitle: Hello.\n---\n", false},
		"a page about a skill":      {"docs/skills/real.md", "+name: real", false},
		"a person's skill":          {"src/content/skills/go.md", "+name: Go", false},
		"a note among skills":       {"skills/NOTES.md", "---\ndescription: For contributors.\n---\n", false},
		"a flat skill":              {"skills/flat.md", "+name: flat", true},
		"a command called skill":    {"commands/skill.md", "---\ndescription: Lists skills.\n---\n", false},
		"a served skill.md":         {"public/skill.md", "+name: shop", false},
		"a miscased entry":          {"skills/other/skill.md", "+", true},
		"a blank":                   {"template/SKILL.md", "+description: Replace with what it does.", false},
		"a blank with brackets":     {"templates/basic/SKILL.md", "+name: {{name}}", false},
		"a blank by its underscore": {"skills/_template/SKILL.md", "+", false},
		"a skill about templates":   {"skills/template/SKILL.md", "+", true},
		"one that a tool installs":  {"templates/skills/plan/SKILL.md", "+", true},
		"a skill's test input":      {"skills/real/assets/bad/SKILL.md", "No frontmatter.", false},
		"a skill's loose sample":    {"skills/real/assets/SKILL.md", "+name: demo", false},
		"a nested skill":            {"skills/real/examples/SKILL.md", "+", true},
		"a runnable example":        {"examples/hello/SKILL.md", "+", true},
		"a fixture":                 {"src/__fixtures__/bad/SKILL.md", "+", false},
		"a build's fragment":        {"flavours/web/real/SKILL.md", "One paragraph.", false},
		"a skill with no header":    {"more/other/SKILL.md", "One paragraph.", true},
	} {
		lib := layout{"skills/real/SKILL.md": "+", test.path: test.text}.load(t)
		if got := lib.At(test.path) != nil; got != test.want {
			t.Errorf("%s: is a skill: %t", name, got)
		}
	}
}

func TestFindingsFollowTheAudience(t *testing.T) {
	const (
		manual, tag = "+disable-model-invocation: true", "+description: Drafts notes for <version>."
		claude      = "kit/.claude-plugin/plugin.json"
	)
	steps := "---\nname: a\ndescription: Reconciles invoices with bank statements.\n---\n1. Read the failing invoice and find its customer number.\n2. Compare each ledger row with the bank statement.\n"
	long, big := "+description: "+strings.Repeat("word ", 220), "---\nname: a\ndescription: Works.\n---\n"+strings.Repeat("Go on.\n", 3000)
	for name, test := range map[string]struct {
		files                layout
		settings, rule, want string
	}{
		"a placeholder":               {layout{"skills/a/SKILL.md": tag}, "", "description-tag", "warning"},
		"a placeholder for upload":    {layout{".gemini/skills/a/SKILL.md": tag}, "hosts: [claude-upload]", "description-tag", "error"},
		"a placeholder for Gemini":    {layout{".gemini/skills/a/SKILL.md": tag}, "", "description-tag", ""},
		"the configuration wins":      {layout{".gemini/skills/a/SKILL.md": tag}, "hosts: [vscode]", "description-tag", "warning"},
		"an arrow":                    {layout{"skills/a/SKILL.md": "+description: Converts A<->B."}, "", "description-tag", ""},
		"a lost phrase":               {layout{"skills/a/SKILL.md": "+description: Use for <5 rows, and never for tables that have come to hold >9."}, "", "description-tag", "error"},
		"too long":                    {layout{"skills/a/SKILL.md": long}, "", "description-length", "error"},
		"too long for a guest":        {layout{".claude/skills/a/SKILL.md": long}, "", "description-length", "warning"},
		"long for Claude Code alone":  {layout{"skills/a/SKILL.md": long + "\ncompatibility: Claude Code"}, "", "description-length", ""},
		"YAML that its host repairs":  {layout{".gemini/skills/a/SKILL.md": "+description: Use when: asked."}, "", "frontmatter-syntax", "warning"},
		"no header, unknown host":     {layout{".kiro/skills/a/SKILL.md": "Text."}, "", "frontmatter-fence", "warning"},
		"manual, no evidence":         {layout{"skills/a/SKILL.md": manual}, "", "invocation-policy", "warning"},
		"manual, made for Claude":     {layout{"kit/skills/a/SKILL.md": manual, claude: pluginManifest}, "", "invocation-policy", ""},
		"manual, offered to Codex":    {layout{"kit/skills/a/SKILL.md": manual, claude: pluginManifest, "README.md": "Works in Codex."}, "", "invocation-policy", "warning"},
		"manual, Codex has its own":   {layout{"kit/skills/a/SKILL.md": manual, claude: pluginManifest, "README.md": "Codex", "cx/skills/b/SKILL.md": "+", "cx/.codex-plugin/plugin.json": pluginManifest}, "", "invocation-policy", ""},
		"namesakes in one folder":     {layout{"set/a/SKILL.md": "+", "set/b/SKILL.md": "+name: a"}, "", "duplicate-name", "error"},
		"namesakes in categories":     {layout{"skills/x/a/SKILL.md": "+", "skills/y/a/SKILL.md": "+"}, "", "duplicate-name", "error"},
		"namesakes that Codex keeps":  {layout{"set/a/SKILL.md": "+", "set/b/SKILL.md": "+name: a"}, "hosts: [codex]", "duplicate-name", "warning"},
		"copies per host":             {layout{"skills/codex/a/SKILL.md": "+", "skills/cursor/a/SKILL.md": "+"}, "", "duplicate-name", ""},
		"copies per host are mirrors": {layout{"codex/a/SKILL.md": steps, "hermes/a/SKILL.md": steps}, "", "duplicate-skill", ""},
		"collections side by side":    {layout{"one/a/SKILL.md": "+", "two/a/SKILL.md": "+"}, "", "duplicate-name", ""},
		"editions under skills":       {layout{"skills/v1/a/SKILL.md": "+", "skills/v1/b/SKILL.md": "+", "skills/v1/c/SKILL.md": "+", "skills/v2/a/SKILL.md": "+", "skills/v2/b/SKILL.md": "+", "skills/v2/c/SKILL.md": "+"}, "", "duplicate-name", ""},
		"large, for the flat host":    {layout{"skills/a.md": big}, "", "flat-size", "error"},
		"large, for another loader":   {layout{"bot/skills/a.md": big}, "", "flat-size", ""},
		"large, by the configuration": {layout{"bot/skills/a.md": big}, "known-tools: [mail]", "flat-size", "error"},
		"loose in a host's folder":    {layout{".claude/skills/a.md": big}, "", "file-name", "error"},
	} {
		var got []string
		for _, f := range loadFindings(t, test.files.tree(), test.settings) {
			if f.Rule == test.rule {
				got = append(got, f.Severity.String())
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestTopSkillLeavesTheProgramItsFiles(t *testing.T) {
	files := layout{"SKILL.md": "---\nname: top\ndescription: Works.\n---\nRun `bin/go.sh`.\n", "go.mod": "", "src/a.go": "one", ".github/ci.yml": "", "bin/go.sh": "", "scripts/b.sh": ""}
	lib := files.load(t)
	for name, want := range map[string]bool{"src/a.go": false, ".github/ci.yml": false, "go.mod": false, "bin/go.sh": true, "scripts/b.sh": true} {
		if got := lib.Owner(name) != nil; got != want {
			t.Errorf("%s is the skill's: %t", name, got)
		}
	}
	before, _ := lib.Skills[0].Revision()
	files["src/a.go"] = "two"
	if after, _ := files.load(t).Skills[0].Revision(); after == before {
		t.Error("the revision no longer covers all that is installed")
	}
}

func TestCacheFollowsTheAudience(t *testing.T) {
	files := layout{"kit/skills/a/SKILL.md": "+description: Drafts notes for <version>."}
	config, options := &checks.Config{}, checks.Options{Cache: &checks.Cache{}}
	for _, want := range []bool{true, false} {
		result, err := checks.Run(t.Context(), files.tree(), config, options)
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.ContainsFunc(result.Findings, func(f checks.Finding) bool { return f.Rule == "description-tag" }); got != want {
			t.Errorf("with %d files, found the tag: %t", len(files), got)
		}
		files["kit/.codex-plugin/plugin.json"] = pluginManifest
	}
}
