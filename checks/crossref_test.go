package checks_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

// pages maps paths to texts. A SKILL.md without frontmatter gets four lines of it, and an empty text deletes a file.
type pages map[string]string

const (
	guidePath  = "skills/demo/references/guide.md"
	triagePath = "skills/triage-alerts/SKILL.md"
	triageBody = "Find the failing service, and name an owner for it.\nThen write down what was learnt, and close the alert."
)

var crossrefBase = pages{
	demoPath:                          "Steps.",
	guidePath:                         "# Guide\n\n## Verb tense\n\nUse the present.",
	"skills/demo/scripts/list.py":     "print('changes')",
	triagePath:                        triageBody,
	".claude-plugin/plugin.json":      `{"name": "ops"}`,
	".claude-plugin/marketplace.json": `{"name": "acme", "owner": {"name": "Acme"}, "plugins": [{"name": "ops", "source": "./"}]}`,
}

// crossrefFindings checks the base with some pages, or reviews a further change to it. It gives "rule path:line", and any fix.
func crossrefFindings(t *testing.T, lineEnd string, states ...pages) string {
	t.Helper()
	config, err := checks.ParseConfig(".skillsteward.yml", nil)
	if err != nil {
		t.Fatal(err)
	}
	only := strings.Fields("anchor-missing page-link-missing path-missing path-pinned path-removed reference-manual-only reference-removed reference-unknown")
	all := maps.Clone(crossrefBase)
	var result *checks.Result
	cache := &checks.Cache{}
	for _, state := range states {
		maps.Copy(all, state)
		tree := fstest.MapFS{}
		for name, text := range all {
			if dir, isEntry := strings.CutSuffix(name, "/SKILL.md"); isEntry && text != "" && !strings.HasPrefix(text, "---") {
				text = "---\nname: " + strings.TrimPrefix(dir, "skills/") + "\ndescription: Shows a thing.\n---\n" + text
			}
			if text != "" {
				tree[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text+"\n", "\n", lineEnd))}
			}
		}
		if result, err = checks.Run(t.Context(), tree, config, checks.Options{Before: result, Only: only, Cache: cache, IsBase: result == nil && len(states) > 1}); err != nil {
			t.Fatal(err)
		}
	}
	findings := result.Findings
	if len(states) > 1 {
		findings, _, _ = result.SinceBefore()
	}
	var got []string
	for _, f := range findings {
		line := []string{fmt.Sprintf("%s %s:%d", f.Rule, f.Path[strings.LastIndexByte(f.Path, '/')+1:], f.Line)}
		for _, edit := range f.Fix {
			line = append(line, strings.Join(edit.Insert, "\n"))
		}
		got = append(got, strings.Join(line, " => "))
	}
	slices.Sort(got)
	return strings.Join(got, "; ")
}

func expectCrossrefs(t *testing.T, want string, states ...pages) {
	t.Helper()
	for _, lineEnd := range []string{"\n", "\r\n"} {
		if got := crossrefFindings(t, lineEnd, states...); got != want {
			t.Errorf("with %q: got %q, want %q", lineEnd, got, want)
		}
	}
}

