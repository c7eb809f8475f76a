package rules

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/crossref"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var referenceRemovedRule = engine.Rule{
	ID: "reference-removed", Group: "references", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A change deletes or renames a skill, command, agent or plugin whose name is still in use", "改动删除或改名的技能、命令、智能体或插件，其名称仍在使用"),
	Explanation: lang.T("Skills' pages, agents, commands and the repository's docs are searched for `/name`, `plugin:name`, `Skill(name)`, `skills` in the frontmatter, install commands, and the bare name where the text speaks of skills. Release notes, and lines that tell of the renaming, are left alone. After a renaming, the fix writes the new name. What `reference-dangling` reports is not repeated.",
		"在技能的页面、智能体、命令和仓库文档中查找 `/name`、`plugin:name`、`Skill(name)`、frontmatter 中的 `skills`、安装命令，以及谈到技能时直接写出的名称。发布说明和讲述这次改名的行不作检查。改名之后，修复会写入新名称。`reference-dangling` 已报告的不再重复。"),
	CheckLibrary: func(p *engine.Pass) {
		reportPages(p, crossref.RemovedName, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			return engine.Draft{
				Message:  lang.T("the page still uses %s, which this change removes or renames", "此页仍在使用 %s，而本次改动将其删除或改名", written),
				Help:     suggestion(first, lang.T("keep it, or remove what refers to it", "请保留它，或删除对它的引用")),
				FixTitle: useNewName,
			}
		})
	},
}

var referenceUnknownRule = engine.Rule{
	ID: "reference-unknown", Group: "references", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A name that can only be this repository's matches nothing in it", "只可能属于本仓库的名称在仓库中找不到"),
	Explanation: lang.T("This is for a skill that an agent preloads with `skills`, `/plugin:name` with one of the repository's plugins, a command that installs from its marketplace, and `/name` with the prefix of nearly all its skills. A review also asks about a name that the change adds, if it replaces a name that worked, is a command in a plugin's README, is in a list of related skills or nearly matches a skill or plugin here. Each page is reported once.",
		"本规则检查智能体用 `skills` 预加载的技能、带有本仓库插件名的 `/plugin:name`、从本仓库市场安装插件的命令，以及带有本库多数技能共同前缀的 `/name`。评审时，还会检查本次改动新增的名称：它替换了原本有效的名称、是插件 README 中的命令、出现在相关技能列表中，或与这里的某个技能、插件只差一点。每页只报告一次。"),
	CheckLibrary: func(p *engine.Pass) {
		guesses := newGuesser(p.Lib)
		reportPages(p, crossref.UnknownName, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			help := lang.T("correct the name, or remove it", "请改正或删除这个名称")
			if !strings.Contains(first.Written, "@") {
				help = guesses.help(first.Written[strings.IndexByte(first.Written, ':')+1:], help)
			}
			return engine.Draft{Message: lang.T("this repository has nothing called %s", "本仓库中没有 %s", written), Help: suggestion(first, help)}
		})
	},
}

var referenceManualOnlyRule = engine.Rule{
	ID: "reference-manual-only", Group: "references", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("An agent is told to invoke a skill that only the user can", "要求智能体调用只有用户才能调用的技能"),
	Explanation: lang.T("With `disable-model-invocation: true`, the Skill tool refuses a skill and no agent can preload it. A change that adds the setting also answers for pages that say to run or use the skill. Telling the user to run it is fine. What `reference-not-invocable` reports is not repeated.",
		"设置 `disable-model-invocation: true` 后，Skill 工具会拒绝该技能，智能体也无法预加载它。新增该设置的改动，还要对那些要求运行或使用该技能的页面负责。让用户自己运行则没有问题。`reference-not-invocable` 已报告的不再重复。"),
	CheckLibrary: func(p *engine.Pass) {
		reportPages(p, crossref.ManualOnly, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			return engine.Draft{
				Message: lang.T("`disable-model-invocation` keeps an agent from invoking %s", "`disable-model-invocation` 使智能体无法调用 %s", written),
				Help:    lang.T("remove that setting, or tell the agent to read the skill's `SKILL.md`", "请去掉该设置，或让智能体阅读该技能的 `SKILL.md`"),
				Related: []engine.Relation{{Skill: first.Target, At: spanOf(first.Target, "disable-model-invocation"), Note: lang.T("set here", "在此设置")}},
			}
		})
	},
}
