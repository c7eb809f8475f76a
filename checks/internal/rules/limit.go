package rules

import (
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var limitExceededRule = engine.Rule{
	ID: "limit-exceeded", Group: "files", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable, ExplainsUnread: true,
	Summary: lang.T("A file is too large or too deeply nested for a host, or to check", "文件太大或嵌套太深，宿主无法加载或无法检查"),
	Explanation: lang.T("It is an error when a host drops the skill for its size: OpenClaw past 256,000 bytes, and Claude Code past 65,536 characters of frontmatter. Past only a limit of our own it is a warning, and the check is incomplete. Those are 2 MiB a file, 256 KiB of frontmatter, 10,000 YAML values with aliases expanded, 10,000 links, and 50 levels of nesting. They hold for the files that are parsed: the entry file, `contract.md` and `agents/openai.yaml`. The safety rules read text files of any size.",
		"宿主因大小而丢弃技能时是错误：OpenClaw 的上限是 256,000 字节，Claude Code 的 frontmatter 上限是 65,536 个字符。只超过本工具自身的上限时是警告，且检查不完整。这些上限是：单个文件 2 MiB，frontmatter 256 KiB，展开别名后 10,000 个 YAML 值，10,000 个链接，嵌套 50 层。它们只针对需要解析的文件：入口文件、`contract.md` 和 `agents/openai.yaml`。安全规则会读取任意大小的文本文件。"),
	CheckSkill: checkLimits,
}

func checkLimits(p *engine.Pass, s *skill.Skill) {
	dropped := reportHostLimits(p, s)
	for _, doc := range engine.DocumentsPastLimit(s) {
		if doc != s.Document || !dropped {
			reportLimits(p, s, doc)
		}
	}
}

var moveTheBulk = lang.T("move the bulk into files that the skill points to", "请把大段内容移到技能引用的其他文件中")

// reportHostLimits reports whether one of the skill's hosts drops the entry file for its size.
func reportHostLimits(p *engine.Pass, s *skill.Skill) bool {
	if s.Layout != skill.Folder {
		return false
	}
	d := engine.Draft{Help: moveTheBulk}
	over := exceededLimit(s, func(h *host.Host) host.Limit { return h.FileLimit }, func(host.Limit) int { return s.Size })
	if over != nil && over.outcomes.affects(&s.Hosts) {
		d.Message = lang.T("the file has %d bytes, and the limit is %s", "文件有 %d 字节，上限是 %s", over.length, over.limit())
	} else {
		over = exceededLimit(s, func(h *host.Host) host.Limit { return h.FrontmatterLimit }, func(l host.Limit) int { return l.Length(s.Slice(s.Header), "") })
		if over == nil || !over.outcomes.affects(&s.Hosts) {
			return false
		}
		d.At, d.Message = s.LineSpan(1), lang.T("the frontmatter has %d characters, and the limit is %s", "frontmatter 有 %d 个字符，上限是 %s", over.length, over.limit())
	}
	reportOutcomes(p, s, over.outcomes, d)
	return true
}

func reportLimits(p *engine.Pass, s *skill.Skill, doc *document.Document) {
	for _, fault := range doc.Faults {
		d := engine.Draft{In: doc, At: fault.At, Severity: finding.Warning, Help: moveTheBulk}
		switch fault.Cause {
		case document.FileTooLarge:
			d.Message = lang.T("the file is over 2 MiB, so it was not checked", "文件超过 2 MiB，未作检查")
		case document.FrontmatterTooLarge:
			d.Message = lang.T("the frontmatter is over 256 KiB, so it was not checked", "frontmatter 超过 256 KiB，未作检查")
		case document.YAMLTooComplex:
			d.Message = lang.T("the frontmatter expands to over 10,000 values or 50 levels, so it was not checked", "frontmatter 展开后超过 10,000 个值或 50 层，未作检查")
			d.Help = lang.T("use fewer aliases and less nesting", "请减少别名和嵌套")
		case document.TooManyLinks:
			d.Message = lang.T("there are over 10,000 links, so the body was not checked", "链接超过 10,000 个，正文未作检查")
		case document.MarkdownTooDeep:
			d.Message = lang.T("lists or quotes nest over 50 deep here, so the body was not checked", "这里的列表或引用嵌套超过 50 层，正文未作检查")
			d.Help = lang.T("flatten them, or put the text in a code block", "请减少嵌套，或把这段文字放进代码块")
		default:
			continue
		}
		p.Report(s, d)
	}
}
