package terminal

import (
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/digest"
)

// The locale must not decide how wide a character is, or output would differ between machines.
var cells = &runewidth.Condition{}

var severityStyles = map[checks.Severity]Style{checks.Error: Red, checks.Warning: Yellow, checks.Notice: Cyan}

// Entries adds findings.
func (p *Page) Entries(entries []digest.Entry) {
	for _, entry := range entries {
		p.finding(entry)
	}
}

func (p *Page) finding(entry digest.Entry) {
	const maxRelated = 5
	style := severityStyles[entry.Severity]
	p.Linef("%s%s", p.Paint(style, p.Say(digest.SeverityName(entry.Severity))+"["+entry.Rule+"]"), p.Paint(Bold, ": "+entry.Message))
	number := strconv.Itoa(entry.Line)
	margin := strings.Repeat(" ", len(number))
	p.Linef("%s%s %s:%d:%d", margin, p.Paint(Blue, "-->"), p.Path(entry.Path), entry.Line, entry.Column)
	if before, marked, after := window(entry.Excerpt); before+marked+after != "" {
		carets := strings.Repeat("^", max(cells.StringWidth(marked), 1))
		p.Linef("%s %s", p.Paint(Blue, number+" |"), plain.Line(before+marked+after))
		p.Linef("%s %s%s", p.Paint(Blue, margin+" |"), strings.Repeat(" ", cells.StringWidth(before)), p.Paint(style, carets))
	}
	note := func(text lang.Text) { p.Linef("%s %s", p.Paint(Blue, margin+" ="), p.Say(text)) }
	for i, related := range entry.Related {
		if i == maxRelated && !p.Unfolded {
			note(lang.T("and %d more; `%s` lists them", "另有 %d 处；`%s` 可全部列出", len(entry.Related)-i, p.fullList(entry.Rule)))
			break
		}
		note(lang.T("%s:%d: %s", "%s:%d：%s", p.Path(related.Path), related.Line, related.Note))
	}
	if entry.Help != "" {
		note(lang.T("help: %s", "建议：%s", entry.Help))
	}
	if len(entry.Others) > 0 {
		note(lang.T("this rule also fires on %s", "此规则还命中了 %s", lang.Names(entry.Others, 3)))
		note(lang.T("list them with `%s`, or set `%s: off` under `rules` in %s",
			"用 `%s` 全部列出，或在 %[3]s 的 `rules` 下设置 `%[2]s: off`", p.fullList(entry.Rule), entry.Rule, checks.ConfigName))
	}
	p.Linef("")
}

func (p *Page) fullList(rule string) string {
	if p.IsReview {
		return "skillsteward review --format json"
	}
	return "skillsteward check --only " + rule
}

// window cuts a long line down to the part around the mark.
func window(excerpt checks.Excerpt) (before, marked, after string) {
	const width, leadIn = 110, 50
	before, marked, after = plain.Line(excerpt.Before), plain.Line(excerpt.Marked), plain.Line(excerpt.After)
	if excess := cells.StringWidth(before) - leadIn; excess > 0 && cells.StringWidth(before+marked) > width {
		before = cells.TruncateLeft(before, excess, "…")
	}
	room := width - cells.StringWidth(before)
	if cells.StringWidth(marked) >= room {
		return before, cells.Truncate(marked, room, "…"), ""
	}
	return before, marked, cells.Truncate(after, room-cells.StringWidth(marked), "…")
}

// Skipped adds what could not be checked.
func (p *Page) Skipped(skipped []checks.Skipped) {
	for _, s := range skipped {
		p.Linef("%s %s: %s", p.Paint(Yellow, p.Say(lang.T("not checked:", "未检查："))), p.Path(s.Path), plain.Line(s.Reason))
	}
	if len(skipped) > 0 {
		p.Linef("")
	}
}

// Check adds the whole output of a check of some skills, or without any of some plugin manifests.
func (p *Page) Check(skills, manifests int, findings []checks.Finding, skipped []checks.Skipped) {
	var rules []digest.RuleCount
	if entries := digest.Fold(findings, !p.Unfolded); p.Unfolded || skills < overviewSkills || len(entries) <= maxEntries {
		p.Entries(entries)
	} else {
		rules = digest.ByRule(findings)
		p.overview(rules)
	}
	p.Skipped(skipped)
	if skills+manifests == 0 {
		return
	}
	checked := lang.Count(skills, "Checked %d skill", "Checked %d skills", "已检查 %d 个技能")
	if skills == 0 {
		checked = lang.Count(manifests, "Checked %d plugin manifest and no skills", "Checked %d plugin manifests and no skills", "已检查 %d 个插件清单（没有技能）")
	}
	if len(findings) == 0 {
		p.Linef("%s", p.Paint(Green, p.Say(lang.T("%s: no findings.", "%s：没有发现问题。", checked))))
		return
	}
	p.Linef("%s", p.Paint(Bold, p.Say(lang.T("%s: %s.", "%s：%s。", checked, digest.Tally(findings)))))
	if fixable := digest.Fixable(findings); fixable > 0 {
		p.Line(lang.T("`skillsteward check --fix` fixes %d of them.", "其中 %d 个可以用 `skillsteward check --fix` 自动修正。", fixable))
	}
	if len(rules) > 0 {
		p.nextSteps(rules[0].First)
	}
}
