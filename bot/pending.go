package bot

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/git"
)

// The bounds of the search. docs/sources.md states them.
const (
	maxPending      = 50
	maxPendingFiles = 1000 // of one pull request
	pendingTimeout  = time.Minute
)

// pending finds what the other open pull requests add, with one API call and a few fetches.
// Like a history, it costs nothing until a rule asks.
type pending struct {
	api  *hub.Repo
	repo *git.Repo
	// pr is the one under review, base the commit at the tip of its base branch, and head its own.
	pr         PullRequest
	base, head string
}

// Proposals implements [service.Pending].
func (p *pending) Proposals(ctx context.Context) ([]service.Proposal, error) {
	// The trees are read after this returns, so they get the caller's context.
	search, stop := context.WithTimeout(ctx, pendingTimeout)
	defer stop()
	numbers, err := p.others(search)
	if err != nil || len(numbers) == 0 {
		return nil, err
	}
	added, err := p.addedBy(search, numbers)
	if err != nil {
		return nil, err
	}
	var proposals []service.Proposal
	for _, number := range slices.Sorted(maps.Keys(added)) {
		tree, err := p.repo.Excerpt(ctx, added[number])
		if err != nil {
			continue // A stranger's malformed commit must not hide the others.
		}
		proposals = append(proposals, service.Proposal{Number: number, Added: tree})
	}
	return proposals, nil
}

// others are the most recently updated open pull requests into the same branch.
func (p *pending) others(ctx context.Context) ([]int, error) {
	address := fmt.Sprintf("repos/%s/pulls?state=open&sort=updated&direction=desc&per_page=%d&base=%s",
		p.pr.Repository, maxPending+1, url.QueryEscape(p.pr.BaseBranch))
	pulls, err := hub.Call[[]hub.Pull](ctx, p.api.Client, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	var numbers []int
	for _, pull := range pulls {
		if pull.Number != p.pr.Number && len(numbers) < maxPending {
			numbers = append(numbers, pull.Number)
		}
	}
	return numbers, nil
}

func isAddition(edit git.Edit) bool { return edit.Old == "" && edit.New != "" }

// addedBy fetches the entry files that each pull request adds, and returns their blobs by path.
func (p *pending) addedBy(ctx context.Context, numbers []int) (map[int]map[string]string, error) {
	// Only the merge base tells a skill that a branch adds from one that the base has since deleted.
	if _, err := p.repo.Deepen(ctx, p.base); err != nil {
		return nil, err
	}
	refs := make([]string, len(numbers))
	for i, number := range numbers {
		refs[i] = fmt.Sprintf("refs/pull/%d/head", number)
	}
	heads, err := p.repo.FetchRefs(ctx, refs)
	if err != nil {
		return nil, err
	}
	added := map[int]map[string]string{}
	var blobs []string
	for i, head := range heads {
		edits, err := p.repo.Proposed(ctx, p.base, head, history.EntryFiles...)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(edits, isAddition) {
			continue
		}
		// One that is stacked on this pull request, or that this one is stacked on, shares commits whose skills must not count as duplicates.
		apart, err := p.repo.Proposed(ctx, p.head, head, history.EntryFiles...)
		if err != nil {
			return nil, err
		}
		own := map[string]bool{}
		for _, edit := range apart {
			own[edit.Path] = isAddition(edit)
		}
		files := map[string]string{}
		for _, edit := range edits {
			if isAddition(edit) && own[edit.Path] && len(files) < maxPendingFiles {
				files[edit.Path], blobs = edit.New, append(blobs, edit.New)
				added[numbers[i]] = files
			}
		}
	}
	return added, p.repo.FetchBlobs(ctx, blobs)
}
