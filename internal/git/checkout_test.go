package git_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestACommitIsReadAsCommittedWhateverIsOnDisk(t *testing.T) {
	f := newFixture(t)
	committed := files{"same": "same", "edited": "before", "converted": "a\nb\n", "deleted": "deleted", "replaced": "a file"}
	f.commit(committed)
	check(t, os.Remove(filepath.Join(f.dir, "deleted")))
	check(t, os.Remove(filepath.Join(f.dir, "replaced")))
	f.write(files{"edited": "after!", "converted": "a\r\nb\r\n", "replaced/inner": "a folder"})
	wantFiles(t, f.tree(), committed)
}

func TestAnUnchangedFileIsReadFromDisk(t *testing.T) {
	f := newFixture(t)
	f.commit(files{"same": "same"})
	id := f.git("rev-parse", "HEAD:same")
	check(t, os.Remove(filepath.Join(f.dir, ".git", "objects", id[:2], id[2:])))
	wantFiles(t, f.tree(), files{"same": "same"})
}
