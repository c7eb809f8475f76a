package checks

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// hostID is a host's name as the configuration gives it.
type hostID host.ID

func (h *hostID) UnmarshalText(text []byte) error {
	var ids []string
	for _, known := range host.All() {
		ids = append(ids, string(known.ID))
	}
	id, err := oneOf(strings.ReplaceAll(string(text), " ", "-"), ids...)
	*h = hostID(id)
	return err
}

func (h hostID) isDefault() bool { return !host.ByID(host.ID(h)).OptIn }

// targets reports whether the library is meant for a host. Naming only opt-in hosts adds them to the others.
func (c *Config) targets(id host.ID) bool {
	chosen := c.file.Hosts
	if slices.Contains(chosen, hostID(id)) {
		return true
	}
	return hostID(id).isDefault() && !slices.ContainsFunc(chosen, hostID.isDefault)
}

// outcomes says what each host does with one file.
type outcomes func(*host.Host) host.Outcome

func (o outcomes) hostsWith(outcome host.Outcome, config *Config) []lang.Text {
	var names []lang.Text
	for _, h := range host.All() {
		if config.targets(h.ID) && o(h) == outcome {
			names = append(names, h.Name)
		}
	}
	return names
}

// reportForHosts is reportOutcomes for a file that has a trait of the host table.
func (p *pass) reportForHosts(s *skill.Skill, trait host.Trait, d draft) {
	p.reportOutcomes(s, func(h *host.Host) host.Outcome {
		outcome, _ := h.On(trait)
		return outcome
	}, d)
}

// reportOutcomes completes a draft's message with the hosts that suffer. If none
// of the library's hosts is known to, it gives a notice for those that may, or nothing.
func (p *pass) reportOutcomes(s *skill.Skill, o outcomes, d draft) {
	drop, misread := o.hostsWith(host.Drops, p.config), o.hostsWith(host.Misreads, p.config)
	dropped := agree(drop, lang.T("%s drops the skill", "%s 会丢弃此技能", lang.List(drop...)), lang.T("%s drop the skill", "%s 会丢弃此技能", lang.List(drop...)))
	garbled := agree(misread, lang.T("%s misreads it", "%s 会读错", lang.List(misread...)), lang.T("%s misread it", "%s 会读错", lang.List(misread...)))
	switch unknown := o.hostsWith(host.Unknown, p.config); {
	case s.Layout == skill.Flat:
		// Flat skills have a host of their own, about which the outcomes say nothing.
		if len(o.hostsWith(host.Drops, &Config{}))+len(o.hostsWith(host.Misreads, &Config{})) == 0 {
			return
		}
	case len(drop) > 0 && len(misread) > 0:
		d.message = lang.T("%s: %s, and %s", "%s：%s，%s", d.message, dropped, garbled)
	case len(drop) > 0:
		d.message = lang.T("%s: %s", "%s：%s", d.message, dropped)
	case len(misread) > 0:
		d.message = lang.T("%s: %s", "%s：%s", d.message, garbled)
	case len(unknown) > 0 && len(o.hostsWith(host.Drops, &Config{})) > 0:
		d.message = lang.T("%s: other hosts drop such a skill, and it is not known whether it loads in %s", "%s：其他宿主会丢弃这样的技能，尚不清楚 %s 能否加载", d.message, lang.List(unknown...))
		d.severity = Notice
	default:
		return
	}
	p.report(s, d)
}

func agree(subjects []lang.Text, one, many lang.Text) lang.Text {
	if len(subjects) == 1 {
		return one
	}
	return many
}
