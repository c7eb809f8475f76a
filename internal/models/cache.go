package models

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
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

// read returns a vector, which is stored as little-endian floats.
func (c cache) read(text string) []float32 {
	content := c.load(text)
	vector := make([]float32, len(content)/4)
	_, _ = binary.Decode(content, binary.LittleEndian, vector)
	return vector
}

func (c cache) write(text string, vector []float32) {
	if content, err := binary.Append(nil, binary.LittleEndian, vector); err == nil {
		c.store(text, content)
	}
}
