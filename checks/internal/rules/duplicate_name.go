package rules

import (
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var duplicateNameRule = engine.Rule{
	ID: "duplicate-name", Group: "duplicates", Severity: finding.Error, Reads: engine.Library, Reason: finding.Duplicate,
	Summary: lang.T("Two skills that one host loads together declare one name", "同一宿主一起加载的两个技能声明了相同的名称"),
	Explanation: lang.T("Hosts that go by name keep only one of them; for other hosts it is a warning. Skills load together if they share a host and lie in one folder, or in categories of one `skills` folder. Copies per host or language, separate plugins, and collections that lie side by side do not collide. Folders that repeat three or more names are taken for such collections.",
		"按名称加载的宿主只会保留其中一个；对其他宿主则是警告。两个技能有共同的宿主，且位于同一目录或同一 `skills` 目录的各个分类中，才算一起加载。按宿主或语言存放的副本、不同的插件，以及并列存放的技能集不算冲突。重复三个及以上名称的目录被视为并列的技能集。"),
	CheckLibrary: checkDuplicateNames,
}

// keepOneByName are the hosts that are known to keep only one of two skills with one name.
var keepOneByName = []host.ID{host.Gemini, "opencode", host.VSCode, "skills-cli"}

// nameIn is a name within a folder.
type nameIn struct{ dir, name string }

func checkDuplicateNames(p *engine.Pass) {
	byRoot := map[nameIn][]*skill.Skill{}
	for _, s := range p.Lib.Skills {
		if name := s.Front.Get("name").String(); name != "" {
			key := nameIn{s.Root, name}
			byRoot[key] = append(byRoot[key], s)
		}
	}
	// repeated counts, for each folder, the names that it shares with another of its root.
	repeated := map[string]int{}
	for _, group := range byRoot {
		if slices.ContainsFunc(group, func(s *skill.Skill) bool { return folderOf(s) != folderOf(group[0]) }) {
			for _, s := range group {
				repeated[folderOf(s)]++
			}
		}
	}
	for _, group := range byRoot {
		if len(group) == 1 {
			continue
		}
		together := map[[2]string][]*skill.Skill{}
		for _, s := range group {
			key := [2]string{loadedFrom(p.Lib, s, repeated), s.FolderLanguage()}
			together[key] = append(together[key], s)
		}
		for _, loaded := range together {
			reportDuplicateName(p, loaded)
		}
	}
}

// folderOf is the folder in which a skill lies among its siblings.
func folderOf(s *skill.Skill) string {
	if s.Layout == skill.Flat {
		return s.Dir
	}
	return path.Dir(s.Dir)
}

// loadedFrom is the folder whose skills are installed as one set with this one.
func loadedFrom(lib *skill.Library, s *skill.Skill, repeated map[string]int) string {
	const minForCollection = 3
	folder := folderOf(s)
	if repeated[folder] >= minForCollection {
		return folder
	}
	// Load has read the catalogues, so this cannot fail.
	set, _ := lib.Catalogues()
	for _, plugin := range set.Shipping(s.Dir) {
		if plugin.Dir != s.Dir && (s.Root == "." && plugin.Dir != "." || len(plugin.Dir) > len(s.Root)) {
			return plugin.Dir
		}
	}
	if s.Root == "." && !lib.IsSkillsFolder() {
		return folder
	}
	return s.Root
}

func reportDuplicateName(p *engine.Pass, group []*skill.Skill) {
	// The one whose folder says something else is the one that was copied and not renamed.
	offender := group[len(group)-1]
	for _, s := range group {
		if s.Slug != s.Name() {
			offender = s
		}
	}
	offender = p.Change.Newest(group, offender)
	d := engine.Draft{At: spanOf(offender, "name"), Subject: offender.Name(), Group: true, Help: lang.T("give each skill its own name", "请给每个技能起不同的名称")}
	for _, s := range group {
		sharesHost := slices.ContainsFunc(s.Hosts.IDs, offender.Hosts.Targets) || s.Hosts.Untabled && folderOf(s) == folderOf(offender)
		if s != offender && sharesHost {
			d.Related = append(d.Related, engine.Relation{Skill: s, At: spanOf(s, "name"), Note: lang.T("also named %s", "名称也是 %s", plain.Code(s.Name()))})
		}
	}
	if len(d.Related) == 0 {
		return
	}
	other := d.Related[0].Skill
	var hosts []lang.Text
	for _, id := range keepOneByName {
		if p.Targets(offender, id) && p.Targets(other, id) {
			hosts = append(hosts, host.ByID(id).Name)
		}
	}
	effect := singularOrPlural(hosts, lang.T("%s keeps only one of them", "%s 只会保留其中一个", lang.List(hosts...)), lang.T("%s keep only one of them", "%s 只会保留其中一个", lang.List(hosts...)))
	if len(hosts) == 0 {
		effect, d.Severity = lang.T("the name does not say which is meant", "仅凭名称无法区分二者"), finding.Warning
	}
	d.Message = lang.T("the name %s is also declared by %s: %s", "名称 %s 已被 %s 使用：%s", plain.Code(offender.Name()), plain.Code(other.Path), effect)
	p.Report(offender, withAudience(offender, d))
}
