package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var mirrorStaleRule = engine.Rule{
	ID: "mirror-stale", Group: "bilingual", Severity: finding.Notice, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A skill changed and its mirrors did not", "技能改了，镜像却没有改"),
	Explanation: lang.T("Users of that host or language keep the old skill. A mirror is named only if the change has something for it: new wording for a translation, or for a copy an edit to text, a setting or a file that the two shared. Editing a translation, or letting a copy catch up, is never reported.",
		"该宿主或语言的用户得到的仍是旧技能。只有改动中确有需要同步的内容时才会列出镜像：对翻译而言是措辞变化，对副本而言是两者共有的文字、设置或文件被修改。修改翻译或让副本跟上主版本不会被报告。"),
	CheckSkill: checkStaleMirrors,
}

func checkStaleMirrors(p *engine.Pass, s *skill.Skill) {
	changed := p.Change.Edit(s)
	// A link that now leads to another skill has edited neither.
	if changed == nil || s.Files[0].IsLink() && s.RealDir() != changed.Before.RealDir() {
		return
	}
	// The group is the one from before, since a new name takes the skill out of it.
	main := changed.Before.Main
	if changed.Before != main && (p.Change.Of(main) != nil || isTranslationOf(changed.Before, main)) {
		return
	}
	var folders []string
	var places []engine.Relation
	for _, old := range main.Copies() {
		mirror := p.Lib.At(old.Path)
		if mirror == nil || p.Change.Of(old) != nil || changed.Before != main && !slices.Equal(instructions(old), instructions(changed.Before)) {
			continue
		}
		if note := missedChange(p, changed, mirror); !note.IsZero() {
			folders = append(folders, mirror.Root)
			places = append(places, engine.Relation{Skill: mirror, At: mirror.LineSpan(1), Note: note})
		}
	}
	if len(places) > 0 {
		const maxCount = 6
		p.Report(s, engine.Draft{
			At: s.LineSpan(1), Related: places, Origin: s.Root, Plural: lang.T("skills with stale mirrors", "镜像已过时的技能"),
			Message: lang.T("the skill changed here, but not in %s", "技能在这里改了，但在 %s 中没有改", lang.Names(folders, maxCount)),
			Help:    lang.T("carry the change over, or tell whoever keeps those mirrors", "请同步这次改动，或告知这些镜像的维护者"),
		})
	}
}

func isTranslationOf(mirror, source *skill.Skill) bool {
	return mirror.FolderLanguage() != source.FolderLanguage() ||
		skill.LanguagesOf(mirror.Description()).Chinese != skill.LanguagesOf(source.Description()).Chinese
}

// missedChange says what a mirror lacks of a change, if anything.
func missedChange(p *engine.Pass, changed *skill.Change, mirror *skill.Skill) (note lang.Text) {
	before, after := changed.Before, changed.After
	translated := isTranslationOf(mirror, before)
	if changed.BodyChanged {
		was, is := instructions(before), instructions(after)
		if translated && lettersAndDigits(strings.Join(was, "")) != lettersAndDigits(strings.Join(is, "")) {
			return lang.T("translates the old text", "翻译的是旧正文")
		}
		if !translated && !slices.Equal(was, is) && !slices.Equal(instructions(mirror), is) && sharesOldText(changed, mirror) {
			return lang.T("has the old text", "仍是旧正文")
		}
	}
	if translated && lettersAndDigits(before.Description()) != lettersAndDigits(after.Description()) {
		return lang.T("translates the old description", "翻译的是旧描述")
	}
	for _, field := range changed.Fields {
		value := func(s *skill.Skill) string { return s.Field(strings.TrimPrefix(field.Key, "metadata.")).Canonical() }
		if field.Behaviour && value(mirror) == value(before) && value(mirror) != value(after) {
			return lang.T("lacks the change to %s", "缺少对 %s 的改动", plain.Code(field.Key))
		}
	}
	for _, name := range changed.Files {
		own, old := p.Lib.Target(path.Join(mirror.Dir, name)), p.Change.Before.Target(path.Join(before.Dir, name))
		if own != nil && old != nil && (own.Same(old) || translated && path.Ext(name) == ".md" && !own.Same(p.Lib.Target(path.Join(after.Dir, name)))) {
			return lang.T("has the old %s", "仍是旧的 %s", plain.Code(name))
		}
	}
	return note
}

// sharesOldText tells a copy from a stub or a rewrite for one host: it has a line that
// the change takes out, or has most of the old lines and lacks a new one.
func sharesOldText(changed *skill.Change, mirror *skill.Skill) bool {
	was, is, own := bodyLines(changed.Before), bodyLines(changed.After), bodyLines(mirror)
	var shared int
	for line := range was {
		if own[line] && !is[line] {
			return true
		} else if own[line] {
			shared++
		}
	}
	for line := range is {
		if !was[line] && !own[line] {
			return 2*shared >= len(was)
		}
	}
	// Lines were only moved, or the copy has the new ones already.
	return slices.Equal(instructions(mirror), instructions(changed.Before))
}

func bodyLines(s *skill.Skill) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(s.Text[s.BodyStart:]) {
		if line = strings.TrimSpace(line); line != "" {
			lines[line] = true
		}
	}
	return lines
}
