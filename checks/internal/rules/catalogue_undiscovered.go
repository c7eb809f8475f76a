package rules

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueUndiscoveredRule = engine.Rule{
	ID: "catalogue-undiscovered", Group: "catalogue", Severity: finding.Warning, Reads: engine.Library | engine.Changes, Reason: finding.Unloadable,
	Summary: lang.T("A skill lies where its host never looks", "技能位于宿主不会查找的位置"),
	Explanation: lang.T("Claude Code and Gemini CLI look one level below a plugin's `skills/` or a project's `.claude/skills` and `.gemini/skills`, and only for `SKILL.md`. They pass over a skill in a category folder or a loose `NAME.md` in silence. A `SKILL.md` in `skills/` itself hides the others, as one at the top of the repository does from `npx skills`. It is an error if the plugin is left with no skill at all. A review also reports a catalogue that the change moves below the top of the repository. Category folders in a library without such a plugin, skills nested in another skill, drafts and templates are left alone.",
		"Claude Code 和 Gemini CLI 只在插件的 `skills/` 或项目的 `.claude/skills`、`.gemini/skills` 下一层查找，并且只认 `SKILL.md`。分类目录中的技能和散放的 `NAME.md` 会被悄悄略过。直接放在 `skills/` 里的 `SKILL.md` 会遮住其他技能，仓库顶层的 `SKILL.md` 对 `npx skills` 也是如此。若插件因此一个技能都没有，则是错误。若改动把插件目录从仓库顶层移到子目录，评审也会报告。没有这类插件的技能库中的分类目录、嵌套在其他技能里的技能、草稿和模板不报告。"),
	CheckLibrary: checkCatalogues(func(p *manifestPass) {
		reported := p.movedFolders()
		below := p.skillsBelow()
		seen := map[string]bool{}
		for _, plugin := range p.plugins {
			// Many entries may search the same folders.
			if key := fmt.Sprint(plugin.Format, plugin.Roots); !seen[key] && !p.unparsed[plugin.Format] && (plugin.Manifest == nil || plugin.Manifest.Root != nil) {
				seen[key] = true
				p.checkDiscovery(plugin, below, reported)
			}
		}
		p.checkProjectFolders()
		p.checkRootSkill()
		p.checkMissingEntries()
		p.checkMovedCatalogues()
	}),
}

// skillsBelow lists for each folder the skills in it at any depth.
func (c *catalogues) skillsBelow() map[string][]*skill.Skill {
	below := map[string][]*skill.Skill{}
	for _, s := range c.lib.Skills {
		if len(c.plugins) == 0 || !isMeantForHosts(s) {
			continue
		}
		for dir := s.Path; dir != "."; {
			dir = path.Dir(dir)
			below[dir] = append(below[dir], s)
		}
	}
	return below
}

// isMeantForHosts leaves out a misnamed entry file, which has a rule of its own, and a loose page that may be no skill.
func isMeantForHosts(s *skill.Skill) bool {
	return path.Base(s.Path) == skill.EntryName || s.Layout == skill.Flat && s.Front.Get("name") != nil && s.Description() != ""
}

// isPartOfSkill reports whether a skill lies in the folder of another, below top.
func (c *catalogues) isPartOfSkill(s *skill.Skill, top string) bool {
	for dir := path.Dir(s.Dir); skill.IsBelow(dir, top); dir = path.Dir(dir) {
		if c.lib.File(path.Join(dir, skill.EntryName)) != nil {
			return true
		}
	}
	return false
}

