package rules

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var unpunctuatedName = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9_.: -]*$`)

var nameMissingRule = engine.Rule{
	ID: "name-missing", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary:     lang.T("The frontmatter has no `name`", "frontmatter 没有 `name`"),
	Explanation: lang.T("Some hosts fall back to the folder's name, and others drop the skill.", "有些宿主会改用目录名，另一些则直接丢弃技能。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		if lacksKey(s, "name") {
			reportForHosts(p, s, missingKeyTrait(s, "name", host.NoName, host.NullName, host.EmptyName), missingKey(s, "name", lang.T("add %s", "请添加 %s", plain.Code("name: "+s.Slug))))
		}
	},
}

// missingKeyTrait picks the trait for the way in which a key is lacking.
func missingKeyTrait(s *skill.Skill, key string, absent, null, empty host.Trait) host.Trait {
	switch field := s.Front.Get(key); {
	case field == nil:
		return absent
	case field.Kind == document.Null:
		return null
	default:
		return empty
	}
}

// lacksKey reports whether a top-level key is certainly absent or empty.
func lacksKey(s *skill.Skill, key string) bool {
	field := s.Front.Get(key)
	return s.Layout != skill.ContractOnly && s.FrontIsWhole() && field.String() == "" && (field == nil || field.Kind < document.List)
}

var nameFormatRule = engine.Rule{
	ID: "name-format", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("`name` is not lower-case letters, digits and hyphens, or is too long", "`name` 不是由小写字母、数字和连字符组成，或者太长"),
	Explanation: lang.T("A name becomes a command and a folder. Some hosts drop a skill whose name is over 64 characters, is not ASCII, or holds punctuation such as `/` or `(`. A colon, capitals, spaces and underscores break the specification, and hosts at most respell them, so they are one warning for each folder of skills. What most siblings do, such as `brand:name`, is reported once: as a notice, or as an error if a host drops them.",
		"名称会被用作命令和目录名。名称超过 64 个字符、含非 ASCII 字符或 `/`、`(` 等标点时，有些宿主会丢弃技能。冒号、大写字母、空格和下划线违反规范，但宿主最多只会改写名称，因此是警告，每个技能目录只报告一次。大多数同级技能都采用的写法（如 `brand:name`）只报告一次：宿主会丢弃时是错误，否则是提示。"),
	CheckSkill: checkNameFormat,
}

func checkNameFormat(p *engine.Pass, s *skill.Skill) {
	field := s.Front.Get("name")
	name := field.String()
	if name == "" || s.Layout != skill.Folder {
		return
	}
	d := engine.Draft{At: field.At, Help: lang.T("use lower-case letters, digits and single hyphens", "请只用小写字母、数字和单个连字符")}
	if name != s.Slug && skill.IsWellFormedName(s.Slug) && len(s.Slug) <= skill.MaxNameLength {
		d.Help = lang.T("use the folder's name, %s", "请改用目录名 %s", plain.Code(s.Slug))
	}
	if over := exceededNameLimit(s); over != nil {
		long := d
		long.Message = lang.T("the name has %d characters, and the limit is %s", "名称有 %d 个字符，上限是 %s", over.length, over.limit())
		long.Help = lang.T("shorten it", "请缩短名称")
		reportOutcomes(p, s, over.outcomes, long)
		return
	}
	var trait host.Trait
	switch irregular := lang.T("the name %s is not lower-case words joined by hyphens", "名称 %s 不是用连字符连接的小写单词", plain.Code(name)); {
	case skill.IsWellFormedName(name):
		if strings.Contains(name, "claude") || strings.Contains(name, "anthropic") {
			d.Message = lang.T("the name %s holds a reserved word", "名称 %s 含有保留词", plain.Code(name))
			d.Help = lang.T("leave out `claude` and `anthropic`", "请去掉 `claude` 和 `anthropic`")
			reportForHosts(p, s, host.ReservedName, d)
		}
		return
	case strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }):
		trait, d.Message = host.NonASCIIName, lang.T("the name %s is not ASCII", "名称 %s 含有非 ASCII 字符", plain.Code(name))
		d.Help = lang.T("%s; a Chinese title can go in `metadata.title_zh`", "%s；中文标题可以写在 `metadata.title_zh`", d.Help)
	case strings.ContainsAny(name, `\/<>*?"|`):
		trait, d.Message = host.SlashInName, lang.T("the name %s holds a character that a file name cannot", "名称 %s 含有文件名中不能使用的字符", plain.Code(name))
	case !unpunctuatedName.MatchString(name):
		trait, d.Message = host.PunctuationInName, lang.T("the name %s holds punctuation where none is allowed", "名称 %s 在不允许的位置含有标点", plain.Code(name))
	case strings.Contains(name, ":"):
		trait, d.Message = host.ColonInName, lang.T("the name %s holds a colon", "名称 %s 含有冒号", plain.Code(name))
	case strings.Contains(name, " "):
		trait, d.Message = host.SpaceInName, irregular
	default:
		trait, d.Message = host.IrregularName, irregular
	}
	d.Habit = engine.Habit{Name: fmt.Sprint(trait), Severity: finding.Notice}
	if brand, _, found := strings.Cut(name, ":"); found {
		d.Habit.Name, d.Origin = d.Habit.Name+":"+brand, brand
	} else if trait == host.SpaceInName || trait == host.IrregularName {
		d.Origin = "spelling in " + s.Root
	}
	switch harmless := !outcomesOf(trait).affects(&s.Hosts); {
	case harmless && (p.Targets(s, host.VSCode) || p.Targets(s, host.Cursor)):
		d.Message = lang.T("the name %s is not lower-case words joined by hyphens, which VS Code and Cursor ask for", "名称 %s 不是用连字符连接的小写单词，不符合 VS Code 和 Cursor 的要求", plain.Code(name))
		p.Report(s, withSeverity(d, finding.Warning))
	case harmless && name != s.Slug && !s.Files[0].IsLink():
		d.Message = lang.T("%s, and differs from the folder %s", "%s，且与目录 %s 不一致", d.Message, plain.Code(s.Slug))
		p.Report(s, withSeverity(d, finding.Warning))
	default:
		reportForHosts(p, s, trait, d)
	}
}

func exceededNameLimit(s *skill.Skill) *limitExcess {
	return exceededLimit(s, func(h *host.Host) host.Limit { return h.NameLimit }, func(l host.Limit) int { return l.Length(s.Name(), "") })
}
