package fakegithub

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
)

// Event is a webhook, ready to be delivered any number of times.
type Event struct {
	// ID is the X-GitHub-Delivery header, and Name the X-GitHub-Event header.
	ID, Name string
	Payload  []byte
}

// NewEvent gives a payload a delivery id of its own.
func NewEvent(name string, payload []byte) Event {
	var id [16]byte
	_, _ = rand.Read(id[:]) // never fails
	return Event{fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]), name, payload}
}

// With returns the event with a top-level field of its payload set to some JSON.
func (e Event) With(field, value string) Event {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(e.Payload, &fields); err != nil {
		panic(err) // a mistake in the test
	}
	fields[field] = json.RawMessage(value)
	e.Payload = marshal(fields)
	return e
}

// PullEvent is a pull_request event for the pull request as it is now. For a change
// of base, add .With("changes", `{"base":{"ref":{"from":"main"}}}`) to "edited".
func (a *App) PullEvent(p *Pull, action string) Event {
	a.server.t.Helper()
	payload := p.Event(action)
	defer a.server.lock()()
	return a.repoEvent("pull_request", p.repo, payload)
}

// CommentEvent is an issue_comment event, such as "created" or "edited". For a pull
// request, pass its Issue.
func (a *App) CommentEvent(issue *Issue, comment Comment, action string) Event {
	a.server.t.Helper()
	defer a.server.lock()()
	return a.repoEvent("issue_comment", issue.repo, marshal(struct {
		Action  string    `json:"action"`
		Issue   issueJSON `json:"issue"`
		Comment Comment   `json:"comment"`
		Sender  User      `json:"sender"`
	}{action, issue.json(), comment, comment.User}))
}

// RerunEvent is the check_run event that the Re-run button sends.
func (a *App) RerunEvent(repo *Repo, run CheckRun) Event {
	a.server.t.Helper()
	defer a.server.lock()()
	type runJSON struct {
		checkRunJSON
		Suite        suiteJSON      `json:"check_suite"`
		PullRequests []pullLinkedTo `json:"pull_requests"`
	}
	suite := a.suite(repo, run.HeadSHA)
	return a.repoEvent("check_run", repo, marshal(struct {
		Action string  `json:"action"`
		Run    runJSON `json:"check_run"`
		Sender User    `json:"sender"`
	}{"rerequested", runJSON{run.json(repo), suite, suite.PullRequests}, Person("maintainer")}))
}

// RerunAllEvent is the check_suite event that "Re-run all checks" sends.
func (a *App) RerunAllEvent(repo *Repo, sha string) Event {
	a.server.t.Helper()
	defer a.server.lock()()
	return a.repoEvent("check_suite", repo, marshal(struct {
		Action string    `json:"action"`
		Suite  suiteJSON `json:"check_suite"`
		Sender User      `json:"sender"`
	}{"rerequested", a.suite(repo, sha), Person("maintainer")}))
}

// MergeGroupEvent asks for checks on a pull request in the merge queue. The
// group's head is [Pull.MergeSHA].
func (a *App) MergeGroupEvent(p *Pull) Event {
	a.server.t.Helper()
	defer a.server.lock()()
	type groupJSON struct {
		HeadSHA string `json:"head_sha"`
		HeadRef string `json:"head_ref"`
		BaseSHA string `json:"base_sha"`
		BaseRef string `json:"base_ref"`
	}
	queue := branchRef(fmt.Sprintf("gh-readonly-queue/%s/pr-%d-%s", p.BaseBranch, p.Number, p.baseSHA))
	return a.repoEvent("merge_group", p.repo, marshal(struct {
		Action string    `json:"action"`
		Group  groupJSON `json:"merge_group"`
		Sender User      `json:"sender"`
	}{"checks_requested", groupJSON{p.mergeSHA, queue, p.baseSHA, branchRef(p.BaseBranch)}, Person("maintainer")}))
}

// RepoEvent is any other event: the payload gains its repository and installation.
func (a *App) RepoEvent(name string, repo *Repo, payload string) Event {
	a.server.t.Helper()
	defer a.server.lock()()
	return a.repoEvent(name, repo, []byte(payload))
}

func (a *App) repoEvent(name string, repo *Repo, payload []byte) Event {
	a.server.t.Helper()
	installation := a.installationOn(repo)
	if installation == nil {
		a.server.t.Fatalf("fakegithub: %s is not installed on %s", a.Slug, repo.FullName)
		return Event{}
	}
	return NewEvent(name, payload).
		With("repository", string(marshal(repo.json()))).
		With("installation", fmt.Sprintf(`{"id":%d}`, installation.ID))
}

type suiteJSON struct {
	HeadSHA      string         `json:"head_sha"`
	App          appJSON        `json:"app"`
	PullRequests []pullLinkedTo `json:"pull_requests"`
}

type pullLinkedTo struct {
	Number int `json:"number"`
}

// suite leaves out pull requests from forks, as GitHub does.
func (a *App) suite(repo *Repo, sha string) suiteJSON {
	suite := suiteJSON{sha, appJSON{a.ID, a.Slug}, []pullLinkedTo{}}
	for _, issue := range repo.issues {
		if p := issue.pull; p != nil && p.state == stateOpen && p.headRepo == repo && p.headSHA == sha {
			suite.PullRequests = append(suite.PullRequests, pullLinkedTo{p.Number})
		}
	}
	return suite
}
