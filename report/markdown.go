package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/digest"
	"github.com/skillsteward/skillsteward/report/markdown"
)

// Markdown is the summary for a pull request.
func (r *Review) Markdown(page Page) string {
	skills := r.skillRows()
	listed, aside := r.splitFindings()
	rows, entries, fixed := inReadingOrder(skills), byCause(foldNotices(listed)), digest.Fold(r.Fixed, true)
	overview, shared, budget := r.overview(skills), sharedNote(rows), r.budgetNote()
	items := make([]item, len(rows))
	for i, row := range rows {
		items[i] = item{row.title(), row.allDetails(), row.isSkimmable()}
	}
	longest := max(len(rows), len(entries), len(fixed), len(r.Skipped), len(r.Suppressions), len(r.otherDetails))
	return markdown.Fit(page.MaxBytes, 2*longest, func(room int) string {
		// The links and quotes in folded rows go before any row does.
		w := &reviewWriter{markdownWriter{Page: page, locale: r.Locale, maxRows: min(room, longest), fullList: "skillsteward review"}, r, room < 2*longest}
		w.verdict(overview, shared)
		findingsFirst := len(entries) > 0 && (entries[0].Severity == checks.Error || r.Verdict == Fail)
		if findingsFirst {
			w.findings(entries)
		}
		// Without a heading the rows would join the list above them.
		if len(rows) > 0 && (findingsFirst || len(r.Skipped) > 0) {
			w.paragraph("#### " + w.say(lang.T("Changed skills", "改动的技能")))
		}
		w.changes(rows, items, budget)
		if !findingsFirst {
			w.findings(entries)
		}
		w.suppressions()
		w.impact(skills)
		w.footer(fixed, asideNote(aside))
		return strings.TrimSpace(w.String()) + "\n"
	})
}

// foldNotices folds only notices. Every error and warning is listed, since this change should fix each.
func foldNotices(findings []checks.Finding) []digest.Entry {
	notices := slices.IndexFunc(findings, func(f checks.Finding) bool { return f.Severity == checks.Notice })
	if notices < 0 {
		notices = len(findings)
	}
	return append(digest.Fold(findings[:notices], false), digest.Fold(findings[notices:], true)...)
}

type reviewWriter struct {
	markdownWriter
	review *Review
	// sparing is set when the page does not fit whole.
	sparing bool
}

func (w *reviewWriter) verdict(overview, shared lang.Text) {
	r := w.review
	icon := map[string]string{Pass: "✅", Fail: "❌", Unfinished: "❓"}[r.Verdict]
	w.paragraph("### " + icon + " " + markdown.Text(r.Title()))
	w.paragraph(w.say(overview))
	w.paragraph(w.say(shared))
	if len(r.Conflicts) > 0 {
		w.paragraph("> " + w.say(r.conflictNote()))
	}
	if note := r.approvalNote(); !note.IsZero() {
		w.paragraph("> " + w.say(note))
	}
	for _, note := range r.Notes {
		w.paragraph("> " + markdown.Message(note))
	}
	w.skipped(r.Skipped)
}

func (w *reviewWriter) foldedUnder(entry digest.Entry) string {
	var notes string
	if len(entry.Others) > 0 {
		notes += "<br>" + w.say(lang.T("likewise in %s", "同样的还有 %s", lang.Names(plain.InCode(entry.Others...), 5)))
	}
	return notes
}

func (w *reviewWriter) impact(rows []row) {
	// It is the first thing to go when space runs out.
	if graph := w.review.impactGraph(rows); graph != nil && !w.sparing {
		legend := w.say(lang.T("An arrow points to what a skill depends on; a dotted one is only a mention. Outlined skills changed.", "箭头指向技能所依赖的技能；虚线表示只是提及。加粗边框的是本次改动的技能。"))
		w.WriteString(markdown.Fold(lang.T("How the change spreads", "影响是如何传递的").In(w.locale), "```mermaid\n"+graph.Mermaid()+"```\n\n"+legend+"\n"))
	}
}

func (w *reviewWriter) footer(fixed []digest.Entry, aside lang.Text) {
	r := w.review
	if len(fixed) > 0 {
		var list strings.Builder
		for _, entry := range fixed[:min(len(fixed), w.maxRows)] {
			fmt.Fprintf(&list, "- %s%s\n", w.say(lang.T("%s: %s", "%s：%s", plain.Code(cmp.Or(entry.Skill, entry.Path)), entry.Message)), w.foldedUnder(entry))
		}
		// A finding also ends when a score or a share falls below its limit, and that fixes nothing.
		title := lang.T("No longer reported: %s", "不再报告：%s", digest.Tally(r.Fixed))
		w.WriteString(markdown.Fold(title.In(w.locale), list.String()+w.dropped(len(fixed))))
	}
	var small []string
	if !aside.IsZero() {
		small = append(small, w.say(aside))
	}
	if r.Existing > 0 {
		small = append(small, w.say(r.existingNote()))
	}
	if len(small) > 0 {
		w.paragraph("<sub>" + strings.Join(small, " ") + "</sub>")
	}
}
