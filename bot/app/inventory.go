package app

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/skillsteward/skillsteward/bot/app/internal/queue"
	"github.com/skillsteward/skillsteward/bot/internal/hub"
)

const pageSize = 100

// listInstallations makes up for installation events that were never received. Installations
// that GitHub no longer lists get a task too, which finds that they are gone and forgets them.
func (r *run) listInstallations(ctx context.Context) error {
	if _, err := r.github.login(ctx); err != nil {
		return err
	}
	known, err := r.queue.Scopes(ctx, kindReport)
	if err != nil {
		return transientError{error: err}
	}
	ids := map[int64]bool{}
	for _, scope := range known {
		ids[scope.Installation] = true
	}
	err = hub.EachItem(ctx, r.github.appClient(), "app/installations", hub.AllPages, func(installation struct{ ID int64 }) error {
		ids[installation.ID] = true
		return nil
	})
	if err != nil {
		return asTransient(err)
	}
	delete(ids, 0)
	for id := range ids {
		if err := r.submit(ctx, queue.Change{Want: []queue.Task{repositoriesTask(id)}}); err != nil {
			return err
		}
	}
	return nil
}

// listRepositories gives each of an installation's repositories its report task, and drops those of repositories that are gone.
func (r *run) listRepositories(ctx context.Context) error {
	id := r.job.Installation
	// These are read first, so that a repository added meanwhile is not taken for one that is gone.
	known, err := r.queue.Repositories(ctx, id, kindReport)
	if err != nil {
		return transientError{error: err}
	}
	listed := map[int64]bool{}
	client := r.github.client(r.transport, r.bot.Token)
	for page := 1; page != 0; {
		var reply struct {
			Repositories []repository `json:"repositories"`
		}
		request, err := client.NewRequest(http.MethodGet, fmt.Sprintf("installation/repositories?per_page=%d&page=%d", pageSize, page), nil)
		if err != nil {
			return err
		}
		response, err := client.Do(ctx, request, &reply)
		if err != nil {
			return asTransient(err)
		}
		var change queue.Change
		for _, found := range reply.Repositories {
			listed[found.ID] = true
			change.Ensure = append(change.Ensure, repoRef{queue.Scope{Installation: id, Repository: found.ID}, found.FullName}.reportTask())
		}
		if err := r.submit(ctx, change); err != nil {
			return err
		}
		page = response.NextPage
	}
	// Their reviews stay, since a list can lag behind a delivery, or skip an entry when its pages shift.
	return r.dropReports(ctx, slices.DeleteFunc(known, func(repository int64) bool { return listed[repository] }))
}

// dropAllReports ends a suspended installation's reports, and with them its git cache.
func (r *run) dropAllReports(ctx context.Context) error {
	known, err := r.queue.Repositories(ctx, r.job.Installation, kindReport)
	if err != nil {
		return transientError{error: err}
	}
	return r.dropReports(ctx, known)
}

func (r *run) dropReports(ctx context.Context, repositories []int64) error {
	var change queue.Change
	for _, id := range repositories {
		change.Drop = append(change.Drop, repoRef{Scope: queue.Scope{Installation: r.job.Installation, Repository: id}}.reportTask())
	}
	return r.submit(ctx, change)
}
