package main

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/trigger"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/terminal"
)

type triggersJSON struct {
	Schema   int              `json:"schema"`
	Judged   bool             `json:"judged"`
	Cases    []caseJSON       `json:"cases"`
	Findings []faultJSON      `json:"findings"`
	Skipped  []checks.Skipped `json:"skipped"`
	Notes    []string         `json:"notes"`
}

type caseJSON struct {
	Skill    string  `json:"skill"`
	Task     string  `json:"task"`
	Expected bool    `json:"expected"`
	Chosen   string  `json:"chosen"`
	Passed   bool    `json:"passed"`
	Path     string  `json:"path"`
	Line     int     `json:"line"`
	Host     host.ID `json:"host,omitempty"`
}

type faultJSON struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (s *session) triggersJSON(suite *trigger.Suite, results *trigger.Results, skipped []checks.Skipped, notes []string) triggersJSON {
	result := triggersJSON{jsonSchema, results.Judged, []caseJSON{}, []faultJSON{}, skipped, notes}
	for _, o := range results.Outcomes {
		c := caseJSON{Task: o.Task, Expected: o.Expected, Passed: o.Passed, Path: o.In.Path, Line: o.In.LineAt(o.At.Start)}
		if !o.AnySkill {
			c.Skill = o.Skill.Label
		}
		if o.Chosen != nil {
			c.Chosen = o.Chosen.Label
		}
		if o.Host != nil {
			c.Host = o.Host.ID
		}
		result.Cases = append(result.Cases, c)
	}
	for _, f := range suite.Faults {
		result.Findings = append(result.Findings, faultJSON{f.In.Path, f.In.LineAt(f.At.Start), s.say(f.Reason)})
	}
	return result
}

func (s *session) triggersText(faults []trigger.Fault, results *trigger.Results) string {
	page, passed := s.page(), 0
	for _, f := range faults {
		page.Linef("%s:%d: %s", plain.Line(f.In.Path), f.In.LineAt(f.At.Start), page.Say(f.Reason))
	}
	for _, o := range results.Outcomes {
		if o.Passed {
			passed++
			continue
		}
		text := failureOf(o)
		if o.Host != nil {
			text = lang.T("in %s, %s", "在 %s 中，%s", o.Host.Name, text)
		}
		page.Linef("%s:%d: %s", plain.Line(o.In.Path), o.In.LineAt(o.At.Start), page.Say(text))
	}
	if len(results.Outcomes) == 0 {
		return page.String()
	}
	method := lang.T("Ranked by words, which is only a proxy for a model's choice.", "按词语排序，只是对模型选择的近似。")
	if results.Judged {
		method = lang.T("Decided by the judge.", "由裁判模型判断。")
	}
	page.Linef("%s %s", page.Paint(terminal.Bold, page.Say(lang.T("%d of %d passed.", "%[2]d 个用例中有 %[1]d 个通过。", passed, len(results.Outcomes)))), page.Say(method))
	return page.String()
}

func failureOf(o trigger.Outcome) lang.Text {
	const longestTask = 100
	task, own := plain.CodeUpTo(strings.Join(strings.Fields(o.Task), " "), longestTask), plain.Code(o.Skill.Label)
	switch {
	case !o.Expected:
		return lang.T("%s reaches %s, and should not", "%s 触发了 %s，但不应触发", task, plain.Code(o.Chosen.Label))
	case o.Manual:
		return lang.T("%s cannot reach %s, which forbids implicit invocation", "%s 无法触发 %s：该技能禁止隐式调用", task, own)
	case o.Unsure:
		return lang.T("%s should reach %s, but the judge is uncertain", "%s 应触发 %s，但裁判模型无法确定", task, own)
	case o.Chosen == nil:
		return lang.T("%s should reach %s, but reaches no skill", "%s 应触发 %s，却没有触发任何技能", task, own)
	}
	return lang.T("%s should reach %s, but goes to %s", "%s 应触发 %s，却触发了 %s", task, own, plain.Code(o.Chosen.Label))
}
