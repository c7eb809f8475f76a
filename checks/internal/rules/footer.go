package rules

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var installFooterRule = engine.Rule{
	ID: "install-footer", Group: "files", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("An installed copy's footer was committed back", "已安装副本的页脚被提交回了仓库"),
	Explanation: lang.T("`skillsteward install` appends a footer that describes one installation. In the library it goes stale, and its paths may be wrong. Copies in the folder they were installed to, beside `.skillsteward/installed.json`, are left alone: a project may commit its `.claude/skills`.",
		"`skillsteward install` 会追加一段只描述那次安装的页脚。留在技能库里它会过时，其中的路径也可能不对。仍在安装目录中（旁边有 `.skillsteward/installed.json`）的副本不会被报告：项目可以提交自己的 `.claude/skills`。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		footer, found := s.Footer()
		if !found || s.Layout != skill.Flat && p.Lib.File(path.Join(s.Dir, "../.skillsteward/installed.json")) != nil {
			return
		}
		p.Report(s, engine.Draft{
			At: document.Span{Start: footer.Start, End: footer.Start + len(document.FooterStart)}, Replaces: footer,
			Fix: removeFooter(s.Document, footer), FixTitle: lang.T("Remove the footer", "删除页脚"),
			Message: lang.T("this footer belongs to an installed copy", "这段页脚属于已安装的副本"),
			Help:    lang.T("remove it; installing writes a new one", "请删除它；安装时会重新生成"),
		})
	},
}

// footerLine is a line that installing writes: a dependency, or a sentence that ends in one of our commands.
var footerLine = lazy.Regexp("^(?:|- \\[`[^`]+`\\]\\(\\S+\\)|.*`skillsteward (?:doctor|feedback) [^`]+`(?: in \\w+ folder\\.|。))$")

// removeFooter takes the blank line before the footer with it, and keeps other text on its lines.
// It leaves a footer that someone has written in.
func removeFooter(doc *document.Document, at document.Span) *skill.Edit {
	for line := range strings.SplitSeq(doc.Text[at.Start+len(document.FooterStart):at.End-len(document.FooterEnd)], "\n") {
		if !footerLine.MatchString(strings.TrimSpace(line)) {
			return nil
		}
	}
	first, last := doc.LineAt(at.Start), doc.LineAt(at.End-1)
	kept := []string{}
	if rest := leadIn(doc, at) + doc.Text[at.End:doc.LineSpan(last).End]; strings.TrimSpace(rest) != "" {
		kept = append(kept, rest)
	} else if first > 1 && doc.Line(first-1) == "" && doc.Line(last+1) == "" {
		first--
	}
	return &skill.Edit{Line: first, Remove: last - first + 1, Insert: kept}
}
