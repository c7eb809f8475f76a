package git_test

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/internal/git"
)

type blobFS interface {
	fs.FS
	Blob(name string) (id string, executable bool)
}

func workTree(t *testing.T, repo *git.Repo) blobFS {
	t.Helper()
	fsys, err := repo.WorkTree(t.Context())
	check(t, err)
	withBlobs, ok := fsys.(blobFS)
	if !ok {
		t.Fatal("the work tree has no Blob method")
	}
	return withBlobs
}

func TestWorkTreeHidesWhatGitIgnores(t *testing.T) {
	f := newFixture(t)
	const ignore = "*.log\nbuild/\n"
	f.commit(files{"tracked.log": "kept", "build/tracked": "kept", "deleted": ""})
	f.write(files{
		".gitignore": ignore, "deleted": gone, "link": "-> tracked.log", "new/SKILL.md": "new",
		"new/debug.log": "", "new/build/deep/out": "", "build/out": "", "only/ignored.log": "",
	})
	fsys := workTree(t, f.open())
	check(t, fstest.TestFS(fsys, "new/SKILL.md"))
	wantFiles(t, fsys, files{
		".gitignore": ignore, "tracked.log": "kept", "build/tracked": "kept", "link": "-> tracked.log", "new/SKILL.md": "new",
	})
	for _, name := range []string{".git/HEAD", "new/debug.log", "new/build/deep/out"} {
		if _, err := fs.Stat(fsys, name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWorkTreeGivesIDsOnlyForUnmodifiedFiles(t *testing.T) {
	f := newFixture(t)
	f.commit(files{"same": "1", "staged": "1", "edited": "1", "assumed": "1", "deleted": "1"})
	f.git("update-index", "--assume-unchanged", "assumed")
	f.write(files{"staged": "2", "edited": "2", "assumed": "2", "deleted": gone, "untracked": "2", "intended": "2"})
	f.git("add", "staged")
	f.git("add", "--intent-to-add", "intended")
	fsys := workTree(t, f.open())
	for name, want := range map[string]string{
		"same": f.git("hash-object", "same"), "staged": f.git("hash-object", "staged"),
		"edited": "", "assumed": "", "deleted": "", "untracked": "", "intended": "",
	} {
		if got, _ := fsys.Blob(name); got != want {
			t.Errorf("Blob(%q) = %q, want %q", name, got, want)
		}
	}
}
