package skill

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Audience says who reads a skill.
type Audience struct {
	// IDs are in the order of the table of hosts. Callers must not change them.
	IDs []host.ID
	// Guests are those of IDs that merely also look in the folder of the host that the skill is for.
	Guests []host.ID
	// Reason completes "the skill is for these hosts because". It is zero if nothing says who the skill is for.
	Reason lang.Text
	// Untabled is set if the skill is for none of the hosts in the table, such as a program's own.
	Untabled bool
	// Configured is set if the configuration chose the hosts.
	Configured bool
}

// Targets reports whether a host reads the skill.
func (a *Audience) Targets(id host.ID) bool { return slices.Contains(a.IDs, id) }

func audienceOf(reason lang.Text, ids ...host.ID) Audience {
	a := Audience{Reason: reason, Untabled: len(ids) == 0}
	for _, h := range host.All() {
		if slices.Contains(ids, h.ID) {
			a.IDs = append(a.IDs, h.ID)
		}
	}
	return a
}

// findAudiences gives each skill its hosts. Configured opt-in hosts add to the evidence, and others replace it.
func (l *Library) findAudiences(configured []host.ID) error {
	if len(l.Skills) == 0 {
		return nil
	}
	set, err := l.Catalogues()
	if err != nil {
		return err
	}
	chosen := audienceOf(lang.T("`hosts` in the configuration names its hosts", "配置中的 `hosts` 指明了宿主"), configured...)
	chosen.Configured = true
	replaces := slices.ContainsFunc(host.Defaults(), chosen.Targets)
	folders, plugins := l.newHostFolders(), newShipments(set)
	for _, s := range l.Skills {
		s.Root = folders.rootOf(s)
		place := folders.audience(s)
		if strings.Contains("/"+s.Root, "/.") && len(set.Shipping(s.Dir)) == 0 {
			s.folderHosts = place
		}
		if s.Hosts = chosen; !replaces {
			s.Hosts = weigh(s, place, plugins)
		}
		if !replaces && len(configured) > 0 {
			s.Hosts.IDs = audienceOf(lang.Text{}, slices.Concat(s.Hosts.IDs, configured)...).IDs
		}
	}
	return nil
}

// weigh joins what a skill's place, its plugins and its own words say. A host that has a manifest for it always counts.
func weigh(s *Skill, place *Audience, plugins *shipments) Audience {
	if s.Layout != Folder {
		return Audience{IDs: plugins.everyone}
	}
	shipped := plugins.hostsOf(s)
	stated, isStated := s.statedAudience()
	switch {
	case isStated && (place == nil || place.Untabled || slices.ContainsFunc(stated.IDs, place.Targets)):
		return stated.with(shipped)
	case place != nil && (!place.Untabled || len(shipped) == 0):
		return place.with(shipped)
	}
	return plugins.audience(s, shipped)
}

// with adds the hosts that have a manifest for the skill.
func (a *Audience) with(shipped []host.ID) Audience {
	joined := audienceOf(a.Reason, slices.Concat(a.IDs, shipped)...)
	if len(joined.IDs) > len(a.IDs) {
		joined.Reason = lang.T("%s, and a plugin ships it", "%s，且有插件发布它", a.Reason)
	}
	if len(shipped) == 0 {
		joined.Guests = a.Guests
	}
	return joined
}

// OutOfReach reports whether the skill lies in another host's folder, where this one never looks, whatever is configured.
func (s *Skill) OutOfReach(id host.ID) bool {
	return s.folderHosts != nil && !s.folderHosts.Targets(id)
}
