// Package service names what the checks may ask of the world outside the tree.
package service

import (
	"context"
	"io/fs"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/models"
)

// Set holds the services of one run. Any may be nil.
type Set struct {
	// History tells an older version from one that never existed.
	History History
	// Embedder helps to compare skills across languages.
	Embedder models.Embedder
	// Judge decides which skill a saved task reaches.
	Judge models.Judge
	// Pending names the pull request that a missing dependency waits for, or that adds the same skill.
	Pending Pending
	// Sources reads the repositories in which other owners' skills live.
	Sources Sources
}

// History knows the versions that skills have had. It is asked only about pins that are not current.
type History interface {
	// Releases lists the versions of each of some skills of lib, newest first, through renames.
	// whole is false if the history is cut short, so that there may have been others.
	Releases(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (releases map[*skill.Skill][]Release, whole bool, err error)
}

// Release is a version of a skill, and a commit that has it.
type Release struct {
	Version, Commit string
	// Path is that of the entry file in the commit.
	Path string
	// Unmerged is set for a commit of the change under review.
	Unmerged bool
}

// Pending knows the other open pull requests. It is asked at most once in a run, and only
// when the change adds a skill or brings a dependency that is missing.
type Pending interface {
	// Proposals returns those that add files which may be skills. It may look at only some.
	Proposals(ctx context.Context) ([]Proposal, error)
}

// Proposal is an open pull request.
type Proposal struct {
	Number int
	// Added holds the entry files that it adds, at their paths in the repository.
	Added fs.FS
}
