package checks

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var _ = register(Rule{
	ID: "description-missing", Group: "frontmatter", Severity: Error,
	summary: lang.T("The frontmatter has no `description`", "frontmatter 没有 `description`"),
	why:     lang.T("An agent chooses a skill by its description. No host reads `description_en` or `description_zh` in its place.", "智能体根据描述来选择技能。没有宿主会用 `description_en` 或 `description_zh` 代替它。"),
	ownFiles: func(p *pass, s *skill.Skill) {
		if lacksKey(s, "description") {
			p.reportForHosts(s, "DLD DDM MLL DD?", draft{
				at: spanOf(s, "description"), message: lang.T("the skill has no `description`", "技能没有 `description`"),
				help: lang.T("add one that says what the skill does and when to use it", "请添加描述，说明技能做什么、何时使用"),
			})
		}
	},
})

var _ = register(Rule{
	ID: "description-length", Group: "frontmatter", Severity: Error,
	summary: lang.T("`description` has more than 1,024 characters", "`description` 超过 1,024 个字符"),
	why: lang.T("Past the limit hosts refuse the skill or cut off the end, which is usually the part that says when to use it. Characters count, not bytes, so Chinese has the same room as English. Claude Code allows 1,536, `when_to_use` included.",
		"超过上限后，宿主会拒绝技能或截掉结尾，而结尾通常正是说明何时使用的部分。按字符而不是字节计数，所以中文和英文的额度相同。Claude Code 允许 1,536 个字符（含 `when_to_use`）。"),
	ownFiles: checkDescriptionLength,
})

func checkDescriptionLength(p *pass, s *skill.Skill) {
	const limit, claudeCodeLimit = 1024, 1536
	field := s.Front.Get("description")
	description := field.String()
	if description == "" || s.Layout != skill.Folder {
		return
	}
	length := utf8.RuneCountInString(description)
	withWhen := length + utf8.RuneCountInString(s.Front.Get("when_to_use").String())
	shorten := func(by int) lang.Text {
		return lang.T("cut at least %d, and move the detail into the body", "请至少删去 %d 个字符，把细节移到正文", by)
	}
	d := draft{at: field.At, help: shorten(length - limit)}
	switch {
	case length > limit:
		o := outcome("DLD MLL MDM LL?")
		if withWhen > claudeCodeLimit {
			o = outcome(strings.Replace(string(o), "DL", "DM", 1))
		}
		d.message = lang.T("the description has %d characters, and the limit is 1,024", "描述有 %d 个字符，上限是 1,024", length)
		p.reportForHosts(s, o, d)
	case withWhen > claudeCodeLimit:
		d.message = lang.T("`description` and `when_to_use` have %d characters together, and the limit is 1,536", "`description` 与 `when_to_use` 共有 %d 个字符，上限是 1,536", withWhen)
		d.help = shorten(withWhen - claudeCodeLimit)
		p.reportForHosts(s, "LML LLL LLL LLL", d)
	case len(description) > limit && len(utf16.Encode([]rune(description))) > limit:
		units := len(utf16.Encode([]rune(description)))
		d.message = lang.T("the description has %d UTF-16 units, as emoji count twice, and the limit is 1,024", "描述有 %d 个 UTF-16 单元（表情符号算两个），上限是 1,024", units)
		d.help = shorten(units - limit)
		p.reportForHosts(s, "LLL LLL MLL LLL", d)
	}
}
