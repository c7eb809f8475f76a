package report

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/usage"
)

type reasonKind struct {
	id, icon string
	title    lang.Text
}

// reasonKinds are worst first.
var reasonKinds = []reasonKind{
	{"failing", "🔥", lang.T("Failing in use", "使用中失败")},
	{"unloadable", "❌", lang.T("Dropped or misread by a host", "被宿主丢弃或读错")},
	{"broken-reference", "🔗", lang.T("Broken references", "引用失效")},
	{"duplicate", "👯", lang.T("Duplicates", "重复")},
	{"copies-meta", "📋", lang.T("Copied from a meta-skill", "照抄了元技能")},
	{"extractable", "🧩", lang.T("Could share a meta-skill", "可提取为元技能")},
	{"missing-contract", "📝", lang.T("No contract", "缺少契约")},
	{"stale", "💤", lang.T("No longer used", "久未使用")},
	{"unused", "🌱", lang.T("Never used", "从未使用")},
}

func rankOf(kind string) int {
	return slices.IndexFunc(reasonKinds, func(k reasonKind) bool { return k.id == kind })
}

func (a *Attention) addFindings(result *checks.Result) {
	findings := result.Findings
	// They are counted as `check` lists them.
	a.others = len(result.Fold(slices.DeleteFunc(slices.Clone(findings), func(f checks.Finding) bool { return f.Reason != "" || f.Severity == checks.Notice })))
	for i := range findings {
		f := &findings[i]
		reason := Reason{Kind: string(f.Reason), Detail: f.Message, Help: f.Help, Path: f.Path, Line: f.Line, finding: f}
		if reason.Kind == "" {
			continue
		}
		if len(f.Fix) > 0 {
			a.fixable++
		}
		if len(f.Group)+len(f.Disabled) == 0 {
			a.add(a.subjectOf(f.Owner), reason)
		}
		for _, entry := range f.Disabled {
			a.add(a.subjectOf(entry), reason)
		}
		// The members after the owner are in the order of the related places.
		for j, entry := range f.Group {
			member := a.subjectOf(entry)
			if j > 0 {
				reason.Path, reason.Line = f.Related[j-1].Path, f.Related[j-1].Line
			}
			if reason.Kind != "copies-meta" || entry == f.Owner || !member.IsMeta() {
				a.add(member, reason)
			}
		}
	}
}

// subjectOf is the skill at a path. A file that belongs to none, such as a broken link, is listed as if it were one.
func (a *Attention) subjectOf(owner string) *skill.Skill {
	if s := cmp.Or(a.library.At(owner), a.files[owner]); s != nil {
		return s
	}
	s := &skill.Skill{Document: &document.Document{Path: owner}, Label: path.Base(strings.TrimSuffix(owner, "/"+skill.EntryName))}
	s.Main, a.files[owner] = s, s
	return s
}

// addUse gives dates and never ages, so that a report stays the same while nothing happens.
func (a *Attention) addUse(survey Survey, library *skill.Library, ledger *usage.Ledger, lifetimes map[*skill.Skill]history.Lifetime) {
	limits, lastUses := survey.Config.Attention(), ledger.LastUses()
	olderThan := func(days int, t time.Time) bool { return !t.AddDate(0, 0, days).After(survey.Now) }
	if !ledger.Since.IsZero() {
		a.Health.UsageSince = day(ledger.Since)
	}
	for _, s := range library.Skills {
		add := func(kind string, detail, help lang.Text) {
			a.add(s, Reason{Kind: kind, Detail: a.say(detail), Help: a.say(help), Path: s.Path})
		}
		tally := ledger.Feedback(s)
		if tally.Failures > 0 {
			a.failures[s] = tally
		}
		if tally.Failures >= max(limits.Failures, tally.Successes) {
			add("failing", failuresOf(tally).text(), lang.T("fix the cause; any change but a translation starts the count again", "请修正原因；除翻译之外的任何改动都会重新开始计数"))
		}
		last, used := lastUses[s]
		since := slices.MaxFunc([]time.Time{ledger.Since, lifetimes[s].Created}, time.Time.Compare)
		switch {
		case ledger.Since.IsZero() || s.IsMirror():
		case used && olderThan(limits.StaleDays, last):
			add("stale", lang.T("last used on %s", "最近一次使用是在 %s", day(last)),
				lang.T("remove it if its job is gone or another skill does it", "如果这项工作已不存在或已由其他技能承担，请删除它"))
		case !used && olderThan(limits.UnusedDays, since):
			add("unused", lang.T("no use recorded since %s", "自 %s 起没有任何使用记录", day(since)),
				lang.T("see that its description says when to use it, or remove it", "请确认描述写明了何时使用它，或删除它"))
		}
	}
}

func day(t time.Time) string { return t.UTC().Format(time.DateOnly) }
