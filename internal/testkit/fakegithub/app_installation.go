package fakegithub

import (
	"slices"
	"strings"
	"time"
)

// Installation is an App's access to some repositories of one account.
type Installation struct {
	ID int64

	app       *App
	account   User
	repos     []*Repo
	suspended time.Time
	removed   bool
	quota     quota
	minted    int
}

// Install installs the App on repositories that have one owner.
func (a *App) Install(first *Repo, others ...*Repo) *Installation {
	a.server.t.Helper()
	defer a.server.lock()()
	i := &Installation{ID: a.server.nextID(), app: a, account: first.json().Owner, quota: quota{limit: defaultQuota, window: time.Hour}}
	i.add(append([]*Repo{first}, others...))
	a.installations = append(a.installations, i)
	return i
}

// Add grants more repositories, and returns the event that GitHub would send.
func (i *Installation) Add(repos ...*Repo) Event {
	i.app.server.t.Helper()
	defer i.app.server.lock()()
	i.add(repos)
	return i.event("installation_repositories", installationEventJSON{Action: "added", Added: briefRepos(repos), Removed: briefRepos(nil)})
}

// Remove withdraws repositories, and returns the event that GitHub would send.
func (i *Installation) Remove(repos ...*Repo) Event {
	defer i.app.server.lock()()
	i.repos = slices.DeleteFunc(i.repos, func(r *Repo) bool { return slices.Contains(repos, r) })
	return i.event("installation_repositories", installationEventJSON{Action: "removed", Added: briefRepos(nil), Removed: briefRepos(repos)})
}

// Uninstall ends the installation and its tokens, and returns the event that
// GitHub would send.
func (i *Installation) Uninstall() Event {
	defer i.app.server.lock()()
	i.removed = true
	i.app.installations = slices.DeleteFunc(i.app.installations, func(other *Installation) bool { return other == i })
	return i.lifeEvent("deleted")
}

// Suspend blocks the installation, and returns the event that GitHub would send.
func (i *Installation) Suspend() Event {
	defer i.app.server.lock()()
	i.suspended = time.Now()
	return i.lifeEvent("suspend")
}

// Unsuspend undoes [Installation.Suspend].
func (i *Installation) Unsuspend() Event {
	defer i.app.server.lock()()
	i.suspended = time.Time{}
	return i.lifeEvent("unsuspend")
}

// CreatedEvent returns the event that announces the installation.
func (i *Installation) CreatedEvent() Event {
	defer i.app.server.lock()()
	return i.lifeEvent("created")
}

func (i *Installation) add(repos []*Repo) {
	t := i.app.server.t
	t.Helper()
	for _, repo := range repos {
		if !strings.EqualFold(repo.Owner, i.account.Login) {
			t.Fatalf("fakegithub: an installation of %s cannot hold %s", i.account.Login, repo.FullName)
		}
	}
	i.repos = append(i.repos, repos...)
}

func (a *App) installationOn(repo *Repo) *Installation {
	return find(a.installations, func(i *Installation) bool { return slices.Contains(i.repos, repo) })
}

type installationJSON struct {
	ID                  int64           `json:"id"`
	AppID               int64           `json:"app_id"`
	AppSlug             string          `json:"app_slug"`
	Account             User            `json:"account"`
	TargetID            int64           `json:"target_id"`
	TargetType          string          `json:"target_type"`
	RepositorySelection string          `json:"repository_selection"`
	Permissions         permissionsJSON `json:"permissions"`
	SuspendedAt         time.Time       `json:"suspended_at,omitzero"`
}

type installationEventJSON struct {
	Action       string           `json:"action"`
	Installation installationJSON `json:"installation"`
	Repositories []briefRepoJSON  `json:"repositories,omitzero"`
	Added        []briefRepoJSON  `json:"repositories_added,omitzero"`
	Removed      []briefRepoJSON  `json:"repositories_removed,omitzero"`
	Sender       User             `json:"sender"`
}

// briefRepoJSON is all that installation events say of a repository: there is
// neither an owner nor a default branch.
type briefRepoJSON struct {
	ID       int64  `json:"id"`
	Name     string `json:"name"`
	FullName string `json:"full_name"`
}

func briefRepos(repos []*Repo) []briefRepoJSON {
	brief := []briefRepoJSON{}
	for _, r := range repos {
		brief = append(brief, briefRepoJSON{r.id, r.Name, r.FullName})
	}
	return brief
}

func (i *Installation) json() installationJSON {
	return installationJSON{
		ID: i.ID, AppID: i.app.ID, AppSlug: i.app.Slug, Account: i.account, TargetID: i.account.ID, TargetType: i.account.Type,
		RepositorySelection: "selected", Permissions: i.app.perms.json(), SuspendedAt: i.suspended,
	}
}

func (i *Installation) lifeEvent(action string) Event {
	return i.event("installation", installationEventJSON{Action: action, Repositories: briefRepos(i.repos)})
}

func (i *Installation) event(name string, payload installationEventJSON) Event {
	payload.Installation, payload.Sender = i.json(), Person("maintainer")
	return NewEvent(name, marshal(payload))
}

func listInstallations(c *call) response {
	var installations []installationJSON
	for _, i := range c.app.installations {
		installations = append(installations, i.json())
	}
	return list(c, installations)
}

func getRepoInstallation(c *call) response {
	if i := c.app.installationOn(c.server.findRepo(c.raw.PathValue("owner"), c.raw.PathValue("repo"))); i != nil {
		return ok(i.json())
	}
	return notFound()
}

func listInstallationRepos(c *call) response {
	if c.installation == nil {
		return c.forbidden()
	}
	var repos []repoJSON
	for _, repo := range c.installation.repos {
		if c.reaches(repo) {
			repos = append(repos, repo.json())
		}
	}
	return paged(c, repos, func(page []repoJSON) any {
		return struct {
			TotalCount   int        `json:"total_count"`
			Repositories []repoJSON `json:"repositories"`
		}{len(repos), page}
	})
}
