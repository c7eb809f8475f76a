package main

import (
	"bytes"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"mvdan.cc/sh/v3/shell"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/scaffold"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var checkout = filepath.Join("..", "..")

// manualPage is what the tests need of a Markdown file.
type manualPage struct {
	source         string
	links, anchors []string
	// commands are the lines of its shell blocks, and quote is its quoted lines.
	commands []string
	quote    string
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)

func readPage(t *testing.T, name string) (page manualPage) {
	t.Helper()
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	page.source = string(source)
	for line := range strings.Lines(page.source) {
		if rest, quoted := strings.CutPrefix(line, ">"); quoted {
			page.quote += strings.TrimPrefix(rest, " ")
		}
	}
	seen := map[string]int{}
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it never fails
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Heading:
			// As GitHub makes them.
			anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), ""), " ", "-")
			if seen[anchor]++; seen[anchor] > 1 {
				anchor += "-" + strconv.Itoa(seen[anchor]-1)
			}
			page.anchors = append(page.anchors, anchor)
		case *ast.FencedCodeBlock:
			if string(node.Language(source)) == "sh" {
				page.commands = slices.AppendSeq(page.commands, strings.Lines(string(node.Lines().Value(source))))
			}
		}
		return ast.WalkContinue, nil
	})
	return page
}

func pagesLike(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(checkout, filepath.FromSlash(pattern)))
	if err != nil || len(names) == 0 {
		t.Fatalf("no page is like %s: %v", pattern, err)
	}
	return names
}

func wordsOf(t *testing.T, line string) []string {
	t.Helper()
	words, err := shell.Fields(line, nil)
	if err != nil || len(words) == 0 {
		t.Fatalf("%q is no command: %v", line, err)
	}
	return words
}

func TestTheManualsLinksResolveAndItsCommandsParse(t *testing.T) {
	pages := map[string]manualPage{}
	for _, name := range slices.Concat(pagesLike(t, "*.md"), pagesLike(t, "docs/*.md")) {
		pages[name] = readPage(t, name)
	}
	for name, page := range pages {
		for _, link := range page.links {
			address, err := url.Parse(link)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(name), address.Path)
			}
			if _, err := os.Stat(target); err != nil || address.Fragment != "" && !slices.Contains(pages[target].anchors, address.Fragment) {
				t.Errorf("%s: %s leads nowhere", name, link)
			}
		}
		for _, line := range page.commands {
			if strings.HasPrefix(line, "skillsteward ") {
				if err := parse(lang.English, wordsOf(t, line)[1:]); err != nil {
					t.Errorf("%s: %s: %v", name, line, err)
				}
			}
		}
	}
}

func TestTheReadmesListEveryPage(t *testing.T) {
	for _, name := range pagesLike(t, "README*.md") {
		links := readPage(t, name).links
		for _, page := range pagesLike(t, "docs/*.md") {
			if link := "docs/" + filepath.Base(page); !slices.Contains(links, link) {
				t.Errorf("%s does not list %s", name, link)
			}
		}
	}
}

func TestTheManualShowsTheWorkflowThatInitWrites(t *testing.T) {
	workflow, err := scaffold.Workflow("my-org/skillsteward", "")
	workflow = strings.ReplaceAll(workflow, "my-org/", "OWNER/")
	if err != nil || !strings.Contains(readPage(t, filepath.Join(checkout, "docs", "action.md")).source, "```yaml\n"+workflow+"```") {
		t.Errorf("docs/action.md does not show cmd/skillsteward/internal/scaffold/workflow.yml: %v", err)
	}
}

// reader follows a README, with a folder of their own for `go install`.
type reader struct {
	*testing.T
	dir, bin string
}

func (r *reader) run(wantExit int, program string, args ...string) string {
	r.Helper()
	command := exec.CommandContext(r.Context(), program, args...)
	command.Dir = r.dir
	command.Env = slices.Concat(os.Environ(), isolatedGit, []string{"GOBIN=" + r.bin, "SKILLSTEWARD_EMBED_URL=", "SKILLSTEWARD_JUDGE_URL="})
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if command.ProcessState.ExitCode() != wantExit || len(stdout) == 0 && wantExit != 0 {
		r.Fatalf("%s %s: %v, want exit code %d\n%s%s", program, args, err, wantExit, stdout, &stderr)
	}
	return string(stdout)
}

func (r *reader) enterOwnLibrary() {
	r.dir = r.TempDir()
	if err := os.CopyFS(r.dir, os.DirFS(filepath.Join(checkout, "testdata", "example", "before"))); err != nil {
		r.Fatal(err)
	}
	r.run(0, "git", "init", "--initial-branch=main")
	r.run(0, "git", "add", "--all")
	r.run(0, "git", "commit", "--message", "Add skills")
}

func TestTheReadmesCommandsWork(t *testing.T) {
	t.Parallel()
	bin := t.TempDir()
	for _, name := range pagesLike(t, "README*.md") {
		page, r := readPage(t, name), &reader{T: t, dir: checkout, bin: bin}
		var printed string
		for _, line := range page.commands {
			switch words := wordsOf(t, line); {
			case strings.HasPrefix(line, "go test "):
				r.run(0, "go", slices.Concat([]string{"list"}, words[2:])...) // testing them would start this test again
			case strings.HasPrefix(line, "go run "):
				r.run(exit.Findings, "go", words[1:]...)
				printed = r.run(exit.Findings, "go", append(words[1:], "--format", "markdown")...)
			case words[0] == "cd":
				r.enterOwnLibrary()
			case words[0] == "skillsteward":
				r.run(0, filepath.Join(bin, words[0]), words[1:]...)
			default:
				r.run(0, words[0], words[1:]...)
			}
		}
		if page.quote == "" || !strings.HasPrefix(printed, page.quote) {
			t.Errorf("%s does not quote the start of its review:\n%s", name, printed)
		}
	}
}
