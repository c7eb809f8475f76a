package lsp

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

const (
	deployPath = "skills/deploy/SKILL.md"
	loginPath  = "skills/cloud-login/SKILL.md"
)

func twoSkills(t testing.TB) string {
	return writeFiles(t, t.TempDir(), map[string]string{
		deployPath: entry("deploy", "depends_on: [cloud-login]\n", "Ship the build to production."),
		loginPath:  entry("cloud-login", "", "Sign in and keep the token."),
	})
}

func TestDiagnosticsFollowUnsavedTextIntoOtherFiles(t *testing.T) {
	c := connect(t, twoSkills(t))
	c.replace(deployPath, "[cloud-login]", "[cloud-login, notify]")
	c.expect(deployPath + ": reference-missing")

	const unsaved = "skills/notify/SKILL.md"
	c.edit(unsaved, 0, 0, entry("notify", "", "Tell the team."))
	c.expect()
	c.close(unsaved)
	c.expect(deployPath + ": reference-missing")
	c.close(deployPath)
	c.expect()
}

func TestPositionsAreInUTF16(t *testing.T) {
	for name, form := range map[string]func(string) string{
		"LF":   func(text string) string { return text },
		"CRLF": strings.NewReplacer("\n", "\r\n").Replace,
	} {
		t.Run(name, func(t *testing.T) {
			c := connect(t, writeFiles(t, t.TempDir(), map[string]string{deployPath: form(entry("deploy", "", "部署🚀 见 [说明](guide.md)。"))}))
			c.expect(deployPath + ": link-missing")
			want := protocol.Range{Start: protocol.Position{Line: 6, Character: 12}, End: protocol.Position{Line: 6, Character: 20}}
			if got := c.shown[deployPath][0].Range; got != want {
				t.Errorf("range is %v, want %v", got, want)
			}
		})
	}
}

func TestFollowsTheDiskUnasked(t *testing.T) {
	c := connect(t, twoSkills(t))
	c.expect()
	must(t, os.RemoveAll(filepath.Join(c.dir, "skills/cloud-login")))
	for len(c.codes()) == 0 {
		<-c.published
	}
	c.expect(deployPath + ": reference-missing")
}

func TestFollowsTheConfiguration(t *testing.T) {
	const config = ".skillsteward.yml"
	c := connect(t, twoSkills(t))
	c.replace(deployPath, "cloud-login", "absent")
	c.edit(config, 0, 0, "rules:\n  reference-missing: off\n")
	c.expect()
	c.replace(config, "off", "of")
	if c.expect(config + ": config-invalid"); c.shown[config][0].Range.Start.Line != 1 {
		t.Errorf("the fault is at %v", c.shown[config][0].Range)
	}
	c.close(config)
	c.expect(deployPath + ": reference-missing")
}

func TestLeavesOutWhatGitIgnores(t *testing.T) {
	dir := writeFiles(t, twoSkills(t), map[string]string{".gitignore": "build\n", "build/skills/x/SKILL.md": "no frontmatter"})
	commitAll(t, dir)
	c := connect(t, dir)
	c.edit("build/skills/x/SKILL.md", 0, 0, "still ")
	c.edit("build/skills/new/SKILL.md", 0, 0, "none")
	c.expect()
}

func TestCodeActions(t *testing.T) {
	for _, test := range []struct {
		name, content string
		action        int
		want          string
	}{
		{"fix", entry("deploy", "argument_hint: env\n", "Ship."), 0, "argument-hint: env\n"},
		{"fix with CRLF", strings.ReplaceAll(entry("deploy", "argument_hint: env\n", "Ship."), "\n", "\r\n"), 0, "argument-hint: env\r\n---\r\n"},
		{"suppression", entry("deploy", "argument_hint: env\n", "Ship."), 1, "env\n# skillsteward-ignore frontmatter-key-spelling: intended\n---"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := connect(t, writeFiles(t, t.TempDir(), map[string]string{deployPath: test.content}))
			var actions []struct {
				Title string
				Edit  workspaceEdit
			}
			must(t, c.ask("codeAction", deployPath, "argument_", "", &actions))
			if len(actions) != 2 || !strings.HasPrefix(actions[1].Title, "Suppress") {
				t.Fatalf("actions are %v, want a fix and a suppression", actions)
			}
			c.apply(actions[test.action].Edit)
			if c.expect(); !strings.Contains(c.text(deployPath), test.want) {
				t.Errorf("the file is %q", c.text(deployPath))
			}
		})
	}
}

