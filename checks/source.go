package checks

import "github.com/skillsteward/skillsteward/checks/service"

// Source is the repository in which an owner's skills live, if the configuration names one.
func (c *Config) Source(owner string) (source service.Source, named bool) {
	return c.file.Source(owner)
}

// IsSharedWith reports whether reviews in a repository, given as OWNER/REPO, may show this one's skills.
func (c *Config) IsSharedWith(repository string) bool { return c.file.IsSharedWith(repository) }
