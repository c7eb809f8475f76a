package rules

import (
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// outcomes says what each host does with one file.
type outcomes func(*host.Host) host.Outcome

func (o outcomes) hostsWith(outcome host.Outcome, config *config.File) []lang.Text {
	var names []lang.Text
	for _, h := range host.All() {
		if config.Targets(h.ID) && o(h) == outcome {
			names = append(names, h.Name)
		}
	}
	return names
}

// reportForHosts is reportOutcomes for a file that has a trait of the host table.
func ReportForHosts(p *engine.Pass, s *skill.Skill, trait host.Trait, d engine.Draft) {
	ReportOutcomes(p, s, func(h *host.Host) host.Outcome {
		outcome, _ := h.On(trait)
		return outcome
	}, d)
}

// reportOutcomes completes a draft's message with the hosts that suffer. If none
// of the library's hosts is known to, it gives a notice for those that may, or nothing.
func ReportOutcomes(p *engine.Pass, s *skill.Skill, o outcomes, d engine.Draft) {
	drop, misread := o.hostsWith(host.Drops, p.Config), o.hostsWith(host.Misreads, p.Config)
	dropped := agree(drop, lang.T("%s drops the skill", "%s 会丢弃此技能", lang.List(drop...)), lang.T("%s drop the skill", "%s 会丢弃此技能", lang.List(drop...)))
	garbled := agree(misread, lang.T("%s misreads it", "%s 会读错", lang.List(misread...)), lang.T("%s misread it", "%s 会读错", lang.List(misread...)))
	switch unknown := o.hostsWith(host.Unknown, p.Config); {
	case s.Layout == skill.Flat:
		// Flat skills have a host of their own, about which the outcomes say nothing.
		if len(o.hostsWith(host.Drops, &config.File{}))+len(o.hostsWith(host.Misreads, &config.File{})) == 0 {
			return
		}
	case len(drop) > 0 && len(misread) > 0:
		d.Message = lang.T("%s: %s, and %s", "%s：%s，%s", d.Message, dropped, garbled)
	case len(drop) > 0:
		d.Message = lang.T("%s: %s", "%s：%s", d.Message, dropped)
	case len(misread) > 0:
		d.Message = lang.T("%s: %s", "%s：%s", d.Message, garbled)
	case len(unknown) > 0 && len(o.hostsWith(host.Drops, &config.File{})) > 0:
		d.Message = lang.T("%s: other hosts drop such a skill, and it is not known whether it loads in %s", "%s：其他宿主会丢弃这样的技能，尚不清楚 %s 能否加载", d.Message, lang.List(unknown...))
		d.Severity = finding.Notice
	default:
		return
	}
	p.Report(s, d)
}

func agree(subjects []lang.Text, one, many lang.Text) lang.Text {
	if len(subjects) == 1 {
		return one
	}
	return many
}
