package engine

import (
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// Targets reports whether a skill is meant for a host, by the configuration or else by the evidence.
// With a nil skill it answers for the library.
func (p *Pass) Targets(s *skill.Skill, id host.ID) bool {
	if s == nil {
		return p.Config.Targets(id)
	}
	return s.Hosts.Targets(id)
}
