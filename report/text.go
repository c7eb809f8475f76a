package report

import (
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/digest"
	"github.com/skillsteward/skillsteward/report/terminal"
)

// Text is the review for a terminal.
func (r *Review) Text(colour bool) string {
	page := &terminal.Page{Locale: r.Locale, Colour: colour, IsReview: true}
	rows := r.rows()
	if len(rows) > 0 {
		page.Linef("%s\n", page.Say(r.overview(rows)))
		for _, row := range rows {
			page.Linef("  %s: %s", page.Paint(terminal.Bold, row.name()), page.Paint(terminal.Cyan, row.kindText().In(r.Locale)))
			for _, detail := range row.allDetails() {
				page.Linef("      %s", page.Say(detail))
			}
			if affected := row.affected(); !affected.IsZero() {
				page.Linef("      %s", page.Say(lang.T("affects %s", "影响 %s", affected)))
			}
		}
		page.Linef("")
	}
	page.Entries(foldNotices(r.New))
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
		page.Line(lang.T("Fixed: %s.", "已解决：%s。", digest.Tally(r.Fixed)))
	}
	if r.Existing > 0 {
		page.Line(r.existingNote())
	}
	styles := map[string]terminal.Style{Pass: terminal.Green, Fail: terminal.Red, Unfinished: terminal.Yellow}
	page.Linef("%s", page.Paint(styles[r.Verdict], r.Title()))
	return page.String()
}
