package rules

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// translation is one of the two languages that a description can be in.
type translation struct {
	code config.Language
	key  string
	name lang.Text
	in   func(skill.Languages) bool
}

var translations = []translation{
	{lang.English, "description_en", lang.T("English", "英文"), func(l skill.Languages) bool { return l.English }},
	{lang.Chinese, "description_zh", lang.T("Chinese", "中文"), func(l skill.Languages) bool { return l.Chinese }},
}

var bilingualMissingRule = engine.Rule{
	ID: "bilingual-missing", Group: "bilingual", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("The skill has no English or no Chinese description", "技能缺少英文或中文描述"),
	Explanation: lang.T("People search in their own language. `description` is in either one, and `description_en` or `description_zh` supplies the other; so does a mirror in a language folder. Once `languages` is configured, this is a warning, and only for those languages.",
		"人们习惯用自己的语言搜索。`description` 可以是任一语言，由 `description_en` 或 `description_zh` 补上另一种；语言目录中的镜像也算。配置 `languages` 之后，此规则变为警告，且只针对所列语言。"),
	CheckSkill: checkBilingual,
}

func checkBilingual(p *engine.Pass, s *skill.Skill) {
	// The main copy answers for its mirrors.
	if s.IsMirror() || s.Description() == "" || s.Layout == skill.ContractOnly || !s.FrontIsWhole() {
		return
	}
	required, described := p.Config.Languages, s.Described()
	for _, t := range translations {
		if t.in(described) || len(required) > 0 && !slices.Contains(required, t.code) {
			continue
		}
		d := engine.Draft{
			At: s.Front.Get("description").KeyAt, Subject: string(t.code),
			Message: lang.T("the skill has no %s description", "技能没有%s描述", t.name),
			Help:    lang.T("add %s under `metadata`", "请在 `metadata` 下添加 %s", plain.Code(t.key)),
		}
		if len(required) > 0 {
			d.Severity = finding.Warning
		}
		p.Report(s, d)
	}
}

var bilingualWrongLanguageRule = engine.Rule{
	ID: "bilingual-wrong-language", Group: "bilingual", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary:     lang.T("`description_zh` is not Chinese, or `description_en` is not English", "`description_zh` 不是中文，或 `description_en` 不是英文"),
	Explanation: lang.T("The usual cause is a copy that was never translated. A Chinese sentence may name English products.", "常见原因是复制之后忘了翻译。中文句子里出现英文产品名没有问题。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		for _, t := range translations {
			if field := s.Field(t.key); field.String() != "" && !t.in(skill.LanguagesOf(field.String())) {
				p.Report(s, engine.Draft{
					At: field.At, Subject: t.key,
					Message: lang.T("%s is not in %s", "%s 不是%s", plain.Code(field.Key), t.name),
					Help:    lang.T("translate it into %s", "请把它翻译成%s", t.name),
				})
			}
		}
	},
}

var bilingualStaleRule = engine.Rule{
	ID: "bilingual-stale", Group: "bilingual", Severity: finding.Notice, Reads: engine.Library | engine.Changes,
	Summary: lang.T("The description changed and its translation did not", "描述改了，翻译却没有改"),
	Explanation: lang.T("Readers of the other language would still get the old description. A change of only punctuation, spacing or capitals has nothing to translate.",
		"另一种语言的读者看到的仍是旧描述。只改标点、空白或大小写则无需翻译。"),
	CheckSkill: checkStaleTranslation,
}

func checkStaleTranslation(p *engine.Pass, s *skill.Skill) {
	changed := p.Change.Edit(s)
	if changed == nil || s.Layout == skill.ContractOnly {
		return
	}
	was, is := changed.Before.Description(), s.Description()
	// A description that moves to the other language is itself being translated.
	if was == "" || is == "" || lettersAndDigits(was) == lettersAndDigits(is) || skill.LanguagesOf(was) != skill.LanguagesOf(is) {
		return
	}
	for _, t := range translations {
		field := s.Field(t.key)
		if text := field.String(); text != "" && text == changed.Before.Field(t.key).String() && lettersAndDigits(text) != lettersAndDigits(is) {
			p.Report(s, engine.Draft{
				At: field.At, Subject: t.key,
				Message: lang.T("`description` changed, and %s did not", "`description` 改了，%s 却没有改", plain.Code(field.Key)),
				Help:    lang.T("bring the %s up to date, unless the meaning is the same", "除非意思没变，否则请同步更新%s描述", t.name),
			})
		}
	}
}
