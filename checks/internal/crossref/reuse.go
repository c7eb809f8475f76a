package crossref

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// reading is what the search of one page found.
type reading struct {
	doc      *document.Document
	problems []Problem
	// consulted holds the other files whose content it depends on, each with its content key.
	consulted       map[string]string
	linksToHeadings bool
}

// readingKey covers all that a reading depends on, but for the files that it consulted.
type readingKey struct {
	index         [sha256.Size]byte
	path, content string
	// owner is the entry file of the page's skill. The cache gives files with one path and content one Document.
	owner *document.Document
}

// hashIndex covers every answer that the tree gives without reading a page. A new source of answers must be added here.
func (t *Tree) hashIndex() [sha256.Size]byte {
	plugins := make(map[string]string, len(t.plugins))
	for dir, p := range t.plugins {
		plugins[dir] = p.name
	}
	return sha256.Sum256(fmt.Appendf(nil, "%q %q %q %v %v %q", t.lib.ListingKey(), plugins, t.markets, t.pluginNames, t.shipped, slices.Sorted(maps.Keys(t.manualOnly))))
}

// readingKeyOf fails if nothing is cached, or if the page has to be searched whatever an earlier run found.
func readingKeyOf(now *Tree, c *change, page Page) (readingKey, bool) {
	file := now.lib.File(page.Path)
	if now.cache == nil || page.Role == Script || c != nil && (c.before.indexKey() != now.indexKey() || c.edits(file)) {
		return readingKey{}, false
	}
	key := readingKey{index: now.indexKey(), path: page.Path}
	if page.Skill != nil {
		key.owner = page.Skill.Document
	}
	if page.Role == Entry {
		return key, true
	}
	key.content = file.ContentKey()
	return key, key.content != ""
}

// consult notes that the reading depends on the content of another file.
func (r *reader) consult(name string) {
	if r.cache == nil {
		return
	}
	if r.consulted == nil {
		r.consulted = map[string]string{}
	}
	r.consulted[strings.Clone(name)] = r.contentKey(name)
}

func (t *Tree) contentKey(name string) string {
	if file := t.lib.Target(name); file != nil {
		return file.ContentKey()
	}
	return ""
}

// holdsIn reports whether searching the page again would find the same.
func (known reading) holdsIn(now *Tree, c *change) bool {
	for name, content := range known.consulted {
		if now.contentKey(name) != content {
			return false
		}
	}
	return c == nil || !known.linksToHeadings || !c.removesHeadings()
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
