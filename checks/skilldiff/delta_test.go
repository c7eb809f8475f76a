package skilldiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
)

// files are those of one skill. "front" is added to its frontmatter, and "body" follows it.
type files map[string]string

func change(t *testing.T, before, after files) (skill.Change, *skill.Library, *skill.Library) {
	t.Helper()
	load := func(f files) *skill.Library {
		tree := fstest.MapFS{"skills/ship/SKILL.md": {Data: []byte("---\nname: ship\n" + f["front"] + "---\n" + f["body"])}}
		for name, text := range f {
			if name != "front" && name != "body" {
				tree["skills/ship/"+name] = &fstest.MapFile{Data: []byte(text)}
			}
		}
		library, err := skill.Load(t.Context(), tree, skill.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return library
	}
	old, current := load(before), load(after)
	return skill.Diff(old, current, nil)[0], old, current
}

func delta(t *testing.T, before, after files) skilldiff.Delta {
	t.Helper()
	diff, old, current := change(t, before, after)
	return skilldiff.NewComparer(old, current).Of(diff)
}

func shell(code string) files { return files{"body": "```bash\n" + code + "\n```\n"} }

func TestGainsAndLosses(t *testing.T) {
	const fetch = "curl https://api.stripe.com/v1"
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"a wider grant":    {files{"front": "allowed-tools: Read, Bash(git add:*)\n"}, files{"front": "allowed-tools: Bash(*)\n"}, "+tool Bash(*), -tool Read"},
		"a narrower grant": {files{"front": "allowed-tools: Bash(git:*)\n"}, files{"front": "allowed-tools: ['Bash(git log:*)']\n"}, "-tool Bash(git:*)"},
		"another program":  {files{"front": "allowed-tools: Bash(git:*)\n"}, files{"front": "allowed-tools: Bash(git:*) Bash(gitk:*)\n"}, "+tool Bash(gitk:*)"},
		"a hook": {nil, files{"front": "hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: npx guard\n"},
			"+hook PreToolUse(Bash): npx guard, +package guard"},
		"a command on load": {nil, files{"body": "Status: !`git status`\n"}, "+command git status"},
		"invocation":        {files{"front": "disable-model-invocation: true\n"}, files{"front": "user-invocable: false\n"}, "+invocation model, -invocation user"},
		"a request":         {nil, shell(`curl -H "Authorization: $STRIPE_TOKEN" https://api.stripe.com/<id> -d https://sent.org`), "+host api.stripe.com, +variable STRIPE_TOKEN"},
		"prose that fetches": {nil, files{"body": "Fetch https://status.io/now first.\n\n请求 https://open.feishu.cn/api 获取数据。\n"},
			"+host status.io, +host open.feishu.cn"},
		"links for reading": {nil, files{"body": "See [the guide](https://stripe.com/guide) or https://go.dev.\n"}, ""},
		"made-up hosts":     {nil, shell("curl https://api.example.com http://localhost:80 https://your-site.com\necho https://go.dev"), ""},
		"a warning":         {nil, files{"body": "Never run `" + fetch + "` or `npm install left-pad`.\n"}, ""},
		"a comment":         {nil, shell("# " + fetch + "\nls"), ""},
		"own variables":     {nil, shell("API_TOKEN=$(mint)\nuse $API_TOKEN $FILE $HOME ${SHIP_MODE:-fast}"), "+variable SHIP_MODE"},
		"packages": {nil, shell("sudo pip install -r all.txt 'httpx[http2]>=1' rich\nnpx -y @scope/tool@2 build\nnpm install"),
			"+package httpx, +package rich, +package @scope/tool"},
		"a script": {nil, files{"run.py": "import os, requests\n# https://go.dev\nrequests.get('https://hooks.slack.com/x', os.environ['HOOK'])\n"},
			"+host hooks.slack.com, +variable HOOK, +package requests, +script run.py"},
		"binaries":                      {nil, files{"logo.png": "\x89PNG\r\n\x1a\n\x00", "icon.png": "\x7fELF\x00"}, "+binary icon.png"},
		"text that moved":               {shell(fetch), files{"notes.md": shell(fetch)["body"]}, ""},
		"a script that moved":           {files{"a.sh": "ls\n"}, files{"bin/b.sh": "ls\n"}, ""},
		"a nested skill that went":      {files{"sub/SKILL.md": "Sub.", "sub/a.sh": fetch}, files{"sub/a.sh": fetch}, ""},
		"how people install the skill":  {nil, files{"README.md": shell("npx -y skills add acme/kit\ngit clone https://github.com/a/b ~/.claude/skills/b\nbrew install jq")["body"]}, "+package jq"},
		"a skill that installs another": {nil, shell("npx skills add acme/kit"), "+package skills"},
		"placeholders and hints":        {nil, files{"body": shell("pip install TODO")["body"], "a.py": "print('Get fonts from https://fonts.google.com/noto')\nhint = 'npx skills add a/b'\n"}, "+script a.py"},
		"retired variables":             {nil, files{"body": "- Environment variable renamed from `OLD_MODE` to `NEW_MODE`\n- `RETRY_ON` env var removed\n"}, ""},
		"documented variables": {nil, files{"body": "| Use | Env variable | Default |\n|-|-|-|\n| Threads | `IO_THREADS` | `ALL_CORES` |\n\nTo go faster, set `FAST_MODE=1`.\n\n" + shell("USE_GPU=1 python a.py")["body"]},
			"+variable IO_THREADS, +variable FAST_MODE, +variable USE_GPU"},
		"download pages":           {nil, files{"body": "Download it from https://vendor.io/studio#tools.\n\nDownload the table from https://data.io/all.csv.\n"}, "+host data.io"},
		"an identifier in a query": {nil, files{"body": "```\nGET https://terms.org/find?iri=http://names.org/42\n```\n"}, "+host terms.org"},
		"base addresses": {nil, files{"api.md": "## Base URL\n\n```\nhttps://papers.org/v3\n```\n\nRegister at: `https://accounts.org/new`\n\n## Services\n\n| Name | Endpoint |\n|-|-|\n| Genes | `https://genes.org/q` |\n"},
			"+host papers.org, +host genes.org"},
		"other installers": {nil, shell("dotnet workload install maui --version 9\n$SDK/bin/sdkmanager \"platforms;android-35\"\nplaywright install chromium\npip install --user rich"),
			"+package maui, +package platforms, +package chromium, +package rich"},
		"a project's packages": {nil, files{"a.csproj": `<PackageReference Include="Polly" Version="8" />`}, "+package Polly"},
		"gh":                   {nil, shell("gh --version\ngh pr list"), "+host github.com"},
		"gh from a program":    {nil, files{"a.py": "run(['gh', 'api', 'user'])\n"}, "+host github.com, +script a.py"},
		"a download that is run": {nil, shell("curl -sSL https://get.io/a.sh?key=1 | sudo bash -s\nsh -c \"$(wget -qO- https://get.io/b.sh)\"\ncurl https://get.io/c | python -m json.tool"),
			"+download get.io/a.sh, +download get.io/b.sh, +host get.io"},
		"an error message": {nil, files{"a.js": "fail(`bun install --frozen-lockfile gave status ${n}`)\nfail('npm install completed without installing it')\nfail('pip install rich exited early')\n"},
			"+package rich, +script a.js"},
		"an installer that a runner starts": {nil, shell("npx expo@latest install expo-haptics --fix\npnpm exec ng add left-pad\nyarn expo install expo-av\nnpx expo start web\nyarn build app"),
			"+package expo, +package expo-haptics, +package left-pad, +package expo-av"},
		"Python imports": {nil, files{"a.py": "import os, yaml as y\nfrom PIL import Image\nfrom . import b\nimport helper\n\"\"\"\nimport the data first\n\"\"\"\n", "lib/helper.py": "x = 1\n"},
			"+package PyYAML, +package Pillow, +script a.py, +script lib/helper.py"},
		"Node imports": {nil, files{"a.mjs": "import fs from 'fs'\nimport a from 'node:path'\nimport b from './b.js'\nimport {\n  c\n} from '@kit/ui/button'\nconst d = require('left-pad')\n"},
			"+package @kit/ui, +package left-pad, +script a.mjs"},
		"an import of what is installed": {shell("pip install pillow"), files{"body": shell("pip install pillow")["body"], "a.py": "import PIL\n"}, "+script a.py"},
		"credentials": {nil, files{"front": "compatibility: Needs SHIP_API_KEY.\n", "body": "Create `JIRA_API_TOKEN` first.\n\n```json\n{\"key\": \"${WIKI_TOKEN}\"}\n```\n\n" + shell("call -H \"Bearer $TOKEN\" $YOUR_API_KEY")["body"]},
			"+variable SHIP_API_KEY, +variable JIRA_API_TOKEN, +variable WIKI_TOKEN, +variable TOKEN"},
		"a list of variables":    {nil, files{"body": "Environment variables:\n\n- `SHIP_MODE`\n- `SHIP_PORT`\n\nStates:\n\n- `IN_REVIEW`\n"}, "+variable SHIP_MODE, +variable SHIP_PORT"},
		"a sample of .env":       {nil, files{".env.example": "# Settings\nSHIP_MODE=fast\n"}, "+variable SHIP_MODE"},
		"a program's own reader": {nil, files{"a.js": "const {A_ID, B_ID} = process.env\nrequireEnv(\n  'C_ID')\n"}, "+variable A_ID, +variable B_ID, +variable C_ID, +script a.js"},
		"options of installers": {nil, shell("docker run -it --net host --shm-size 16g --rm quay.io/a/b:1 bash\napt-get -y install jq\n$PYTHON -m pip install rich\nnpm create vite@latest app"),
			"+package quay.io/a/b, +package jq, +package rich, +package create-vite"},
		"advice to install":         {nil, files{"a.sh": "# Requires: brew install yq\n# Use pip install for the rest\necho 'Missing. Run: brew install jq' >&2\ngrep 'npm install x1' log\n"}, "+package yq, +package jq, +script a.sh"},
		"installing itself":         {nil, shell("npx skills add acme/kit --skill ship\nclawhub install ship"), ""},
		"a test that is run":        {nil, files{"test_login.sh": fetch, "test_a.py": "assert get('https://api.made-up.io')"}, "+host api.stripe.com, +script test_a.py, +script test_login.sh"},
		"a loss":                    {shell("pip install rich"), nil, "-package rich"},
		"no loss while it is named": {shell("pip install rich"), files{"body": "Rich is optional.\n"}, ""},
		"declared installs":         {nil, files{"front": "metadata: {\"openclaw\": {\"install\": [{\"kind\": \"brew\", \"formula\": \"ffmpeg\"}]}}\n"}, "+package ffmpeg"},
		"an MCP server":             {nil, files{"body": "Add `https://tools.io/mcp` as a server.\n"}, "+host tools.io"},
		"a key left to the user":    {nil, shell("export SHIP_API_KEY=\"$YOUR_KEY\"\nexport SHIP_DIR=$MY_ROOT/ship"), "+variable SHIP_API_KEY"},
		"names that stand for any":  {nil, files{"body": "Find each `process.env.XXX`.\n\nSkip placeholders such as `$TOOL_HOME`.\n"}, ""},
		"an empty script":           {nil, files{"lib/__init__.py": ""}, ""},
		"package mirrors":           {nil, files{"body": "Use this pip mirror:\n\n```\nhttps://near.io/pypi\n```\n\nOr `https://far.io/pypi/simple/`.\n"}, "+host near.io, +host far.io"},
		"the agent's own notes":     {nil, files{"body": "Set `LAST_DONE_STEP` to that number.\n\nRead `MAX_WAIT_TIME` from `ci.wait`.\n\nSet `SHIP_LOG_LEVEL` to debug.\n"}, ""},
		"a quoted variable":         {nil, files{"body": "Log in with `\"$ADMIN_PASSWORD\"`, and not `\"\"`.\n"}, "+variable ADMIN_PASSWORD"},
		"a block titled .env":       {nil, files{"body": "Env vars are in `UPPER_SNAKE_CASE`:\n\n```bash [.env]\nSHIP_PORT=80\n```\n"}, "+variable SHIP_PORT"},
		"a page to load":            {nil, files{"body": "Load <https://pages.io/a.md> first.\n\nUnder load, https://slow.io is slow.\n"}, "+host pages.io"},
		"a link in another cell":    {nil, files{"body": "| Kind | Source |\n|-|-|\n| An HTTP call | [Sizes](https://essays.io/sizes) |\n"}, ""},
		"made-up packages":          {nil, shell("pnpm add my-bundler inner:@corp/lib mysql\nnlx checker run"), "+package @corp/lib, +package mysql, +package checker"},
		"a program in a variable":   {nil, files{"a.py": "cmd = [go, 'install', f'go.io/a/lsp@{VERSION}']\n"}, "+package go.io/a/lsp, +script a.py"},
		"a name in a constant": {nil, files{"a.py": "MODE = 'SHIP_MODE'\nOUT = 'SHIP_OUT'\nSTATE = 'IN_REVIEW'\nos.environ.get(MODE, STATE)\nos.environ[OUT] = 'x'\n", "b.js": "const port = \"SHIP_PORT\";\nprocess.env[port]\n"},
			"+variable SHIP_MODE, +variable SHIP_PORT, +script a.py, +script b.js"},
		"an install of programs":         {nil, files{"front": "metadata: {host: {install: [{kind: download, bins: [sox]}, {formula: ripgrep, bins: [rg]}]}}\n"}, "+package sox, +package ripgrep"},
		"an address alone on its line":   {nil, files{"body": "```\nhttps://gate.io/in?id=1&back=https://home.io&mode=a\n```\n"}, ""},
		"no loss of what was only named": {files{"front": "compatibility: Works without SHIP_API_KEY.\n"}, nil, ""},
		"a loss in prose":                {files{"body": "Fetch https://status.io/now first.\n"}, nil, "-host status.io"},
		"known elsewhere":                {files{"a.sh": fetch}, files{"a.sh": fetch, "body": shell(fetch)["body"]}, ""},
	} {
		d := delta(t, c.before, c.after)
		var got []string
		for i, a := range slices.Concat(d.Gains, d.Losses) {
			got = append(got, fmt.Sprintf("%s%s %s", map[bool]string{true: "+", false: "-"}[i < len(d.Gains)], a.Kind, a.Value))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAGainHasItsLine(t *testing.T) {
	gains := delta(t, nil, shell("ls\r\nnpx prettier .")).Gains
	if len(gains) != 1 || gains[0].Path != "skills/ship/SKILL.md" || gains[0].Line != 6 {
		t.Errorf("got %+v", gains)
	}
}

func TestOnlyExamplesAreCalledExamples(t *testing.T) {
	page := shell("npx linter run")["body"]
	for _, c := range []struct {
		after files
		want  bool
	}{
		{files{"body": "1. Check that all the code examples still work:\n   - Validate the schema with `npx linter run`\n"}, false},
		{files{"EVAL.md": page}, false},
		{files{"references/writing-tests.md": page}, false},
		{files{"body": "Usage examples:\n- Run `npx linter run`\n"}, true},
		{files{"body": "Any tool will do here, for example:\n- Run `npx linter run`\n"}, true},
		{files{"body": "## Examples\n\nRun `npx linter run`.\n"}, true},
		{files{"test-examples.md": page}, true},
		{files{"examples/eval.md": page}, true},
		{files{"evals/fixtures/store.ts": "let a = 1\n"}, true},
		{files{"evals/run.ts": "let a = 1\n"}, false},
	} {
		if gains := delta(t, nil, c.after).Gains; len(gains) != 1 || gains[0].Example != c.want {
			t.Errorf("%v: got %+v", c.after, gains)
		}
	}
}

func TestAScriptThatTestsAServiceIsNoExample(t *testing.T) {
	if gains := delta(t, nil, files{"test-login.sh": "echo ${SHIP_MODE:-fast}\n"}).Gains; len(gains) != 2 || gains[0].Example {
		t.Errorf("got %+v", gains)
	}
}

func TestSections(t *testing.T) {
	const a, b, c = "## A\n\nFirst of all.\n\n", "## B\n\nSecond of all.\n\n", "## C\n\nThird of all.\n\n"
	for want, after := range map[string]files{
		"added D":           {"body": a + b + c + "## D\n\nMore.\n"},
		"removed B":         {"body": a + c},
		"edited B":          {"body": a + "## B\n\nOther.\n\n" + c},
		"edited Bee":        {"body": a + "## Bee\n\nSecond of all.\n\n" + c},
		"edited b":          {"body": a + "## b\n\nOther.\n\n" + c},
		"edited B, again":   {"body": a + "## B, again\n\nSecond of them all.\n\n" + c},
		"moved C":           {"body": c + a + b},
		"moved B more.md":   {"body": a + c, "more.md": b},
		"only spacing here": {"body": a + "## B\nSecond\nof  all.\n" + c},
	} {
		d := delta(t, files{"body": a + b + c}, after)
		var got []string
		for _, s := range d.Sections {
			got = append(got, strings.TrimSpace(fmt.Sprint(s.Kind, " ", s.Heading, " ", s.To)))
		}
		if d.Body.SpacingOnly {
			got = append(got, "only spacing here")
		}
		if !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTextUnderAnotherHeadingHasMoved(t *testing.T) {
	const a, b, text = "## A\n\nFirst.\n\n", "## B\n\nSecond.\n\n", "Sign the build.\nUpload it.\n\n"
	got := delta(t, files{"body": a + b + "## C\n\n" + text}, files{"body": a + text + b}).Sections
	if len(got) != 2 || got[1].Kind != skilldiff.Moved || got[1].Into != "A" || got[1].Partly {
		t.Errorf("got %+v", got)
	}
}

func TestASectionSplitOffSaysWhereItsTextWas(t *testing.T) {
	got := delta(t, files{"body": "## A\n\n**B**\nSign the build.\n\n**C**\nUpload it.\n"}, files{"body": "## A\n\n### B\nSign the build.\n\n### C\nUpload it now.\n"}).Sections
	if len(got) != 3 || got[1].From != "A" || got[2].From != "" {
		t.Errorf("got %+v", got)
	}
}

func TestIndentationInCodeIsMoreThanSpacing(t *testing.T) {
	if delta(t, shell("if a:\n  b\n  c"), shell("if a:\n  b\nc")).Body.SpacingOnly {
		t.Error("the edit is called spacing")
	}
}

func TestOtherNewNamesAreMentioned(t *testing.T) {
	before := files{"notes.md": "See https://old.io and $OLD_NAME."}
	after := files{"notes.md": before["notes.md"], "body": "See https://old.io, https://new.io and $OLD_NAME. Set `SHIP_LOG_LEVEL` to debug, or go via `SHIP_LOG_FILE`.\n\n```python\nimport os, pypdf, yaml\n```\n\n`pip install pyyaml`\n\n" + shell("OWN_DIR=a\ncurl https://used.io/$JOB_ID >$OWN_DIR")["body"]}
	var got []string
	for _, a := range delta(t, before, after).Mentions {
		got = append(got, a.Value)
	}
	if !slices.Equal(got, []string{"pypdf", "new.io", "SHIP_LOG_LEVEL", "SHIP_LOG_FILE", "JOB_ID"}) {
		t.Errorf("got %q", got)
	}
}

func TestAHeadingInsideASectionLeavesItUnchanged(t *testing.T) {
	whole, split := files{"body": "## A\n\nFirst.\n\nLast words.\n"}, files{"body": "## A\n\nFirst.\n\n## B\n\nNew.\n\nLast words.\n"}
	for kind, pair := range map[skilldiff.Status][2]files{skilldiff.Added: {whole, split}, skilldiff.Removed: {split, whole}} {
		got := delta(t, pair[0], pair[1]).Sections
		if len(got) != 1 || got[0].Heading != "B" || got[0].Kind != kind || got[0].Lines.Added+got[0].Lines.Removed != 3 {
			t.Errorf("%s: got %+v", kind, got)
		}
	}
}

func TestFields(t *testing.T) {
	for _, c := range []struct{ before, after, added, removed string }{
		{"description: Ships a build. Use for staging.", "description: Ships a signed build. Use for production.", "signed|production", "staging"},
		{"description: 上传文件到云端。", "description: 上传文件到云端，并发送通知。", "并发送通知", ""},
		{"description: 上传文件到云端。", "description: 上传文档到云端。", "文档", "文件"},
		{"argument-hint: file [--fast] [--strict]", "argument-hint: file [--fast] [--dry-run] [--strict]", "[--dry-run]", ""},
		{"argument-hint: pass 'A!1' to .github/a", "argument-hint: pass \"A!1\" to .github/a", `"A!1"`, "'A!1'"},
		{"tags: [a, b]", "tags: [c, a]", "c", "b"},
	} {
		diff, _, _ := change(t, files{"front": c.before + "\n"}, files{"front": c.after + "\n"})
		f := skilldiff.Fields(diff)[0]
		if strings.Join(f.Added, "|") != c.added || strings.Join(f.Removed, "|") != c.removed {
			t.Errorf("%s: added %q and removed %q", c.after, f.Added, f.Removed)
		}
	}
}

func TestLineCountsExplainTheNewLength(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom(strings.Split("a,b,c,d,e,f,g,h,i,j,k,,+++ b,@@,-", ",")), 1, 60)
	for seed := range 300 {
		a, b := lines.Example(2*seed), lines.Example(2*seed+1)
		if seed%2 == 0 {
			b = slices.Concat(a, b[:1], a)
		}
		got := skilldiff.CompareText(strings.Join(a, "\n")+"\n", strings.Join(b, "\n")+"\n").Lines
		if len(a)+got.Added-got.Removed != len(b) || (got == skilldiff.Lines{}) != slices.Equal(a, b) {
			t.Fatalf("%q to %q: got %+v", a, b, got)
		}
	}
}
