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
type source func(context.Context, *git.Repo, commitsHook) (states, error)

func (pr PullRequest) states(ctx context.Context, repo *git.Repo, beforeBlobs commitsHook) (states, error) {
	base, head, err := repo.Fetch(ctx, "refs/heads/"+pr.BaseBranch, pr.HeadSHA)
	if err == nil {
		err = beforeBlobs(ctx, repo, base, head)
	}
	if err != nil {
		return states{}, err
	}
	return mergeStates(ctx, repo, base, head)
}

func (c Commits) states(ctx context.Context, repo *git.Repo, beforeBlobs commitsHook) (s states, err error) {
	before := c.Before
	if c.Branch != "" {
		before = "refs/heads/" + c.Branch
	}
	if before == "" {
		return emptyBaseStates(ctx, repo, beforeBlobs, c.After)
	}
	if s.base, s.head, err = repo.Fetch(ctx, before, c.After); git.IsGone(err) {
		return emptyBaseStates(ctx, repo, beforeBlobs, c.After)
	} else if err != nil {
		return s, err
	}
	if err := beforeBlobs(ctx, repo, s.base, s.head); err != nil {
		return s, err
	}
	if c.Branch != "" {
		if related, err := repo.Related(ctx, s.base, s.head); err != nil {
			return s, err
		} else if !related {
			return emptyBaseStates(ctx, repo, beforeBlobs, c.After)
		}
		return mergeStates(ctx, repo, s.base, s.head)
	}
	older, err := repo.Tree(ctx, s.base)
	if err != nil {
		return s, err
	}
	newer, err := repo.Tree(ctx, s.head)
	if err != nil {
		return s, err
	}
	s.setTrees(older, newer)
	return s, nil
}

func (s *states) setTrees(before, after *git.Tree) {
	git.PrefetchTogether(before, after)
	s.Before, s.After = before, after
}

// mergeStates returns the base, the result of merging and, if that differs, the head.
func mergeStates(ctx context.Context, repo *git.Repo, base, head string) (s states, err error) {
	s.base, s.head = base, head
	before, err := repo.Tree(ctx, base)
	if err != nil {
		return s, err
	}
	after, conflicts, err := repo.Merge(ctx, base, head)
	if err != nil {
		return s, err
	}
	s.setTrees(before, after)
	s.Conflicts = conflicts
	s.Head, err = repo.DivergedHead(ctx, base, head)
	return s, err
}

// emptyBaseStates counts every skill as added. With no earlier configuration, the commit's own applies.
func emptyBaseStates(ctx context.Context, repo *git.Repo, beforeBlobs commitsHook, commit string) (s states, err error) {
	if s.base, s.head, err = repo.Fetch(ctx, commit, commit); err != nil {
		return s, err
	}
	if err := beforeBlobs(ctx, repo, s.head); err != nil {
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
