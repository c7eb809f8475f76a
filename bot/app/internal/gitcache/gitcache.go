// Package gitcache lends out a folder per repository, within a bound on their total size.
package gitcache

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// maxFiles renews a folder that git has become slow in: each fetch adds a pack, and nothing merges them.
const maxFiles = 1000

// Cache lasts as long as its process. What a crash leaves may hold lock files,
// and may still be written to by a git that survived, so it is never used again.
type Cache[Key comparable] struct {
	root  string
	limit int64

	mu sync.Mutex
	// idle are the folders that are not lent out.
	idle  map[Key]folder
	bytes int64
	uses  int64
}

type folder struct {
	path           string
	bytes, lastUse int64
}

// Open empties root, which no other process may be using. Folders that are lent out come on top of the limit.
func Open[Key comparable](root string, limitBytes int64) (*Cache[Key], error) {
	_ = os.RemoveAll(root) // If that git is still writing, Close or the next start removes the rest.
	return &Cache[Key]{root: root, limit: limitBytes, idle: map[Key]folder{}}, os.MkdirAll(root, 0o700)
}

// Close deletes everything.
func (c *Cache[Key]) Close() error { return os.RemoveAll(c.root) }

// Size is that of the idle folders, in bytes.
func (c *Cache[Key]) Size() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bytes
}

// Use lends the key's folder, which may not exist yet, to one caller; a second
// gets a new one. The error is about deleting what no longer fits.
func (c *Cache[Key]) Use(key Key, use func(dir string) (keep bool)) (err error) {
	c.mu.Lock()
	f := c.take(key)
	c.mu.Unlock()
	if f.path == "" {
		f.path = filepath.Join(c.root, rand.Text())
	}
	var keep bool
	defer func() { err = c.giveBack(key, f, keep) }()
	keep = use(f.path)
	return nil
}

func (c *Cache[Key]) take(key Key) folder {
	f := c.idle[key]
	delete(c.idle, key)
	c.bytes -= f.bytes
	return f
}

func (c *Cache[Key]) giveBack(key Key, f folder, keep bool) error {
	bytes, files, err := measure(f.path)
	if !keep || err != nil || bytes > c.limit || files > maxFiles {
		return remove([]folder{f})
	}
	c.mu.Lock()
	evicted := []folder{c.take(key)}
	c.uses++
	c.idle[key], c.bytes = folder{f.path, bytes, c.uses}, c.bytes+bytes
	for c.bytes > c.limit {
		evicted = append(evicted, c.take(c.leastRecent()))
	}
	c.mu.Unlock()
	return remove(evicted)
}

func (c *Cache[Key]) leastRecent() Key {
	return slices.MinFunc(slices.Collect(maps.Keys(c.idle)), func(a, b Key) int { return int(c.idle[a].lastUse - c.idle[b].lastUse) })
}

// Keep deletes the idle folders whose keys are not listed. It asks only if there are any.
func (c *Cache[Key]) Keep(list func() ([]Key, error)) error {
	c.mu.Lock()
	unlisted := maps.Clone(c.idle)
	c.mu.Unlock()
	if len(unlisted) == 0 {
		return nil
	}
	keys, err := list()
	if err != nil {
		return err
	}
	for _, key := range keys {
		delete(unlisted, key)
	}
	var evicted []folder
	c.mu.Lock()
	for key := range unlisted {
		evicted = append(evicted, c.take(key))
	}
	c.mu.Unlock()
	return remove(evicted)
}

func remove(folders []folder) (err error) {
	for _, f := range folders {
		if f.path != "" {
			err = errors.Join(err, os.RemoveAll(f.path))
		}
	}
	return err
}

// measure counts whole blocks, since most of git's files are far smaller than one.
func measure(dir string) (bytes int64, files int, err error) {
	const block = 4096
	err = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			bytes, files = bytes+(info.Size()+block-1)/block*block, files+1
		}
		return err
	})
	return bytes, files, err
}
