package rules

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var referenceSyntaxRule = engine.Rule{
	ID: "reference-syntax", Group: "references", Severity: finding.Error, Reads: engine.Library, Reason: finding.BrokenReference,
	Summary:     lang.T("A `depends_on` entry has none of the four forms", "`depends_on` 的条目不属于四种写法之一"),
	Explanation: lang.T("An entry is `slug`, `slug@1.2.0`, `@owner/slug` or `category/slug`. Anything else cannot be resolved or installed.", "条目只能是 `slug`、`slug@1.2.0`、`@owner/slug` 或 `category/slug`。其他写法无法解析，也无法安装。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		for _, r := range s.References {
			if r.Form == skill.Malformed {
				p.Report(s, engine.Draft{
					At: r.At, Subject: r.Text,
					Message: lang.T("%s does not name a dependency", "%s 不是有效的依赖写法", plain.Code(r.Text)),
					Help:    lang.T("write `slug`, `slug@1.2.0`, `@owner/slug` or `category/slug`", "请写成 `slug`、`slug@1.2.0`、`@owner/slug` 或 `category/slug`"),
				})
			}
		}
	},
}

var referenceMissingRule = engine.Rule{
	ID: "reference-missing", Group: "references", Severity: finding.Error, Reads: engine.Library | engine.Services, Reason: finding.BrokenReference,
	Summary: lang.T("A declared dependency is not in the library", "声明的依赖不在技能库中"),
	Explanation: lang.T("The skill will tell an agent to use something that is not there. An entry is looked up among the skill's siblings, then in its root, then everywhere, by folder and then by `name`. In a review this also finds the untouched skills that a removal or rename breaks, and the bot names the open pull request that would add the dependency.",
		"技能会让智能体去用一个不存在的东西。查找顺序是：同级目录、同一根目录、整个技能库；先按目录名，再按 `name`。在评审中，删除或改名会波及的未改动技能也会被找出来；如果某个未合并的拉取请求会添加该依赖，机器人会指出它。"),
	CheckLibrary: checkMissingDependencies,
}

func checkMissingDependencies(p *engine.Pass) {
	checkMissingInSources(p)
	guesses := newGuesser(p.Lib)
	for _, s := range p.Lib.Skills {
		for _, r := range s.References {
			if r.Form != skill.Entry || r.Target != nil || r.Foreign || p.IsUnseen(s, r) {
				continue
			}
			d := engine.Draft{At: r.At, Subject: r.Slug}
			if gone := p.Change.Departure(s, r); gone != nil {
				d.Message, d.Help = describeRemoval(lang.T("%s depends on", "%s 依赖", plain.Code(s.Label)), r, gone)
				followRenamedDependency(p, s, r, gone, &d)
			} else if awaited := pullRequestsAdding(p, s, r); !awaited.IsZero() {
				d.Message = lang.T("the dependency %s is not in this repository yet, and waits for %s", "依赖 %s 还不在本仓库中，正在等待 %s", plain.Code(r.Slug), awaited)
				d.Help = lang.T("merge the pull request that adds it, then run this review again", "请先合并添加它的拉取请求，再重新运行本次评审")
			} else {
				d.Message = lang.T("the dependency %s is not in this repository", "依赖 %s 不在本仓库中", plain.Code(r.Slug))
				d.Help = guesses.help(r.Slug, lang.T("add that skill, or remove the entry", "请添加该技能，或删除这一条目"))
			}
			p.Report(s, d)
		}
	}
}

// describeRemoval words a reference to a skill that the change removes or renames.
func describeRemoval(refersTo lang.Text, r skill.Reference, gone *skill.Change) (message, help lang.Text) {
	if gone.After == nil {
		return lang.T("%s %s, which this change removes", "%s %s，而本次改动删除了它", refersTo, plain.Code(r.Slug)),
			lang.T("keep that skill, or remove the reference", "请保留该技能，或删除这处引用")
	}
	now := gone.After.Label
	if now == r.Slug {
		now = gone.After.Dir
	}
	return lang.T("%s %s, which this change renames", "%s %s，而本次改动给它改了名", refersTo, plain.Code(r.Slug)), lang.T("it is now %s", "它现在是 %s", plain.Code(now))
}

