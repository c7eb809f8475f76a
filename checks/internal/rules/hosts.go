package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// audience is a set of hosts: a skill's, or the default ones.
type audience interface{ Targets(host.ID) bool }

// defaultHosts are those of an empty configuration.
var defaultHosts audience = &config.File{}

// outcomes says what each host does with one file.
type outcomes func(*host.Host) host.Outcome

func (o outcomes) hostsWith(outcome host.Outcome, hosts audience) []lang.Text {
	var names []lang.Text
	for _, h := range host.All() {
		if hosts.Targets(h.ID) && o(h) == outcome {
			names = append(names, h.Name)
		}
	}
	return names
}

// affects reports whether one of the hosts is known to do anything but load the file.
func (o outcomes) affects(hosts audience) bool {
	return slices.ContainsFunc(host.All(), func(h *host.Host) bool { return hosts.Targets(h.ID) && o(h) > host.Loads })
}

// affectsOnlyGuests reports whether the skill loads in the host whose folder it is in, and fails only in others that look there.
func (o outcomes) affectsOnlyGuests(s *skill.Skill) bool {
	return len(s.Hosts.Guests) > 0 && !slices.ContainsFunc(s.Hosts.IDs, func(id host.ID) bool {
		return o(host.ByID(id)) > host.Loads && !slices.Contains(s.Hosts.Guests, id)
	})
}

func outcomesOf(trait host.Trait) outcomes {
	return func(h *host.Host) host.Outcome { return h.Outcome(trait) }
}

// limitExcess is a value's length under the tightest limit that it passes.
type limitExcess struct {
	host.Limit
	length   int
	outcomes outcomes
}

// exceededLimit holds a value against each host's limit. The limit that it returns is one of
// the skill's hosts' if it passes any of those. It returns nil if it passes none at all.
func exceededLimit(s *skill.Skill, limitOf func(*host.Host) host.Limit, lengthOf func(host.Limit) int) *limitExcess {
	var tightest *limitExcess
	outcome := func(h *host.Host) host.Outcome { return limitOf(h).On(lengthOf(limitOf(h))) }
	for _, hosts := range []audience{&s.Hosts, defaultHosts} {
		for _, h := range host.All() {
			if limit := limitOf(h); limit.Max > 0 && hosts.Targets(h.ID) {
				length := lengthOf(limit)
				if length > limit.Max && (tightest == nil || cmp.Or(limit.Max-tightest.Max, tightest.length-length) < 0) {
					tightest = &limitExcess{limit, length, outcome}
				}
			}
		}
		if tightest != nil {
			break
		}
	}
	return tightest
}

