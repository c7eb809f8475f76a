package service

import (
	"context"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// Source is another repository on the same GitHub host.
type Source struct {
	Owner, Name string
	// Ref is a branch, a tag or a full commit id. Empty means the default branch.
	Ref string
}

// Repository is OWNER/NAME.
func (s Source) Repository() string { return s.Owner + "/" + s.Name }

// String is the source as a configuration writes it.
func (s Source) String() string {
	if s.Ref == "" {
		return s.Repository()
	}
	return s.Repository() + "@" + s.Ref
}

// Sources reads the repositories that the configuration names. It gives one answer for each source, however
// often it is asked, and all of that answer may be shown to whoever reads the findings.
type Sources interface {
	Read(ctx context.Context, source Source) (*skill.Library, History, error)
}
