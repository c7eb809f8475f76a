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
	return markdown.Fit(page.MaxBytes, max(len(rows), len(entries), len(fixed), len(r.Skipped), len(r.Suppressions)), func(maxCount int) string {
		s := &summary{sheet{Page: page, locale: r.Locale, maxCount: maxCount, fullList: "skillsteward review"}, r}
		s.verdict(rows)
		// A long table would push the reason for a failure off the screen.
		if len(rows) > rowsInView && r.Verdict == Fail {
			s.findings(entries)
			s.paragraph("#### " + s.say(lang.T("Changed skills", "改动的技能")))
			s.table(rows)
		} else {
			s.table(rows)
			s.findings(entries)
		}
		s.suppressions()
		s.impact(rows)
		s.rest(fixed)
		return strings.TrimSpace(s.String()) + "\n"
	})
}

// foldNotices lists every error and warning, since each is for this change to mend.
func foldNotices(findings []checks.Finding) []digest.Entry {
	notices := slices.IndexFunc(findings, func(f checks.Finding) bool { return f.Severity == checks.Notice })
	if notices < 0 {
		notices = len(findings)
	}
	return append(digest.Fold(findings[:notices], false), digest.Fold(findings[notices:], true)...)
}

type summary struct {
	sheet
	review *Review
}

func (s *summary) verdict(rows []row) {
	r := s.review
	icon := map[string]string{Pass: "✅", Fail: "❌", Unfinished: "❓"}[r.Verdict]
	s.paragraph("### " + icon + " " + markdown.Text(r.Title()))
	s.paragraph(s.say(r.overview(rows)))
	if len(r.Conflicts) > 0 {
		s.paragraph("> " + s.say(r.conflictNote()))
	}
	if note := r.approvalNote(); !note.IsZero() {
		s.paragraph("> " + s.say(note))
	}
	for _, note := range r.Notes {
		s.paragraph("> " + markdown.Message(note))
	}
	s.skipped(r.Skipped)
}

func (s *summary) table(rows []row) {
	if len(rows) == 0 {
		return
	}
	shown := rows[:min(len(rows), s.maxCount)]
	inView := len(shown)
	if inView > rowsInView+2 {
		inView = rowsInView
	}
	s.paragraph(strings.TrimSpace(s.tableOf(shown[:inView])))
	folded, toRead := shown[inView:], 0
	for toRead < len(folded) && !folded[toRead].isInert() {
		toRead++
	}
	if toRead > 0 {
		s.WriteString(markdown.Fold(lang.T("%d more to read", "另外 %d 个需要细看", toRead).In(s.locale), s.tableOf(folded[:toRead])))
	}
	if toSkim := folded[toRead:]; len(toSkim) > 0 {
		s.WriteString(markdown.Fold(lang.T("%d more, metadata only", "另外 %d 个只改了元数据", len(toSkim)).In(s.locale), s.tableOf(toSkim)))
	}
	s.paragraph(strings.TrimSpace(s.dropped(len(rows))))
}

func (s *summary) tableOf(rows []row) string {
	if len(rows) == 0 {
		return ""
	}
	titles := []string{s.say(lang.T("Skill", "技能")), s.say(lang.T("Change", "改动")), s.say(lang.T("Details", "详情"))}
	if slices.ContainsFunc(rows, func(r row) bool { return !r.affected().IsZero() }) {
		titles = append(titles, s.say(lang.T("Affects", "影响")))
	}
	var table strings.Builder
	table.WriteString(markdown.Header(titles...))
	for _, r := range rows {
		base := s.HeadURL
		if r.Kind == skill.Removed {
			base = s.BaseURL
		}
		kind := s.say(r.kindText())
		if r.Kind == skill.Removed || r.looksHarmless() {
			kind = "**" + kind + "**"
		}
		var details []string
		for _, detail := range r.allDetails() {
			details = append(details, s.say(detail))
		}
		cells := []string{markdown.FileLink(markdown.Code(r.name()), base, r.Path, 0), kind, strings.Join(details, "<br>"), s.say(r.affected())}
		table.WriteString(markdown.Row(cells[:len(titles)]...))
	}
	return table.String()
}

func (s *summary) foldedUnder(entry digest.Entry) string {
	var notes string
	if len(entry.Others) > 0 {
		notes += "<br>" + s.say(lang.T("likewise in %s", "同样的还有 %s", lang.Names(plain.InCode(entry.Others...), 5)))
	}
	return notes
}

func (s *summary) impact(rows []row) {
	// It is the first thing to go when space runs out.
	if graph := s.review.impactGraph(rows); graph != nil && s.maxCount >= len(rows) {
		legend := s.say(lang.T("An arrow points to what a skill depends on; a dotted one is only a mention. Outlined skills changed.", "箭头指向技能所依赖的技能；虚线表示只是提及。加粗边框的是本次改动的技能。"))
		s.WriteString(markdown.Fold(lang.T("How the change spreads", "影响是如何传递的").In(s.locale), "```mermaid\n"+graph.Mermaid()+"```\n\n"+legend+"\n"))
	}
}

func (s *summary) rest(fixed []digest.Entry) {
	r := s.review
	if len(fixed) > 0 {
		var list strings.Builder
		for _, entry := range fixed[:min(len(fixed), s.maxCount)] {
			fmt.Fprintf(&list, "- %s%s\n", s.say(lang.T("%s: %s", "%s：%s", plain.Code(entry.Skill), entry.Message)), s.foldedUnder(entry))
		}
		title := lang.T("Fixed: %s", "已解决：%s", digest.Tally(r.Fixed))
		s.WriteString(markdown.Fold(title.In(s.locale), list.String()+s.dropped(len(fixed))))
	}
	if r.Existing > 0 {
		s.paragraph("<sub>" + s.say(r.existingNote()) + "</sub>")
	}
}
