// Package format writes findings in the forms that other tools read.
package format

import (
	"io"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Check is what one run of the checks found.
type Check struct {
	Rules    []*checks.Rule
	Findings []checks.Finding
	Skipped  []checks.Skipped
	Locale   string
	// Log tells the user what the format has no place for.
	Log func(lang.Text)
}

// Format is a value of `check --format`.
type Format struct {
	Name  string
	Write func(io.Writer, Check) error
}

// All lists the formats.
func All() []Format {
	return []Format{
		{"sarif", writeSARIF},
		{"github", writeForRunner},
	}
}
