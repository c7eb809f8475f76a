package rules

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var mirrorMissingRule = engine.Rule{
	ID: "mirror-missing", Group: "files", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("An added skill is missing from a folder that mirrors all the others", "新增的技能不在镜像了其他所有技能的目录中"),
	Explanation: lang.T("Users of the host that reads that folder will not get it. The folder must hold a link or copy for nine in ten of the skills beside this one. Translations are not asked for.",
		"读取该目录的宿主的用户将得不到这个技能。该目录须含有九成同级技能的链接或副本。不会要求提供译本。"),
	CheckLibrary: checkMissingMirrors,
}

func checkMissingMirrors(p *engine.Pass) {
	const minMirrored, minShare = 3, 0.9
	var added []*skill.Skill
	for _, changed := range p.Change.All() {
		if s := changed.After; changed.Kind == skill.Added && !s.IsMirror() {
			added = append(added, s)
		}
	}
	if len(added) == 0 {
		return
	}
	folders := mirrorFolders(p.Lib)
	family := func(s *skill.Skill) string { return strings.Split(s.Path, "/")[0] }
	peers, mirrored := map[string]int{}, map[string]map[string]int{}
	for _, s := range p.Lib.Skills {
		if s.IsMirror() || p.Change.Former(s) == nil {
			continue
		}
		if peers[family(s)]++; mirrored[family(s)] == nil {
			mirrored[family(s)] = map[string]int{}
		}
		for folder := range folders[s] {
			mirrored[family(s)][folder]++
		}
	}
	for _, s := range added {
		for folder, count := range mirrored[family(s)] {
			if count >= minMirrored && float64(count) >= minShare*float64(peers[family(s)]) && !folders[s][folder] && !isCommittedByWorkflow(p, strings.Split(folder, "/")[0]+"/") {
				p.Report(s, engine.Draft{
					At: spanOf(s, "name"), Subject: folder, Origin: folder, Plural: lang.T("skills without a mirror", "缺少镜像的技能"),
					Message: lang.T("%s has a link or copy of the other skills, but not of %s", "%s 中有其他技能的链接或副本，却没有 %s", plain.Code(folder), plain.Code(s.Label)),
					Help:    lang.T("add it there, or run the script that keeps that folder", "请把它加进去，或运行维护该目录的脚本"),
				})
			}
		}
	}
}

// mirrorFolders gives the folders in which each skill has a copy or a link, without those of translations.
func mirrorFolders(lib *skill.Library) map[*skill.Skill]map[string]bool {
	folders := map[*skill.Skill]map[string]bool{}
	add := func(s *skill.Skill, folder string) {
		if folders[s.Main] == nil {
			folders[s.Main] = map[string]bool{}
		}
		folders[s.Main][folder] = true
	}
	for _, s := range lib.Skills {
		if s.IsMirror() && !isTranslationOf(s, s.Main) {
			add(s, s.Root)
		}
	}
	for _, name := range lib.SkillLinks {
		if link := lib.Symlink(name); link != nil && link.State == skill.LinkResolves {
			if s := lib.At(path.Join(link.Target, skill.EntryName)); s != nil {
				add(s, path.Dir(name))
			}
		}
	}
	return folders
}
