package fakegithub

import (
	"fmt"
	"slices"
	"time"
)

const (
	stateOpen   = "open"
	stateClosed = "closed"
)

// Issue is an issue, or the part of a pull request that issues share.
type Issue struct {
	Number int
	Author User
	URL    string

	repo             *Repo
	pull             *Pull // nil for a plain issue
	id               int64
	title, body      string
	state            string
	locked           bool
	created, updated time.Time
	comments         []*Comment
	labels           []label
}

// OpenIssue opens an issue as author.
func (r *Repo) OpenIssue(author User, title, body string) *Issue {
	defer r.server.lock()()
	return r.addIssue(author, title, body)
}

// Issues returns the open and closed issues, oldest first, without pull requests.
func (r *Repo) Issues() []*Issue {
	defer r.server.lock()()
	return slices.DeleteFunc(slices.Clone(r.issues), func(i *Issue) bool { return i.pull != nil })
}

// Title returns the current title.
func (i *Issue) Title() string {
	defer i.repo.server.lock()()
	return i.title
}

// Retitle changes the title, as a maintainer may.
func (i *Issue) Retitle(title string) {
	defer i.repo.server.lock()()
	i.title = title
}

// Body returns the current description.
func (i *Issue) Body() string {
	defer i.repo.server.lock()()
	return i.body
}

// State returns "open" or "closed".
func (i *Issue) State() string {
	defer i.repo.server.lock()()
	return i.state
}

// Close closes the issue, or the pull request without merging it.
func (i *Issue) Close() {
	defer i.repo.server.lock()()
	i.setState(stateClosed)
}

// Reopen undoes [Issue.Close].
func (i *Issue) Reopen() {
	defer i.repo.server.lock()()
	i.setState(stateOpen)
}

func (i *Issue) setState(state string) {
	i.state, i.updated = state, i.repo.server.now()
}

func (r *Repo) addIssue(author User, title, body string) *Issue {
	number, now := len(r.issues)+1, r.server.now()
	issue := &Issue{
		Number: number, Author: author, URL: fmt.Sprintf("%s/issues/%d", r.URL, number),
		repo: r, id: r.server.nextID(), title: title, body: body, state: stateOpen, created: now, updated: now,
	}
	r.issues = append(r.issues, issue)
	return issue
}

func (r *Repo) findIssue(number int64) *Issue {
	if number < 1 || number > int64(len(r.issues)) {
		return nil
	}
	return r.issues[number-1]
}
