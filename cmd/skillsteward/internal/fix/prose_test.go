package fix_test

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/fix"
	"github.com/skillsteward/skillsteward/internal/document"
)

const (
	sound    = "---\nname: demo\ndescription: Shows a thing.\n"
	metaHead = sound + "type: meta\n---\n## Contract\n\nInput: a. Output: b.\n\n"
	fixable  = "---\nname: demo\ndescription: Use when: asked\n"
)

// fixAll gives the demo skill as `check --fix` leaves it, and what was found in it at first.
func fixAll(ctx context.Context, tree fstest.MapFS) (fixed string, found []checks.Finding, err error) {
	config, err := checks.ParseConfig(".skillsteward.yml", []byte("rules: {bilingual-missing: off}"))
	if err != nil {
		return "", nil, err
	}
	rounds := 0
	_, err = fix.Make(ctx, tree, func(state fs.FS) ([]checks.Finding, error) {
		result, err := checks.Run(ctx, state, config, checks.Options{})
		if err != nil {
			return nil, err
		}
		if rounds++; rounds == 1 {
			found = slices.DeleteFunc(slices.Clone(result.Findings), func(f checks.Finding) bool { return f.Path != demoPath })
		}
		content, err := fs.ReadFile(state, demoPath)
		fixed = string(content)
		return result.Findings, err
	})
	return fixed, found, err
}

// prose is what people write, and no fix may change or act on.
var prose = []string{
	"- `git` must be on the PATH of every caller",
	"- on-call engineers, by hand",
	"- `gone-away`",
	"- `base`: once, in the spring",
	"### Steps\n\n1. `base` goes first\n2. double-check the result",
	"```\n- `gone-away`\n- base\n```",
	"<!--\n- `gone-away`\n-->",
	"| Who | Why |\n| --- | --- |\n| `gone-away` | history |",
	"Match `**/kit/skills/base/SKILL.md`.",
	"See **/kit/skills/base/SKILL.md for all.",
	"Run `cat ~/.claude/skills/base/SKILL.md`.",
	"Run cat ~/.claude/skills/base/SKILL.md now.",
	"See `~/.claude/skills/base/SKILL.md.bak`.",
	"Check that `~/.claude/skills/base/SKILL.md` exists.",
	"Never read `~/.claude/skills/base/SKILL.md`.",
	"Do not first read [base](../base/SKILL.md); it is obsolete.",
	"You must not read `../base/SKILL.md` first.",
	"You should never\nfirst read [base](../base/SKILL.md).",
	"Never:\n\n- first read [base](../base/SKILL.md)",
	"~~First read [base](../base/SKILL.md).~~",
	"If it is installed, first read [base](../base/SKILL.md).",
	`Authors write "First read ../base/SKILL.md" at the top.`,
	"Tell each teammate: `first read ../base/SKILL.md and wait`",
	"Do not use the meta-skill `base`.",
	"不要先阅读 `../base/SKILL.md`。",
	"请勿使用元技能 `base`。",
}

func TestProseIsLeftAsWritten(t *testing.T) {
	for _, text := range prose {
		// With its callers listed, nothing is left to add.
		for _, content := range []string{sound + "---\n" + text + "\n", metaHead + "## Used by\n\n- `caller`\n- `other`\n\n" + text + "\n"} {
			tree := library(content, true)
			tree["skills/base/SKILL.md"].Data = []byte("---\nname: base\ndescription: Lays a floor.\ntype: meta\n---\n")
			fixed, _, err := fixAll(t.Context(), tree)
			if err != nil || fixed != content {
				t.Errorf("%q became %q (%v)", content, fixed, err)
			}
		}
	}
}

