// Package terminal writes findings for a person at a terminal, in the manner of rustc.
package terminal

import (
	"fmt"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Style is an ANSI text style.
type Style string

// The styles in use.
const (
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "1;33"
	Blue   Style = "1;34"
	Cyan   Style = "1;36"
)

// Page collects text output.
type Page struct {
	Locale string
	Colour bool
	// Unfolded lists every finding, however many a rule has.
	Unfolded bool
	// IsReview is set where `check` would not find the same.
	IsReview bool
	// ShowPath turns a path in the repository into the one to print. It may be nil.
	ShowPath func(string) string

	text strings.Builder
}

func (p *Page) String() string { return p.text.String() }

// Linef adds a line. Its arguments must be safe already, as those from Say and Paint are.
func (p *Page) Linef(format string, args ...any) {
	p.text.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
}

// Line adds a message as a line, unless it is empty.
func (p *Page) Line(text lang.Text) {
	if !text.IsZero() {
		p.Linef("%s", p.Say(text))
	}
}

// Say renders a message so that it is safe to print.
func (p *Page) Say(text lang.Text) string { return plain.Line(text.In(p.Locale)) }

// Paint makes text safe to print, and styles it where colour is on.
func (p *Page) Paint(style Style, text string) string {
	if text = plain.Line(text); !p.Colour || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Path is a path of the repository, as it is printed.
func (p *Page) Path(name string) string {
	if p.ShowPath != nil {
		name = p.ShowPath(name)
	}
	return plain.Line(name)
}
