package catalogue

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
)

const projectSettings = ".claude/settings.json"

// markUnused decides for each catalogue below the top of the tree. A host that is given the repository reads only the top one,
// and the others are as a rule copies of other repositories, unless the project's settings or a README point a host to them.
func (s *Set) markUnused(source Source, catalogues []*File) error {
	nested := slices.DeleteFunc(slices.Clone(catalogues), func(c *File) bool { return c.Dir == "." })
	if len(nested) == 0 {
		return nil
	}
	names := []string{projectSettings, "README.md"}
	for _, c := range nested {
		names = append(names, c.Dir+"/README.md")
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if err := s.prefetch(source, names); err != nil {
		return err
	}
	used := map[string]bool{}
	for _, name := range names {
		if !s.tree.files[name] {
			continue
		}
		// A file that cannot be read points nowhere.
		if doc, err := source.Open(name); err == nil {
			for _, place := range addedCatalogues(doc) {
				if c := s.byPath[path.Clean(place)]; c != nil {
					place = c.Dir
				}
				used[path.Clean(place)] = true
			}
		}
	}
	for _, c := range nested {
		c.Unused = !used[c.Dir]
	}
	return nil
}

// addedCatalogues lists the paths, of catalogues or their folders, that the project's settings or a page's commands add to a host.
func addedCatalogues(doc *document.Document) (paths []string) {
	if doc.Path == projectSettings {
		root, _ := jsondoc.Parse(doc) // Claude Code reports its own settings.
		for _, known := range root.Get("extraKnownMarketplaces").Members() {
			paths = append(paths, known.Get("source").Get("path").String())
		}
		return paths
	}
	for _, rest := range strings.Split(doc.Text, "marketplace add ")[1:] {
		rest = strings.TrimLeft(rest, ` "'`)
		if end := strings.IndexAny(rest+" ", " \n\"'`"); strings.HasPrefix(rest, "./") {
			paths = append(paths, rest[:end])
		}
	}
	return paths
}