var referenceForeignRule = engine.Rule{
	ID: "reference-foreign", Group: "references", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("A dependency names another owner, so it cannot be checked", "依赖属于其他所有者，无法检查"),
	Explanation: lang.T("`@owner/slug` is local when the owner is the repository's own, which is read from the `origin` remote or the `owner` setting. Any other is checked only if `sources` names its repository.",
		"当所有者就是本仓库的所有者（取自 `origin` 远程地址或 `owner` 配置）时，`@owner/slug` 是本地依赖；否则只有在 `sources` 写明其仓库时才会检查。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		for _, r := range s.References {
			if _, named := p.Config.Source(r.Owner); named && p.Services.Sources == nil {
				p.Note(lang.T("Dependencies in the repositories under `sources` were not checked.", "`sources` 所列仓库中的依赖未作检查。"))
			} else if r.Foreign && !named {
				p.Report(s, engine.Draft{
					At: r.At, Subject: r.Owner + "/" + r.Slug,
					Message: lang.T("%s belongs to another owner, so it was not checked", "%s 属于其他所有者，因此未作检查", plain.Code(r.Text)),
					Help:    lang.T("name its repository under `sources`; if it is this repository's, set %s", "请在 `sources` 中写明它所在的仓库；如果它属于本仓库，请配置 %s", plain.Code("owner: "+r.Owner)),
				})
			}
		}
	},
}

var referenceNotInvocableRule = engine.Rule{
	ID: "reference-not-invocable", Group: "references", Severity: finding.Warning, Reads: engine.Library | engine.Services, Reason: finding.BrokenReference,
	Summary: lang.T("A dependency cannot be invoked by an agent", "依赖的技能不能由智能体调用"),
	Explanation: lang.T("`disable-model-invocation: true` hides a skill from the agent, so a caller that only names it cannot reach it. A path to its `SKILL.md` still works. The same policy in `agents/openai.yaml` binds only Codex, and is one notice for all such dependencies.",
		"`disable-model-invocation: true` 会对智能体隐藏技能，只写名称的调用方就找不到它；给出其 `SKILL.md` 的路径则仍然可用。`agents/openai.yaml` 中的同类策略只对 Codex 有效，所有这类依赖合并为一条提示。"),
	CheckSkill: checkInvocable,
}

func checkInvocable(p *engine.Pass, target *skill.Skill) {
	checkInvocableInSources(p, target)
	manual, codexManual := target.ManualOnly(), target.CodexManualOnly()
	if manual == nil && (codexManual == nil || !p.Targets(target, host.Codex)) {
		return
	}
	var blocked []*skill.Skill
	var places []engine.Relation
	for _, caller := range target.Callers {
		if caller == target || slices.ContainsFunc(caller.References, func(r skill.Reference) bool { return r.Target == target && r.IsPath() }) {
			continue
		}
		at := dependencyOn(caller, target).At
		blocked = append(blocked, caller)
		places = append(places, engine.Relation{Skill: caller, At: at, Note: lang.T("depends on it", "依赖它")})
		if manual != nil {
			p.Report(caller, engine.Draft{
				At: at, Subject: target.Slug,
				Message: lang.T("%s sets `disable-model-invocation`, so an agent cannot invoke it from here", "%s 设置了 `disable-model-invocation`，智能体无法从这里调用它", plain.Code(target.Label)),
				Help:    lang.T("tell the agent to read %s, or remove that setting", "请让智能体阅读 %s，或去掉该设置", plain.Code(relativePath(caller.Dir, target.Path))),
				Related: []engine.Relation{{Skill: target, At: manual.KeyAt, Note: lang.T("set here", "在此设置")}},
			})
		}
	}
	if manual == nil && len(blocked) > 0 {
		p.Report(target, engine.Draft{
			In: target.Policy, At: codexManual.KeyAt, Severity: finding.Notice, Related: places, Origin: "Codex policy",
			Message: lang.T("Codex may not invoke this skill by itself, yet it is a dependency of %s", "Codex 不能自行调用此技能，但 %s 依赖它", labels(blocked)),
			Help:    lang.T("allow implicit invocation, or have the callers give the path to its `SKILL.md`", "请允许隐式调用，或让调用方给出其 `SKILL.md` 的路径"),
		})
	}
}

// dependencyOn is the first declaration or call by which a caller depends on a target.
func dependencyOn(caller, target *skill.Skill) skill.Reference {
	return caller.References[slices.IndexFunc(caller.References, func(r skill.Reference) bool {
		return r.Target == target && r.Strength != skill.Mention
	})]
}
