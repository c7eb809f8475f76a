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

var frontmatterEncodingRule = engine.Rule{
	ID: "frontmatter-encoding", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("The file is not plain UTF-8 text", "文件不是纯 UTF-8 文本"),
	Explanation: lang.T("Hosts read skills as UTF-8 and look for `---` in the very first bytes. A byte-order mark, another encoding or bare carriage returns hide it. CRLF line ends are fine.",
		"宿主按 UTF-8 读取技能，并在文件最开头查找 `---`。字节顺序标记（BOM）、其他编码或单独的回车符都会让它们找不到。CRLF 换行没有问题。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) { reportFaults(p, s, encodingFault) },
}

var frontmatterFenceRule = engine.Rule{
	ID: "frontmatter-fence", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("The frontmatter is missing, displaced or not closed", "frontmatter 缺失、位置不对或没有闭合"),
	Explanation: lang.T("Frontmatter starts with exactly `---` on line 1 and ends with another. Most hosts drop a skill whose fences are anywhere else, several of them without a word. Claude Code ends the frontmatter at any `---`, even within a line, and Codex at an indented one. That is an error if the description is lost, and a warning if another key that the host reads is.",
		"frontmatter 必须以第 1 行的 `---` 开始，并以另一行 `---` 结束。分隔线位置不对时，多数宿主会丢弃技能，而且往往没有任何提示。Claude Code 遇到任何 `---`（即使在一行中间）都会结束 frontmatter，Codex 则会在缩进的 `---` 行处结束。因此丢失描述时是错误，丢失该宿主会读取的其他键时是警告。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		reportFaults(p, s, fenceFault)
		checkEarlyFence(p, s)
	},
}

var frontmatterSyntaxRule = engine.Rule{
	ID: "frontmatter-syntax", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("The frontmatter is not valid YAML", "frontmatter 不是有效的 YAML"),
	Explanation: lang.T("The usual cause is a colon and a space inside an unquoted description. Some hosts repair some mistakes, so a skill can work for its author and vanish for others.",
		"最常见的原因是未加引号的描述里出现了“冒号加空格”。有些宿主会自动修复部分错误，所以技能可能在作者那里能用，在别人那里却消失了。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) { reportFaults(p, s, syntaxFault) },
}

// diagnosis puts a fault into words. An empty trait means that it is another rule's.
type diagnosis func(*skill.Skill, document.Fault) (trait host.Trait, message, help lang.Text)

func reportFaults(p *engine.Pass, s *skill.Skill, diagnose diagnosis) {
	for _, fault := range s.Faults {
		// A contract has no frontmatter, and no host of the list reads it.
		if s.Layout == skill.ContractOnly {
			if _, message, help := diagnose(s, fault); fault.Cause == document.NotUTF8 && !message.IsZero() {
				p.Report(s, engine.Draft{At: fault.At, Message: message, Help: help})
			}
		} else if trait, message, help := diagnose(s, fault); trait != "" {
			d := engine.Draft{At: fault.At, Subject: fault.Key, Message: message, Help: help, EnablesFrontmatter: host.ByID(host.ClaudeCode).Outcome(trait) != host.Loads}
			// Once fixed, the second of two such keys would override the first.
			if first := slices.IndexFunc(s.Front.Entries(), func(f *document.Field) bool { return f.Key == fault.Key }); first < 0 || s.Front.Children[first] == s.Front.Get(fault.Key) {
				d.Fix, d.FixTitle = fault.Repair, repairTitle
			}
			if fault.Key == "description" && !s.Hosts.Configured && !outcomesOf(trait).affects(&s.Hosts) && s.Layout == skill.Folder {
				reportForOtherHosts(p, s, outcomesOf(trait), d)
			} else {
				reportForHosts(p, s, trait, d)
			}
		}
	}
}

func encodingFault(s *skill.Skill, fault document.Fault) (trait host.Trait, message, help lang.Text) {
	switch fault.Cause {
	case document.NotUTF8:
		trait = host.NotUTF8
		if !strings.HasPrefix(s.Text, "---") {
			trait = host.UTF16
		}
		return trait, lang.T("the file is not UTF-8 text", "文件不是 UTF-8 文本"), lang.T("save it as UTF-8", "请另存为 UTF-8")
	case document.ByteOrderMark:
		return host.ByteOrderMark, lang.T("the file starts with a byte-order mark", "文件以字节顺序标记（BOM）开头"),
			lang.T("save it as UTF-8 without BOM", "请另存为不带 BOM 的 UTF-8")
	case document.CarriageReturns:
		return host.CarriageReturns, lang.T("lines end with a bare carriage return", "行尾只有回车符（CR）"),
			lang.T("save it with LF or CRLF line ends", "请改用 LF 或 CRLF 换行")
	default:
		return "", message, help
	}
}

func fenceFault(s *skill.Skill, fault document.Fault) (trait host.Trait, message, help lang.Text) {
	switch fault.Cause {
	case document.NoFrontmatter:
		return host.NoFrontmatter, lang.T("the file has no frontmatter", "文件没有 frontmatter"),
			lang.T("start it with `---`, `name: %s`, `description: …` and `---`, each on its own line", "请在开头依次写上 `---`、`name: %s`、`description: …` 和 `---`，各占一行", s.Slug)
	case document.BlankBeforeFence:
		return host.BlankBeforeFence, lang.T("a blank line comes before the opening `---`", "开头的 `---` 前面有空行"),
			lang.T("delete it, so that `---` is line 1", "请删除空行，让 `---` 位于第 1 行")
	case document.TextBeforeFence:
		return host.TextBeforeFence, lang.T("text comes before the opening `---`", "开头的 `---` 前面有其他内容"),
			lang.T("move it below the frontmatter, so that `---` is line 1", "请把它移到 frontmatter 之后，让 `---` 位于第 1 行")
	case document.SpaceAfterFence:
		return host.SpaceAfterFence, lang.T("a space follows the opening `---`", "开头的 `---` 后面有空格"), lang.T("delete it", "请删除空格")
	case document.MisspelledFence:
		return misspelledFenceTrait(s, fault.At), lang.T("this fence is not exactly `---`", "这条分隔线不是标准的 `---`"),
			lang.T("write three hyphens with nothing before or after them", "请只写三个半角连字符，前后不要有其他字符")
	case document.UnclosedFence:
		return host.UnclosedFence, lang.T("the frontmatter is never closed", "frontmatter 没有闭合"),
			lang.T("add a `---` line after its last key", "请在最后一个键之后加一行 `---`")
	default:
		return "", message, help
	}
}

func syntaxFault(s *skill.Skill, fault document.Fault) (trait host.Trait, message, help lang.Text) {
	key, quote := plain.Code(fault.Key), lang.T("put the whole value in quotes", "请给整个值加上引号")
	switch fault.Cause {
	case document.ColonInValue:
		return ifNested(s, fault, colonTrait(fault.Key)), lang.T("the unquoted value of %s holds `: `, which is not valid YAML", "%s 的值没有加引号却含有 `: `，不是有效的 YAML", key), quote
	case document.KeyRunsOn:
		return colonTrait(fault.Key), lang.T("the key %s is on the same line as %s, which is not valid YAML", "键 %s 与 %s 写在了同一行，不是有效的 YAML", plain.Code(fault.Detail), key),
			lang.T("start a new line before %s", "请在 %s 之前换行", plain.Code(fault.Detail+":"))
	case document.ColonInContinuation:
		return host.ColonInContinuation, lang.T("the unquoted value of %s goes on to a line that holds `: `, which is not valid YAML", "%s 的值没有加引号，续行中含有 `: `，不是有效的 YAML", key), quote
	case document.StrayQuote:
		return ifDescription(fault.Key, host.StrayQuoteInDescription, host.StrayQuote), lang.T("the quotes or backslashes in the value of %s are not valid YAML", "%s 的值中的引号或反斜杠不是有效的 YAML", key),
			lang.T("put the whole value in the other kind of quotes, or escape the inner ones", "请用另一种引号包住整个值，或转义内部的引号")
	case document.ReservedStart:
		return reservedStartTrait(s, fault), lang.T("the value of %s starts with a character that YAML reserves", "%s 的值以 YAML 的保留字符开头", key), quote
	case document.ReservedItem:
		if trait = host.ReservedItem; strings.Contains(leadIn(s.Document, fault.At), "[") {
			trait = host.ReservedInlineItem
		}
		return trait, lang.T("an item of %s starts with a character that YAML reserves", "%s 中有一项以 YAML 的保留字符开头", key),
			lang.T("put each such item in quotes", "请给每个这样的项加上引号")
	case document.BracketStart:
		return ifNested(s, fault, ifDescription(fault.Key, host.BracketStartInDescription, host.BracketStart)), lang.T("the value of %s starts with a bracket but is no valid list or map", "%s 的值以括号开头，却不是有效的列表或映射", key), quote
	case document.NoSpaceAfterColon:
		if help = lang.T("add one", "请加一个空格"); s.Slice(fault.At) != ":" {
			help = lang.T("replace the no-break or full-width space there with a plain one", "请把那里的不换行空格或全角空格换成普通空格")
		}
		return host.NoSpaceAfterColon, lang.T("no space follows the colon after %s", "%s 的冒号后面没有空格", key), help
	case document.FullWidthColon:
		return ifDescription(fault.Key, host.FullWidthColonInDescription, host.FullWidthColon), lang.T("%s is followed by a full-width colon, which YAML takes for text", "%s 后面是全角冒号，YAML 会把它当成普通文字", key),
			lang.T("write `: `, an ASCII colon and a space", "请改成半角冒号加空格 `: `")
	case document.TabIndent:
		return host.TabIndent, lang.T("the frontmatter is indented with tabs, which YAML forbids", "frontmatter 用了制表符缩进，YAML 不允许"), lang.T("indent with spaces", "请改用空格缩进")
	case document.IndentedKey:
		return host.IndentedKey, lang.T("%s is indented further than the keys beside it, which is not valid YAML", "%s 的缩进比同级的键更深，不是有效的 YAML", key),
			lang.T("line it up with them", "请让它与同级的键对齐")
	case document.UnindentedValue:
		return host.UnindentedValue, lang.T("the value of %s goes on to a line that is not indented with spaces", "%s 的值的续行没有用空格缩进", key),
			lang.T("indent every line after its first", "请缩进第一行之后的每一行")
	case document.SurrogateEscape:
		return host.SurrogateEscape, lang.T("the value of %s escapes a character in two halves, as only JSON may", "%s 的值把一个字符转义成了两半，只有 JSON 才允许这样写", key),
			lang.T("write the character itself", "请直接写出该字符")
	case document.StrayLine:
		return host.StrayLine, lang.T("this line of the frontmatter is not of the form `key: value`", "frontmatter 的这一行不是 `键: 值` 的形式"),
			lang.T("indent it if it continues the value above; otherwise give it a key, or remove it", "如果它是上一个值的续行，请缩进；否则请给它加上键，或删除它")
	case document.InvalidYAML:
		if message = lang.T("the frontmatter is not valid YAML here (%s)", "frontmatter 在此处不是有效的 YAML（%s）", fault.Detail); fault.Key != "" {
			message = lang.T("the frontmatter is not valid YAML near %s (%s)", "frontmatter 在 %s 附近不是有效的 YAML（%s）", key, fault.Detail)
		}
		return host.InvalidYAML, message, yamlHelp
	default:
		return "", message, help
	}
}

func misspelledFenceTrait(s *skill.Skill, line document.Span) host.Trait {
	text, closing := s.Slice(line), line.Start > 0
	switch padded := strings.TrimSpace(text) == dashes; {
	case padded && closing:
		return host.SpaceBeforeClosingFence
	case padded:
		return host.SpaceBeforeFence
	case closing && strings.HasPrefix(text, dashes):
		return host.TextAfterClosingFence
	default:
		return host.MisspelledFence
	}
}

func reservedStartTrait(s *skill.Skill, fault document.Fault) host.Trait {
	if strings.ContainsAny(s.Slice(fault.At), "`@") {
		return ifNested(s, fault, ifDescription(fault.Key, host.ReservedStartInDescription, host.ReservedStart))
	}
	return ifDescription(fault.Key, host.IndicatorStartInDescription, host.IndicatorStart)
}

// ifNested sets apart a fault on an indented line, which fewer hosts repair.
func ifNested(s *skill.Skill, fault document.Fault, topLevel host.Trait) host.Trait {
	if strings.HasPrefix(s.Line(s.LineAt(fault.At.Start)), " ") {
		return host.InvalidNestedValue
	}
	return topLevel
}

func colonTrait(key string) host.Trait {
	if strings.Contains(key, "-") {
		return host.ColonInHyphenatedKey
	}
	return ifDescription(key, host.ColonInDescription, host.ColonInValue)
}

func ifDescription(key string, description, other host.Trait) host.Trait {
	if key == "description" {
		return description
	}
	return other
}