// limit writes the limit with separators, as in 1,024.
func (e *limitExcess) limit() string {
	digits := strconv.Itoa(e.Max)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// reportForHosts is reportOutcomes for a file that has a trait of the host table.
func reportForHosts(p *engine.Pass, s *skill.Skill, trait host.Trait, d engine.Draft) {
	reportOutcomes(p, s, outcomesOf(trait), d)
}

// reportOutcomes completes a draft's message with the hosts that it affects. A respelled name is only a warning.
// If none of the skill's hosts is known to be affected, it names the configured hosts that may be, or what most hosts do, or reports nothing.
func reportOutcomes(p *engine.Pass, s *skill.Skill, o outcomes, d engine.Draft) {
	drop, misread := o.hostsWith(host.Drops, &s.Hosts), o.hostsWith(host.Misreads, &s.Hosts)
	dropped := singularOrPlural(drop, lang.T("%s drops the skill", "%s 会丢弃此技能", lang.List(drop...)), lang.T("%s drop the skill", "%s 会丢弃此技能", lang.List(drop...)))
	misreading := singularOrPlural(misread, lang.T("%s misreads it", "%s 会读错", lang.List(misread...)), lang.T("%s misread it", "%s 会读错", lang.List(misread...)))
	switch unknown := o.hostsWith(host.Unknown, &s.Hosts); {
	case s.Layout == skill.Flat:
		// Flat skills have a host of their own, about which the outcomes say nothing.
		if len(o.hostsWith(host.Drops, defaultHosts))+len(o.hostsWith(host.Misreads, defaultHosts)) == 0 {
			return
		}
	case len(drop) > 0 && len(misread) > 0:
		d.Message = lang.T("%s: %s, and %s", "%s：%s，%s", d.Message, dropped, misreading)
	case len(drop) > 0:
		d.Message = lang.T("%s: %s", "%s：%s", d.Message, dropped)
	case len(misread) > 0:
		d.Message = lang.T("%s: %s", "%s：%s", d.Message, misreading)
	case o.affects(&s.Hosts):
		respell := o.hostsWith(host.Respells, &s.Hosts)
		d.Message = lang.T("%s: %s", "%s：%s", d.Message,
			singularOrPlural(respell, lang.T("%s respells it", "%s 会改写它", lang.List(respell...)), lang.T("%s respell it", "%s 会改写它", lang.List(respell...))))
		d.Severity = finding.Warning
	case len(unknown) > 0 && s.Hosts.Configured && len(o.hostsWith(host.Drops, defaultHosts)) > 0:
		d.Message = lang.T("%s: other hosts drop such a skill, and it is not known whether it loads in %s", "%s：其他宿主会丢弃这样的技能，尚不清楚 %s 能否加载", d.Message, lang.List(unknown...))
		d.Severity = finding.Notice
	case len(unknown) == len(s.Hosts.IDs) && 2*len(o.hostsWith(host.Drops, defaultHosts)) > len(host.Defaults()):
		d.Message = lang.T("%s: most hosts drop such a skill, and its own may too", "%s：多数宿主会丢弃这样的技能，它自己的宿主也可能如此", d.Message)
		d.Severity = finding.Warning
	default:
		return
	}
	if o.affectsOnlyGuests(s) && d.Severity != finding.Notice {
		d.Severity = finding.Warning
	}
	p.Report(s, withAudience(s, d))
}

// reportForOtherHosts warns of a plain mistake that the skill's own hosts are not known to mind.
func reportForOtherHosts(p *engine.Pass, s *skill.Skill, o outcomes, d engine.Draft) {
	if drop := o.hostsWith(host.Drops, defaultHosts); len(drop) > 0 {
		d.Message, d.Severity = lang.T("%s: %s would drop the skill, though it is not shipped there", "%s：%s 会丢弃此技能，不过它目前并不面向这些宿主", d.Message, lang.List(drop...)), finding.Warning
		p.Report(s, withAudience(s, d))
	}
}

// withAudience says why the skill is held to the hosts that a draft names, where the tree and not the user chose them.
func withAudience(s *skill.Skill, d engine.Draft) engine.Draft {
	if !s.Hosts.Reason.IsZero() && !s.Hosts.Configured {
		d.Message = lang.T("%s (%s)", "%s（%s）", d.Message, s.Hosts.Reason)
	}
	return d
}

func singularOrPlural(subjects []lang.Text, one, many lang.Text) lang.Text {
	if len(subjects) == 1 {
		return one
	}
	return many
}

// isOfferedTo is false where a host could read the skill, but the repository has plugins only for other hosts
// and shows no sign of this one. names are what a README would call it.
func isOfferedTo(p *engine.Pass, s *skill.Skill, id host.ID, names ...string) bool {
	set, _ := p.Lib.Catalogues() // Load has read them, so this cannot fail.
	return s.Hosts.Configured || !s.Hosts.Reason.IsZero() || len(set.Plugins) == 0 || slices.Contains(set.Hosts(s.Dir), id) ||
		id == host.Codex && bool(engine.Shared(p.Run, findCodexFiles)) ||
		slices.ContainsFunc(append(names, "npx skills"), func(name string) bool { return strings.Contains(topReadme(p.Run), name) })
}

// hasCodexFiles is set for a library in which some skill has an agents/openai.yaml.
type hasCodexFiles bool

func findCodexFiles(r *engine.Run) hasCodexFiles {
	return hasCodexFiles(slices.ContainsFunc(r.Lib.Skills, func(s *skill.Skill) bool { return s.Policy != nil }))
}
