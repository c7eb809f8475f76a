package rules

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/crossref"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var pathMissingRule = engine.Rule{
	ID: "path-missing", Group: "files", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("The text says to read, run or install a file that is not there", "文中要求读取、运行或安装的文件不存在"),
	Explanation: lang.T("This is for paths outside links: in inline code, bold, commands and lists of resources, and after `${CLAUDE_SKILL_DIR}`, `${CLAUDE_PLUGIN_ROOT}` or `{baseDir}`. A path may start from the page, any folder above it, or a skill named nearby. Samples, files that the skill writes, files of the user's project, a file with a stated fallback and skills about writing skills are left alone. A review needs less evidence for a path that the change adds. Each page is reported once.",
		"本规则检查链接之外的路径：行内代码、粗体、命令和资源列表中的路径，以及 `${CLAUDE_SKILL_DIR}`、`${CLAUDE_PLUGIN_ROOT}` 或 `{baseDir}` 之后的路径。路径可以从本页、其任一上级目录或附近提到的技能算起。示例、技能自己写出的文件、用户项目中的文件、写明了缺失时如何处理的文件，以及讲如何编写技能的技能不作检查。评审时，对本次改动新增的路径所需的证据更少。每页只报告一次。"),
	CheckLibrary: func(p *engine.Pass) {
		reportPages(p, crossref.MissingPath, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			return engine.Draft{
				Message: lang.T("nothing is at %s", "%s 不存在", written),
				Help:    suggestion(first, lang.T("add the file, or correct or remove the path", "请添加该文件，或改正、删除这个路径")),
			}
		})
	},
}

var pathPinnedRule = engine.Rule{
	ID: "path-pinned", Group: "files", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("A path leads into one installed version of a plugin", "路径指向插件某个已安装版本的目录"),
	Explanation: lang.T("Claude Code keeps each version of a plugin in a folder of its own under `plugins/cache`, so the path breaks at the next release, and for everyone who has another version.",
		"Claude Code 把插件的每个版本分别放在 `plugins/cache` 下各自的目录里，所以下次发布后这个路径就会失效，装了其他版本的人也用不了。"),
	CheckLibrary: func(p *engine.Pass) {
		reportPages(p, crossref.PinnedPath, func(_ crossref.Result, _ crossref.Problem, written lang.Text) engine.Draft {
			return engine.Draft{
				Message: lang.T("only one installed version of the plugin has %s", "只有插件的某一个已安装版本才有 %s", written),
				Help:    lang.T("start the path with `${CLAUDE_PLUGIN_ROOT}`", "请让路径以 `${CLAUDE_PLUGIN_ROOT}` 开头"),
			}
		})
	},
}

var pageLinkMissingRule = engine.Rule{
	ID: "page-link-missing", Group: "files", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("A supporting page or the repository's docs link to a file that is not there", "辅助页面或仓库文档链接到不存在的文件"),
	Explanation: lang.T("This is `link-missing` for a skill's other pages, for agents and commands, and for the repository's docs about its skills. On a page that an agent reads, a link may also start from the skill's folder or above. Templates, samples, release notes, dated plans, pages copied from elsewhere and the pages of a generated site are left alone. So is a link that works in an identical copy of the page. In the docs, a link that ends in `/` needs its folder, unless git ignores that or a submodule fills it. Each page is reported once.",
		"本规则相当于 `link-missing`，但针对技能的其他页面、智能体与命令，以及仓库中介绍技能的文档。在智能体阅读的页面里，链接也可以从技能目录或其上级目录算起。模板、示例、发布说明、带日期的计划、从别处复制来的页面和生成站点的页面不作检查。在该页完全相同的另一份副本中有效的链接也是如此。仓库文档中以 `/` 结尾的链接必须指向存在的目录，被 git 忽略或由子模块提供的目录除外。每页只报告一次。"),
	CheckLibrary: func(p *engine.Pass) {
		reportPages(p, crossref.MissingLink, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			return engine.Draft{
				Message: lang.T("the page links to %s, where there is no file", "此页链接到的 %s 不存在", written),
				Help:    suggestion(first, lang.T("add the file, or correct the link", "请添加该文件，或改正链接")),
			}
		})
	},
}

var anchorMissingRule = engine.Rule{
	ID: "anchor-missing", Group: "files", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A link names a heading that its page does not have", "链接指向的标题在目标页面中不存在"),
	Explanation: lang.T("Case and punctuation do not count, and HTML ids are understood. A link within one page is a notice. Where an agent would still find the heading, as when it has gained a number, only a review reports it, on the change that brings it. So it is on a page copied from elsewhere. Each page is reported once.",
		"比较时不计大小写和标点，也能识别 HTML 的 id。页内链接只作提示。如果智能体仍能找到该标题（例如标题只是多了编号），则只在评审引入该问题的改动时报告。从别处复制来的页面也是如此。每页只报告一次。"),
	CheckLibrary: func(p *engine.Pass) {
		otherwise := lang.T("link to a heading that the page has", "请改为链接到页面中现有的标题")
		reportPages(p, crossref.MissingAnchor, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			d := engine.Draft{Message: lang.T("no heading matches %s", "没有与 %s 对应的标题", written), Help: suggestion(first, otherwise)}
			if strings.HasPrefix(first.Written, "#") {
				d.Severity = finding.Notice
			}
			return d
		})
		reportPages(p, crossref.RemovedAnchor, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			return engine.Draft{
				Message: lang.T("this change removes or rewords the heading for %s", "本次改动删除或改写了 %s 对应的标题", written),
				Help:    suggestion(first, otherwise), FixTitle: lang.T("Link to the new heading", "改为链接到新标题"),
			}
		})
	},
}

var pathRemovedRule = engine.Rule{
	ID: "path-removed", Group: "files", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A change deletes or moves a file that is still in use", "改动删除或移动了仍在使用的文件"),
	Explanation: lang.T("A path that led to a file or folder before the change, and no longer does, is wrong however it is written. Skills' pages and scripts, agents, commands, hooks and the repository's docs are searched. Release notes, and lines that tell of the move, are left alone. Where the file has moved, the fix writes its new path.",
		"改动之前能找到文件或目录、之后找不到的路径，无论怎么写都是错的。检查范围包括技能的页面和脚本、智能体、命令、钩子和仓库文档。发布说明和讲述这次移动的行不作检查。如果文件只是移动了，修复会写入新路径。"),
	CheckLibrary: func(p *engine.Pass) {
		reportPages(p, crossref.RemovedPath, func(_ crossref.Result, first crossref.Problem, written lang.Text) engine.Draft {
			return engine.Draft{
				Message:  lang.T("after this change, nothing is at %s", "本次改动之后，%s 不再存在", written),
				Help:     suggestion(first, lang.T("keep the file, or remove what refers to it", "请保留该文件，或删除对它的引用")),
				FixTitle: lang.T("Use the new path", "改用新路径"),
			}
		})
	},
}
