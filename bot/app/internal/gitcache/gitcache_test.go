package gitcache_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillsteward/skillsteward/bot/app/internal/gitcache"
)

func TestLeastRecentGoesFirst(t *testing.T) {
	const kib = 1 << 10
	root := t.TempDir()
	cache, err := gitcache.Open[string](root, 250*kib)
	if err != nil {
		t.Fatal(err)
	}
	for i, step := range []struct {
		key  string
		size int
		warm bool
	}{
		{"a", 100, false}, {"b", 100, false}, {"a", 100, true}, {"c", 100, false},
		{"huge", 300, false}, {"huge", 300, false}, {"a", 100, true}, {"b", 100, false},
	} {
		if err := cache.Use(step.key, func(dir string) bool {
			if _, err := os.Stat(dir); (err == nil) != step.warm {
				t.Errorf("step %d: %v", i, err)
			}
			if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "pack"), make([]byte, step.size*kib), 0o600)); err != nil {
				t.Error(err)
			}
			return true
		}); err != nil {
			t.Fatal(err)
		}
	}
	if folders, _ := os.ReadDir(root); len(folders) != 2 || cache.Size() > 250*kib {
		t.Errorf("%d folders hold %d bytes", len(folders), cache.Size())
	}
}
