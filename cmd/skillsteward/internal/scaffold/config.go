package scaffold

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// sampleFolders hold skills that are not meant to be used. The checks leave out the likes of "testdata" by themselves.
var sampleFolders = strings.Fields("example examples sample samples template templates _template _templates __fixtures__ __tests__ __mocks__ fixture test-fixtures test-data evals")

// fittedConfig is a short configuration that fits a library. Its comments are in locale, or if that is empty in the library's language.
func fittedConfig(library *skill.Library, locale string, habits []habit) string {
	samples, skills := splitSamples(library.Skills)
	var mains []*skill.Skill
	mirrors := map[string]bool{}
	for _, s := range skills {
		if s.IsMirror() {
			mirrors[s.Root] = true
		} else if s.Description() != "" {
			mains = append(mains, s)
		}
	}
	var chinese int
	for _, s := range mains {
		if skill.LanguagesOf(s.Description()).Chinese {
			chinese++
		}
	}
	if locale == "" && 2*chinese > len(mains) {
		locale = lang.Chinese
	}
	c := &config{locale: locale}
	if locale == lang.Chinese {
		c.add(lang.T("The language of reviews and messages.", "评审和消息所用的语言。"), "locale: zh")
	}
	c.addLanguages(mains)
	if len(samples) > 0 {
		c.add(lang.T("These look like samples or fixtures, so they are not checked.", "这些看起来是示例或测试数据，因此不作检查。"), "exclude: "+list(samples))
	}
	if roots := slices.Sorted(maps.Keys(mirrors)); len(roots) > 0 {
		c.add(lang.T("Copies in %s are mirrors: checked, but never duplicates. If a script writes them, uncomment this.",
			"%s 中的副本是镜像：会被检查，但不算重复。如果它们由脚本生成，请取消下面的注释。", lang.Names(roots, 3)), "# rules: {mirror-stale: off}")
	}
	if library.File("CHANGELOG.md") != nil {
		c.add(lang.T("These may change in a pull request that is otherwise metadata only.", "只改元数据的拉取请求可以顺带修改这些文件。"), "companions: [CHANGELOG.md]")
	}
	c.add(lang.T("By default skills must load in every known host. Uncomment this to name only yours.", "默认要求技能在所有已知宿主中都能加载。取消注释即可只指定你使用的宿主。"), "# hosts: [claude-code, codex]")
	c.addHabits(habits)
	return strings.Join(c.sections, "\n")
}

type config struct {
	locale   string
	sections []string
}

func (c *config) add(comment lang.Text, setting string) {
	c.sections = append(c.sections, "# "+plain.Line(comment.In(c.locale))+"\n"+setting+"\n")
}

// addLanguages requires only what nearly all skills already have, so that the first check is not a wall of warnings.
func (c *config) addLanguages(mains []*skill.Skill) {
	counts := map[string]int{}
	for _, s := range mains {
		if s.Described().English {
			counts[lang.English]++
		}
		if s.Described().Chinese {
			counts[lang.Chinese]++
		}
	}
	required := slices.DeleteFunc([]string{lang.English, lang.Chinese}, func(code string) bool { return counts[code] == 0 || 10*counts[code] < 9*len(mains) })
	setting := "languages: [" + strings.Join(required, ", ") + "]"
	if len(required) == 0 {
		setting = "# languages: [en, zh]"
	}
	c.add(lang.T("Languages that every skill must be described in. Of %d, %d have English and %d Chinese.", "每个技能都必须具备的描述语言。目前 %d 个中，%d 个有英文，%d 个有中文。",
		len(mains), counts[lang.English], counts[lang.Chinese]), setting)
}

// splitSamples keeps the samples that real skills need, and finds none in a library of nothing else.
func splitSamples(all []*skill.Skill) (folders []string, rest []*skill.Skill) {
	for _, s := range all {
		if folder := sampleFolder(s); folder == "" || slices.ContainsFunc(s.Callers, func(caller *skill.Skill) bool { return sampleFolder(caller) == "" }) {
			rest = append(rest, s)
		} else if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	if len(rest) == 0 {
		return nil, all
	}
	return slices.DeleteFunc(folders, func(folder string) bool {
		return slices.ContainsFunc(rest, func(s *skill.Skill) bool { return sampleFolder(s) == folder })
	}), rest
}

// sampleFolder is the outermost one around a skill. "skills/templates" is a skill or category of that name.
func sampleFolder(s *skill.Skill) (folder string) {
	for dir := s.Dir; dir != "."; dir = path.Dir(dir) {
		if name := strings.ToLower(path.Base(dir)); slices.Contains(sampleFolders, name) && (name[0] == '_' || path.Base(path.Dir(dir)) != "skills") {
			folder = dir
		}
	}
	return folder
}

// Patterns take a backslash for a slash, so a special character is matched by "?".
var patternSyntax = strings.NewReplacer("[", "?", "]", "?", "{", "?", "}", "?", "*", "?", "!", "?", `\`, "?", "“", "?", "‘", "?")

func list(folders []string) string {
	quoted := make([]string, len(folders))
	for i, folder := range folders {
		quoted[i] = strconv.Quote(patternSyntax.Replace(folder))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
