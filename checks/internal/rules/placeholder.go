package rules

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var placeholderRule = engine.Rule{
	ID: "placeholder-unfilled", Group: "files", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("Something that `skillsteward new` left to fill in is still there", "`skillsteward new` 留待填写的内容还没有填"),
	Explanation: lang.T("An agent would take the placeholder for an instruction. Only the marker `TODO(skillsteward)` counts, in an entry file, a contract or a catalogue, and not after a backtick. Other to-do notes are left alone.",
		"智能体会把占位文字当成指令。只检查入口文件、契约和插件目录中的 `TODO(skillsteward)` 标记，紧跟在反引号之后的不算。其他待办注记不会被报告。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		drafts := placeholdersIn(s.Document)
		if s.Contract != nil && s.Contract != s.Document {
			drafts = append(drafts, placeholdersIn(s.Contract)...)
		}
		for _, d := range drafts {
			p.Report(s, d)
		}
	},
	CheckLibrary: func(p *engine.Pass) {
		for _, f := range cataloguesOf(p).files {
			if f.Doc != nil {
				for _, d := range placeholdersIn(f.Doc) {
					p.Report(nil, d)
				}
			}
		}
	},
}

func placeholdersIn(doc *document.Document) (drafts []engine.Draft) {
	const maxPromptBytes = 300
	for at := range occurrences(doc.Text, 0, skill.Placeholder) {
		if strings.HasSuffix(doc.Text[:at.Start], "`") {
			continue
		}
		prompt := doc.Text[at.End:min(len(doc.Text), at.End+maxPromptBytes)]
		if cut := strings.IndexAny(prompt, "\"\n"); cut >= 0 {
			prompt = prompt[:cut]
		}
		prompt = strings.Trim(strings.ToValidUTF8(prompt, ""), ": ")
		drafts = append(drafts, engine.Draft{
			In: doc, At: at, Subject: doc.Path + " " + prompt,
			Message: lang.T("this is still to be written: %s", "这里还没有填写：%s", plain.Code(strings.TrimSpace(skill.Placeholder+" "+prompt))),
			Help:    lang.T("replace the marker and its prompt with your own text", "请用你自己的内容替换标记及其提示"),
		})
	}
	return drafts
}
