package engine

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// InvalidSuppression reports the comments that silence nothing.
var InvalidSuppression = Rule{
	ID: "suppression-invalid", Group: "suppressions", Severity: finding.Warning,
	Summary: lang.T("A suppression comment has no reason, or names no rule", "抑制注释没有写理由，或规则名不存在"),
	Explanation: lang.T("`<!-- skillsteward-ignore RULE: reason -->` in the body, or `# skillsteward-ignore RULE: reason` in the frontmatter, silences a rule for the whole skill. Without a reason it silences nothing.",
		"正文中的 `<!-- skillsteward-ignore 规则: 理由 -->` 或 frontmatter 中的 `# skillsteward-ignore 规则: 理由` 可对整个技能关闭一条规则。不写理由则不生效。"),
	Reads: OneSkill, CheckSkill: func(p *Pass, s *skill.Skill) {
		for _, comment := range suppressionsIn(s.Document) {
			d := Draft{At: comment.at, Subject: comment.rule, Help: lang.T("write `skillsteward-ignore RULE: reason`", "请写成 `skillsteward-ignore 规则: 理由`")}
			if slices.Contains(p.Rules.Groups(), comment.rule) {
				d.Message = lang.T("this suppresses nothing, because %s is a group and not one rule", "%s 是一组规则而不是单条规则，因此这条注释不起作用", plain.Code(comment.rule))
				p.Report(s, d)
			} else if _, err := p.Rules.Find(comment.rule); err != nil {
				d.Message = lang.T("this suppresses nothing: %v", "这条注释不起作用：%v", err)
				p.Report(s, d)
			} else if comment.reason == "" {
				d.Message = lang.T("this suppresses nothing, because it gives no reason", "这条注释没有写理由，因此不起作用")
				p.Report(s, d)
			}
		}
	},
}

// UnusedSuppression has no function of its own: it runs once all other rules have.
var UnusedSuppression = Rule{
	ID: "suppression-unused", Group: "suppressions", Severity: finding.Notice,
	Summary:     lang.T("A suppression comment no longer silences anything", "抑制注释已经不再起作用"),
	Explanation: lang.T("Left in place, it would hide the next real finding of that rule.", "留着它，会掩盖该规则今后发现的真问题。"),
	Reads:       Library,
}
