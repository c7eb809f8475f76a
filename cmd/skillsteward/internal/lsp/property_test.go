package lsp

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
)

const procedure = "1. Run `aws sso login --profile prod`.\n2. Run `aws sts get-caller-identity`.\n3. Run `kubectl config use-context prod`.\n4. Run `kubectl get pods -n web`.\n"

var startingFiles = map[string]string{
	deployPath:                         entry("deploy", "depends_on: [cloud-login]\n", "See [the guide](guide.md#steps) and run `scripts/ship.sh`.\n\n"+procedure),
	"skills/deploy/guide.md":           "# Steps\n\nRead [login](../cloud-login/SKILL.md).\n",
	"skills/deploy/scripts/ship.sh":    "#!/bin/sh\necho shipped\n",
	".gemini/" + deployPath:            entry("deploy", "depends_on: [cloud-login]\n", "See [the guide](guide.md#steps).\n\n"+procedure),
	loginPath:                          entry("cloud-login", "version: 1.0.0\nmetadata:\n  title_zh: 登录云平台🚀\n", "Sign in.\n\n"+procedure),
	"skills/report/SKILL.md":           entry("report", "", "Write the weekly report. 使用元技能 `cloud-login`。"),
	"skills/report/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
	"README.md":                        "3 skills:\n\n- [deploy](skills/deploy/SKILL.md)\n- [cloud-login](skills/cloud-login/SKILL.md)\n- [report](skills/report/SKILL.md)\n",
	".claude-plugin/marketplace.json": `{"name": "tools", "owner": {"name": "Team"}, "plugins": [` + "\n" +
		`{"name": "ops", "source": "./", "strict": false, "skills": ["./skills/deploy", "./skills/cloud-login", "./skills/report"]}]}`,
}

var (
	snippets = []string{
		"", "x", "\n", ":", "\"", "---\n", "```\n", "中文🚀", "# Steps\n", "depends_on: [report, absent]\n", "depends_on: [deploy]\n", "name: deploy\n",
		"disable-model-invocation: true\n", "allowed_tools: Bash\n", "compatibility: Codex\n", "🚀 [gone](gone.md)\n", "Use /report.\n", "/home/someone/notes\n", "\u202e",
		"<!-- skillsteward-ignore link-missing: a sample -->\n", procedure,
	}
	configs = []string{"", "locale: zh\n", "hosts: [codex]\n", "rules:\n  link-missing: off\n", "exclude: [skills/report]\n"}
)

// freshCheck is what `check` finds on disk, with no cache.
func freshCheck(t testing.TB, dir string) []checks.Finding {
	t.Helper()
	w, err := workspace.Open(t.Context(), dir, nil)
	must(t, err)
	defer func() { must(t, w.Close()) }()
	config, err := checks.ReadConfig(w.FS)
	must(t, err)
	checked, err := w.Check(t.Context(), config, checks.Options{})
	must(t, err)
	return checks.Unfold(checked.Findings)
}

// TestEqualsFreshCheck edits buffers and the disk at random. A second folder has every edit saved, and is checked from scratch.
func TestEqualsFreshCheck(t *testing.T) {
	const seeds, steps = 6, 60
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			live, saved := writeFiles(t, filepath.Join(t.TempDir(), "library"), startingFiles), writeFiles(t, filepath.Join(t.TempDir(), "library"), startingFiles)
			if seed%2 == 0 {
				commitAll(t, live)
				commitAll(t, saved)
			}
			c := connect(t, live)
			for step := range steps {
				name := mutate(c, random)
				if _, isOpen := c.texts[name]; isOpen || fileExists(filepath.Join(live, name)) {
					writeFiles(t, saved, map[string]string{name: c.text(name)})
				} else {
					removeFile(t, saved, name)
				}
				// Most edits follow at once, and so cancel a check.
				if random.IntN(3) == 0 {
					if got, want := shownLines(c), foundLines(c, freshCheck(t, saved)); !slices.Equal(got, want) {
						t.Fatalf("after step %d, on %s, the editor has\n%s\nand check finds\n%s", step, name, strings.Join(got, "\n"), strings.Join(want, "\n"))
					}
				}
			}
		})
	}
}

func fileExists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// removeFile also removes the folders that it leaves empty, as git does.
func removeFile(t testing.TB, dir, name string) {
	must(t, os.RemoveAll(filepath.Join(dir, name)))
	for name = filepath.Dir(name); name != "." && os.Remove(filepath.Join(dir, name)) == nil; {
		name = filepath.Dir(name)
	}
}

// mutate changes one file, and returns its name.
func mutate(c *client, random *rand.Rand) string {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	originals := slices.Sorted(maps.Keys(startingFiles))
	name := pick(append(originals, deployPath, loginPath, "skills/new/SKILL.md", "skills/deploy/gone.md"))
	text := c.text(name)
	switch random.IntN(12) {
	case 0:
		c.edit(checks.ConfigName, 0, len(c.text(checks.ConfigName)), pick(configs))
		return checks.ConfigName
	case 1:
		c.edit(name, 0, len(text), startingFiles[pick(originals)])
	case 2:
		c.close(name)
	case 3:
		removeFile(c.t, c.dir, name)
		c.close(name)
	case 4, 5:
		writeFiles(c.t, c.dir, map[string]string{name: pick([]string{text, startingFiles[name], startingFiles[name] + pick(snippets)})})
		c.notify("workspace/didChangeWatchedFiles", protocol.DidChangeWatchedFilesParams{})
	default:
		boundary := func(at int) int {
			for at < len(text) && !utf8.RuneStart(text[at]) {
				at++
			}
			return min(at, len(text))
		}
		start := boundary(random.IntN(len(text) + 1))
		if random.IntN(3) > 0 {
			start = strings.LastIndexByte(text[:start], '\n') + 1
		}
		c.edit(name, start, boundary(start+random.IntN(2)*random.IntN(12)), pick(snippets))
	}
	return name
}

func shownLines(c *client) (lines []string) {
	c.settle()
	c.mu.Lock()
	defer c.mu.Unlock()
	for name, diagnostics := range c.shown {
		for _, d := range diagnostics {
			lines = append(lines, fmt.Sprintf("%s %v %d %s %q", name, d.Range, d.Severity, d.Code, d.Message))
		}
	}
	slices.Sort(lines)
	return lines
}

func foundLines(c *client, findings []checks.Finding) (lines []string) {
	levels := map[checks.Severity]int{checks.Error: 1, checks.Warning: 2, checks.Notice: 3}
	for _, f := range findings {
		text := strings.Split(c.text(f.Path), "\n")
		position := func(line, column int) protocol.Position {
			return protocol.Position{Line: uint32(line - 1), Character: endOf(string([]rune(text[line-1])[:column-1])).Character}
		}
		at := protocol.Range{Start: position(f.Line, f.Column), End: position(f.EndLine, f.EndColumn)}
		lines = append(lines, fmt.Sprintf("%s %v %d %s %q", f.Path, at, levels[f.Severity], f.Rule, strings.TrimSuffix(f.Message+"\n"+f.Help, "\n")))
	}
	slices.Sort(lines)
	return lines
}
