package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var (
	specKeys = strings.Fields("name description license compatibility metadata allowed-tools")
	// ourKeys are read at the top level or under metadata, with "_" or "-".
	ourKeys = strings.Fields("depends_on description_en description_zh title_en title_zh")
	// knownKeys are those whose misspelling changes what happens.
	knownKeys = slices.Concat(ourKeys, strings.Fields(`name description compatibility metadata allowed-tools disallowed-tools
		when_to_use argument-hint disable-model-invocation user-invocable`))
)

var squeezeKey = strings.NewReplacer("_", "", "-", "", " ", "", "\u200B", "", "\uFEFF", "")

// meantKey returns the known key that a key is a slip for, if its map lacks that one.
func meantKey(parent, field *document.Field, known []string) string {
	if slices.Contains(known, field.Key) || slices.Contains(ourKeys, strings.ReplaceAll(field.Key, "-", "_")) {
		return ""
	}
	key := strings.ToLower(squeezeKey.Replace(field.Key))
	for _, chinese := range []string{"cn", "zhcn", "zhhans"} {
		if stem, found := strings.CutSuffix(key, chinese); found && (stem == "description" || stem == "title") {
			key = stem + "zh"
		}
	}
	for _, candidate := range known {
		squeezed := squeezeKey.Replace(candidate)
		// A translation into a third language differs from ours by just its last letters.
		slips := min(len(squeezed)/7, 2)
		if stem, _, translated := strings.Cut(candidate, "_"); translated && skill.IsTranslation(candidate) && strings.HasPrefix(key, stem) ||
			candidate == "description" && len(key) > len(candidate)+1 {
			slips = 0
		}
		if gap := len(key) - len(squeezed); gap <= slips && -gap <= slips && levenshtein.ComputeDistance(key, squeezed) <= slips {
			if parent.Get(candidate) != nil {
				return ""
			}
			return candidate
		}
	}
	return ""
}

// respell leaves a key that names its language another way, since the library's own tools may
// read it, and a key that is one of two slips for the same key.
func respell(s *skill.Skill, parent, field *document.Field, key string) *skill.Edit {
	if s.Slice(field.KeyAt) != field.Key || len(s.Faults) > 0 ||
		skill.IsTranslation(key) && !strings.EqualFold(squeezeKey.Replace(field.Key), squeezeKey.Replace(key)) {
		return nil
	}
	if slices.ContainsFunc(parent.Entries(), func(other *document.Field) bool {
		return other != field && meantKey(parent, other, []string{key}) == key
	}) {
		return nil
	}
	return replace(s.Document, field.KeyAt, key)
}

// missingKey points at the key that was meant to be the missing one, if there is one.
func missingKey(s *skill.Skill, key string, help lang.Text) engine.Draft {
	d := engine.Draft{At: s.LineSpan(1), Message: lang.T("the skill has no %s", "技能没有 %s", plain.Code(key)), Help: help}
	if empty := s.Front.Get(key); empty != nil {
		d.At, d.Message = empty.KeyAt, lang.T("%s is empty", "%s 是空的", plain.Code(key))
	}
	for _, field := range s.Front.Entries() {
		if meantKey(s.Front, field, knownKeys) == key {
			d.At, d.Replaces, d.Fix = field.KeyAt, field.KeyAt, respell(s, s.Front, field, key)
			d.FixTitle = respellTitle
			d.Help = lang.T("write %s in place of %s", "请把 %[2]s 改成 %[1]s", plain.Code(key), plain.Code(field.Key))
		}
	}
	return d
}

var frontmatterKeySpellingRule = engine.Rule{
	ID: "frontmatter-key-spelling", Group: "frontmatter", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A key is a near miss of a known key", "某个键与已知的键只差一点"),
	Explanation: lang.T("Hosts ignore keys that they do not know, so `allowed_tools` or `user-invokable` does nothing and says nothing. Keys of your own are fine, and so is another spelling of `description_zh` and its kin that three skills share. One slip in many skills is one finding.",
		"宿主会忽略不认识的键，所以 `allowed_tools` 或 `user-invokable` 既不生效也不报错。自定义的键没有问题；`description_zh` 这类键的另一种写法若有三个技能共用，也没有问题。多个技能中的同一处笔误只算一个问题。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		checkSpelling(p, s, s.Front, knownKeys)
		checkSpelling(p, s, s.Front.Get("metadata"), ourKeys)
	},
}

