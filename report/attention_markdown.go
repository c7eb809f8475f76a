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

// markdown writes a dashboard if it is given the news, which may be empty.
func (a *Attention) markdown(page Page, news *news) string {
	entries := a.entries()
	return markdown.Fit(page.MaxBytes, max(len(entries), len(a.Skipped)), func(maxCount int) string {
		b := &board{sheet{Page: page, locale: a.Locale, maxCount: maxCount, fullList: "skillsteward attention"}, a, news}
		b.header()
		for rest := entries[:min(len(entries), maxCount)]; len(rest) > 0; {
			rest = b.section(rest)
		}
		b.paragraph(strings.TrimSpace(b.dropped(len(entries))))
		b.footer()
		return strings.TrimSpace(b.String()) + "\n"
	})
}

type board struct {
	sheet
	report *Attention
	news   *news
}

func (b *board) header() {
	a := b.report
	b.paragraph("### " + markdown.Text(a.Title()))
	b.paragraph(b.say(a.overview()))
	var counts strings.Builder
	for _, kind := range reasonKinds {
		if count := a.Health.Reasons[kind.id]; count > 0 {
			counts.WriteString(markdown.Row(kind.icon+" "+b.say(kind.title)+" <sub>"+kind.id+"</sub>", strconv.Itoa(count)))
		}
	}
	if counts.Len() > 0 {
		b.paragraph(markdown.Header(b.say(lang.T("Reason", "原因")), b.say(lang.T("Skills", "技能数"))) + strings.TrimSpace(counts.String()))
	}
	b.skipped(a.Skipped)
	if b.news != nil {
		b.paragraph(b.sinceLastReport(lang.T("🆕 New since the last report:", "🆕 上次报告以来新增："), b.news.added))
		b.paragraph(b.sinceLastReport(lang.T("✅ Resolved since the last report:", "✅ 上次报告以来已解决："), b.news.resolved))
	}
}

func (b *board) sinceLastReport(title lang.Text, concerns []concern) string {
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
	return "**" + b.say(title) + "** " + b.say(lang.List(names...))
}

// section writes the entries of the first one's kind, and returns the others.
func (b *board) section(entries []*entry) []*entry {
	kind, end := reasonKinds[rankOf(entries[0].kind())], 0
	var inView, folded strings.Builder
	for ; end < len(entries) && entries[end].kind() == kind.id; end++ {
		if end < rowsInView {
			inView.WriteString(b.item(entries[end]))
		} else {
			folded.WriteString(b.item(entries[end]))
		}
	}
	b.paragraph("#### " + kind.icon + " " + b.say(kind.title))
	b.paragraph(strings.TrimSpace(inView.String()))
	if end > rowsInView {
		b.WriteString(markdown.Fold(lang.T("%d more", "另外 %d 项", end-rowsInView).In(b.locale), folded.String()))
	}
	return entries[end:]
}

func (b *board) item(e *entry) string {
	const maxLinked = 6
	var names []string
	for _, s := range e.skills[:min(len(e.skills), maxLinked)] {
		names = append(names, "**"+markdown.FileLink(markdown.Code(plain.InCode(s.Label)[0]), b.HeadURL, s.Path, 0)+"**")
	}
	if more := len(e.skills) - maxLinked; more > 0 {
		names = append(names, b.say(lang.T("%d more", "另外 %d 个", more)))
	}
	title := "- " + strings.Join(names, ", ")
	if b.news.touches(e) {
		title += " 🆕"
	}
	if asides := e.asides(b.locale); asides != "" {
		title += " <sub>" + asides + "</sub>"
	}
	lines := []string{title}
	for _, p := range e.points[:min(len(e.points), maxPoints)] {
		line := b.say(p.detail())
		if p.Line > 0 {
			line = markdown.FileLink(markdown.Code(p.place()), b.HeadURL, p.Path, p.Line) + " " + line
		}
		if p.Kind != e.kind() {
			line = reasonKinds[rankOf(p.Kind)].icon + " " + line
		}
		lines = append(lines, line, "→ "+markdown.Message(p.Help))
	}
	if rest := e.unshown(); !rest.IsZero() {
		lines = append(lines, b.say(rest))
	}
	return strings.Join(lines, "<br>") + "\n"
}

func (b *board) footer() {
	b.paragraph("---")
	if ignored := b.report.Ignored; ignored.Count > 0 {
		var list strings.Builder
		for _, misread := range ignored.First {
			list.WriteString("- " + b.say(misread.text()) + "\n")
		}
		b.WriteString(markdown.Fold(ignored.title().In(b.locale), list.String()))
	}
	if b.news != nil {
		b.paragraph(b.say(lang.T("To say how a skill did, comment `/skillsteward feedback SLUG ok` or `/skillsteward feedback SLUG fail REASON`. Closing this issue stops the report, and reopening it starts it again.",
			"如需反馈技能的表现，请评论 `/skillsteward feedback SLUG ok` 或 `/skillsteward feedback SLUG fail 原因`。关闭此议题即停止报告，重新打开则恢复。")))
	}
	notes := b.report.footnotes()
	for _, note := range notes[:min(len(notes), rowsInView)] {
		b.paragraph("<sub>" + b.say(note) + "</sub>")
	}
}
