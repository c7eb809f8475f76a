package fakegithub

import (
	"os"
	"path/filepath"
)

type pullEventJSON struct {
	Action      string       `json:"action"`
	Number      int          `json:"number"`
	Before      string       `json:"before,omitempty"`
	After       string       `json:"after,omitempty"`
	PullRequest fullPullJSON `json:"pull_request"`
	Repository  repoJSON     `json:"repository"`
	Sender      User         `json:"sender"`
}

// Event returns the payload of a pull_request or pull_request_target event, such
// as "opened" or "synchronize", for the pull request as it is now.
func (p *Pull) Event(action string) []byte {
	s := p.repo.server
	s.t.Helper()
	defer s.lock()()
	pull, err := p.fullJSON()
	s.must(err)
	event := pullEventJSON{Action: action, Number: p.Number, PullRequest: pull, Repository: p.repo.json(), Sender: p.Author}
	if action == "synchronize" {
		event.Before, event.After = p.oldHead, p.headSHA
	}
	return marshal(event)
}

// EventFile writes [Pull.Event] to a new file and returns its path, for
// GITHUB_EVENT_PATH.
func (p *Pull) EventFile(action string) string {
	s := p.repo.server
	s.t.Helper()
	name := filepath.Join(s.t.TempDir(), "event.json")
	s.must(os.WriteFile(name, p.Event(action), 0o600))
	return name
}
