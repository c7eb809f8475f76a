package rules

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var nameMismatchRule = engine.Rule{
	ID: "name-mismatch", Group: "frontmatter", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("`name` differs from the folder's name", "`name` 与目录名不一致"),
	Explanation: lang.T("Some hosts call a skill by its folder and others by its `name`, so instructions that work in one fail in another. A naming scheme is left alone: a language suffix, numbered folders, a folder named for its plugin in a way that no skill may be, a name that adds its plugin or parent, or a prefix or suffix that three skills share. So is a library in which most siblings differ. With `spec` among the hosts, or a severity set for the rule, a scheme is reported too, once. A malformed name is left to `name-format`.",
		"有些宿主按目录名调用技能，有些按 `name`，所以在一个宿主里有效的说明换一个就会失效。成体系的命名不作报告：语言后缀、带编号的目录、以插件命名且不能用作技能名称的目录、加上了插件或上级名称的名称，或三个技能共用的前缀、后缀。大多数同级技能都不一致的技能库也不作报告。宿主中有 `spec` 或为本规则设置了级别时，成体系的命名也会报告一次。格式不对的名称由 `name-format` 报告。"),
	CheckLibrary: checkNameMismatch,
}

func checkNameMismatch(p *engine.Pass) {
	var differing []*skill.Skill
	following := map[namingScheme]int{}
	for _, s := range p.Lib.Skills {
		if s.Layout == skill.Folder && s.Name() != s.Slug && !isLeftToNameFormat(p, s) {
			differing = append(differing, s)
			if !s.IsMirror() {
				following[schemeOf(s)]++
			}
		}
	}
	for _, s := range differing {
		d := engine.Draft{
			At: spanOf(s, "name"), Habit: engine.Habit{Name: "differs", Severity: finding.Off},
			Message: lang.T("the name %s differs from the folder %s", "名称 %s 与目录 %s 不一致", plain.Code(s.Name()), plain.Code(s.Slug)),
			Help:    lang.T("make them equal: some hosts call the skill by one, and some by the other", "请保持一致：有的宿主按名称调用，有的按目录名"),
		}
		if scheme := schemeOf(s); scheme.name != "" && max(following[scheme], 1) >= scheme.minSkills || isNamedForPlugin(p.Lib, s) {
			d.Habit.Evident = true
		}
		if p.Config.Targets(host.Spec) {
			reportForHosts(p, s, host.NameMismatch, withSeverity(d, finding.Error))
		} else {
			p.Report(s, d)
		}
	}
}

// isNamedForPlugin reports whether a skill's folder is a whole plugin, and has a published name that no skill could have.
func isNamedForPlugin(lib *skill.Library, s *skill.Skill) bool {
	catalogues, _ := lib.Catalogues() // One that cannot be read ships nothing.
	return !skill.IsWellFormedName(s.Slug) &&
		slices.ContainsFunc(catalogues.Shipping(s.Dir), func(plugin *catalogue.Plugin) bool { return plugin.Dir == s.Dir && plugin.Name() == s.Slug })
}

// isLeftToNameFormat reports whether name-format already asks for another name.
func isLeftToNameFormat(p *engine.Pass, s *skill.Skill) bool {
	if p.Config.Severity(nameFormatRule.ID, nameFormatRule.Group, s.Path, s.Path, finding.Error) == finding.Off {
		return false
	}
	if over := exceededNameLimit(s); over != nil {
		return over.outcomes.affects(&s.Hosts)
	}
	return !skill.IsWellFormedName(s.Name())
}

// namingScheme is a regular way in which names differ from folders. It is taken as meant once minSkills follow it.
type namingScheme struct {
	name      string
	minSkills int
}

// layoutFolders say what is in them, and name no skill.
var layoutFolders = []string{"skill", "skills", "src", "plugin", "plugins"}

func schemeOf(s *skill.Skill) namingScheme {
	name, folder := splitName(s.Name()), splitName(s.Slug)
	switch {
	case s.Files[0].IsLink():
		// Whoever made the link chose its folder, often to keep two names apart.
		return namingScheme{"link", 1}
	case slices.Contains(layoutFolders, s.Slug), strings.ContainsFunc(s.Slug, func(r rune) bool { return r > unicode.MaxASCII }):
		return namingScheme{"folder that is no name", 1}
	case isQualified(s, name, folder):
		return namingScheme{"qualified", 2}
	}
	side, long, short := "name", name, folder
	if len(folder) > len(name) {
		side, long, short = "folder", folder, name
	}
	for start := 0; len(short) > 0 && len(short) < len(long) && start+len(short) <= len(long); start++ {
		if slices.Equal(long[start:start+len(short)], short) {
			return affixScheme(side, long[:start], long[start+len(short):])
		}
	}
	return namingScheme{}
}

// affixScheme goes by the outermost word, since a category may stand between it and the name.
func affixScheme(side string, prefix, suffix []string) namingScheme {
	isNumber := func(word string) bool { return strings.Trim(word, "v0123456789") == "" }
	switch {
	case len(prefix) == 0 && slices.ContainsFunc(suffix[max(len(suffix)-2, 0):], skill.IsLanguageTag):
		return namingScheme{"language", 1}
	case len(prefix) > 0 && isNumber(prefix[0]), len(prefix) == 0 && isNumber(suffix[0]):
		return namingScheme{side + " numbered", 2}
	case len(prefix) > 0:
		return namingScheme{side + " prefix " + prefix[0], 3}
	}
	return namingScheme{side + " suffix " + suffix[len(suffix)-1], 3}
}

// isQualified reports whether a name is its folder's, with that of a folder above to make it unique.
func isQualified(s *skill.Skill, name, folder []string) bool {
	if slices.ContainsFunc(folder, func(word string) bool { return !slices.Contains(name, word) }) {
		return false
	}
	for above := range strings.SplitSeq(path.Dir(s.Dir), "/") {
		const minLength = 2
		if word := strings.Join(splitName(above), ""); len(word) >= minLength && !slices.Contains(layoutFolders, word) &&
			strings.Contains(strings.Join(name, ""), word) && !strings.Contains(strings.Join(folder, ""), word) {
			return true
		}
	}
	return false
}