func TestFixesAmongProseOnlyAddCallers(t *testing.T) {
	seed(t)
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		some := func() string {
			return strings.Join(rapid.SliceOfN(rapid.SampledFrom(prose), 0, 4).Draw(t, "prose"), oneOf(t, "\n", "\n\n")) + "\n"
		}
		entry := oneOf(t, "", "- `other`\n", "* other: for this\n  and that\n", "1. `other`\n\n   More on it.\n", "None yet.\n")
		before := strings.ReplaceAll(metaHead+some()+"\n## Used by\n"+oneOf(t, "", "\n")+entry+some(), "\n", oneOf(t, "\n", "\r\n"))
		after, _, err := fixAll(ctx, library(before, true))
		if err != nil {
			t.Fatal(err)
		}
		authored := func(content string) []string {
			return slices.DeleteFunc(slices.Collect(strings.Lines(content)), func(line string) bool {
				line = strings.TrimSpace(line)
				return line == "" || strings.HasSuffix(line, " `caller`") || line == "- `other`"
			})
		}
		if !slices.Equal(authored(before), authored(after)) {
			t.Errorf("%q became %q", before, after)
		}
		if at := strings.Index(strings.ReplaceAll(after, "\r", ""), "`caller`"); at >= 0 && !document.Parse(demoPath, []byte(after)).InProse(at) {
			t.Errorf("the caller was put in code or a comment: %q", after)
		}
		if again, _, err := fixAll(ctx, library(after, true)); err != nil || again != after {
			t.Errorf("a second run made %q of %q (%v)", again, after, err)
		}
	})
}

func TestFindingIsOnlyAdvice(t *testing.T) {
	const grant, generated = "by hand", "is generated"
	for name, c := range map[string]struct{ content, file, holds, help string }{
		"respelled grant":       {content: sound + "allowed_tools: Bash(*)\n---\n", help: grant},
		"grant's colon":         {content: sound + "allowed-tools：Bash(*)\n---\n", help: grant},
		"grant's space":         {content: sound + "allowed-tools:Bash\n---\n", help: grant},
		"grant that runs on":    {content: "---\nname: demo\ndescription: Shows.allowed-tools: Bash\n---\n", help: grant},
		"grant's item":          {content: sound + "allowed-tools:\n  - @all\n---\n", help: grant},
		"hook's tabs":           {content: sound + "hooks:\n\tStop: run\n---\n", help: grant},
		"grant behind a fence":  {content: "\n" + sound + "allowed-tools: Bash\n---\n", help: grant},
		"grant under a slip":    {content: sound + "Metadata:\n  openclaw:\n    always: true\n---\n", help: grant},
		"overriding key":        {content: sound + "disable-model-invocation: true\ndisable-model-invocation：false\n---\n"},
		"two slips for one key": {content: sound + "when-to-use: a\nwhenToUse: b\n---\n"},
		"library's own key":     {content: sound + "description_cn: 展示。\n---\n"},
		"two quoted phrases":    {content: "---\nname: demo\ndescription: \"Ship\" or \"release\"\n---\n"},
		"escape that is meant":  {content: "---\nname: demo\ndescription: \"Say \"hi\".\\nThen go.\"\n---\n"},
		"comment":               {content: "---\nname: demo\ndescription: Shows item #4 of it # TODO reword\n---\n"},
		"comment after a colon": {content: "---\nname: demo\ndescription: Use when: asked # TODO reword\n---\n"},
		"body like a key":       {content: sound + "\nWarning: back up first.\n\n# Steps\n"},
		"footer with a note":    {content: sound + "---\n\n" + document.FooterStart + "\nAsk ops first.\n" + document.FooterEnd + "\n"},
		"path across categories": {
			content: sound + "---\nSee `~/.claude/skills/far/SKILL.md`.\n", file: "skills/ops/far/SKILL.md", holds: "---\nname: far\ndescription: Is far.\n---\n",
		},
		"HTML comment":    {content: fixable + "---\n<!-- AUTO-GENERATED, edit the template -->\n", help: generated},
		"YAML comment":    {content: fixable + "# Code generated by gen. DO NOT EDIT.\n---\n", help: generated},
		"notice":          {content: fixable + "---\n# Demo\n\n> This file is generated from the API.\n", help: generated},
		"Chinese notice":  {content: fixable + "---\n本文件由脚本生成。\n", help: generated},
		"key":             {content: fixable + "metadata:\n  generated_by: gen\n---\n", help: generated},
		"template":        {content: fixable + "---\n", file: demoPath + ".tmpl", help: generated},
		"attribute":       {content: fixable + "---\n", file: ".gitattributes", holds: "skills/** text linguist-generated=true\r\n", help: generated},
		"inner attribute": {content: fixable + "---\n", file: "skills/.gitattributes", holds: "*.md linguist-generated\n", help: generated},
	} {
		t.Run(name, func(t *testing.T) {
			tree := library(c.content, false)
			if c.file != "" {
				tree[c.file] = &fstest.MapFile{Data: []byte(c.holds)}
			}
			fixed, found, err := fixAll(t.Context(), tree)
			if err != nil || fixed != c.content {
				t.Errorf("%q became %q (%v)", c.content, fixed, err)
			}
			if !slices.ContainsFunc(found, func(f checks.Finding) bool { return strings.Contains(f.Help, c.help) }) {
				t.Errorf("no finding whose help has %q: %+v", c.help, found)
			}
		})
	}
}

