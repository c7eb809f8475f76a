package report

import (
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/digest"
	"github.com/skillsteward/skillsteward/report/terminal"
)

// Text is the review for a terminal.
func (r *Review) Text(colour bool) string {
	page := &terminal.Page{Locale: r.Locale, Colour: colour, IsReview: true}
	if skills := r.skillRows(); len(skills) > 0 {
		page.Linef("%s\n", page.Say(r.overview(skills)))
		rows := inReadingOrder(skills)
		if shared := sharedNote(rows); !shared.IsZero() {
			page.Linef("%s\n", page.Say(shared))
		}
		for _, row := range rows {
			page.Linef("  %s", page.Paint(terminal.Bold, row.title().text.In(r.Locale)))
			for _, d := range row.allDetails() {
				page.Linef("      %s", page.Say(d.withQuote()))
			}
		}
		page.Linef("")
	}
	if others := append(unlinked(r.budgetNote()), r.otherDetails...); len(others) > 0 {
		for _, d := range others {
			page.Line(d.text)
		}
		page.Linef("")
	}
	listed, aside := r.splitFindings()
	page.Entries(foldNotices(listed))
	page.Line(asideNote(aside))
	page.Line(r.fixNote())
	for _, comment := range r.Suppressions {
		page.Line(lang.T("%s:%d: %s", "%s:%d：%s", comment.Path, comment.Line, suppressionText(comment)))
	}
	page.Skipped(r.Skipped)
	if len(r.Conflicts) > 0 {
		page.Line(r.conflictNote())
	}
	page.Line(r.approvalNote())
	for _, note := range r.Notes {
		page.Linef("%s", note)
	}
	if len(r.Fixed) > 0 {
		page.Line(lang.T("No longer reported: %s.", "不再报告：%s。", digest.Tally(r.Fixed)))
	}
	if r.Existing > 0 {
		page.Line(r.existingNote())
	}
	styles := map[string]terminal.Style{Pass: terminal.Green, Fail: terminal.Red, Unfinished: terminal.Yellow}
	page.Linef("%s", page.Paint(styles[r.Verdict], r.Title()))
	return page.String()
}