func checkSpelling(p *engine.Pass, s *skill.Skill, parent *document.Field, known []string) {
	for _, field := range parent.Entries() {
		// Web pages and input methods give such spaces. The key lands at another level, under another name.
		if first, _ := utf8.DecodeRuneInString(field.Key); first > unicode.MaxASCII && unicode.IsSpace(first) {
			p.Report(s, engine.Draft{
				At: field.KeyAt, Subject: field.Key,
				Message: lang.T("%s is indented with no-break or full-width spaces, which YAML takes for part of the key", "%s 用不换行空格或全角空格缩进，YAML 会把它们当成键的一部分", plain.Code(strings.TrimSpace(field.Key))),
				Help:    lang.T("indent with plain spaces", "请改用普通空格缩进"),
			})
			continue
		}
		// The rules about a missing name or description give this advice themselves.
		if key := meantKey(parent, field, known); key != "" && key != "name" && key != "description" && (!slices.Contains(ourKeys, key) || s.Field(key) == nil) {
			p.Report(s, engine.Draft{
				At: field.KeyAt, Subject: field.Key, Replaces: field.KeyAt, Fix: respell(s, parent, field, key), FixTitle: respellTitle,
				Origin: field.Key, Habit: spellingHabit(field.Key, key),
				Message: lang.T("%s is not a key that anything reads", "没有任何程序会读取键 %s", plain.Code(field.Key)),
				Help:    lang.T("did you mean %s?", "是不是 %s？", plain.Code(key)),
			})
		}
	}
}

// spellingHabit takes a translation's key that several skills share for one that the library's own tools read.
// A key that hosts would read stays a mistake however many make it.
func spellingHabit(written, meant string) engine.Habit {
	if skill.IsTranslation(meant) {
		return engine.Habit{Name: written, Severity: finding.Off, MinSharing: 3}
	}
	return engine.Habit{Name: written}
}

var frontmatterDuplicateKeyRule = engine.Rule{
	ID: "frontmatter-duplicate-key", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary:     lang.T("A key occurs twice", "同一个键出现了两次"),
	Explanation: lang.T("YAML forbids it. Some hosts take the first value, some the last, and some drop the skill.", "YAML 不允许重复的键。有的宿主取第一个值，有的取最后一个，有的直接丢弃技能。"),
	CheckSkill:  func(p *engine.Pass, s *skill.Skill) { checkRepeatedKeys(p, s, s.Front) },
}

var duplicateTraits = map[string]host.Trait{"name": host.DuplicateName, "description": host.DuplicateDescription, "metadata": host.DuplicateMetadata}

func checkRepeatedKeys(p *engine.Pass, s *skill.Skill, parent *document.Field) {
	if parent == nil || len(parent.Children) == 0 {
		return
	}
	first := map[string]*document.Field{}
	for _, field := range parent.Children {
		checkRepeatedKeys(p, s, field)
		if first[field.Key] == nil || parent.Kind != document.Map {
			first[field.Key] = field
			continue
		}
		trait := host.DuplicateKey
		if parent == s.Front {
			trait = cmp.Or(duplicateTraits[field.Key], trait)
		}
		reportForHosts(p, s, trait, engine.Draft{
			At: field.KeyAt, Subject: field.Key,
			Message: lang.T("the key %s occurs twice", "键 %s 出现了两次", plain.Code(field.Key)), Help: lang.T("keep one", "请只保留一个"),
			Related: []engine.Relation{{Skill: s, At: first[field.Key].KeyAt, Note: lang.T("first set here", "第一次出现在这里")}},
		})
	}
}

var kindNames = map[document.Kind]lang.Text{
	document.Null: lang.T("nothing", "空值"), document.String: lang.T("text", "文本"), document.Number: lang.T("a number", "数字"),
	document.Bool: lang.T("a boolean", "布尔值"), document.Date: lang.T("a date", "日期"),
	document.List: lang.T("a list", "列表"), document.Map: lang.T("a map", "映射"),
}

var frontmatterTypeRule = engine.Rule{
	ID: "frontmatter-type", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("A value has a type that hosts do not accept", "某个值的类型不被宿主接受"),
	Explanation: lang.T("Unquoted, `[a]` is a list and `2048` a number, where hosts need text; `metadata` must be a map, and `allowed-tools` text or a list of texts. Copilot CLI drops a skill whose switch is not a bare `true` or `false`, though Claude Code also reads `yes` and `no`.",
		"不加引号时，`[a]` 是列表，`2048` 是数字，而宿主需要的是文本；`metadata` 必须是映射，`allowed-tools` 必须是文本或文本列表。开关的值不是不带引号的 `true` 或 `false` 时，Copilot CLI 会丢弃技能，尽管 Claude Code 也接受 `yes` 和 `no`。"),
	CheckSkill: checkTypes,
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
		d := engine.Draft{
			At: field.At, Subject: field.Key, Fix: quoteAsWritten(s, field), FixTitle: quoteTitle,
			Help:    lang.T("write it as one value, in quotes", "请写成一个值，并加上引号"),
			Message: lang.T("YAML reads %s as %s, not as text", "YAML 会把 %s 读成%s，而不是文本", plain.Code(field.Key), kindNames[field.Kind]),
		}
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
		reportForHosts(p, s, host.ListShortDescription, engine.Draft{
			At: short.At, Subject: short.Key, Help: lang.T("write it as one value, in quotes", "请写成一个值，并加上引号"),
			Message: lang.T("YAML reads %s as %s, not as text", "YAML 会把 %s 读成%s，而不是文本", plain.Code(short.Key), kindNames[short.Kind]),
		})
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
