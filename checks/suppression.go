package checks

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const suppressionMark = "skillsteward-ignore"

var suppressionForm = lazy.Regexp(`(?is)^(?:<!--|#)\s*` + suppressionMark + `[:：]?\s*([\w-]*(?:\s*[,，]\s*[\w-]+)*)\s*(?:[:：]|--|—+)?\s*(.*?)\s*$`)

var yamlSuppression = lazy.Regexp(`(?i)#\s*` + suppressionMark)

// suppression is a comment that silences one rule for a skill.
type suppression struct {
	rule, reason string
	line         int

	at document.Span
}

// suppressionsOf lists the suppression comments of a skill's entry file, in its frontmatter and its body.
func suppressionsOf(s *skill.Skill) []suppression {
	comments := slices.Clone(s.Comments)
	if strings.Contains(s.Slice(s.Header), "#") {
		for line := s.LineAt(s.Header.Start); line < s.LineAt(s.Header.End); line++ {
			at := s.LineSpan(line)
			if start := yamlSuppression.FindStringIndex(s.Slice(at)); start != nil && !quotesSuppression(s.Front, line) {
				at.Start += start[0]
				comments = append(comments, at)
			}
		}
	}
	var found []suppression
	for _, at := range comments {
		if match := suppressionForm.FindStringSubmatch(strings.TrimSuffix(strings.TrimSpace(s.Slice(at)), "-->")); match != nil {
			for rule := range strings.SplitSeq(strings.ReplaceAll(match[1], "，", ","), ",") {
				found = append(found, suppression{foldName(plain.Mask(strings.TrimSpace(rule))), match[2], s.LineAt(at.Start), at})
			}
		}
	}
	return found
}

// quotesSuppression reports whether what looks like a comment on a line is the text of a value.
func quotesSuppression(field *document.Field, line int) bool {
	return field != nil && (field.Line <= line && line <= field.LastLine && yamlSuppression.MatchString(field.Text) ||
		slices.ContainsFunc(field.Children, func(child *document.Field) bool { return quotesSuppression(child, line) }))
}

var _ = register(Rule{
	ID: "suppression-invalid", Group: "suppressions", Severity: Warning,
	summary: lang.T("A suppression comment has no reason, or names no rule", "抑制注释没有写理由，或规则名不存在"),
	why: lang.T("`<!-- skillsteward-ignore RULE: reason -->` in the body, or `# skillsteward-ignore RULE: reason` in the frontmatter, silences a rule for the whole skill. Without a reason it silences nothing.",
		"正文中的 `<!-- skillsteward-ignore 规则: 理由 -->` 或 frontmatter 中的 `# skillsteward-ignore 规则: 理由` 可对整个技能关闭一条规则。不写理由则不生效。"),
	ownFiles: func(p *pass, s *skill.Skill) {
		for _, comment := range suppressionsOf(s) {
			d := draft{at: comment.at, subject: comment.rule, help: lang.T("write `skillsteward-ignore RULE: reason`", "请写成 `skillsteward-ignore 规则: 理由`")}
			if slices.Contains(groups, comment.rule) {
				d.message = lang.T("this suppresses nothing, because %s is a group and not one rule", "%s 是一组规则而不是单条规则，因此这条注释不起作用", plain.Code(comment.rule))
				p.report(s, d)
			} else if _, err := FindRule(comment.rule); err != nil {
				d.message = lang.T("this suppresses nothing: %v", "这条注释不起作用：%v", err)
				p.report(s, d)
			} else if comment.reason == "" {
				d.message = lang.T("this suppresses nothing, because it gives no reason", "这条注释没有写理由，因此不起作用")
				p.report(s, d)
			}
		}
	},
})

// unusedSuppression has no function of its own: it runs once all other rules have.
var unusedSuppression = register(Rule{
	ID: "suppression-unused", Group: "suppressions", Severity: Notice,
	summary: lang.T("A suppression comment no longer silences anything", "抑制注释已经不再起作用"),
	why:     lang.T("Left in place, it would hide the next real finding of that rule.", "留着它，会掩盖该规则今后发现的真问题。"),
})

// suppress drops the findings that comments silence, and reports the comments that silence none.
func (r *run) suppress(findings []Finding, counts tallies) []Finding {
	type key struct {
		skill *skill.Skill
		rule  string
	}
	comments, used := map[key]suppression{}, map[key]bool{}
	for _, s := range r.lib.Skills {
		for _, comment := range suppressionsOf(s) {
			if comment.reason != "" {
				comments[key{s, comment.rule}] = comment
			}
		}
	}
	if len(comments) == 0 {
		return findings
	}
	maps.DeleteFunc(counts, func(k tallyKey, _ *tally) bool {
		_, silenced := comments[key{k.skill, k.rule}]
		return silenced
	})
	p := pass{run: r, rule: unusedSuppression, findings: slices.DeleteFunc(findings, func(f Finding) (silenced bool) {
		// Which member of a group carries its finding is not the author's choice.
		for _, s := range append([]*skill.Skill{f.Owner}, f.Group...) {
			if _, found := comments[key{s, f.Rule}]; found {
				used[key{s, f.Rule}], silenced = true, true
			}
		}
		if silenced {
			r.silenced = append(r.silenced, f)
		}
		return silenced
	})}
	for k, comment := range comments {
		if !used[k] && slices.ContainsFunc(r.rules, func(rule *Rule) bool { return rule.ID == k.rule && !rule.inReviews }) {
			p.report(k.skill, draft{
				at: comment.at, subject: k.rule, help: lang.T("delete the comment", "请删除这条注释"),
				message: lang.T("%s finds nothing here to suppress", "%s 在这里已经没有可抑制的问题", plain.Code(k.rule)),
			})
		}
	}
	return p.findings
}
