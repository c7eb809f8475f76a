package crossref

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// soundKey stands for a page on which every path and name resolves. It covers all that the search of its plain text asks.
type soundKey struct {
	index         [sha256.Size]byte
	path, content string
}

// hashIndex covers every answer that the tree gives without reading a page. A new source of answers must be added here.
func (t *Tree) hashIndex() [sha256.Size]byte {
	plugins := make(map[string]string, len(t.plugins))
	for dir, p := range t.plugins {
		plugins[dir] = p.name
	}
	return sha256.Sum256(fmt.Appendf(nil, "%q %q %q %v %v %q", t.lib.ListingKey(), plugins, t.markets, t.pluginNames, t.shipped, slices.Sorted(maps.Keys(t.manualOnly))))
}

// soundKeyOf fails if nothing is cached, or if the page has to be searched whatever an earlier run found.
func soundKeyOf(now *Tree, c *change, page Page) (soundKey, bool) {
	file := now.lib.File(page.Path)
	if now.cache == nil || page.Role == Entry || page.Role == Script || c != nil && (c.before.indexKey() != now.indexKey() || c.edits(file)) {
		return soundKey{}, false
	}
	content := file.ContentKey()
	return soundKey{now.indexKey(), page.Path, content}, content != ""
}

// linksToOtherHeadings reports whether a page depends on the text of another.
func linksToOtherHeadings(text string) bool {
	for target := range linkTargets(text) {
		if strings.IndexByte(target, '#') > 0 && !strings.Contains(target, "://") {
			return true
		}
	}
	return false
}

// baseKey stands for the problems of a page in the state that a change starts from.
type baseKey struct {
	lib  *skill.Library
	path string
}

// formerProblems are those that a page had before the change. The check of that state has usually found them.
func (c *change) formerProblems(former Page) ([]Problem, error) {
	if problems, found := cache.Get[[]Problem](c.now.cache, baseKey{c.before.lib, former.Path}); found {
		return problems, nil
	}
	was, err := c.before.read(former, (*reader).search)
	return was.problems, err
}
