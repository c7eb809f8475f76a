package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// aboutSkills matches a description of work on skills themselves, as in "creates new skills".
var aboutSkills = lazy.Regexp(`(?i)\b(?:(?:creat|writ|author|rout|choos|improv|refin|manag|evaluat|generat|orchestrat)(?:e|es|ing)|(?:find|discover|select|pick|audit|review|build|install|edit)(?:s|ing)?) ` +
	`(?:(?:a|an|the|to|new|other|existing|right|best|agent|and \w+) )*skills?\b|(?:创建|编写|生成|查找|发现|选择|评估|审查|管理|优化|改进)(?:新的?|合适的|其他)?技能`)

// isSharedProcedure reports whether a skill's meta mark means that other skills call it. People also
// write "meta" on a skill about skills, and on a pipeline that calls others.
func isSharedProcedure(s *skill.Skill) bool {
	if !s.IsMeta() || s.Unreadable() || s.BodyIsSkipped() {
		return false
	}
	switch {
	case s.UsedBySection() != nil:
		return true
	case len(callersOf(s)) > 0:
		return s.IsDeclaredMeta() || !isAboutSkills(s)
	}
	return s.IsDeclaredMeta() && !isPipeline(s) && !isAboutSkills(s)
}

func isAboutSkills(s *skill.Skill) bool {
	return s.Contract == nil && s.ContractSection() == nil && !strings.Contains(s.Description(), "【元技能】") && aboutSkills.MatchString(s.Description())
}

// isPipeline reports whether a skill has `kind: meta` and calls others, in its text or in steps in its frontmatter.
func isPipeline(s *skill.Skill) bool {
	if !strings.EqualFold(s.Field("kind").String(), "meta") {
		return false
	}
	return len(s.Dependencies) > 0 || hasSteps(s.Front)
}

func hasSteps(field *document.Field) bool {
	return slices.ContainsFunc(field.Children, func(child *document.Field) bool {
		return child.Key == "steps" || child.Key == "skill" || child.Key == "skills" || hasSteps(child)
	})
}

// callersOf gives the main copies of the other skills that call any copy of s.
func callersOf(s *skill.Skill) []*skill.Skill {
	var callers []*skill.Skill
	seen := map[*skill.Skill]bool{s.Main: true}
	for _, copy := range s.Copies() {
		for _, caller := range copy.Callers {
			if !seen[caller.Main] {
				seen[caller.Main] = true
				callers = append(callers, caller.Main)
			}
		}
	}
	return callers
}

// metaMark is where the skill says that it is a meta-skill.
func metaMark(s *skill.Skill) document.Span {
	for _, key := range []string{"type", "kind", "is_meta", "tags", "description"} {
		field := s.Field(key)
		if text := strings.ToLower(field.Canonical()); text == `"meta"` || key == "is_meta" && field.IsTrue() ||
			strings.Contains(text, "元技能") || strings.Contains(text, "meta-skill") {
			return field.At
		}
	}
	return spanOf(s, "name")
}

var (
	namesInputs  = lazy.Regexp(`(?i)\b(?:inputs?|param(?:eter)?s?|arguments?|takes|accepts|requires)\b|输入|輸入|入参|参数|參數`)
	namesOutputs = lazy.Regexp(`(?i)\b(?:outputs?|returns?|results?|produces)\b|输出|輸出|出参|返回|产出|產出|结果`)
)

var metaContractRule = engine.Rule{
	ID: "meta-contract", Group: "meta", Severity: finding.Warning, Reads: engine.Library, Reason: finding.MissingContract,
	Summary: lang.T("A meta-skill does not state its inputs and outputs", "元技能没有写明输入和输出"),
	Explanation: lang.T("Callers need to know what to give a meta-skill and what they get back. A `## Contract` or `## 契约` section says so, and a `contract.md` beside it serves too. A section that lacks inputs or outputs is a notice.",
		"调用方需要知道该给元技能什么、会得到什么。请写在 `## 契约` 或 `## Contract` 一节，旁边放一个 `contract.md` 也可以。有这一节但缺少输入或输出时只是提示。"),
	CheckSkill: checkMetaContract,
}

func checkMetaContract(p *engine.Pass, s *skill.Skill) {
	if !isSharedProcedure(s) || s.Contract != nil {
		return
	}
	section := s.ContractSection()
	if section == nil {
		p.Report(s, engine.Draft{
			At: metaMark(s), Message: lang.T("the meta-skill %s has no contract", "元技能 %s 没有契约", plain.Code(s.Label)),
			Help: lang.T("add a `## Contract` section with its inputs and outputs, and ideally its preconditions and failures", "请添加 `## 契约` 一节，写明输入和输出，最好还有前置条件和失败情形"),
		})
		return
	}
	var lacks []lang.Text
	if !namesInputs.MatchString(s.Slice(section.Content)) {
		lacks = append(lacks, lang.T("inputs", "输入"))
	}
	if !namesOutputs.MatchString(s.Slice(section.Content)) {
		lacks = append(lacks, lang.T("outputs", "输出"))
	}
	if len(lacks) > 0 {
		p.Report(s, engine.Draft{
			At: section.At, Severity: finding.Notice,
			Message: lang.T("the contract does not state its %s", "契约没有写明%s", lang.List(lacks...)),
			Help:    lang.T("say what a caller gives and what it gets back", "请写明调用方提供什么、得到什么"),
		})
	}
}

