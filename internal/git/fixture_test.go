package git_test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/git"
)

func TestMain(m *testing.M) {
	// The developer's own git configuration must not decide a test.
	for name, value := range map[string]string{"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1"} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// files maps paths to contents. "-> x" is a link to x, and gone deletes.
type files map[string]string

const gone = "\x00"

// fixture is a real repository with a work tree.
type fixture struct {
	t   *testing.T
	dir string
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	f := fixture{t, t.TempDir()}
	f.git("init", "--quiet", "--initial-branch=main")
	return f
}

func (f fixture) git(args ...string) string {
	f.t.Helper()
	identity := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}
	cmd := exec.CommandContext(f.t.Context(), "git", append(identity, args...)...)
	cmd.Dir = f.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		f.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (f fixture) write(changes files) {
	f.t.Helper()
	for name, text := range changes {
		name = filepath.Join(f.dir, name)
		check(f.t, os.RemoveAll(name))
		if text == gone {
			continue
		}
		check(f.t, os.MkdirAll(filepath.Dir(name), 0o750))
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			check(f.t, os.Symlink(target, name))
		} else {
			check(f.t, os.WriteFile(name, []byte(text), 0o600))
		}
	}
}

func (f fixture) commit(changes files) string {
	f.t.Helper()
	f.write(changes)
	f.git("add", "--all")
	f.git("commit", "--quiet", "--allow-empty", "--message=Change")
	return f.git("rev-parse", "HEAD")
}

// diverge commits start, and then base on main and head on topic.
func (f fixture) diverge(start, base, head files) {
	f.t.Helper()
	f.commit(start)
	f.git("switch", "--quiet", "--create", "topic")
	f.commit(head)
	f.git("switch", "--quiet", "main")
	f.commit(base)
}

func (f fixture) open() *git.Repo {
	f.t.Helper()
	repo, err := git.Open(f.t.Context(), f.dir)
	check(f.t, err)
	f.t.Cleanup(func() { check(f.t, repo.Close()) })
	return repo
}

func (f fixture) tree() *git.Tree {
	f.t.Helper()
	tree, err := f.open().Tree(f.t.Context(), "HEAD")
	check(f.t, err)
	return tree
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one with %q", err, words)
	}
}

func wantFiles(t *testing.T, fsys fs.FS, want files) {
	t.Helper()
	got := files{}
	check(t, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if entry.Type() == fs.ModeSymlink {
			target, err := fs.ReadLink(fsys, name)
			got[name] = "-> " + target
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		got[name] = string(data)
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("got files %q, want %q", got, want)
	}
}