func (p *manifestPass) checkDiscovery(plugin *catalogue.Plugin, below map[string][]*skill.Skill, reported map[string]bool) {
	missedIn := func(root string) []*skill.Skill {
		return slices.DeleteFunc(slices.Clone(below[root]), func(s *skill.Skill) bool {
			shipped := s.Layout == skill.Folder && p.ships(plugin.Format, s)
			return shipped || reported[s.Dir] || reported[s.Path] || p.isPartOfSkill(s, root) || isSetAside(s, root) || s.Layout == skill.Flat && p.shipsDir(plugin.Format, path.Join(s.Dir, s.Slug))
		})
	}
	standard, reader, found := path.Join(plugin.Dir, "skills"), hostOf(plugin.Format), false
	for _, root := range plugin.Roots {
		// Where a list picks from a folder, what it leaves out is for catalogue-unlisted.
		if p.skillAt(root) != nil && root != standard || slices.ContainsFunc(plugin.Roots, func(other string) bool { return root == standard && skill.IsBelow(other, root) }) {
			continue
		}
		missed := missedIn(root)
		if root == plugin.Dir && len(plugin.Skills) > 0 || len(missed) == 0 {
			continue
		}
		severity := finding.Warning
		if len(plugin.Skills) == 0 || root != standard && !slices.ContainsFunc(plugin.Skills, func(dir string) bool { return skill.IsBelow(dir, root) }) {
			severity = severityIfEmpty(plugin)
		}
		p.reportMissed(missed, plugin, root, reader, severity)
		for _, s := range missed {
			found, reported[s.Path] = true, true
		}
	}
	if found || len(plugin.Skills) > 0 || len(plugin.Lists) > 0 && !p.listsOwnRoot(plugin) {
		return
	}
	// The plugin has no skill, though its folder has. One with other parts may be meant so, unless it is a skill itself.
	missed := slices.DeleteFunc(missedIn(plugin.Dir), func(s *skill.Skill) bool { return s.Dir != plugin.Dir && p.hasOtherParts(plugin) })
	if len(missed) == 0 {
		return
	}
	severity := severityIfEmpty(plugin)
	if p.hasOtherParts(plugin) {
		severity = finding.Warning
	}
	p.reportEach(missed, plugin, "empty "+plugin.Dir, severity, func(s *skill.Skill) (message, help lang.Text) {
		help = lang.T("move the skill to %s", "请把技能移到 %s", plain.Code(path.Join(standard, s.Slug, skill.EntryName)))
		if s.Dir != plugin.Dir && s.Layout == skill.Folder {
			help = orList(help, plugin, s)
		}
		return lang.T("%s installs %s with no skill, since it does not look where %s is", "%s 安装的 %s 里没有技能：它不会到 %s 所在的位置查找", reader, plain.Code(plugin.Name()), plain.Code(s.Label)), help
	})
}

// severityIfEmpty is for a plugin left with no skill: an error only for the hosts whose discovery was seen by running them.
func severityIfEmpty(plugin *catalogue.Plugin) finding.Severity {
	if plugin.Format == catalogue.Claude || plugin.Format == catalogue.Codex || plugin.Format == catalogue.Copilot {
		return finding.Error
	}
	return finding.Warning
}

// listsOwnRoot reports whether a plugin lists only its own folder or skills/, and catalogue-path has nothing to say of them.
func (c *catalogues) listsOwnRoot(plugin *catalogue.Plugin) bool {
	return !slices.ContainsFunc(plugin.Roots, func(root string) bool {
		return root != plugin.Dir && root != path.Join(plugin.Dir, "skills") || plugin.Format == catalogue.Claude && !isPresent(c.lib, root)
	})
}

// hasOtherParts reports whether a plugin may ship anything but skills.
func (c *catalogues) hasOtherParts(plugin *catalogue.Plugin) bool {
	declares := func(key string) bool {
		return key != "skills" && (plugin.Manifest.Get(key) != nil || plugin.Entry.Get(key) != nil)
	}
	return slices.ContainsFunc(catalogue.ComponentKeys, declares) || slices.ContainsFunc([]string{"contextFileName", "dependencies", "apps", "rules", "extensions"}, declares) ||
		slices.ContainsFunc([]string{"commands", "agents", "hooks", "rules", "output-styles", ".mcp.json", "mcp.json", ".lsp.json", ".app.json", "GEMINI.md"},
			func(name string) bool { return isPresent(c.lib, path.Join(plugin.Dir, name)) })
}

// reportMissed says what keeps a host from each of the skills in a folder that it searches. The plugin is nil for a project's folder.
func (p *manifestPass) reportMissed(missed []*skill.Skill, plugin *catalogue.Plugin, root string, reader lang.Text, severity finding.Severity) {
	if top := p.skillAt(root); top != nil && plugin != nil {
		p.reportHiding(top, missed, severityIfEmpty(plugin),
			lang.T("%s takes this file for the only skill in %s, and never finds %s", "%s 把此文件当作 %s 中唯一的技能，不会发现 %s", reader, plain.Code(root), labels(missed)),
			lang.T("move it to a folder of its own, or rename it to `README.md`", "请把它移到单独的目录，或改名为 `README.md`"))
		return
	}
	loose := slices.DeleteFunc(slices.Clone(missed), func(s *skill.Skill) bool { return s.Layout != skill.Flat })
	p.reportEach(loose, plugin, "loose "+root, severity, func(s *skill.Skill) (message, help lang.Text) {
		return lang.T("%s loads only folders with a `SKILL.md` from %s, so it never finds %s", "%s 只从 %s 加载含有 `SKILL.md` 的目录，不会发现 %s", reader, plain.Code(root), plain.Code(s.Label)),
			lang.T("move it to %s", "请把它移到 %s", plain.Code(path.Join(root, s.Slug, skill.EntryName)))
	})
	deep := slices.DeleteFunc(slices.Clone(missed), func(s *skill.Skill) bool { return s.Layout == skill.Flat })
	p.reportEach(deep, plugin, "deep "+root, severity, func(s *skill.Skill) (message, help lang.Text) {
		help = lang.T("move its folder to %s", "请把它的目录移到 %s", plain.Code(path.Join(root, s.Slug)))
		if path.Base(root) == s.Slug {
			help = lang.T("move its files up into %s", "请把它的文件上移到 %s", plain.Code(root))
		}
		help = orList(help, plugin, s)
		return lang.T("%s looks only one level below %s, so it never finds %s", "%s 只在 %s 下一层查找，不会发现 %s", reader, plain.Code(root), plain.Code(s.Label)), help
	})
}

