package bot

import (
	"context"
	"errors"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/report"
)

// errNoSkills stops a review under [Bot.QuietWithoutSkills].
var errNoSkills = errors.New("there are no skills")

// commitsHook runs after the commits are fetched and before any blob is. An error stops the review.
type commitsHook func(ctx context.Context, repo *git.Repo, commits ...string) error

// beginIfSkills starts the check run of a quiet bot only if there is something to review.
func (j *job) beginIfSkills(ctx context.Context, repo *git.Repo, commits ...string) error {
	if j.begun {
		return nil
	}
	wanted, err := mayHaveSkills(ctx, repo, commits)
	if err == nil && !wanted && j.thread != nil {
		// An earlier head may have had a skill, and what was said about it must not stand.
		ours, failed := j.thread.ourComments(ctx)
		if wanted = len(ours) > 0; !hub.IsDenied(failed) {
			err = failed
		}
	}
	switch {
	case err != nil:
		return err
	case !wanted:
		return errNoSkills
	}
	j.begin(ctx)
	return nil
}

// mayHaveSkills goes by paths alone. A catalogue or plugin manifest counts too.
func mayHaveSkills(ctx context.Context, repo *git.Repo, commits []string) (found bool, err error) {
	options := skill.Options{Excluded: func(string) bool {
		found = true
		return true
	}}
	for _, commit := range commits {
		tree, err := repo.Tree(ctx, commit)
		if err != nil {
			return false, err
		}
		library, err := skill.Load(ctx, tree, options)
		if err != nil || found {
			return found, err
		}
		if library.HasManifests() {
			return true, nil
		}
	}
	return false, nil
}

// skipReview sets an empty review, which is not published.
func (j *job) skipReview(ctx context.Context, repo *git.Repo) error {
	nothing, err := repo.Excerpt(ctx, nil)
	if err != nil {
		return err
	}
	review, err := report.Compare(ctx, report.Comparison{Before: nothing, After: nothing, Locale: j.bot.Locale})
	if err == nil {
		j.Quiet = true
		j.setReview(review, report.Page{})
	}
	return err
}
