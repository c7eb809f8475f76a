package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/digest"
	"github.com/skillsteward/skillsteward/report/markdown"
)

// cause is a finding, and those that say the same of other skills.
type cause struct {
	digest.Entry
	alike []digest.Entry
}

// byCause lets one deleted skill read as one item, however many others it breaks.
func byCause(entries []digest.Entry) (causes []cause) {
	// An item stays small, because size limits are kept by dropping whole ones.
	const maxAlike = 20
	open := map[string]int{}
	for _, entry := range entries {
		if i, found := open[entry.Cause]; found && len(causes[i].alike) < maxAlike && entry.Repeats+causes[i].Repeats == 0 {
			causes[i].alike = append(causes[i].alike, entry)
		} else {
			open[entry.Cause], causes = len(causes), append(causes, cause{Entry: entry})
		}
	}
	return causes
}

func (w *reviewWriter) findings(causes []cause) {
	if len(causes) == 0 {
		return
	}
	w.paragraph("#### " + w.say(lang.T("New findings", "新问题")))
	shown := causes[:min(len(causes), w.maxRows)]
	inView := 0
	// Notices are advice. They stay in view only while there is little else.
	for inView < min(len(shown), visibleRows) && (shown[inView].Severity > checks.Notice || len(shown) <= 3) {
		inView++
	}
	// Many warnings under an error would push the changed skills off the screen.
	if errors := slices.IndexFunc(shown, func(c cause) bool { return c.Severity < checks.Error }); errors > 0 && len(shown) > visibleRows {
		inView = min(inView, max(errors, 3))
	}
	w.paragraph(strings.TrimSpace(w.list(shown[:inView])))
	if folded := shown[inView:]; len(folded) > 0 {
		title := lang.T("%d more", "另外 %d 个", countFindings(folded))
		if folded[0].Severity == checks.Notice {
			listed, _ := w.review.splitFindings()
			title = digest.Tally(slices.DeleteFunc(slices.Clone(listed), func(f checks.Finding) bool { return f.Severity != checks.Notice }))
		}
		w.WriteString(markdown.Fold(title.In(w.locale), w.list(folded)))
	}
	w.paragraph(strings.TrimSpace(w.leftOut(countFindings(causes[len(shown):]))))
	w.paragraph(w.say(w.review.fixNote()))
}

func countFindings(causes []cause) (count int) {
	for _, c := range causes {
		count += 1 + len(c.alike)
	}
	return count
}

func (w *reviewWriter) link(label, path string, line int) string {
	base := w.HeadURL
	if !w.review.InHead(path) {
		base = w.BaseURL
	}
	return markdown.FileLink(markdown.Code(label), base, path, line)
}

func (w *reviewWriter) lineLink(path string, line int) string {
	return w.link(fmt.Sprintf("%s:%d", path, line), path, line)
}

func (w *reviewWriter) list(causes []cause) string {
	var list strings.Builder
	for _, c := range causes {
		fmt.Fprintf(&list, "- %s %s <sub>%s</sub><br>%s", icons[c.Severity], w.lineLink(c.Path, c.Line), c.Rule, markdown.Message(c.Message))
		if c.Help != "" {
			list.WriteString("<br>→ " + markdown.Message(c.Help))
		}
		links := w.repeats(c.Finding)
		for _, other := range c.alike {
			if other.Skill != "" && other.Owner == other.Path {
				links = append(links, w.link(fmt.Sprintf("%s:%d", other.Skill, other.Line), other.Path, other.Line))
			} else {
				links = append(links, w.lineLink(other.Path, other.Line))
			}
		}
		if len(links) > 0 {
			list.WriteString("<br>" + w.say(lang.T("Likewise: ", "同样的还有：")) + strings.Join(links, lang.T(", ", "、").In(w.locale)))
		}
		list.WriteString(w.foldedUnder(c.Entry) + "\n")
	}
	return list.String()
}

// repeats links to the first few places that are folded into a finding, and counts the rest.
func (w *reviewWriter) repeats(f checks.Finding) (links []string) {
	const maxListed = 5
	for i, other := range f.Likewise() {
		if i == maxListed {
			return append(links, w.say(lang.T("and %d more, which `skillsteward review --format json` lists", "另有 %d 处，`skillsteward review --format json` 可全部列出", f.Repeats-i)))
		}
		links = append(links, w.lineLink(other.Path, other.Line))
	}
	return links
}

func (w *reviewWriter) suppressions() {
	added := w.review.Suppressions
	if len(added) == 0 {
		return
	}
	w.paragraph("#### " + w.say(lang.T("New suppressions", "新增的抑制注释")))
	var list strings.Builder
	for _, comment := range added[:min(len(added), w.maxRows)] {
		fmt.Fprintf(&list, "- 🔇 %s<br>%s\n", w.lineLink(comment.Path, comment.Line), w.say(suppressionText(comment)))
	}
	w.paragraph(strings.TrimSpace(list.String() + w.dropped(len(added))))
}
