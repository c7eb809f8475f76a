package git_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

func TestTreeIsAFileSystem(t *testing.T) {
	f := newFixture(t)
	want := files{
		"a.md": "a", "a/b": "b", "a-b": "", "技能/说明.md": "你好\r\n", "--help": "option",
		"tab\tand\nnewline": "odd", "link": "-> a/b", ".gitattributes": "* export-ignore\n",
	}
	f.commit(want)
	tree := f.tree()
	check(t, fstest.TestFS(tree, "a/b", "技能/说明.md", "link"))
	wantFiles(t, tree, want)
}

func TestTreeFollowsOnlyLinksThatStayInside(t *testing.T) {
	f := newFixture(t)
	f.commit(files{
		"skills/a/SKILL.md": "a", "skills/shared": "shared", "skills/a/up": "-> ../shared",
		".claude/skills": "-> ../skills", "short": "-> skills/a",
		"out": "-> ../skills/shared", "absolute": "-> /skills/shared", "loop": "-> loop",
	})
	tree := f.tree()
	for name, want := range (files{".claude/skills/a/SKILL.md": "a", "short/up": "shared"}) {
		if got, err := fs.ReadFile(tree, name); string(got) != want {
			t.Errorf("%s = %q, %v", name, got, err)
		}
	}
	for _, name := range []string{"out", "absolute", "skills/shared/below"} {
		if _, err := fs.ReadFile(tree, name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	_, err := fs.ReadFile(tree, "loop")
	wantError(t, err, "too many levels")
}

func TestTreeKnowsModes(t *testing.T) {
	f := newFixture(t)
	first := f.commit(files{"run.sh": "same", "plain": "same"})
	f.git("update-index", "--chmod=+x", "run.sh")
	f.git("update-index", "--add", "--cacheinfo", "160000,"+first+",module")
	f.git("commit", "--quiet", "--message=Modes")
	tree := f.tree()
	want := f.git("rev-parse", "HEAD:plain")
	for name, wantExecutable := range map[string]bool{"run.sh": true, "plain": false} {
		if id, executable := tree.Blob(name); id != want || executable != wantExecutable {
			t.Errorf("Blob(%q) = %q, %v", name, id, executable)
		}
	}
	if info, err := tree.Stat("module"); err != nil || info.Mode() != fs.ModeIrregular {
		t.Errorf("submodule: got %v, %v", info, err)
	}
}

func TestTreeStreamsALargeFileBesideOtherReads(t *testing.T) {
	f := newFixture(t)
	large := strings.Repeat("0123456789", 300_000)
	f.commit(files{"large": large, "small": "small"})
	tree := f.tree()
	file, err := tree.Open("large")
	check(t, err)
	start := make([]byte, 4)
	_, err = io.ReadFull(file, start)
	check(t, err)
	for name, want := range (files{"small": "small", "large": large}) {
		if got, err := fs.ReadFile(tree, name); string(got) != want {
			t.Errorf("%s: got %d bytes, %v", name, len(got), err)
		}
	}
	if err := file.Close(); err != nil || string(start) != "0123" {
		t.Errorf("read %q, closed with %v", start, err)
	}
}

func TestTreeIsReadConcurrently(t *testing.T) {
	f := newFixture(t)
	want := files{}
	for i := range 50 {
		want[fmt.Sprint("file", i)] = strings.Repeat("x\n", i*100)
	}
	f.commit(want)
	tree := f.tree()
	var readers sync.WaitGroup
	for name, text := range want {
		readers.Go(func() {
			if got, err := fs.ReadFile(tree, name); string(got) != text {
				t.Errorf("%s: got %d bytes, %v", name, len(got), err)
			}
		})
	}
	readers.Wait()
}

func TestAFailedReadSparesTheOthers(t *testing.T) {
	f := newFixture(t)
	f.commit(files{"lost": "lost", "kept": "kept"})
	id := f.git("rev-parse", "HEAD:lost")
	check(t, os.Remove(filepath.Join(f.dir, ".git", "objects", id[:2], id[2:])))
	check(t, os.Remove(filepath.Join(f.dir, "lost")))
	repo := f.open()
	ctx, cancel := context.WithCancel(t.Context())
	cancelled, err := repo.Tree(ctx, "HEAD")
	check(t, err)
	cancel()
	if _, err := fs.ReadFile(cancelled, "kept"); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: got %v", err)
	}

	tree, err := repo.Tree(t.Context(), "HEAD")
	check(t, err)
	// Were it ErrNotExist, a review would take the file for deleted.
	if _, err := fs.ReadFile(tree, "lost"); err == nil || errors.Is(err, fs.ErrNotExist) {
		t.Errorf("lost blob: got %v", err)
	}
	if got, err := fs.ReadFile(tree, "kept"); string(got) != "kept" {
		t.Errorf("got %q, %v", got, err)
	}
}
