package git_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/git"
)

func TestOpenFindsTheRootFromBelow(t *testing.T) {
	f := newFixture(t)
	f.write(files{"a/b/c": ""})
	want := f.git("rev-parse", "--show-toplevel")
	t.Setenv("GIT_DIR", "elsewhere") // as inside another repository's hook
	repo, err := git.Open(t.Context(), filepath.Join(f.dir, "a", "b"))
	check(t, err)
	if got := filepath.ToSlash(repo.Root()); got != want {
		t.Errorf("Root() = %q, want %q", got, want)
	}
}

func TestOpenWithoutGit(t *testing.T) {
	f := newFixture(t)
	t.Setenv("PATH", t.TempDir())
	if _, err := git.Open(t.Context(), t.TempDir()); !errors.Is(err, git.ErrNotRepository) {
		t.Errorf("outside a repository: got %v", err)
	}
	_, err := git.Open(t.Context(), f.dir)
	wantError(t, err, "install git 2.38")
}

func TestOldGitIsNamed(t *testing.T) {
	f := newFixture(t)
	f.commit(files{"a": ""})
	repo := f.open()
	bin := t.TempDir()
	script := "#!/bin/sh\ncase \"$*\" in *version) echo git version 2.34.1;; *) exit 129;; esac\n"
	check(t, os.WriteFile(filepath.Join(bin, "git"), []byte(script), 0o700))
	t.Setenv("PATH", bin)
	_, err := repo.Resolve(t.Context(), "main")
	wantError(t, err, `needs git 2.38 or later, but found "git version 2.34.1"`)
}

func TestResolve(t *testing.T) {
	f := newFixture(t)
	commit := f.commit(files{"a": ""})
	f.git("tag", "--annotate", "--message=One", "v1")
	repo := f.open()
	for _, rev := range []string{"HEAD", "main", "v1", commit, commit[:8]} {
		if got, err := repo.Resolve(t.Context(), rev); got != commit {
			t.Errorf("Resolve(%q) = %q, %v", rev, got, err)
		}
	}
	for _, rev := range []string{"", "nope", "--all", "^main", "main..main", "main:a"} {
		_, err := repo.Resolve(t.Context(), rev)
		wantError(t, err, "unknown revision")
	}
}

func TestMergeBaseSaysWhyThereIsNone(t *testing.T) {
	f := newFixture(t)
	f.diverge(files{"a": ""}, files{"b": ""}, files{"c": ""})
	clone := fixture{t, t.TempDir()}
	clone.git("clone", "--quiet", "--depth=1", "--no-single-branch", "file://"+f.dir, ".")
	_, err := clone.open().MergeBase(t.Context(), "main", "origin/topic")
	wantError(t, err, "git fetch --unshallow")

	f.git("switch", "--quiet", "--orphan", "unrelated")
	f.commit(files{"d": ""})
	_, err = f.open().MergeBase(t.Context(), "main", "unrelated")
	wantError(t, err, "share no history")
}

func TestNoConfiguredProgramRuns(t *testing.T) {
	f := newFixture(t)
	const attributes = "text merge=custom filter=custom\n"
	f.diverge(
		files{".gitattributes": attributes, "text": "1\n2\n3\n4\n5\n"},
		files{"text": "one\n2\n3\n4\n5\n"},
		files{"text": "1\n2\n3\n4\nfive\n"})
	trace := filepath.Join(t.TempDir(), "ran")
	for _, key := range []string{"merge.custom.driver", "filter.custom.clean", "filter.custom.process", "core.fsmonitor"} {
		f.git("config", key, "echo "+key+" >>'"+trace+"' #")
	}
	f.git("config", "filter.custom.required", "true")
	// A changed time makes git read the file, which is when it would filter it.
	check(t, os.Chtimes(filepath.Join(f.dir, "text"), time.Time{}, time.Unix(1e9, 0)))

	repo := f.open()
	after, _, err := repo.Merge(t.Context(), "main", "topic")
	check(t, err)
	wantFiles(t, after, files{".gitattributes": attributes, "text": "one\n2\n3\n4\nfive\n"})
	if id, _ := workTree(t, repo).Blob("text"); id == "" {
		t.Error("a file that was only touched has no id")
	}
	if ran, err := os.ReadFile(trace); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("git ran %s", ran)
	}
}