func TestCompletion(t *testing.T) {
	for _, test := range []struct{ typed, want, unwanted string }{
		{"user-i", "user-invocable", "name"},
		{"metadata:\n  dep", "depends_on", "model"},
		{"effort: h", "high", "true"},
		{"user-invocable: ", "false", "model"},
		{"depends_on: [", "cloud-login", "deploy"},
		{"depends_on: [other, cl", "cloud-login", "deploy"},
		{"depends_on: [\n  cl", "cloud-login", "model"},
		{"depends_on:\n- cl", "cloud-login", "model"},
		{"metadata:\n  depends-on:\n    - other\n    - ", "cloud-login", "tags"},
		{"depends_on:\n  - cloud-login\n  - ", "", "cloud-login"},
		{"when_to_use: |\n  mod", "", "model"},
		{"hooks:\n  mod", "", "model"},
		{"---\nmod", "", "model"},
	} {
		c := connect(t, twoSkills(t))
		c.replace(deployPath, "depends_on: [cloud-login]", test.typed)
		var items []struct{ Label string }
		must(t, c.ask("completion", deployPath, ".\n"+test.typed, "", &items))
		has := func(label string) bool { return slices.Contains(items, struct{ Label string }{label}) }
		if test.want != "" && !has(test.want) || has(test.unwanted) {
			t.Errorf("%q offers %v, want %q and not %q", test.typed, items, test.want, test.unwanted)
		}
	}
}

func TestHoverAndNavigation(t *testing.T) {
	c := connect(t, twoSkills(t))
	c.replace(loginPath, "description", "argument-hint: region\ndescription")
	for _, test := range [][3]string{
		{deployPath, "[cloud", "Handles cloud-login work"},
		{deployPath, "[cloud", "Called by `deploy`"},
		{loginPath, "argument", "Read by Claude Code"},
	} {
		var hover struct{ Contents protocol.MarkupContent }
		if must(t, c.ask("hover", test[0], test[1], "", &hover)); !strings.Contains(hover.Contents.Value, test[2]) {
			t.Errorf("hover at %q is %q, want %q", test[1], hover.Contents.Value, test[2])
		}
	}
	var definition protocol.Location
	if must(t, c.ask("definition", deployPath, "[cloud", "", &definition)); definition.URI != c.uri(loginPath) {
		t.Errorf("the definition is %v", definition)
	}
	var callers []protocol.Location
	must(t, c.ask("references", loginPath, "Sign", "", &callers))
	if len(callers) != 1 || callers[0].URI != c.uri(deployPath) || callers[0].Range.Start != (protocol.Position{Line: 4, Character: 13}) {
		t.Errorf("the callers are %v", callers)
	}
}

func TestBadMessagesDoNotEndIt(t *testing.T) {
	stream := serve(t, Options{Dir: t.TempDir()})
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	replies := newMessageStream(stream)
	for _, test := range []struct {
		sent string
		code int64
	}{
		{frame(`{"id": 1, "method": "textDocument/hover"}`), codeNotInitialized},
		{frame(`{"id": 2, "method": "initialize", "params": {}}`), 0},
		{frame(`{"id": 3, "meth`), jsonrpc2.CodeParseError},
		{frame(`[]`), jsonrpc2.CodeInvalidRequest},
		{frame(`null`), jsonrpc2.CodeInvalidRequest},
		{frame(``), jsonrpc2.CodeParseError},
		{"noise\r\nContent-Length: x\r\n\r\n" + frame(`{"id": 4, "method": "unknown"}`), jsonrpc2.CodeMethodNotFound},
		{frame(`{"method": "textDocument/didChange", "params": 1}`) + frame(`{"id": 5, "method": "textDocument/hover", "params": {"position": "x"}}`), jsonrpc2.CodeInvalidParams},
		{frame(`{"id": "6", "method": "textDocument/hover", "params": {"textDocument": {"uri": "untitled:1"}}}`), 0},
		{frame(`{"id": 7, "method": "shutdown"}`), 0},
	} {
		_, err := io.WriteString(stream, test.sent)
		must(t, err)
		var reply struct{ Error jsonrpc2.Error }
		if must(t, replies.ReadObject(&reply)); reply.Error.Code != test.code {
			t.Errorf("%q gives %v, want code %d", test.sent, reply.Error, test.code)
		}
	}
}
