package report

import (
	"fmt"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/terminal"
)

// Text is the report for a terminal.
func (a *Attention) Text(colour bool) string {
	page := &terminal.Page{Locale: a.Locale, Colour: colour}
	page.Linef("%s", page.Paint(terminal.Bold, a.Title()))
	page.Line(a.overview())
	for _, kind := range reasonKinds {
		if count := a.Health.Reasons[kind.id]; count > 0 {
			page.Linef("%6d %s", count, page.Say(lang.T("%s (%s)", "%s（%s）", kind.title, kind.id)))
		}
	}
	for _, e := range a.entries() {
		page.Linef("\n%s  %s", page.Paint(terminal.Bold, lang.Names(plain.InCode(e.labels()...), 4).In(a.Locale)), page.Paint(terminal.Dim, e.importance(a.Locale)))
		for _, p := range e.points[:min(len(e.points), maxPoints)] {
			page.Linef("  %s: %s", page.Paint(terminal.Yellow, p.Kind), page.Say(p.detail()))
			page.Linef("    %s %s", page.Paint(terminal.Blue, "-->"), page.Path(p.location()))
			page.Linef("    %s", page.Say(lang.T("help: %s", "建议：%s", p.Help)))
		}
		if rest := e.omittedNote(); !rest.IsZero() {
			page.Linef("  %s", page.Say(rest))
		}
	}
	page.Linef("")
	page.Skipped(a.Skipped)
	if a.Ignored.Count > 0 {
		page.Line(lang.T("%s:", "%s：", a.Ignored.title()))
		for _, ignoredLine := range a.Ignored.First {
			page.Linef("  %s", page.Say(ignoredLine.text()))
		}
	}
	for _, note := range a.footnotes() {
		page.Line(note)
	}
	return page.String()
}

func (r Reason) location() string {
	if r.Line == 0 {
		return r.Path
	}
	return fmt.Sprintf("%s:%d", r.Path, r.Line)
}
