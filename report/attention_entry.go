package report

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/digest"
)

// entry is one thing to do, as people read it: a skill with its mirrors, or a group of skills.
type entry struct {
	skills     []*skill.Skill
	dependents int
	points     []point
}

// point is a reason, with the mirrors that have the very same one folded in.
type point struct {
	Reason
	mirrors  int
	inMirror bool
}

// maxPoints keeps an entry small, because size limits are kept by dropping whole ones.
const maxPoints = 4

func (a *Attention) entries() []*entry {
	var entries []*entry
	bySkill, groups := map[*skill.Skill]*entry{}, map[*checks.Finding]bool{}
	for _, item := range a.Items {
		main := item.skill.Main
		for _, reason := range item.Reasons {
			if f := reason.finding; f != nil && len(f.Group)+len(f.Disabled) > 0 {
				if !groups[f] {
					groups[f], reason.Path, reason.Line = true, f.Path, f.Line
					var members []*skill.Skill
					for _, entry := range slices.Concat(f.Group, f.Disabled) {
						if s := a.subjectOf(entry); a.items[s].has(reason.Kind) {
							members = append(members, s)
						}
					}
					entries = append(entries, &entry{members, item.Dependents, []point{{Reason: reason}}})
				}
				continue
			}
			if bySkill[main] == nil {
				bySkill[main] = &entry{skills: []*skill.Skill{main}, dependents: item.Dependents}
				entries = append(entries, bySkill[main])
			}
			bySkill[main].add(point{Reason: reason, inMirror: item.skill.IsMirror()})
		}
	}
	for _, e := range entries {
		slices.SortStableFunc(e.points, func(x, y point) int { return rankOf(x.Kind) - rankOf(y.Kind) })
	}
	slices.SortStableFunc(entries, func(x, y *entry) int { return rankOf(x.kind()) - rankOf(y.kind()) })
	return entries
}

func (e *entry) add(p point) {
	i := slices.IndexFunc(e.points, func(other point) bool {
		return other.Detail == p.Detail && other.Path != p.Path && (p.inMirror || other.inMirror)
	})
	switch {
	case i < 0:
		e.points = append(e.points, p)
	case p.inMirror:
		e.points[i].mirrors++
	default:
		p.mirrors = e.points[i].mirrors + 1
		e.points[i] = p
	}
}

func (e *entry) kind() string { return e.points[0].Kind }

func (e *entry) labels() []string {
	labels := make([]string, len(e.skills))
	for i, s := range e.skills {
		labels[i] = s.Label
	}
	return labels
}

// importance says how much an entry matters.
func (e *entry) importance(locale string) string {
	var importance []string
	if !slices.ContainsFunc(e.points, func(p point) bool { return !p.inMirror }) {
		importance = append(importance, lang.T("in a mirror only", "仅限镜像").In(locale))
	}
	if e.dependents > 0 {
		importance = append(importance, lang.Count(e.dependents, "%d dependent", "%d dependents", "%d 个技能依赖它").In(locale))
	}
	return strings.Join(importance, " · ")
}

func (e *entry) omittedNote() lang.Text {
	if len(e.points) <= maxPoints {
		return lang.Text{}
	}
	return lang.T("and %d more; `skillsteward attention --format json` has them all", "另有 %d 项；`skillsteward attention --format json` 可列出全部", len(e.points)-maxPoints)
}

func (p point) detail() lang.Text {
	if p.mirrors > 0 {
		return lang.T("%s (%s)", "%s（%s）", p.Detail, digest.InMirrors(p.mirrors))
	}
	return lang.Raw(p.Detail)
}

// Title is the outcome on one plain line.
func (a *Attention) Title() string {
	mains := map[*skill.Skill]bool{}
	for s := range a.items {
		mains[s.Main] = true
	}
	switch {
	case len(mains) > 0:
		return a.say(lang.Count(len(mains), "%d skill needs attention", "%d skills need attention", "%d 个技能需要关注"))
	case len(a.Skipped) > 0:
		return a.say(lang.T("Incomplete: not everything could be checked", "未完成：有些内容无法检查"))
	}
	return a.say(lang.T("No skill needs attention", "没有需要关注的技能"))
}

func (a *Attention) overview() lang.Text {
	h := a.Health
	skills := lang.Count(h.Skills, "%d skill", "%d skills", "%d 个技能")
	if h.Mirrors > 0 {
		skills = lang.T("%s and %s", "%s和 %s", skills, lang.Count(h.Mirrors, "%d mirror", "%d mirrors", "%d 个镜像"))
	}
	overview := lang.T("The library has %s. Described in both English and Chinese: %d (%d%%).", "技能库共有 %s；有中英双语描述的技能：%d 个（%d%%）。",
		skills, h.Bilingual, 100*h.Bilingual/max(h.Skills, 1))
	if a.fixable == 0 {
		return overview
	}
	return lang.T("%s `skillsteward check --fix` fixes %d of the faults below.", "%s`skillsteward check --fix` 可自动修正下列问题中的 %d 个。", overview, a.fixable)
}

// footnotes say what the report does not know, and what it leaves to other commands.
func (a *Attention) footnotes() []lang.Text {
	notes := []lang.Text{lang.T("Use has been recorded since %s.", "使用记录始于 %s。", a.Health.UsageSince)}
	if a.Health.UsageSince == "" {
		notes[0] = lang.T("There is no usage data, so no skill is called stale or unused. To supply it, record `install` or `read` events in a file, and name that under `usage` in %s or with `--usage`.",
			"没有使用记录，因此不判断技能是否久未使用或从未使用。如需提供，请把 `install` 或 `read` 事件记录到文件中，并在 %s 的 `usage` 下或用 `--usage` 指定该文件。", plain.Code(checks.ConfigName))
	}
	for _, note := range a.Notes {
		notes = append(notes, lang.Raw(note))
	}
	if a.others > 0 {
		notes = append(notes, lang.Count(a.others, "`skillsteward check` lists %d more error or warning of another kind.",
			"`skillsteward check` lists %d more errors or warnings of other kinds.", "`skillsteward check` 还可列出 %d 个其他类型的错误或警告。"))
	}
	return notes
}

func (i Ignored) title() lang.Text {
	return lang.Count(i.Count, "%d line or comment could not be counted", "%d lines or comments could not be counted", "有 %d 行记录或评论无法计入")
}

func (m IgnoredLine) text() lang.Text {
	return lang.T("%s: %s", "%s：%s", plain.Code(m.Location), m.Reason)
}
