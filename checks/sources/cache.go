package sources

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// maxFiles renews a clone that git has become slow in: each fetch adds a pack.
	maxFiles = 500
	maxIdle  = 30 * 24 * time.Hour
	// intactMark is in a clone only between runs, so one that a crash left is not used again.
	intactMark = "intact"
)

// folder holds one clone. The cache only saves time, so its failures are ignored.
type folder struct {
	dir string
	// lock is nil for a temporary folder.
	lock *flock.Flock
}

// takeFolder gives a temporary folder if there is no cache, or another run is using that part of it.
func takeFolder(cache, key string) (folder, error) {
	if cache != "" && os.MkdirAll(cache, 0o700) == nil {
		sum := sha256.Sum256([]byte(key))
		if f, taken := lockFolder(filepath.Join(cache, hex.EncodeToString(sum[:16]))); taken {
			if os.Remove(filepath.Join(f.dir, intactMark)) == nil || os.RemoveAll(f.dir) == nil && os.Mkdir(f.dir, 0o700) == nil {
				return f, nil
			}
			f.release(false)
		}
	}
	dir, err := os.MkdirTemp("", "skillsteward-")
	return folder{dir: dir}, err
}

func lockFolder(dir string) (f folder, taken bool) {
	f = folder{dir, flock.New(dir + ".lock")}
	taken, _ = f.lock.TryLock()
	return f, taken
}

func (f folder) release(keep bool) {
	if keep && f.lock != nil {
		_ = os.WriteFile(filepath.Join(f.dir, intactMark), nil, 0o600)
	} else {
		_ = os.RemoveAll(f.dir)
	}
	if f.lock != nil {
		_ = f.lock.Unlock()
	}
}

// sweep deletes the clones that no run has used for a long time.
func sweep(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() && time.Since(info.ModTime()) > maxIdle {
			if f, taken := lockFolder(filepath.Join(cache, entry.Name())); taken {
				f.release(false)
			}
		}
	}
}

// measure passes over the files that git renames meanwhile.
func measure(dir string) (bytes int64, files int) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil {
			if info, err := entry.Info(); err == nil {
				bytes, files = bytes+info.Size(), files+1
			}
		}
		return nil
	})
	return bytes, files
}
