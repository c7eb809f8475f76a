package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const dashes = "---"

// cutTraits are the traits of one form of dashes, by where in the frontmatter they stand.
type cutTraits struct{ beforeDescription, inDescription, inQuotes, elsewhere host.Trait }

var (
	fenceLineCut = cutTraits{host.FenceLineBeforeDescription, host.FenceLineInDescription, host.FenceLineInQuotes, host.FenceLineInValue}
	midLineCut   = cutTraits{host.DashesBeforeDescription, host.DashesInDescription, host.DashesInQuotes, host.DashesInValue}
)

// cuts reports whether a host takes this form of dashes for the closing fence.
func (c cutTraits) cuts(h *host.Host) bool { return h.Outcome(c.inDescription) >= host.Misreads }

// checkEarlyFence finds dashes at which a host ends the frontmatter. Only the first of each form can matter.
func checkEarlyFence(p *engine.Pass, s *skill.Skill) {
	first := strings.Index(s.Slice(s.Header), dashes)
	if first < 0 || s.Front == nil || s.Has(document.UnclosedFence, document.MisspelledFence) {
		return
	}
	first += s.Header.Start
	midLine := strings.TrimSpace(s.Line(s.LineAt(first))) != dashes
	if midLine && s.Layout == skill.Folder {
		reportCut(p, s, first, midLineCut, func(*host.Host) bool { return true })
	}
	if i := slices.IndexFunc(s.Faults, func(f document.Fault) bool { return f.Cause == document.IndentedFence }); i >= 0 {
		line := s.Faults[i].At
		reportCut(p, s, line.Start+strings.Index(s.Slice(line), dashes), fenceLineCut, func(h *host.Host) bool { return !midLine || !midLineCut.cuts(h) })
	}
}

// reportCut gives an error for hosts that lose the description, and a warning for
// those that lose another key which they read. reaches is false for a host that stopped earlier.
func reportCut(p *engine.Pass, s *skill.Skill, at int, traits cutTraits, reaches func(*host.Host) bool) {
	d := engine.Draft{
		At:      document.Span{Start: at, End: at + len(dashes)},
		Message: lang.T("a `---` line inside a value ends the frontmatter early", "值里面的 `---` 行会让 frontmatter 提前结束"),
		Help:    lang.T("remove the line, or write it another way", "请删除这一行，或换一种写法"),
	}
	if traits == midLineCut {
		d.Subject = dashes
		d.Message = lang.T("`---` ends the frontmatter early, even within a line", "`---` 即使在一行中间，也会让 frontmatter 提前结束")
		d.Help = lang.T("write `—` or at most two hyphens", "请改用 `—`，或最多写两个连字符")
	}
	trait := traits.at(s, at)
	outcome := outcomes(func(h *host.Host) host.Outcome {
		if !reaches(h) {
			return host.Loads
		}
		return h.Outcome(trait)
	})
	if trait != traits.elsewhere {
		reportOutcomes(p, s, outcome, d)
		return
	}
	for _, h := range host.All() {
		if s.Layout != skill.Folder || !p.Targets(s, h.ID) || !reaches(h) || !traits.cuts(h) {
			continue
		}
		for _, field := range s.Front.Entries() {
			if slices.Contains(h.Keys, field.Key) && (field.KeyAt.Start > at || valueHasDashes(s, field, at)) {
				d.Message = lang.T("%s: %s loses all or part of %s", "%s：%s 会丢失 %s 的全部或部分内容", d.Message, h.Name, plain.Code(field.Key))
				p.Report(s, withSeverity(d, finding.Warning))
				return
			}
		}
	}
}

func (c cutTraits) at(s *skill.Skill, at int) host.Trait {
	description := s.Front.Get("description")
	switch {
	case description != nil && at < description.KeyAt.Start:
		return c.beforeDescription
	case valueHasDashes(s, description, at):
		return c.inDescription
	case inQuotes(s, s.Front, at):
		return c.inQuotes
	default:
		return c.elsewhere
	}
}

// valueHasDashes reports whether the dashes at an offset are part of a field's value, and not of a comment beside it.
func valueHasDashes(s *skill.Skill, field *document.Field, at int) bool {
	return field != nil && field.At.Start <= at && s.LineAt(at) <= field.LastLine && strings.Contains(field.Canonical(), dashes)
}

// inQuotes leaves out the items of an inline list, which a host that cuts there can repair.
func inQuotes(s *skill.Skill, field *document.Field, at int) bool {
	if field.Style == document.Quoted {
		return valueHasDashes(s, field, at)
	}
	return field.Style != document.Flow && slices.ContainsFunc(field.Children, func(child *document.Field) bool { return inQuotes(s, child, at) })
}
