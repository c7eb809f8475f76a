package terminal

import (
	"strconv"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/digest"
)

// A check of at least overviewSkills skills with more than maxEntries entries gets an overview.
// Someone who checks a few skills is working on them, and wants every finding.
const overviewSkills, maxEntries = 10, 12

// overview adds the first finding of the worst rules in full, and then a line for every rule.
func (p *Page) overview(rules []digest.RuleCount) {
	const inFull, width = 5, 120
	var severityWidth, countWidth, ruleWidth int
	for i, rule := range rules {
		if i < inFull {
			p.finding(digest.Entry{Finding: rule.First})
		}
		severityWidth = max(severityWidth, cells.StringWidth(p.Say(digest.SeverityName(rule.First.Severity))))
		countWidth = max(countWidth, len(strconv.Itoa(rule.Count)))
		ruleWidth = max(ruleWidth, cells.StringWidth(rule.First.Rule))
	}
	p.Linef("%s", p.Paint(Bold, p.Say(lang.T("All findings by rule, with the first of each:", "按规则汇总的全部问题，各附第一条："))))
	for _, rule := range rules {
		f := rule.First
		severity := cells.FillRight(p.Say(digest.SeverityName(f.Severity)), severityWidth)
		room := max(width-severityWidth-countWidth-ruleWidth-len("  ")*4, width/3)
		p.Linef("  %s  %*d  %s  %s", p.Paint(severityStyles[f.Severity], severity), countWidth, rule.Count,
			p.Paint(Bold, cells.FillRight(f.Rule, ruleWidth)), cells.Truncate(p.Say(lang.Raw(f.Message)), room, "…"))
	}
	p.Linef("")
}

// nextSteps says how to see what an overview leaves out.
func (p *Page) nextSteps(worst checks.Finding) {
	p.Line(lang.T("Start at the top: `%s` lists every finding of that rule.", "请从第一行开始：`%s` 会列出该规则的全部问题。", p.fullList(worst.Rule)))
	p.Line(lang.T("`skillsteward explain RULE` says why a rule matters. To turn one off, set `RULE: off` under `rules` in %s.",
		"`skillsteward explain RULE` 说明规则的理由。要关闭某条规则，请在 %s 的 `rules` 下设置 `RULE: off`。", checks.ConfigName))
	p.Line(lang.T("A review fails only on what a change adds, so you can turn reviews on before fixing these.", "评审只会因改动新增的问题而失败，所以不必先修完这些问题就可以启用评审。"))
}
