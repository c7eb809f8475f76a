package checks

import (
	"io/fs"

	"github.com/skillsteward/skillsteward/checks/internal/house"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// Languages are those that every skill must be described in: "en", "zh", both or none.
func (c *Config) Languages() (codes []string) {
	for _, code := range c.file.Languages {
		codes = append(codes, string(code))
	}
	return codes
}

// Outline is what the house rules would ask of a skill with its entry file at a path. Schema files are read from fsys.
func (c *Config) Outline(fsys fs.FS, entry string) (skill.Outline, error) {
	return house.Outline(&c.file, fsys, entry)
}

// IsGenerated reports whether a program writes the file, so that an edit to it would be lost.
func (r *Result) IsGenerated(doc *document.Document) bool { return r.run.IsGenerated(doc) }
