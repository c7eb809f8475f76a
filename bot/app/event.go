package app

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/bot/app/internal/queue"
	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/git"
)

// event holds the fields that are read from any payload. go-github's types would fail
// on a multi-select custom property.
type event struct {
	Action       string             `json:"action"`
	Installation struct{ ID int64 } `json:"installation"`
	Repository   repository         `json:"repository"`

	PullRequest struct{ Number int }     `json:"pull_request"`
	Changes     struct{ Base *struct{} } `json:"changes"`
	Before      string                   `json:"before"`
	After       string                   `json:"after"`
	MergeGroup  struct {
		HeadSHA string `json:"head_sha"`
		BaseRef string `json:"base_ref"`
	} `json:"merge_group"`
	CheckRun struct {
		HeadSHA    string     `json:"head_sha"`
		ExternalID string     `json:"external_id"`
		Suite      checkSuite `json:"check_suite"`
	} `json:"check_run"`
	CheckSuite checkSuite `json:"check_suite"`
	Issue      struct {
		post
		Number      int       `json:"number"`
		PullRequest *struct{} `json:"pull_request"`
	} `json:"issue"`
	Comment post         `json:"comment"`
	Removed []repository `json:"repositories_removed"`
}

type repository struct {
	ID            int64  `json:"id"`
	FullName      string `json:"full_name"`
	DefaultBranch string `json:"default_branch"`
}

type checkSuite struct {
	HeadSHA    string `json:"head_sha"`
	HeadBranch string `json:"head_branch"`
}

type post struct {
	ID   int64       `json:"id"`
	Body string      `json:"body"`
	User hub.Account `json:"user"`
}

type eventKind struct {
	actions []string
	// plan says what an event asks for, without a request to GitHub.
	plan func(event) (queue.Change, error)
}

func (k eventKind) handles(action string) bool { return slices.Contains(k.actions, action) }

var events = map[string]eventKind{
	"pull_request":              {[]string{"opened", "synchronize", "reopened", "edited"}, planPull},
	"merge_group":               {[]string{"checks_requested"}, planGroup},
	"check_run":                 {[]string{"rerequested"}, planRerun},
	"check_suite":               {[]string{"rerequested"}, func(e event) (queue.Change, error) { return e.rerun(e.CheckSuite) }},
	"issue_comment":             {[]string{"created"}, planComment},
	"installation":              {[]string{"created", "deleted", "suspend", "unsuspend", "new_permissions_accepted"}, planInstallation},
	"installation_repositories": {[]string{"added", "removed"}, planInstallation},
}

var errIncomplete = errors.New("it does not say which repository, pull request or commit it is about")

func (e event) repo() repoRef {
	return repoRef{queue.Scope{Installation: e.Installation.ID, Repository: e.Repository.ID}, e.Repository.FullName}
}

// want also schedules the repository's report, whose task is what keeps its git cache alive.
func (e event) want(complete bool, task queue.Task) (queue.Change, error) {
	if !complete || e.Repository.ID < 1 || e.Repository.FullName == "" {
		return queue.Change{}, errIncomplete
	}
	return queue.Change{Want: []queue.Task{task}, Ensure: []queue.Task{e.repo().reportTask()}}, nil
}

// planPull keeps only the head that a push replaced: deliveries come in any order, so the task asks for the newest.
func planPull(e event) (queue.Change, error) {
	if e.Action == "edited" && e.Changes.Base == nil {
		return queue.Change{}, nil
	}
	d := details{Number: e.PullRequest.Number}
	if git.IsObjectID(e.Before) && e.Before != e.After {
		d.Before = e.Before
	}
	return e.want(d.Number > 0, e.repo().task(kindPull, strconv.Itoa(d.Number), d))
}

// planGroup does not use base_sha: that is the entry ahead in the queue, whose problems would merge along with this one.
func planGroup(e event) (queue.Change, error) {
	head, branch := e.MergeGroup.HeadSHA, strings.TrimPrefix(e.MergeGroup.BaseRef, "refs/heads/")
	return e.want(git.IsObjectID(head) && branch != "", e.repo().groupTask(details{Branch: branch, After: head}))
}

func planRerun(e event) (queue.Change, error) {
	run := e.CheckRun
	if number, err := strconv.Atoi(run.ExternalID); err == nil {
		return e.want(number > 0, e.repo().pullTask(number))
	}
	if run.ExternalID == "commits" && !queueBranch.MatchString(run.Suite.HeadBranch) {
		return e.want(git.IsObjectID(run.HeadSHA), e.repo().groupTask(details{Branch: e.Repository.DefaultBranch, After: run.HeadSHA}))
	}
	return e.rerun(checkSuite{run.HeadSHA, run.Suite.HeadBranch})
}

// queueBranch is how a merge queue names a group. It holds the name of the base branch.
var queueBranch = regexp.MustCompile(`^gh-readonly-queue/(.+)/pr-\d+-[0-9a-f]{40,64}$`)

// rerun does not use the suite's list of pull requests, which leaves out forks.
func (e event) rerun(suite checkSuite) (queue.Change, error) {
	task := e.repo().task(kindRerun, suite.HeadSHA, details{After: suite.HeadSHA})
	if match := queueBranch.FindStringSubmatch(suite.HeadBranch); match != nil {
		task = e.repo().groupTask(details{Branch: match[1], After: suite.HeadSHA})
	}
	return e.want(git.IsObjectID(suite.HeadSHA), task)
}

// planInstallation lists the installation's repositories again, since a suspension or a removal may be delivered after its end.
func planInstallation(e event) (change queue.Change, _ error) {
	if e.Action == "deleted" {
		return queue.Change{Forget: []int64{e.Installation.ID}}, nil
	}
	for _, removed := range e.Removed {
		if removed.ID < 1 {
			return change, errIncomplete
		}
		change.Drop = append(change.Drop, repoRef{Scope: queue.Scope{Installation: e.Installation.ID, Repository: removed.ID}}.reportTask())
	}
	change.Want = []queue.Task{repositoriesTask(e.Installation.ID)}
	return change, nil
}