// orList adds the other way out that Claude Code has: to list the folder above the skill.
func orList(help lang.Text, plugin *catalogue.Plugin, s *skill.Skill) lang.Text {
	if plugin == nil || plugin.Format != catalogue.Claude {
		return help
	}
	return lang.T("%s, or add %s to the plugin's `skills` in %s", "%s，或把 %s 加入 %s 中该插件的 `skills`", help,
		plain.Code(jsondoc.Quote(pathFrom(plugin.Dir, path.Dir(s.Dir)))), plain.Code(cmp.Or(plugin.Manifest, plugin.File()).Path))
}

// reportEach reports skills with one cause, which are then reported together.
func (p *manifestPass) reportEach(skills []*skill.Skill, plugin *catalogue.Plugin, cause string, severity finding.Severity, describe func(*skill.Skill) (message, help lang.Text)) {
	for i, s := range skills {
		d := engine.Draft{At: s.LineSpan(1), Origin: cause, Severity: severity}
		d.Message, d.Help = describe(s)
		if plugin != nil && i == 0 {
			at := plugin.File().Root
			if plugin.Entry != nil {
				at = plugin.Entry.Value
			}
			d.Related = []engine.Relation{{In: p.realDoc(plugin.File()), At: opening(at), Note: lang.T("the plugin", "该插件")}}
		}
		p.Report(s, d)
	}
}

// reportHiding reports a skill that keeps a host from the others.
func (p *manifestPass) reportHiding(top *skill.Skill, hidden []*skill.Skill, severity finding.Severity, message, help lang.Text) {
	d := engine.Draft{At: top.LineSpan(1), Subject: "hides", Severity: severity, Message: message, Help: help, Disables: hidden}
	for _, s := range hidden {
		d.Related = append(d.Related, engine.Relation{Skill: s, Note: lang.T("hidden", "被遮住")})
	}
	p.Report(top, d)
}

// checkProjectFolders looks at the folders that a host reads in a project, one level deep.
func (p *manifestPass) checkProjectFolders() {
	readers := map[string]host.ID{".claude/skills": host.ClaudeCode, ".gemini/skills": host.Gemini}
	missed := map[string][]*skill.Skill{}
	var linked map[string]bool
	for _, s := range p.lib.Skills {
		id := readers[s.Root]
		if id == "" || !p.Config.Targets(id) || !isMeantForHosts(s) || s.Layout == skill.Folder && (path.Dir(s.Dir) == s.Root || s.Dir == s.Root) {
			continue
		}
		if linked == nil {
			linked = map[string]bool{}
			for _, name := range p.lib.SkillLinks {
				linked[strings.TrimSuffix(p.lib.Symlink(name).Target, "/"+skill.EntryName)] = true
			}
		}
		inPlace := p.skillAt(path.Join(s.Root, s.Slug)) != nil
		if !inPlace && !linked[s.Dir] && !linked[s.Path] && len(p.Shipping(s.Dir)) == 0 && !p.isPartOfSkill(s, s.Root) && !isSetAside(s, s.Root) {
			missed[s.Root] = append(missed[s.Root], s)
		}
	}
	for _, root := range slices.Sorted(maps.Keys(missed)) {
		p.reportMissed(missed[root], nil, root, host.ByID(readers[root]).Name, finding.Warning)
	}
}