var metaFewCallersRule = engine.Rule{
	ID: "meta-few-callers", Group: "meta", Severity: finding.Notice, Reads: engine.Library,
	Summary:     lang.T("A meta-skill has fewer than two callers", "元技能的调用方少于两个"),
	Explanation: lang.T("A procedure that only one skill uses is easier to follow inside that skill.", "只有一个技能用到的流程，直接写在那个技能里更好读。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		if !isSharedProcedure(s) || s.IsMirror() {
			return
		}
		switch callers := callersOf(s); len(callers) {
		case 0:
			p.Report(s, engine.Draft{
				At: metaMark(s), Message: lang.T("%s is marked as a meta-skill, a procedure for other skills to call, but none declares that it does", "%s 标记为供其他技能调用的元技能，却没有技能声明调用它", plain.Code(s.Label)),
				Help: lang.T("list it in its callers' `depends_on`, or remove the mark", "请把它写进调用方的 `depends_on`，或去掉标记"),
			})
		case 1:
			if !s.IsDeclaredMeta() {
				return // A tag alone is too little to advise removing the skill.
			}
			p.Report(s, engine.Draft{
				At: metaMark(s), Message: lang.T("only %s calls the meta-skill %s", "只有 %s 调用元技能 %s", plain.Code(callers[0].Label), plain.Code(s.Label)),
				Help: lang.T("fold it into that skill, unless more callers are coming", "如果不会有更多调用方，可以把它并入那个技能"),
			})
		}
	},
}

var metaUsedByRule = engine.Rule{
	ID: "meta-used-by", Group: "meta", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("A meta-skill's list of callers is absent or wrong", "元技能的调用方列表缺失或有误"),
	Explanation: lang.T("Whoever edits a meta-skill should see whom the edit affects. A `## Used by` or `## 被谁引用` section lists exactly the skills that declare or call it. Sentences, code and callers that are no skills may stand there too. The fix adds missing callers and removes nothing.",
		"修改元技能的人应该能看到会影响谁。`## 被谁引用` 或 `## Used by` 一节应恰好列出声明或调用它的技能。其中也可以有说明文字、代码和技能以外的调用方。自动修正只补上漏掉的调用方，不删除任何内容。"),
	CheckSkill: checkUsedBy,
}

func checkUsedBy(p *engine.Pass, s *skill.Skill) {
	if !isSharedProcedure(s) {
		return
	}
	callers, section := append(callersOf(s), callersByOldName(p, s)...), s.UsedBySection()
	if section == nil {
		if len(callers) > 0 {
			p.Report(s, engine.Draft{
				At: metaMark(s), Fix: addCallersSection(s, certainCallers(s, callers)), FixTitle: lang.T("List the callers", "列出调用方"),
				Message: lang.T("the meta-skill does not list its callers, %s", "元技能没有列出它的调用方：%s", labels(callers)),
				Help:    lang.T("add a `## Used by` section", "请添加 `## 被谁引用` 一节"),
			})
		}
		return
	}
	list := readCallersList(p.Lib, s, section, callers)
	omitted := slices.DeleteFunc(callers, func(caller *skill.Skill) bool { return list.listed[caller] })
	var faults []lang.Text
	if len(omitted) > 0 {
		faults = append(faults, lang.T("omits %s", "漏掉了 %s", labels(omitted)))
	}
	if len(list.wrong) > 0 {
		faults = append(faults, lang.T("wrongly includes %s", "多列了 %s", lang.Names(list.wrong, 4)))
	}
	if len(faults) > 0 {
		p.Report(s, engine.Draft{
			At: section.At, Fix: list.add(certainCallers(s, omitted)), FixTitle: lang.T("Add the missing callers", "补上漏掉的调用方"),
			Message: lang.T("the list of callers %s", "调用方列表%s", lang.List(faults...)),
			Help:    lang.T("list exactly the skills that declare or call this one", "请只列出声明或调用了本技能的技能"),
		})
	}
}

// callersByOldName still depend on a renamed skill by its old name. They should be fixed, and stay on its list.
func callersByOldName(p *engine.Pass, s *skill.Skill) (callers []*skill.Skill) {
	renamed := p.Change.Edit(s)
	if renamed == nil || renamed.Kind != skill.Renamed {
		return nil
	}
	for _, former := range callersOf(renamed.Before) {
		caller := p.Lib.At(former.Path)
		usesOldName := func(r skill.Reference) bool { return r.Target == nil && p.Change.Departure(caller, r) == renamed }
		if caller != nil && !slices.Contains(s.Callers, caller) && slices.ContainsFunc(caller.References, usesOldName) {
			callers = append(callers, caller)
		}
	}
	return callers
}
