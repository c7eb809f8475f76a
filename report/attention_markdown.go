package report

import (
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/markdown"
)

// Markdown is the report as a page. Its links are below page.HeadURL.
func (a *Attention) Markdown(page Page) string { return a.markdown(page, nil) }

// markdown writes the dashboard issue if delta is set, and otherwise a plain page.
func (a *Attention) markdown(page Page, delta *delta) string {
	entries := a.entries()
	return markdown.Fit(page.MaxBytes, max(len(entries), len(a.Skipped)), func(maxRows int) string {
		w := &attentionWriter{markdownWriter{Page: page, locale: a.Locale, maxRows: maxRows, fullList: "skillsteward attention"}, a, delta}
		w.header()
		for rest := entries[:min(len(entries), maxRows)]; len(rest) > 0; {
			rest = w.section(rest)
		}
		w.paragraph(strings.TrimSpace(w.dropped(len(entries))))
		w.footer()
		return strings.TrimSpace(w.String()) + "\n"
	})
}

type attentionWriter struct {
	markdownWriter
	report *Attention
	delta  *delta
}

func (w *attentionWriter) header() {
	a := w.report
	w.paragraph("### " + markdown.Text(a.Title()))
	w.paragraph(w.say(a.overview()))
	var counts strings.Builder
	for _, kind := range reasonKinds {
		if count := a.Health.Reasons[kind.id]; count > 0 {
			counts.WriteString(markdown.Row(kind.icon+" "+w.say(kind.title)+" <sub>"+kind.id+"</sub>", strconv.Itoa(count)))
		}
	}
	if counts.Len() > 0 {
		w.paragraph(markdown.Header(w.say(lang.T("Reason", "原因")), w.say(lang.T("Skills", "技能数"))) + strings.TrimSpace(counts.String()))
	}
	w.skipped(a.Skipped)
	if w.delta != nil {
		w.paragraph(w.sinceLastReport(lang.T("🆕 New since the last report:", "🆕 上次报告以来新增："), w.delta.added))
		w.paragraph(w.sinceLastReport(lang.T("✅ Resolved since the last report:", "✅ 上次报告以来已解决："), w.delta.resolved))
	}
}

func (w *attentionWriter) sinceLastReport(title lang.Text, concerns []concern) string {
	const maxNamed = 20
	if len(concerns) == 0 {
		return ""
	}
	var names []lang.Text
	for _, c := range concerns[:min(len(concerns), maxNamed)] {
		names = append(names, lang.T("%s (%s)", "%s（%s）", plain.Code(c.Slug), c.Kind))
	}
	if more := len(concerns) - maxNamed; more > 0 {
		names = append(names, lang.T("%d more", "另外 %d 项", more))
	}
	return "**" + w.say(title) + "** " + w.say(lang.List(names...))
}

// section writes the entries of the first one's kind, and returns the others.
func (w *attentionWriter) section(entries []*entry) []*entry {
	kind, end := reasonKinds[rankOf(entries[0].kind())], 0
	var inView, folded strings.Builder
	for ; end < len(entries) && entries[end].kind() == kind.id; end++ {
		if end < visibleRows {
			inView.WriteString(w.item(entries[end]))
		} else {
			folded.WriteString(w.item(entries[end]))
		}
	}
	w.paragraph("#### " + kind.icon + " " + w.say(kind.title))
	w.paragraph(strings.TrimSpace(inView.String()))
	if end > visibleRows {
		w.WriteString(markdown.Fold(lang.T("%d more", "另外 %d 项", end-visibleRows).In(w.locale), folded.String()))
	}
	return entries[end:]
}

func (w *attentionWriter) item(e *entry) string {
	const maxLinked = 6
	var names []string
	for _, s := range e.skills[:min(len(e.skills), maxLinked)] {
		names = append(names, "**"+markdown.FileLink(markdown.Code(plain.InCode(s.Label)[0]), w.HeadURL, s.Path, 0)+"**")
	}
	if more := len(e.skills) - maxLinked; more > 0 {
		names = append(names, w.say(lang.T("%d more", "另外 %d 个", more)))
	}
	title := "- " + strings.Join(names, ", ")
	if w.delta.touches(e) {
		title += " 🆕"
	}
	if importance := e.importance(w.locale); importance != "" {
		title += " <sub>" + importance + "</sub>"
	}
	lines := []string{title}
	for _, p := range e.points[:min(len(e.points), maxPoints)] {
		line := w.say(p.detail())
		if p.Line > 0 {
			line = markdown.FileLink(markdown.Code(p.location()), w.HeadURL, p.Path, p.Line) + " " + line
		}
		if p.Kind != e.kind() {
			line = reasonKinds[rankOf(p.Kind)].icon + " " + line
		}
		lines = append(lines, line, "→ "+markdown.Message(p.Help))
	}
	if rest := e.omittedNote(); !rest.IsZero() {
		lines = append(lines, w.say(rest))
	}
	return strings.Join(lines, "<br>") + "\n"
}

func (w *attentionWriter) footer() {
	w.paragraph("---")
	if ignored := w.report.Ignored; ignored.Count > 0 {
		var list strings.Builder
		for _, ignoredLine := range ignored.First {
			list.WriteString("- " + w.say(ignoredLine.text()) + "\n")
		}
		w.WriteString(markdown.Fold(ignored.title().In(w.locale), list.String()))
	}
	if w.delta != nil {
		w.paragraph(w.say(lang.T("To say how a skill did, comment `/skillsteward feedback SLUG ok` or `/skillsteward feedback SLUG fail REASON`. Closing this issue stops the report, and reopening it starts it again.",
			"如需反馈技能的表现，请评论 `/skillsteward feedback SLUG ok` 或 `/skillsteward feedback SLUG fail 原因`。关闭此议题即停止报告，重新打开则恢复。")))
	}
	notes := w.report.footnotes()
	for _, note := range notes[:min(len(notes), visibleRows)] {
		w.paragraph("<sub>" + w.say(note) + "</sub>")
	}
}
