package action_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

func TestFiveThousandFilesAreReviewedWhole(t *testing.T) {
	s := newStory(t)
	var changes []fakegithub.Change
	for i := range 4999 {
		changes = append(changes, fakegithub.Write(fmt.Sprintf("skills/deploy/notes/%d/%d.txt", i/100, i), fmt.Sprintln("Note", i)))
	}
	// This comes last in GitHub's own list of files, which stops at 3,000.
	pull := s.repo.OpenPull(append(changes, unquoted("zip", "the day ends.", "\n"))...)
	s.run(pull).want(1, variables{"verdict": "fail", "errors": "1", "changed": "2"})
	wantText(t, only(t, pull.Comments()).Body, "skills/zip/SKILL.md")
	only(t, pull.ReviewComments())
	if api, git := len(s.github.Requests()), len(s.github.GitRequests()); api > 15 || git > 30 {
		t.Errorf("it took %d API requests and %d of git", api, git)
	}
}

var codeElement = regexp.MustCompile(`(?s)<code.*?</code>`)

func TestHostileNamesStayText(t *testing.T) {
	s := newStory(t)
	const bait = "`@octocat #1 <img src=x> ![i](x) [a](x) www.example.com | -->"
	s.repo.SetBranch("--upload-pack=x", "main")
	pull := s.repo.OpenPullWith(fakegithub.PullOptions{Base: "--upload-pack=x"},
		fakegithub.Write("skills/"+bait+"\x1b[2J\n# big/SKILL.md", "---\nname: [\n---\n"),
		fakegithub.Write("--output=x/SKILL.md", "---\nname: x\ndescription: Use when: ``` "+bait+"\n---\n"),
		fakegithub.Write(":(top)*/SKILL.md", "---\nname: y\ndescription: Use when: it rains.\n---\n"),
		editDeploy("fetch-logs", `"`+bait+`"`))
	j := s.run(pull)
	j.want(1, variables{"changed": "4"})
	wantNone(t, j.commands())
	pages := []string{only(t, pull.Comments()).Body, lastRun(t, pull, "failure").Summary, j.summary, only(t, pull.Reviews()).Body}
	for _, comment := range pull.ReviewComments() {
		pages = append(pages, comment.Body)
	}
	wantText(t, pages[0], "octocat")
	for _, page := range pages {
		var rendered bytes.Buffer
		check(t, goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(page), &rendered))
		live := codeElement.ReplaceAllString(rendered.String(), "")
		for _, effect := range []string{"@octocat", " #1", "<img", `href="x"`, `href="http://www`, "<h1"} {
			if strings.Contains(live, effect) || strings.Contains(page+j.log, "\x1b") {
				t.Errorf("%q or an escape sequence is live in:\n%s", effect, live)
			}
		}
	}
}

func TestTheTokenIsInNoArgumentLogOrFile(t *testing.T) {
	s := newStory(t)
	token, home, temp, bin := s.github.ActionsToken(), t.TempDir(), t.TempDir(), t.TempDir()
	git, err := exec.LookPath("git")
	check(t, err)
	arguments := filepath.Join(home, "arguments")
	check(t, os.WriteFile(filepath.Join(bin, "git"), fmt.Appendf(nil, "#!/bin/sh\necho \"$@\" >>'%s'\nexec '%s' \"$@\"\n", arguments, git), 0o700))
	basic := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))
	search := func(where, text string) {
		if strings.Contains(text, token) || strings.Contains(text, basic) {
			t.Errorf("the token is in %s", where)
		}
	}
	var files atomic.Int32
	searchFiles := func(dir string) {
		// Git adds and removes files meanwhile, so one that cannot be read is passed over.
		_ = filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error {
			if content, err := os.ReadFile(name); err == nil {
				files.Add(1)
				search(name, string(content))
			}
			return nil
		})
	}
	// The repository exists only while the review runs. The failure is there to reach the log.
	s.github.InterceptGit(func(fakegithub.Request) fakegithub.Fault { searchFiles(temp); return fakegithub.Fault{} })
	s.failing("issues/create-comment", fakegithub.Drop())
	pull := s.repo.OpenPull(unquoted("wave", "someone leaves.", "\n"))
	j := s.run(pull, variables{"INPUT_TOKEN": token, "HOME": home, "TMPDIR": temp, "PATH": bin + string(os.PathListSeparator) + os.Getenv("PATH")})
	if files.Load() == 0 {
		t.Error("no file of the repository was searched")
	}
	searchFiles(home)
	search("the log", j.log+j.summary)
	recorded, err := os.ReadFile(arguments)
	check(t, err)
	wantText(t, string(recorded)+j.log, " fetch ", "could not publish the comment")
}
