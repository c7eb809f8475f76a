package checks_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

// matrixHosts are the columns of the matrix. The first and third are opt-in.
var matrixHosts = []struct{ id, name string }{
	{"spec", "the specification's validator"}, {"claude-code", "Claude Code"}, {"claude-upload", "Claude upload"},
	{"codex", "Codex"}, {"gemini", "Gemini CLI"}, {"opencode", "OpenCode"}, {"vscode", "VS Code"},
	{"copilot-cli", "Copilot CLI"}, {"hermes", "Hermes"}, {"openclaw", "OpenClaw"}, {"skills-cli", "the skills CLI"},
}

// Each row has a letter per host: it Loads, Drops or Misreads the input, or nobody knows.
func TestHostMatrix(t *testing.T) {
	const both = demoName + demoDescription
	sound := fenced(both)
	named := func(name string) fstest.MapFS {
		return fstest.MapFS{"skills/" + name + "/SKILL.md": {Data: []byte(fenced("name: " + name + "\n" + demoDescription))}}
	}
	for _, row := range []struct {
		input, letters string
		tree           fstest.MapFS
	}{
		{"CRLF", "L??LLLL?LLL", demoTree(strings.ReplaceAll(sound, "\n", "\r\n"))},
		{"UTF-8 BOM", "DL?DDL?LLLL", demoTree("\uFEFF" + sound)},
		{"GBK text", "D??DMMM??MM", demoTree(fenced(demoName + "description: \xd6\xd0\xce\xc4\n"))},
		{"UTF-16", "D??DDD???DD", demoTree("\xff\xfe" + strings.Join(strings.Split(sound, ""), "\x00") + "\x00")},
		{"Blank line before fence", "D??DDDM?MDD", demoTree("\n" + sound)},
		{"Comment or heading before fence", "DM?DDDMDMDD", demoTree("<!-- note -->\n" + sound)},
		{"Space after opening fence", "L??LDLL?LLD", demoTree("--- " + sound[3:])},
		{"No closing fence", "D??DDD??MDD", demoTree("---\n" + both + "\nSteps.\n")},
		{"Bare `: ` in description", "DL?LLL??LLD", demoTree(fenced(demoName + "description: Use when: asked\n"))},
		{"Bare `: ` on continuation line", "DM?DLD??MDD", demoTree(fenced(demoName + "description: Shows a thing\n  and then: more\n"))},
		{"Bare ` #` in description", "MM?MMM??MMM", demoTree(fenced(demoName + "description: Closes issue #4 for you\n"))},
		{"Unescaped inner quotes", "DL?DMD??LLD", demoTree(fenced(demoName + "description: \"Say \"hi\" twice\"\n"))},
		{"Description starts with backtick", "D??LLD??LLD", demoTree(fenced(demoName + "description: `demo` shows a thing\n"))},
		{"No space after `description:`", "D??DLD??LDD", demoTree(fenced(demoName + "description:Shows a thing.\n"))},
		{"Full-width colon after `description`", "DM?DDD??MDD", demoTree(fenced(demoName + "description：Shows a thing.\n"))},
		{"Block or wrapped scalar", "LL?LLL?LLLL", demoTree(fenced(demoName + "description: >\n  Use when: asked\n"))},
		{"Tab indentation", "D??DLL??MDD", demoTree(fenced(both + "metadata:\n\tauthor: me\n"))},
		{"Duplicate `description`", "D??DMD??MDD", demoTree(fenced(both + demoDescription))},
		{"Duplicate other key", "D??LLD??LDD", demoTree(fenced(both + "license: MIT\nlicense: MIT\n"))},
		{"Description is a list", "D??DMDM?MMD", demoTree(fenced(demoName + "description: [one, two]\n"))},
		{"Name is a number", "LL?LLDL?DLD", named("2048")},
		{"No name", "DLDLDDLLLLD", demoTree(fenced(demoDescription))},
		{"No description", "DLDDDMMLLDD", demoTree(fenced(demoName))},
		{"Description over 1,024", "DLDMLLMDMLL", demoTree(fenced(demoName + "description: " + strings.Repeat("a", 1025) + "\n"))},
		{"`<tag>` in description", "LLDLLLM?LLL", demoTree(fenced(demoName + "description: Shows a <tag> here.\n"))},
		{"Name over 64", "D?DDLLL?MLL", named(strings.Repeat("a", 65))},
		{"Name differs from folder", "DL?LLLL?LLL", demoTree(fenced("name: other\n" + demoDescription))},
		{"Colon in name", "DLDLML?D?LM", named("kit:demo")},
		{"Chinese name", "LLDLLL?DLLM", named("演示")},
		{"Unknown top-level key", "DLDLLLLLLLL", demoTree(fenced(both + "flavour: mint\n"))},
		{"`argument-hint: [a]`", "DLDLLL?DLLL", demoTree(fenced(both + "argument-hint: [a]\n"))},
		{"`argument-hint: [a] [b]`", "D?DLLD?DLDD", demoTree(fenced(both + "argument-hint: [a] [b]\n"))},
		{"Nested `metadata`, inline list", "DL?LLL??LLL", demoTree(fenced(both + "metadata:\n  tags: [a, b]\n"))},
		{"`metadata` is a string", "LL?DLL???LL", demoTree(fenced(both + "metadata: plain\n"))},
		{"File named `skill.md`", "LD?DDD??DDD", fstest.MapFS{"skills/demo/skill.md": {Data: []byte(sound)}}},
		{"SKILL.md links to a sibling file", "L??DLL??LLL", fstest.MapFS{demoPath: {Data: []byte("text.md"), Mode: fs.ModeSymlink}, "skills/demo/text.md": {Data: []byte(sound)}}},
	} {
		t.Run(row.input, func(t *testing.T) {
			var usual, all []string
			for i, host := range matrixHosts {
				all = append(all, host.id)
				if i != 0 && i != 2 {
					usual = append(usual, host.id)
					expectHosts(t, row.tree, "hosts: ["+host.id+"]", row.letters, []string{host.id})
				}
			}
			expectHosts(t, row.tree, "", row.letters, usual)
			expectHosts(t, row.tree, "hosts: [spec, claude-upload]", row.letters, all)
			expectHosts(t, row.tree, "hosts: [spec, claude-code]", row.letters, all[:2])
			expectHosts(t, row.tree, "hosts: [claude-code, claude-upload]", row.letters, all[1:3])
		})
	}
}

// expectHosts requires the errors to name exactly those of the targeted hosts that suffer, each with its fate.
func expectHosts(t *testing.T, tree fs.FS, settings, letters string, targeted []string) {
	t.Helper()
	var dropped, misread string
	for _, f := range loadFindings(t, tree, settings) {
		if f.Severity != checks.Error {
			continue
		}
		verdict := f.Message[strings.LastIndex(f.Message, ": ")+1:]
		if before, after, found := strings.Cut(verdict, " the skill,"); found {
			dropped, misread = dropped+before, misread+after
		} else if strings.HasSuffix(verdict, " the skill") {
			dropped += verdict
		} else {
			misread += verdict
		}
	}
	for i, host := range matrixHosts {
		got, want := byte('-'), byte('-')
		if strings.Contains(dropped, host.name) {
			got = 'D'
		} else if strings.Contains(misread, host.name) {
			got = 'M'
		}
		if slices.Contains(targeted, host.id) && (letters[i] == 'D' || letters[i] == 'M') {
			want = letters[i]
		}
		if got != want {
			t.Errorf("with %q, %s: got %c, want %c", settings, host.name, got, want)
		}
	}
}
