package install

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/terminal"
)

// Print lists what an install did in one target.
func (r Result) Print(page *terminal.Page) {
	page.Linef("%s", page.Paint(terminal.Bold, r.Target))
	listOutcomes(page, r.Outcomes)
	for _, note := range slices.Concat(r.Replaced, r.Notes) {
		listFinding(page, Finding{Kind: Notice, Message: note})
	}
}

// Diagnoses are what the doctor found in several targets.
type Diagnoses []*Diagnosis

// Problems counts the findings that a fix is needed for.
func (all Diagnoses) Problems() int { return all.count(Missing, Outdated, Interrupted) }

// Complete reports whether there were skills, and all could be examined.
func (all Diagnoses) Complete() bool { return all.skills() > 0 && all.count(Unchecked) == 0 }

func (all Diagnoses) count(kinds ...Kind) (n int) {
	for _, d := range all {
		for _, f := range d.Findings {
			if slices.Contains(kinds, f.Kind) {
				n++
			}
		}
	}
	return n
}

func (all Diagnoses) skills() (n int) {
	for _, d := range all {
		n += d.Skills
	}
	return n
}

// Print lists each target's findings, and ends with the verdict.
func (all Diagnoses) Print(page *terminal.Page) {
	for _, d := range all {
		page.Linef("%s %s", page.Paint(terminal.Bold, d.Target), page.Say(lang.T("(%s)", "（%s）", countSkills(d.Skills))))
		listOutcomes(page, d.Fixed)
		for _, f := range d.Findings {
			listFinding(page, f)
		}
	}
	page.Linef("%s", page.Say(all.verdict()))
}

func (all Diagnoses) verdict() lang.Text {
	examined := countSkills(all.skills())
	switch {
	case all.Problems() > 0:
		return lang.T("%s: %s.", "%s：%s。", examined, lang.Count(all.Problems(), "%d problem", "%d problems", "%d 个问题"))
	case all.count(Unchecked) > 0:
		return lang.T("%s: could not check everything.", "%s：未能完成全部检查。", examined)
	case all.skills() == 0:
		return lang.T("No installed skills were found; give the folder that holds them.", "没有找到已安装的技能；请给出它们所在的目录。")
	}
	return lang.T("%s: no problems.", "%s：没有问题。", examined)
}

func countSkills(n int) lang.Text { return lang.Count(n, "%d skill", "%d skills", "%d 个技能") }

func listFinding(page *terminal.Page, f Finding) {
	style, level := terminal.Red, lang.T("error:", "错误：")
	switch f.Kind {
	case Unchecked:
		style, level = terminal.Yellow, lang.T("incomplete:", "未完成：")
	case Notice:
		style, level = terminal.Blue, lang.T("notice:", "提示：")
	}
	page.Linef("  %s %s", page.Paint(style, level.In(page.Locale)), page.Say(f.Message))
	if !f.Help.IsZero() {
		page.Linef("    %s", page.Say(lang.T("help: %s", "建议：%s", f.Help)))
	}
}

func listOutcomes(page *terminal.Page, outcomes []Outcome) {
	verbs := map[Action]lang.Text{
		Added:     lang.T("installed", "已安装"),
		Updated:   lang.T("updated  ", "已更新"),
		Unchanged: lang.T("unchanged", "无变化"),
		Kept:      lang.T("kept     ", "已保留"),
	}
	for _, o := range outcomes {
		detail := lang.T("revision %s", "修订 %s", o.Revision)
		switch {
		case o.Action == Kept:
			detail = lang.T("your own copy", "你自己的副本")
		case o.Pinned:
			detail = lang.T("pinned, %s", "已固定，%s", detail)
		}
		page.Linef("  %s %s %s", page.Paint(terminal.Green, verbs[o.Action].In(page.Locale)),
			page.Say(lang.Raw(strings.TrimSpace(o.Name+" "+o.Version))), page.Paint(terminal.Dim, "("+detail.In(page.Locale)+")"))
	}
}