// checkRootSkill needs the README to offer `npx skills`, and the top skill not to be a guide to the others.
func (p *manifestPass) checkRootSkill() {
	top := p.skillAt(".")
	if top == nil || top.Front.Get("name") == nil || top.Description() == "" || !p.Config.Targets("skills-cli") || p.lib.Target("README.md") == nil {
		return
	}
	hidden := slices.DeleteFunc(slices.Clone(p.siblings["skills"]), func(s *skill.Skill) bool { return s.Name() == top.Name() || isSetAside(s, "skills") })
	if len(hidden) == 0 {
		return
	}
	readme, err := p.lib.Document("README.md")
	if err != nil || !strings.Contains(readme.Text, "skills add ") || strings.Contains(readme.Text, "--full-depth") {
		return
	}
	offered := func(s *skill.Skill) bool { return strings.Contains(readme.Text, "--skill "+s.Name()) }
	if !slices.ContainsFunc(hidden, offered) && slices.ContainsFunc(hidden, func(s *skill.Skill) bool { return strings.Contains(top.Text, s.Slug) }) {
		return
	}
	p.reportHiding(top, hidden, finding.Warning,
		lang.T("`npx skills` stops at a `SKILL.md` at the top of the repository, so it never offers %s", "`npx skills` 遇到仓库顶层的 `SKILL.md` 就停止查找，不会提供 %s", labels(hidden)),
		lang.T("move this skill to %s, or add `--full-depth` to the README's command", "请把此技能移到 %s，或在 README 的命令中加上 `--full-depth`", plain.Code(path.Join("skills", top.Slug))))
}

// checkMovedCatalogues reports a catalogue that a change moves from where its host reads it to where none does.
func (p *manifestPass) checkMovedCatalogues() {
	if p.before == nil {
		return
	}
	for _, old := range p.before.files {
		if !old.IsCatalogue || old.Dir != "." || old.Format == catalogue.Other || p.lib.File(old.Path) != nil {
			continue
		}
		for _, f := range p.Set.Files {
			if name := f.Get("name"); f.IsCatalogue && f.Unused && f.Format == old.Format && name != nil && name.String() == old.Get("name").String() && p.before.lib.File(f.Path) == nil {
				p.report(nil, f, engine.Draft{
					At: name.At, Subject: "moved", Disables: p.skillsOf(slices.DeleteFunc(slices.Clone(p.Plugins), func(plugin *catalogue.Plugin) bool { return plugin.File() != f })...),
					Message: lang.T("%s looks for a repository's catalogue only at %s, so after this change it finds none", "%s 只在 %s 查找仓库的插件目录，此改动之后将找不到它", hostOf(f.Format), plain.Code(old.Path)),
					Help:    lang.T("keep it at the top, and start each `source` with %s", "请把它留在顶层，并让每个 `source` 以 %s 开头", plain.Code("./"+f.Dir+"/")),
				})
			}
		}
	}
}

// checkMissingEntries finds a folder among skills whose frontmatter is in a page that no host opens.
func (p *manifestPass) checkMissingEntries() {
	var pages []string
	for _, file := range p.lib.Files() {
		if !strings.HasSuffix(file.Path, ".md") || !file.Mode.IsRegular() {
			continue
		}
		dir := path.Dir(file.Path)
		root, stem := path.Dir(dir), strings.ToLower(strings.TrimSuffix(path.Base(file.Path), ".md"))
		if path.Base(root) == "skills" && len(p.siblings[root]) > 0 && !p.lib.LeadsToSkill(dir) && !isSetAsideDir(path.Base(dir)) && !p.Config.Exclude.Match(file.Path) &&
			(stem == "readme" || stem == "index" || stem == path.Base(dir) || strings.Contains(stem, "skill")) {
			pages = append(pages, file.Path)
		}
	}
	if err := p.lib.Prefetch(p.Context, pages); err != nil {
		p.Skip(pages[0], err)
		return
	}
	reported := map[string]bool{}
	for _, name := range pages {
		dir := path.Dir(name)
		doc, err := p.lib.Document(name)
		if err != nil || reported[dir] || doc.Front.Get("name") == nil || doc.Front.Get("description") == nil || skill.IsAgentDefinition(doc.Front) {
			continue
		}
		reported[dir] = true
		p.Report(nil, engine.Draft{
			In: doc, At: doc.Front.Get("name").At, Subject: "no entry",
			Message: lang.T("%s has no `SKILL.md`, so no host finds this skill", "%s 中没有 `SKILL.md`，任何宿主都不会发现这个技能", plain.Code(dir)),
			Help:    lang.T("rename this file to `SKILL.md`", "请把此文件改名为 `SKILL.md`"),
		})
	}
}
