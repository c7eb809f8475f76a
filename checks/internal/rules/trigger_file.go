package rules

import (
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/trigger"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var triggerFileRule = engine.Rule{
	ID: "trigger-file", Group: "triggers", Severity: finding.Warning, Reads: engine.OneFile,
	Summary: lang.T("A file of saved tasks is malformed", "保存任务的文件格式有误"),
	Explanation: lang.T("A case that cannot be read is never run, so it guards nothing. `evals/triggers.json` must be a list of cases, each with a `query` and a `should_trigger` that is true or false. Other eval files serve other tools too, and are checked only if they say which skill should be picked.",
		"无法读取的用例不会运行，也就起不到任何保护作用。`evals/triggers.json` 必须是用例的列表，每个用例都有 `query` 和取值为 true 或 false 的 `should_trigger`。其他评测文件也供别的工具使用，只有写明了应选哪个技能时才会检查。"),
	Files: trigger.IsFile,
	CheckFile: func(p *engine.Pass, doc *document.Document) {
		for _, fault := range trigger.Faults(doc) {
			reason := fault.Reason.In(lang.English)
			p.ReportFile(engine.Draft{
				In: doc, At: fault.At, Subject: reason, Origin: doc.Path + "\x00" + reason, Message: fault.Reason,
				Help: lang.T("correct it, or `skillsteward triggers` cannot run it; a case looks like %s", "请改正，否则 `skillsteward triggers` 无法运行它；用例形如 %s",
					"`"+`{"query": "…", "should_trigger": true}`+"`"),
			})
		}
	},
}
