package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueUnbumpedRule = engine.Rule{
	ID: "catalogue-unbumped", Group: "catalogue", Severity: finding.Notice, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A skill changes under an unchanged plugin version", "技能有改动，插件版本却没有变"),
	Explanation: lang.T("Claude Code and Codex keep an installed plugin until its version changes, so those who have it never receive the change. It is left alone if the plugin has no version, or if versions are raised at release: where there is a release tool's configuration, a script or workflow named for releasing or bumping, or an Unreleased section in the changelog.",
		"Claude Code 和 Codex 在版本变化之前会一直沿用已安装的插件，所以已安装的用户收不到这次改动。插件没有版本，或版本在发布时才提升的，不报告：即仓库有发布工具的配置、以发布或升版本命名的脚本或工作流，或更新日志中有 Unreleased 一节。"),
	CheckLibrary: checkCatalogues(checkUnbumpedPlugins),
}

func checkUnbumpedPlugins(p *manifestPass) {
	if p.before == nil {
		return
	}
	type identity struct {
		dir, name string
		format    catalogue.Format
	}
	formers := map[identity]*catalogue.Plugin{}
	for _, old := range p.before.plugins {
		formers[identity{old.Dir, old.Name(), old.Format}] = old
	}
	// settled holds plugins for all hosts together. One that is raised for a single host is for catalogue-version.
	settled := map[identity]bool{}
	for _, plugin := range p.plugins {
		if old := formers[identity{plugin.Dir, plugin.Name(), plugin.Format}]; old != nil && versionText(old) != versionText(plugin) {
			settled[identity{dir: plugin.Dir, name: plugin.Name()}] = true
		}
	}
	var stale []*catalogue.Plugin
	var changed []*skill.Skill
	// Claude Code's manifest comes first, since the others are often generated from it.
	for _, format := range []catalogue.Format{catalogue.Claude, catalogue.Codex} {
		for _, plugin := range p.plugins {
			old, key := formers[identity{plugin.Dir, plugin.Name(), format}], identity{dir: plugin.Dir, name: plugin.Name()}
			if plugin.Format != format || old == nil || settled[key] || versionText(plugin) == "" {
				continue
			}
			if skills := p.changedIn(old, plugin); len(skills) > 0 {
				settled[key], stale, changed = true, append(stale, plugin), append(changed, skills...)
			}
		}
	}
	if len(stale) == 0 || raisesAtRelease(p.lib) {
		return
	}
	version, f := stale[0].Version()
	d := engine.Draft{At: version.At}
	var names, files []string
	for _, plugin := range stale {
		other, in := plugin.Version()
		if names, files = append(names, plugin.Name()), append(files, in.Path); other != version {
			d.Related = append(d.Related, engine.Relation{In: p.realDoc(in), At: other.At, Note: lang.T("unchanged too", "同样没有变")})
		}
	}
	d.Message = lang.T("this changes %s but not the version of %s, so those who have it installed will not get the change", "此改动修改了 %s，却没有改 %s 的版本，已安装的用户不会收到更新", labels(changed), lang.Names(names, 3))
	d.Help = lang.T("raise `version` from %s in %s, now or before you announce the change", "请现在或在宣布改动之前，提升 %[2]s 中的 `version`（现为 %[1]s）", plain.Code(version.Text), lang.Names(slices.Compact(files), 3))
	p.report(nil, f, d)
}

// versionText has the entry's version too, since raising either shows that the author has thought of it.
func versionText(plugin *catalogue.Plugin) string {
	if version, _ := plugin.Version(); version != nil {
		return version.Text + " " + plugin.Entry.Get("version").String()
	}
	return ""
}

// changedIn lists a plugin's skills that the change adds, removes or makes behave differently.
func (p *manifestPass) changedIn(old, plugin *catalogue.Plugin) (skills []*skill.Skill) {
	for _, s := range append(p.skillsOf(plugin), p.before.skillsOf(old)...) {
		changed := p.Change.Of(s)
		if changed == nil || changed.Skill() != s {
			continue
		}
		// A skill at the top of the tree has all the repository's files.
		ships := func(name string) bool {
			return !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "README") && !strings.HasPrefix(name, "CHANGELOG") && !catalogue.IsSample(path.Dir(name))
		}
		if changed.Before == nil || changed.After == nil || changed.Kind == skill.Renamed || changed.BodyChanged || slices.ContainsFunc(changed.Files, ships) ||
			slices.ContainsFunc(changed.Fields, func(f skill.FieldChange) bool { return f.Behaviour }) {
			skills = append(skills, s)
		}
	}
	return skills
}

// raisesAtRelease looks for signs that versions are raised by a tool, or in a step of their own.
func raisesAtRelease(lib *skill.Library) bool {
	for _, file := range lib.Files() {
		dir, name := path.Split(strings.ToLower(file.Path))
		switch dir {
		case ".changeset/", ".changes/", "changelog.d/":
			return true
		case "", "scripts/", "bin/", "tools/", ".github/", ".github/workflows/", ".github/scripts/":
			isAbout := func(word string) bool { return strings.Contains(name, word) }
			// A check that versions were raised asks authors to raise them.
			if slices.ContainsFunc([]string{"releas", "bump", "versionrc", "sync-version", "version-sync", "sync_version", "set-version", ".cz."}, isAbout) &&
				!isAbout("check") && !isAbout("notes") {
				return true
			}
		}
	}
	changelog, err := lib.Document("CHANGELOG.md")
	return err == nil && strings.Contains(strings.ToLower(changelog.Text[:min(len(changelog.Text), 2000)]), "unreleased")
}
