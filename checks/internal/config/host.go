package config

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/words"
)

// hostID is a host's name as the configuration gives it.
type hostID host.ID

func (h *hostID) UnmarshalText(text []byte) error {
	var ids []string
	for _, known := range host.All() {
		ids = append(ids, string(known.ID))
	}
	id, err := words.OneOf(strings.ReplaceAll(string(text), " ", "-"), ids...)
	*h = hostID(id)
	return err
}

func (h hostID) isDefault() bool { return !host.ByID(host.ID(h)).OptIn }

// Targets reports whether the library is meant for a host. Naming only opt-in hosts adds them to the others.
func (c *File) Targets(id host.ID) bool {
	chosen := c.Hosts
	if slices.Contains(chosen, hostID(id)) {
		return true
	}
	return hostID(id).isDefault() && !slices.ContainsFunc(chosen, hostID.isDefault)
}

func (c *File) hostIDs() []host.ID {
	ids := make([]host.ID, len(c.Hosts))
	for i, id := range c.Hosts {
		ids[i] = host.ID(id)
	}
	return ids
}

// ChecksManifest reports whether the rules look at a plugin catalogue or manifest.
func (c *File) ChecksManifest(f *catalogue.File) bool {
	return !f.Unused && !c.Exclude.Match(f.Path) && (f.Format == catalogue.Other || slices.ContainsFunc(f.Format.Hosts(), c.Targets))
}
