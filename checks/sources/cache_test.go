package sources

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestWhenACloneIsUsedAgain(t *testing.T) {
	cache := t.TempDir()
	// take reports whether the folder holds what the last run left.
	take := func() (f folder, reused bool) {
		t.Helper()
		f, err := takeFolder(cache, "acme/skills")
		if err != nil {
			t.Fatal(err)
		}
		return f, os.Mkdir(filepath.Join(f.dir, "objects"), 0o700) != nil
	}
	for _, test := range []struct {
		name   string
		end    func(folder) error
		reused bool
	}{
		{"a sound run", func(f folder) error { f.release(true); return nil }, true},
		{"a failure", func(f folder) error { f.release(false); return nil }, false},
		{"a crash", func(f folder) error { return f.lock.Unlock() }, false},
		{"a long pause", func(f folder) error {
			f.release(true)
			defer sweep(cache)
			return os.Chtimes(f.dir, time.Time{}, time.Now().Add(-2*maxIdle))
		}, false},
	} {
		first, _ := take()
		meanwhile, shared := take()
		if meanwhile.release(true); shared {
			t.Error("two runs got one folder")
		}
		if err := test.end(first); err != nil {
			t.Fatal(err)
		}
		next, reused := take()
		if next.release(true); reused != test.reused {
			t.Errorf("after %s: reused is %t", test.name, reused)
		}
	}
}
