package skill

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Audience says who reads a skill.
type Audience struct {
	// IDs are in the order of the table of hosts. Callers must not change them.
	IDs []host.ID
	// Reason completes "the skill is for these hosts because". It is zero if nothing says who the skill is for.
	Reason lang.Text
	// Untabled is set if the skill is only for an agent about which the table knows nothing.
	Untabled bool
	// Configured is set if the configuration chose the hosts.
	Configured bool
}

// Targets reports whether a host reads the skill.
func (a *Audience) Targets(id host.ID) bool { return slices.Contains(a.IDs, id) }

func (a *Audience) key() string {
	if a == nil {
		return ""
	}
	return fmt.Sprint(a.IDs, a.Untabled, a.Reason.In("en"))
}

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
func (l *Library) findAudiences(configured []host.ID) {
	chosen := audienceOf(lang.T("`hosts` in the configuration says so", "配置中的 `hosts` 如此指定"), configured...)
	chosen.Configured = true
	replaces := slices.ContainsFunc(host.Defaults(), chosen.Targets)
	folders, everyone := l.newHostFolders(), Audience{IDs: host.Defaults()}
	for _, s := range l.Skills {
		a, found := folders.audience(s)
		if found && strings.Contains("/"+s.Root, "/.") {
			s.folderHosts = &a
		}
		switch stated, isStated := s.statedAudience(); {
		case replaces:
			s.Hosts = chosen
		case s.Layout != Folder:
			s.Hosts = everyone
		case isStated && (!found || slices.ContainsFunc(stated.IDs, a.Targets)):
			s.Hosts = stated
		case found:
			s.Hosts = a
		default:
			s.Hosts = everyone
		}
		if !replaces && len(configured) > 0 {
			s.Hosts = audienceOf(s.Hosts.Reason, slices.Concat(s.Hosts.IDs, configured)...)
		}
	}
}

// OutOfReach reports whether the skill lies in another host's folder, where this one never looks, whatever is configured.
func (s *Skill) OutOfReach(id host.ID) bool {
	return s.folderHosts != nil && !s.folderHosts.Targets(id)
}