func TestPathsAndNames(t *testing.T) {
	const missing = "path-missing SKILL.md:5"
	for name, test := range map[string]struct {
		pages pages
		want  string
	}{
		"inline code":            {pages{demoPath: "Read `references/tone.md`, then `references/voice.md`."}, missing},
		"Chinese prose":          {pages{demoPath: "详见references/语气.md中的说明。"}, missing},
		"bold in resources":      {pages{demoPath: "## Resources\n- **assets/form.json**: the form"}, "path-missing SKILL.md:6"},
		"command":                {pages{demoPath: "```sh\npython3 scripts/lst.py\n```"}, "path-missing SKILL.md:6"},
		"skill's variable":       {pages{demoPath: "Run `sh ${CLAUDE_SKILL_DIR}/bin/go.sh`."}, missing},
		"plugin's variable":      {pages{"commands/go.md": "Run `sh ${CLAUDE_PLUGIN_ROOT}/bin/go.sh`."}, "path-missing go.md:1"},
		"installed path":         {pages{demoPath: "Run `python ~/.claude/skills/demo/scripts/lst.py`."}, missing},
		"bare name":              {pages{demoPath: "See `MACROS.md` for more."}, missing},
		"paths that resolve":     {pages{demoPath: "Run `python {baseDir}/scripts/list.py`, see `guide.md` and `skills/demo/references/guide.md`."}, ""},
		"user's project":         {pages{demoPath: "Run your project's `scripts/publish.sh`."}, ""},
		"file to write":          {pages{demoPath: "Save it to `references/out.md`.\n\nRead `references/out.md`."}, ""},
		"example":                {pages{demoPath: "Read a page, for example `references/finance.md`."}, ""},
		"blank":                  {pages{demoPath: "Read `references/{topic}.md` and `references/*.md`."}, ""},
		"named skill's file":     {pages{triagePath: "Read `references/guide.md` of the demo skill."}, ""},
		"variable set here":      {pages{demoPath: "```sh\nSKILL_DIR=demo/scripts\npython $SKILL_DIR/list.py\n```"}, ""},
		"copied into place":      {pages{demoPath: "```sh\ncp scripts/list.py scripts/mine.py\npython scripts/mine.py\n```"}, ""},
		"dated design":           {pages{"docs/2025-01-02-x/a.md": "[a](../../skills/gone/SKILL.md)"}, ""},
		"upstream namesake":      {pages{demoPath: "Run `/plugin marketplace add other/ops`, then /ops:refine."}, ""},
		"pinned version":         {pages{"agents/a.md": "Read `~/.claude/plugins/cache/acme/ops/1.0.0/x.md`."}, "path-pinned a.md:1"},
		"link in a page":         {pages{guidePath: "See [a](tone.md) and [b](voice.md)."}, "page-link-missing guide.md:1"},
		"link from skill's root": {pages{guidePath: "See [a](scripts/list.py)."}, ""},
		"link in a template":     {pages{"skills/demo/templates/report.md": "See [a](tone.md)."}, ""},
		"link in the README":     {pages{"README.md": "[a](skills/gone/SKILL.md)"}, "page-link-missing README.md:1"},
		"link in release notes":  {pages{"CHANGELOG.md": "[a](skills/gone/SKILL.md)"}, ""},
		"link in a site":         {pages{"mkdocs.yml": "nav: []", "docs/a.md": "[a](built.md)"}, ""},
		"anchor":                 {pages{demoPath: "See [a](references/guide.md#mood)."}, "anchor-missing SKILL.md:5"},
		"anchors that resolve":   {pages{guidePath: "# 用法 & Q/A\n<a id=\"x1\"></a>\n[a](#%E7%94%A8%E6%B3%95--qa) [b](#x1) [c](#用法--qa-1) [d](#top)"}, ""},
		"preload":                {pages{"agents/a.md": "---\nskills:\n  - demo\n  - gone\n---"}, "reference-unknown a.md:4"},
		"qualified name":         {pages{guidePath: "Run /ops:gone, /ops:demo and /other:gone."}, "reference-unknown guide.md:1"},
		"plugin to install":      {pages{"README.md": "`/plugin install ops@acme`\n`/plugin install gone@acme`\n`/plugin install gone@other`"}, "reference-unknown README.md:2"},
		"folder to install":      {pages{"README.md": "```sh\ncp -r skills/gone ~/.claude/skills/\n```"}, "path-missing README.md:2"},
	} {
		t.Run(name, func(t *testing.T) { expectCrossrefs(t, test.want, test.pages) })
	}
}

