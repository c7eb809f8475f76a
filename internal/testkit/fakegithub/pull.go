package fakegithub

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
)

// Pull is a pull request. As on GitHub it is also an issue, which holds its
// number, comments and labels.
type Pull struct {
	*Issue
	BaseBranch, HeadBranch string

	headRepo *Repo
	draft    bool
	merged   bool
	// baseSHA is the base branch's tip as of the last push to the head. Like
	// GitHub's base.sha, it lags the branch and need not be the merge base.
	baseSHA  string
	headSHA  string
	oldHead  string // the head before the last push
	mergeSHA string // the test merge; "" on a conflict

	reviews        []*Review
	reviewComments []ReviewComment
}

// PullOptions describes a pull request to open. Every field has a default.
type PullOptions struct {
	Title, Body string
	// Author defaults to Person("contributor").
	Author User
	// Base defaults to the default branch.
	Base string
	// Head defaults to "change-NUMBER". Unless it exists, it starts at Base.
	Head string
	// Fork keeps the head branch in the author's fork.
	Fork  bool
	Draft bool
}

// OpenPull opens a pull request with one commit from a branch of the repository.
func (r *Repo) OpenPull(changes ...Change) *Pull {
	r.server.t.Helper()
	return r.OpenPullWith(PullOptions{}, changes...)
}

// OpenPullWith is [Repo.OpenPull] with options. Given a Head that exists and no
// changes, it adds no commit.
func (r *Repo) OpenPullWith(options PullOptions, changes ...Change) *Pull {
	s := r.server
	s.t.Helper()
	defer s.lock()()
	author := cmp.Or(options.Author, Person("contributor"))
	issue := r.addIssue(author, cmp.Or(options.Title, "Update skills"), options.Body)
	p := &Pull{
		Issue:      issue,
		BaseBranch: cmp.Or(options.Base, DefaultBranch),
		HeadBranch: cmp.Or(options.Head, "change-"+strconv.Itoa(issue.Number)),
		headRepo:   r,
		draft:      options.Draft,
	}
	issue.pull = p
	issue.URL = fmt.Sprintf("%s/pull/%d", r.URL, issue.Number)
	if options.Fork {
		fork, err := r.forkFor(author.Login)
		s.must(err)
		p.headRepo = fork
	}

	var err error
	switch tip := p.headRepo.refs[branchRef(p.HeadBranch)]; {
	case tip == "":
		_, err = p.restart(changes)
	case len(changes) == 0:
		err = p.synchronize(tip)
	default:
		_, err = p.headRepo.commit(p.HeadBranch, tip, p.title, changes)
	}
	s.must(err)
	return p
}

// Push adds a commit to the pull request and returns its id.
func (p *Pull) Push(changes ...Change) string {
	p.repo.server.t.Helper()
	return p.headRepo.Commit(p.HeadBranch, "Follow up", changes...)
}

// ForcePush replaces the pull request's commits with one on the base branch's
// current tip, as a squash and rebase would, and returns its id.
func (p *Pull) ForcePush(changes ...Change) string {
	s := p.repo.server
	s.t.Helper()
	defer s.lock()()
	id, err := p.restart(changes)
	s.must(err)
	return id
}

// Merge merges the pull request, and returns the id of the merge commit.
func (p *Pull) Merge() string {
	s := p.repo.server
	s.t.Helper()
	defer s.lock()()
	s.must(p.synchronize(p.headSHA))
	if p.mergeSHA == "" {
		s.t.Fatalf("fakegithub: pull request %d has conflicts", p.Number)
	}
	p.merged = true
	p.setState(stateClosed)
	s.must(p.repo.moveBranch(p.BaseBranch, p.mergeSHA))
	return p.mergeSHA
}

// HeadSHA returns the id of the pull request's newest commit.
func (p *Pull) HeadSHA() string {
	defer p.repo.server.lock()()
	return p.headSHA
}

// MergeSHA returns the id of the test merge, which is GITHUB_SHA in a pull_request
// workflow, or "" if the pull request had conflicts when it was last pushed.
func (p *Pull) MergeSHA() string {
	defer p.repo.server.lock()()
	return p.mergeSHA
}

// restart makes the head branch one commit on top of the base branch.
func (p *Pull) restart(changes []Change) (string, error) {
	base, err := p.repo.resolve(branchRef(p.BaseBranch))
	if err != nil {
		return "", err
	}
	return p.headRepo.commit(p.HeadBranch, base, p.title, changes)
}

// synchronize does what GitHub does after a push: it names the head in the base
// repository and makes a new test merge.
func (p *Pull) synchronize(head string) error {
	var err error
	p.oldHead, p.headSHA, p.updated = p.headSHA, head, p.repo.server.now()
	if p.baseSHA, err = p.repo.resolve(branchRef(p.BaseBranch)); err != nil {
		return err
	}
	if p.mergeSHA, err = p.testMerge(); err != nil {
		return err
	}
	return errors.Join(p.repo.setRef(p.ref("head"), head), p.repo.setRef(p.ref("merge"), p.mergeSHA))
}

// testMerge returns "" on a conflict.
func (p *Pull) testMerge() (string, error) {
	r := p.repo
	merged, conflict := r.merges.get([2]string{p.baseSHA, p.headSHA}, func() (string, error) {
		if r.leadsTo(p.headSHA, p.baseSHA) {
			return r.commits[p.headSHA].tree, nil
		}
		return r.dir.run("merge-tree", "--write-tree", p.baseSHA, p.headSHA)
	})
	if conflict != nil {
		return "", nil //nolint:nilerr // a conflict is an outcome
	}
	return r.writeCommit(commit{merged, []string{p.baseSHA, p.headSHA}}, "Merge "+p.headSHA+" into "+p.baseSHA, p.updated)
}

func (p *Pull) ref(name string) string { return fmt.Sprintf("refs/pull/%d/%s", p.Number, name) }

// pullDiffs are keyed by base and head.
var pullDiffs memo[[2]string, []fileDiff]

// diff returns what the pull request changes as of one of its commits. Callers share the result.
func (p *Pull) diff(head string) ([]fileDiff, error) {
	return pullDiffs.get([2]string{p.baseSHA, head}, func() ([]fileDiff, error) {
		if p.repo.leadsTo(head, p.baseSHA) {
			return p.repo.dir.diff(p.baseSHA, head)
		}
		mergeBase, err := p.repo.dir.run("merge-base", p.baseSHA, head)
		if err != nil {
			return nil, err
		}
		return p.repo.dir.diff(mergeBase, head)
	})
}
