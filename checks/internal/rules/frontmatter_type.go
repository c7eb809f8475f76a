package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var frontmatterTypeRule = engine.Rule{
	ID: "frontmatter-type", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("A value has a type that hosts do not accept", "某个值的类型不被宿主接受"),
	Explanation: lang.T("Unquoted, `[a]` is a list and `2048` a number, where hosts need text; `metadata` must be a map, and `allowed-tools` text or a list of texts. Copilot CLI drops a skill whose switch is not a bare `true` or `false`, though Claude Code also reads `yes` and `no`.",
		"不加引号时，`[a]` 是列表，`2048` 是数字，而宿主需要的是文本；`metadata` 必须是映射，`allowed-tools` 必须是文本或文本列表。开关的值不是不带引号的 `true` 或 `false` 时，Copilot CLI 会丢弃技能，尽管 Claude Code 也接受 `yes` 和 `no`。"),
	CheckSkill: checkTypes,
}

var kindNames = map[document.Kind]lang.Text{
	document.Null: lang.T("nothing", "空值"), document.String: lang.T("text", "文本"), document.Number: lang.T("a number", "数字"),
	document.Bool: lang.T("a boolean", "布尔值"), document.Date: lang.T("a date", "日期"),
	document.List: lang.T("a list", "列表"), document.Map: lang.T("a map", "映射"),
}

func checkTypes(p *engine.Pass, s *skill.Skill) {
	for _, text := range []struct {
		key                string
		collection, scalar host.Trait
	}{
		{"name", host.ListName, host.NumberName},
		{"description", host.ListDescription, host.NumberDescription},
		{"argument-hint", host.ListArgumentHint, host.NumberArgumentHint},
	} {
		field := s.Front.Get(text.key)
		if field == nil || field.Kind <= document.String || field.Kind == document.Date && field.Key != "name" {
			continue
		}
		if field.Kind == document.Date {
			text.scalar = host.DateName
		}
		// Nothing says that the host of flat skills minds these.
		if s.Layout != skill.Folder && (text.scalar == host.DateName || field.Key == "argument-hint" && field.Kind < document.List) {
			continue
		}
		d := notTextDraft(field)
		d.Fix, d.FixTitle = quoteAsWritten(s, field), quoteTitle
		if field.Kind >= document.List {
			if field.Key == "name" {
				// Brackets are no better in a name once it is quoted.
				d.Fix = nil
			}
			reportForHosts(p, s, text.collection, d)
		} else {
			reportForHosts(p, s, text.scalar, d)
		}
	}
	if field := s.Front.Get("metadata"); field != nil && field.Kind != document.Map && field.Kind != document.Null {
		d := engine.Draft{
			At: field.At, Subject: field.Key, Help: lang.T("put `key: value` lines under it, indented", "请在它下面缩进书写 `键: 值`"),
			Message: lang.T("`metadata` is %s, not a map", "`metadata` 是%s，而不是映射", kindNames[field.Kind]),
		}
		if d.Fix = document.RepairColons(s.Document, field); d.Fix != nil {
			d.FixTitle = repairTitle
			d.Help = lang.T("after each key under it write `: `, an ASCII colon and a space", "请在它下面的每个键之后写半角冒号加空格 `: `")
		}
		reportForHosts(p, s, host.ScalarMetadata, d)
	}
	checkSwitch(p, s, s.Front.Get("disable-model-invocation"))
	checkSwitch(p, s, s.Front.Get("user-invocable"))
	if s.Layout == skill.Folder {
		checkHostKeyTypes(p, s)
	}
}

func notTextDraft(field *document.Field) engine.Draft {
	return engine.Draft{
		At: field.At, Subject: field.Key, Help: lang.T("write it as one value, in quotes", "请写成一个值，并加上引号"),
		Message: lang.T("YAML reads %s as %s, not as text", "YAML 会把 %s 读成%s，而不是文本", plain.Code(field.Key), kindNames[field.Kind]),
	}
}

func checkSwitch(p *engine.Pass, s *skill.Skill, field *document.Field) {
	if field == nil || field.Kind == document.Bool {
		return
	}
	d := engine.Draft{At: field.At, Subject: field.Key, Help: lang.T("write `true` or `false`, without quotes", "请写不带引号的 `true` 或 `false`")}
	switch {
	case s.Layout == skill.Folder && outcomesOf(host.NonBooleanSwitch).affects(&s.Hosts):
		d.Message = lang.T("YAML reads %s as %s, not as a boolean", "YAML 会把 %s 读成%s，而不是布尔值", plain.Code(field.Key), kindNames[field.Kind])
		reportForHosts(p, s, host.NonBooleanSwitch, d)
	case field.Kind != document.Null && !field.IsTrue() && !slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(field.String())):
		d.Message = lang.T("%s is neither true nor false", "%s 既不是真也不是假", plain.Code(field.Key))
		p.Report(s, withSeverity(d, finding.Warning))
	}
}

// checkHostKeyTypes covers the keys that only some hosts read.
func checkHostKeyTypes(p *engine.Pass, s *skill.Skill) {
	isNotText := func(field *document.Field) bool { return field.Kind != document.String && field.Kind != document.Date }
	if tools := s.Front.Get("allowed-tools"); tools != nil && isNotText(tools) && (tools.Kind != document.List || slices.ContainsFunc(tools.Children, isNotText)) {
		reportForHosts(p, s, host.NonTextTools, engine.Draft{
			At: tools.At, Subject: tools.Key,
			Message: lang.T("`allowed-tools` is neither text nor a list of texts", "`allowed-tools` 既不是文本，也不是文本列表"),
			Help:    lang.T("list the tools, with quotes around any that holds `: `, or remove the key", "请列出工具（含有 `: ` 的要加引号），或删除这个键"),
		})
	}
	if short := s.Front.Get("metadata").Get("short-description"); short != nil && short.Kind >= document.List {
		reportForHosts(p, s, host.ListShortDescription, notTextDraft(short))
	}
}

// quoteAsWritten makes text of a one-line value. A list of quoted items was meant as a list, and has no one right answer.
func quoteAsWritten(s *skill.Skill, field *document.Field) *skill.Edit {
	at := field.At
	written, comment := document.CutComment(strings.TrimRight(s.Slice(at), " \t"))
	if field.Line != field.LastLine || field.Style == document.Indirect || len(s.Faults) > 0 || strings.Contains(written, " #") ||
		field.Kind >= document.List && (field.Style != document.Flow || strings.ContainsAny(written, `"'`)) || s.Front.Style == document.Flow {
		return nil
	}
	return replace(s.Document, at, document.Quote(written)+comment)
}
