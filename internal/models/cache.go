package models

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// cache holds a file for each text, which only the user can read. It only saves time, so its failures are ignored.
type cache struct{ dir string }

func newCache(kind, model string) cache {
	home, err := os.UserCacheDir()
	if err != nil {
		return cache{}
	}
	return cache{filepath.Join(home, "skillsteward", kind, digest(model))}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

func (c cache) load(text string) []byte {
	if c.dir == "" {
		return nil
	}
	content, _ := os.ReadFile(filepath.Join(c.dir, digest(text)))
	return content
}

func (c cache) store(text string, content []byte) {
	if c.dir != "" && os.MkdirAll(c.dir, 0o700) == nil {
		_ = atomic.WriteFile(filepath.Join(c.dir, digest(text)), bytes.NewReader(content))
	}
}
