package bot

import (
	"context"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/report"
)

// states are the trees to compare, and the commits behind them.
type states struct {
	report.Comparison
	base, head string
}

// source fetches what one kind of event compares.
type source func(context.Context, *git.Repo, gate) (states, error)

func (pr PullRequest) states(ctx context.Context, repo *git.Repo, admit gate) (states, error) {
	base, head, err := repo.Fetch(ctx, "refs/heads/"+pr.BaseBranch, pr.HeadSHA)
	if err == nil {
		err = admit(ctx, repo, base, head)
	}
	if err != nil {
		return states{}, err
	}
	return merging(ctx, repo, base, head)
}

func (c Commits) states(ctx context.Context, repo *git.Repo, admit gate) (s states, err error) {
	before := c.Before
	if c.Branch != "" {
		before = "refs/heads/" + c.Branch
	}
	if before == "" {
		return fromNothing(ctx, repo, admit, c.After)
	}
	if s.base, s.head, err = repo.Fetch(ctx, before, c.After); git.IsGone(err) {
		return fromNothing(ctx, repo, admit, c.After)
	} else if err != nil {
		return s, err
	}
	if err := admit(ctx, repo, s.base, s.head); err != nil {
		return s, err
	}
	if c.Branch != "" {
		if related, err := repo.Related(ctx, s.base, s.head); err != nil {
			return s, err
		} else if !related {
			return fromNothing(ctx, repo, admit, c.After)
		}
		return merging(ctx, repo, s.base, s.head)
	}
	if s.Before, err = repo.Tree(ctx, s.base); err != nil {
		return s, err
	}
	s.After, err = repo.Tree(ctx, s.head)
	return s, err
}

// merging is the library today, after merging and, if that differs, in the head.
func merging(ctx context.Context, repo *git.Repo, base, head string) (s states, err error) {
	s.base, s.head = base, head
	if s.Before, err = repo.Tree(ctx, base); err != nil {
		return s, err
	}
	if s.After, s.Conflicts, err = repo.Merge(ctx, base, head); err != nil {
		return s, err
	}
	ancestor, err := repo.MergeBase(ctx, base, head)
	if err == nil && ancestor != base {
		s.Head, err = repo.Tree(ctx, head)
	}
	return s, err
}

// fromNothing counts every skill as added. With no earlier configuration, the commit's own applies.
func fromNothing(ctx context.Context, repo *git.Repo, admit gate, commit string) (s states, err error) {
	if s.base, s.head, err = repo.Fetch(ctx, commit, commit); err != nil {
		return s, err
	}
	if err := admit(ctx, repo, s.head); err != nil {
		return s, err
	}
	if s.Before, err = repo.Excerpt(ctx, nil); err != nil {
		return s, err
	}
	if s.After, err = repo.Tree(ctx, s.head); err != nil {
		return s, err
	}
	s.Config, err = checks.ReadConfig(s.After)
	return s, err
}
