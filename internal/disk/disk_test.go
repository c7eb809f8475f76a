package disk_test

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/internal/disk"
)

func TestItIsAFileSystem(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"a/b.md": {Data: []byte("text")}}); err != nil {
		t.Fatal(err)
	}
	if err := fstest.TestFS(disk.FS(dir), "a/b.md"); err != nil {
		t.Error(err)
	}
}
