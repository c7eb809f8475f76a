package skill

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/catalogue"
)

// HasManifests reports, from paths alone, whether the tree has a plugin catalogue or manifest.
func (l *Library) HasManifests() bool {
	return slices.ContainsFunc(l.Files(), func(file *File) bool { return catalogue.IsManifestPath(file.Path) })
}