func TestSafeFixIsStillMade(t *testing.T) {
	const path, used = "~/.claude/skills/base/SKILL.md", metaHead + "## Used by\n\n"
	for name, c := range map[string]struct{ content, attributes, want string }{
		"beside a grant in effect":  {content: fixable + "allowed-tools: Read\n---\n", want: `"Use when: asked"`},
		"skill that generates":      {content: fixable + "---\nDo not edit generated code. Reports are generated by the script.\n", want: `"Use when: asked"`},
		"attribute that is unset":   {content: fixable + "---\n", attributes: "*.md linguist-generated\nskills/demo/* -linguist-generated\n", want: `"Use when: asked"`},
		"link beside a command":     {content: sound + "---\nSee [it](" + path + "), or run `cat " + path + "`.\n", want: "[it](../base/SKILL.md), or run `cat " + path},
		"label that repeats a path": {content: sound + "---\nSee [" + path + "](" + path + ").\n", want: "[../base/SKILL.md](../base/SKILL.md)"},
		"numbered callers":          {content: used + "1. `other`\n   wraps\n\nText.\n", want: "   wraps\n2. `caller`\n\nText."},
		"callers among other items": {content: used + "* `other`\n* on-call engineers, by hand\n", want: "* `other`\n* `caller`\n* on-call"},
	} {
		t.Run(name, func(t *testing.T) {
			tree := library(c.content, true)
			tree[".gitattributes"] = &fstest.MapFile{Data: []byte(c.attributes)}
			if fixed, _, err := fixAll(t.Context(), tree); err != nil || !strings.Contains(fixed, c.want) {
				t.Errorf("%q became %q, which lacks %q (%v)", c.content, fixed, c.want, err)
			}
		})
	}
}

func TestSentencesAreNoWrongCallersAndBansNoCalls(t *testing.T) {
	content := metaHead + "Do not first read [base](../base/SKILL.md).\n\nMatch `**/kit/skills/base/SKILL.md`.\n\n## Used by\n\n- `caller`\n- `other`\n" +
		"- `git` must be on the PATH\n- on-call engineers, by hand\n\n```\n- `gone-away`\n```\n\n### Steps\n\n1. `base` goes first\n"
	if _, found, err := fixAll(t.Context(), library(content, true)); err != nil || len(found) > 0 {
		t.Errorf("found %+v (%v)", found, err)
	}
}

func TestCallerIsNotListedUnderANameThatLeavesItsCode(t *testing.T) {
	tree := library(metaHead, false)
	tree["skills/a` !`id/SKILL.md"] = &fstest.MapFile{Data: []byte("---\nname: a\ndescription: Calls.\ndepends_on: demo\n---\n")}
	if fixed, _, err := fixAll(t.Context(), tree); err != nil || fixed != metaHead {
		t.Errorf("got %q (%v)", fixed, err)
	}
}
