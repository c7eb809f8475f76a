package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

const (
	maxFlatSkills = 64
	maxFlatBytes  = 16 << 10
)

var flatCountRule = engine.Rule{
	ID: "flat-count", Group: "files", Severity: finding.Error, Reads: engine.Library, Reason: finding.Unloadable,
	Summary:     lang.T("A folder has more than 64 flat skills", "一个目录中的单文件技能超过 64 个"),
	Explanation: lang.T("The host of `skills/NAME.md` files loads at most 64 from a folder.", "加载 `skills/NAME.md` 的宿主每个目录最多加载 64 个。"),
	CheckLibrary: func(p *engine.Pass) {
		folders := map[string][]*skill.Skill{}
		for _, s := range p.Lib.Skills {
			if s.FlatHost {
				folders[s.Dir] = append(folders[s.Dir], s)
			}
		}
		for dir, skills := range folders {
			// Those that a change adds are the ones too many.
			slices.SortStableFunc(skills, func(a, b *skill.Skill) int { return p.Change.Novelty(a) - p.Change.Novelty(b) })
			for _, s := range skills[min(len(skills), maxFlatSkills):] {
				p.Report(s, engine.Draft{
					Message: lang.T("%s has %d flat skills, and their host loads only 64", "%s 中有 %d 个单文件技能，而宿主只加载 64 个", plain.Code(dir), len(skills)),
					Help:    lang.T("merge or remove some", "请合并或删除一些"),
				})
			}
		}
	},
}

var flatSizeRule = engine.Rule{
	ID: "flat-size", Group: "files", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary:     lang.T("A flat skill is larger than 16 KiB", "单文件技能超过 16 KiB"),
	Explanation: lang.T("The host of `skills/NAME.md` files does not load a larger one. It counts bytes, and a Chinese character takes three.", "加载 `skills/NAME.md` 的宿主不会加载更大的文件。它按字节计算，一个汉字占三个字节。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		if s.FlatHost && s.Size > maxFlatBytes && s.Size <= document.MaxFileBytes {
			p.Report(s, engine.Draft{
				Message: lang.T("the file has %d bytes, and the host of flat skills loads at most 16,384", "文件有 %d 字节，而单文件技能的宿主最多加载 16,384 字节", s.Size),
				Help:    lang.T("shorten it, or split it in two", "请精简，或拆成两个技能"),
			})
		}
	},
}

var flatNameRule = engine.Rule{
	ID: "flat-name", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary:     lang.T("A flat skill's `name` is not its file's name", "单文件技能的 `name` 与文件名不一致"),
	Explanation: lang.T("The host of `skills/NAME.md` files needs `name` to equal NAME.", "加载 `skills/NAME.md` 的宿主要求 `name` 等于 NAME。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		if s.FlatHost && s.Name() != s.Slug {
			p.Report(s, engine.Draft{
				At:      spanOf(s, "name"),
				Message: lang.T("the name %s is not the file's, so the host of flat skills drops it", "名称 %s 与文件名不一致，单文件技能的宿主会丢弃它", plain.Code(s.Name())),
				Help:    lang.T("write %s, or rename the file", "请改成 %s，或给文件改名", plain.Code("name: "+s.Slug)),
			})
		}
	},
}

var flatFieldsRule = engine.Rule{
	ID: "flat-fields", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("A flat skill's `tools`, `requires` or `always` is wrong", "单文件技能的 `tools`、`requires` 或 `always` 有误"),
	Explanation: lang.T("`tools` and `requires` are comma-separated text, and `always` is a boolean. Where the configuration has `known-tools` or `known-integrations`, any other value is a warning.",
		"`tools` 和 `requires` 是以逗号分隔的文本，`always` 是布尔值。若配置了 `known-tools` 或 `known-integrations`，不在其中的值会得到警告。"),
	CheckSkill: checkFlatFields,
}

func checkFlatFields(p *engine.Pass, s *skill.Skill) {
	if !s.FlatHost {
		return
	}
	wrongType := func(field *document.Field, help lang.Text) {
		p.Report(s, engine.Draft{At: field.At, Subject: field.Key, Help: help, Message: lang.T("%s is %s, which the host of flat skills misreads", "%s 是%s，单文件技能的宿主会读错", plain.Code(field.Key), kindNames[field.Kind])})
	}
	if field := s.Front.Get("always"); field != nil && field.Kind != document.Bool {
		wrongType(field, lang.T("write `true` or `false`", "请写 `true` 或 `false`"))
	}
	for key, known := range map[string][]string{"tools": p.Config.KnownTools, "requires": p.Config.KnownIntegrations} {
		field := s.Front.Get(key)
		if field != nil && field.Kind > document.String {
			wrongType(field, lang.T("write it as one comma-separated value", "请写成一个以逗号分隔的值"))
			continue
		}
		if strings.ContainsAny(field.String(), "，、") {
			p.Report(s, engine.Draft{At: field.At, Subject: key, Message: lang.T("%s is separated by Chinese commas, which the host of flat skills takes for text", "%s 用了中文逗号分隔，单文件技能的宿主会把它当成普通文字", plain.Code(key)), Help: lang.T("use `,`", "请改用半角逗号 `,`")})
		}
		for _, value := range field.Strings() {
			if len(known) == 0 || slices.Contains(known, value) {
				continue
			}
			help := lang.T("correct it, or add it to the configuration", "请改正，或把它加入配置")
			if guess := words.Closest(value, known); guess != "" {
				help = didYouMean(guess)
			}
			p.Report(s, engine.Draft{At: field.At, Subject: key + value, Severity: finding.Warning, Help: help, Message: lang.T("%s is not a known value of %s", "%s 不是 %s 的已知取值", plain.Code(value), plain.Code(key))})
		}
	}
}
