package rules

import (
	"slices"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var frontmatterSpecRule = engine.Rule{
	ID: "frontmatter-spec", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("The frontmatter goes beyond the Agent Skills specification", "frontmatter 超出了 Agent Skills 规范"),
	Explanation: lang.T("This rule is silent unless `hosts` lists `spec` or `claude-upload`. Both refuse any key but the specification's six. The validator also refuses inline lists and maps, and the specification asks for text in `metadata` and `allowed-tools` and at most 500 characters of `compatibility`.",
		"只有 `hosts` 中列出了 `spec` 或 `claude-upload` 时此规则才生效。两者都只接受规范中的六个键。校验器还会拒绝行内列表和映射；规范要求 `metadata` 的值和 `allowed-tools` 是文本，`compatibility` 不超过 500 个字符。"),
	CheckSkill: checkSpec,
}

func checkSpec(p *engine.Pass, s *skill.Skill) {
	const maxCompatibilityLength = 500
	if s.Layout != skill.Folder || !p.Config.Targets(host.Spec) && !p.Config.Targets(host.ClaudeUpload) {
		return
	}
	for _, field := range s.Front.Entries() {
		d := engine.Draft{At: field.KeyAt, Subject: field.Key}
		nested := slices.IndexFunc(field.Children, func(child *document.Field) bool { return child.Kind >= document.List })
		switch {
		case !slices.Contains(specKeys, field.Key):
			d.Message = lang.T("%s is not one of the specification's keys", "%s 不是规范中的键", plain.Code(field.Key))
			d.Help = lang.T("move it under `metadata`, or remove it", "请把它移到 `metadata` 下，或删除")
			reportForHosts(p, s, host.UnknownKey, d)
			continue
		case field.Key == "name" || field.Key == "description":
			continue
		case field.Key == "metadata" && nested >= 0:
			d.At, d.Help = field.Children[nested].At, lang.T("write it as one comma-separated value", "请写成一个以逗号分隔的值")
			d.Message = lang.T("the values of `metadata` must be text", "`metadata` 的值必须是文本")
		case field.Style == document.Flow && field.Key == "metadata":
			d.Message, d.Help = lang.T("`metadata` is written in braces", "`metadata` 写成了花括号形式"), lang.T("give each key its own line", "请把每个键单独写一行")
		case field.Kind >= document.List && field.Key != "metadata":
			d.Message, d.Help = lang.T("%s must be text", "%s 必须是文本", plain.Code(field.Key)), lang.T("write it as one space-separated value", "请写成一个以空格分隔的值")
		case field.Key == "compatibility" && utf8.RuneCountInString(field.String()) > maxCompatibilityLength:
			d.Message, d.Help = lang.T("`compatibility` has more than 500 characters", "`compatibility` 超过 500 个字符"), lang.T("shorten it", "请缩短")
		default:
			continue
		}
		reportForHosts(p, s, host.NonSpecValue, d)
	}
}
