package app

import (
	"encoding/json"
	"strconv"

	"github.com/skillsteward/skillsteward/bot/app/internal/queue"
)

// The kinds of task. They and the fields of details are stored, so they must stay readable.
const (
	kindPull          = "pull"
	kindGroup         = "merge_group"
	kindRerun         = "rerun"
	kindComment       = "comment"
	kindReport        = "report"
	kindRepositories  = "repositories"
	kindInstallations = "installations"
	kindRedelivery    = "redelivery"
)

// priorities put quick tasks before reviews, and reports last.
var priorities = map[string]int{kindPull: 1, kindGroup: 1, kindInstallations: 1, kindReport: 2}

// details are a task's payload.
type details struct {
	Repository string    `json:"repository,omitempty"`
	Number     int       `json:"number,omitempty"`
	Before     string    `json:"before,omitempty"`
	After      string    `json:"after,omitempty"`
	Branch     string    `json:"branch,omitempty"`
	Commands   *commands `json:"commands,omitempty"`
}

// repoRef is a repository within an installation. Its id stays the same when it is renamed.
type repoRef struct {
	queue.Scope
	name string
}

func (r repoRef) task(kind, subject string, d details) queue.Task {
	d.Repository = r.name
	payload, _ := json.Marshal(d) // It has only strings, numbers and booleans.
	return queue.Task{Scope: r.Scope, Kind: kind, Subject: subject, Priority: priorities[kind], Payload: string(payload)}
}

func (r repoRef) pullTask(number int) queue.Task {
	return r.task(kindPull, strconv.Itoa(number), details{Number: number})
}

func (r repoRef) groupTask(d details) queue.Task { return r.task(kindGroup, d.After, d) }

func (r repoRef) reportTask() queue.Task { return r.task(kindReport, "", details{}) }

func repositoriesTask(installation int64) queue.Task {
	return repoRef{Scope: queue.Scope{Installation: installation}}.task(kindRepositories, "", details{})
}

func installationsTask() queue.Task { return repoRef{}.task(kindInstallations, "", details{}) }

func redeliveryTask() queue.Task { return repoRef{}.task(kindRedelivery, "", details{}) }