func TestChangeAnswersForOldPathsAndNames(t *testing.T) {
	renameSkill := pages{triagePath: "", "skills/sort-alerts/SKILL.md": triageBody}
	moveGuide := pages{guidePath: "", "skills/demo/docs/guide.md": crossrefBase[guidePath]}
	makeManual := pages{triagePath: "---\nname: triage-alerts\ndescription: Shows a thing.\ndisable-model-invocation: true\n---\n" + triageBody}
	for name, test := range map[string]struct {
		before, change pages
		want           string
	}{
		"slash name":      {pages{guidePath: "Run /triage-alerts."}, renameSkill, "reference-removed guide.md:1 => Run /sort-alerts."},
		"two uses":        {pages{"commands/a.md": "Use ops:triage-alerts,\nor Skill(triage-alerts)."}, renameSkill, "reference-removed a.md:1 => Use ops:sort-alerts,\nor Skill(sort-alerts)."},
		"bare name":       {pages{demoPath: "Hand over to the triage-alerts skill."}, renameSkill, "reference-removed SKILL.md:5 => Hand over to the sort-alerts skill."},
		"install command": {pages{"README.md": "`npx skills add acme/ops --skill triage-alerts`"}, pages{triagePath: ""}, "reference-removed README.md:1"},
		"skill's folder":  {pages{"README.md": "`cp -r skills/triage-alerts/ out`"}, renameSkill, "path-removed README.md:1 => `cp -r skills/sort-alerts/ out`"},
		"another plugin":  {pages{guidePath: "Run /other:triage-alerts."}, renameSkill, ""},
		"a tool's name":   {pages{guidePath: "Install `triage-alerts` with pip."}, renameSkill, ""},
		"told as history": {pages{guidePath: "Formerly /triage-alerts.", "CHANGELOG.md": "Add /triage-alerts."}, renameSkill, ""},
		"renamed plugin": {
			pages{"README.md": "Run `/ops:demo`."}, pages{".claude-plugin/plugin.json": `{"name": "sre"}`, ".claude-plugin/marketplace.json": ""},
			"reference-removed README.md:1 => Run `/sre:demo`.",
		},
		"deleted command": {pages{"commands/page-team.md": "Page.", guidePath: "Run /page-team."}, pages{"commands/page-team.md": ""}, "reference-removed guide.md:1"},

		"moved page":     {pages{demoPath: "For example, ${CLAUDE_SKILL_DIR}/references/guide.md."}, moveGuide, "path-removed SKILL.md:5 => For example, ${CLAUDE_SKILL_DIR}/docs/guide.md."},
		"link to it":     {pages{"README.md": "[a](skills/demo/references/guide.md#guide)"}, moveGuide, "path-removed README.md:1 => [a](skills/demo/docs/guide.md#guide)"},
		"its bare name":  {pages{demoPath: "See `guide.md`."}, moveGuide, ""},
		"used by script": {pages{"skills/demo/run.sh": "python scripts/list.py"}, pages{"skills/demo/scripts/list.py": ""}, "path-removed run.sh:1"},
		"user's folder":  {pages{"docs/adr/a.md": "A.", demoPath: "Keep decisions in `docs/adr/`."}, pages{"docs/adr/a.md": ""}, ""},
		"common name":    {pages{"package.json": "{}", demoPath: "Read `package.json`."}, pages{"package.json": ""}, ""},
		"reworded heading": {
			pages{demoPath: "[a](references/guide.md#verb-tense)"}, pages{guidePath: "# Guide\n\n## Time\n\nUse the present."},
			"anchor-missing SKILL.md:5 => [a](references/guide.md#time)",
		},

		"made manual-only":   {pages{guidePath: "Run /triage-alerts."}, makeManual, "reference-manual-only guide.md:1"},
		"left to the user":   {pages{guidePath: "Tell the user to run /triage-alerts."}, makeManual, ""},
		"old fault":          {pages{guidePath: "[a](tone.md)"}, pages{guidePath: "More.\n[a](tone.md)"}, ""},
		"new beside an old":  {pages{guidePath: "[a](tone.md)"}, pages{guidePath: "[a](tone.md)\n[b](voice.md)"}, "page-link-missing guide.md:2"},
		"added doubt":        {nil, pages{demoPath: "## Related skills\n- `triage-alerts`\n- `not-here`"}, "reference-unknown SKILL.md:7"},
		"added near miss":    {nil, pages{guidePath: "Use the `triage` skill, or the `pdf` skill."}, "reference-unknown guide.md:1"},
		"added wrong plugin": {nil, pages{guidePath: "Run /dev-ops:demo."}, "reference-unknown guide.md:1"},
		"old doubt":          {pages{demoPath: "## Related skills\n- `triage-alerts`\n- `not-here`"}, pages{guidePath: "More."}, ""},
	} {
		t.Run(name, func(t *testing.T) { expectCrossrefs(t, test.want, test.before, test.change) })
	}
}
