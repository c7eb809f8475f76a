package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/digest"
	"github.com/skillsteward/skillsteward/report/markdown"
)

// Markdown is the summary for a pull request.
func (r *Review) Markdown(page Page) string {
	rows, entries, fixed := r.rows(), byCause(foldNotices(r.New)), digest.Fold(r.Fixed, true)
	return markdown.Fit(page.MaxBytes, max(len(rows), len(entries), len(fixed), len(r.Skipped), len(r.Suppressions)), func(maxRows int) string {
		w := &reviewWriter{markdownWriter{Page: page, locale: r.Locale, maxRows: maxRows, fullList: "skillsteward review"}, r}
		w.verdict(rows)
		// A long table would push the reason for a failure off the screen.
		if len(rows) > visibleRows && r.Verdict == Fail {
			w.findings(entries)
			w.paragraph("#### " + w.say(lang.T("Changed skills", "改动的技能")))
			w.table(rows)
		} else {
			w.table(rows)
			w.findings(entries)
		}
		w.suppressions()
		w.impact(rows)
		w.footer(fixed)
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
}

func (w *reviewWriter) verdict(rows []row) {
	r := w.review
	icon := map[string]string{Pass: "✅", Fail: "❌", Unfinished: "❓"}[r.Verdict]
	w.paragraph("### " + icon + " " + markdown.Text(r.Title()))
	w.paragraph(w.say(r.overview(rows)))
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

func (w *reviewWriter) table(rows []row) {
	if len(rows) == 0 {
		return
	}
	shown := rows[:min(len(rows), w.maxRows)]
	inView := len(shown)
	if inView > visibleRows+2 {
		inView = visibleRows
	}
	w.paragraph(strings.TrimSpace(w.tableOf(shown[:inView])))
	folded, toRead := shown[inView:], 0
	for toRead < len(folded) && !folded[toRead].isInert() {
		toRead++
	}
	if toRead > 0 {
		w.WriteString(markdown.Fold(lang.T("%d more to read", "另外 %d 个需要细看", toRead).In(w.locale), w.tableOf(folded[:toRead])))
	}
	if toSkim := folded[toRead:]; len(toSkim) > 0 {
		w.WriteString(markdown.Fold(lang.T("%d more, metadata only", "另外 %d 个只改了元数据", len(toSkim)).In(w.locale), w.tableOf(toSkim)))
	}
	w.paragraph(strings.TrimSpace(w.dropped(len(rows))))
}

func (w *reviewWriter) tableOf(rows []row) string {
	if len(rows) == 0 {
		return ""
	}
	titles := []string{w.say(lang.T("Skill", "技能")), w.say(lang.T("Change", "改动")), w.say(lang.T("Details", "详情"))}
	if slices.ContainsFunc(rows, func(r row) bool { return !r.affected().IsZero() }) {
		titles = append(titles, w.say(lang.T("Affects", "影响")))
	}
	var table strings.Builder
	table.WriteString(markdown.Header(titles...))
	for _, r := range rows {
		base := w.HeadURL
		if r.Kind == skill.Removed {
			base = w.BaseURL
		}
		kind := w.say(r.kindText())
		if r.Kind == skill.Removed || r.looksHarmless() {
			kind = "**" + kind + "**"
		}
		var details []string
		for _, detail := range r.allDetails() {
			details = append(details, w.say(detail))
		}
		cells := []string{markdown.FileLink(markdown.Code(r.name()), base, r.Path, 0), kind, strings.Join(details, "<br>"), w.say(r.affected())}
		table.WriteString(markdown.Row(cells[:len(titles)]...))
	}
	return table.String()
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
	if graph := w.review.impactGraph(rows); graph != nil && w.maxRows >= len(rows) {
		legend := w.say(lang.T("An arrow points to what a skill depends on; a dotted one is only a mention. Outlined skills changed.", "箭头指向技能所依赖的技能；虚线表示只是提及。加粗边框的是本次改动的技能。"))
		w.WriteString(markdown.Fold(lang.T("How the change spreads", "影响是如何传递的").In(w.locale), "```mermaid\n"+graph.Mermaid()+"```\n\n"+legend+"\n"))
	}
}

func (w *reviewWriter) footer(fixed []digest.Entry) {
	r := w.review
	if len(fixed) > 0 {
		var list strings.Builder
		for _, entry := range fixed[:min(len(fixed), w.maxRows)] {
			fmt.Fprintf(&list, "- %s%s\n", w.say(lang.T("%s: %s", "%s：%s", plain.Code(entry.Skill), entry.Message)), w.foldedUnder(entry))
		}
		title := lang.T("Fixed: %s", "已解决：%s", digest.Tally(r.Fixed))
		w.WriteString(markdown.Fold(title.In(w.locale), list.String()+w.dropped(len(fixed))))
	}
	if r.Existing > 0 {
		w.paragraph("<sub>" + w.say(r.existingNote()) + "</sub>")
	}
}
