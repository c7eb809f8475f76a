package fakegithub

import (
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// SetTokenLifetime changes how long new installation tokens last, from an hour.
// ghinstallation replaces a token one minute before its end.
func (a *App) SetTokenLifetime(lifetime time.Duration) {
	defer a.server.lock()()
	a.tokenLifetime = lifetime
}

// Token mints a token, as the App would.
func (i *Installation) Token() string {
	defer i.app.server.lock()()
	return i.mint(i.app.perms, nil).Token
}

// TokensMinted counts the installation's tokens so far.
func (i *Installation) TokensMinted() int {
	defer i.app.server.lock()()
	return i.minted
}

// ExpireTokens ends the installation's tokens sooner than their holders were told.
func (i *Installation) ExpireTokens() {
	defer i.app.server.lock()()
	maps.DeleteFunc(i.app.server.tokens, func(_ string, c credential) bool { return c.installation == i })
}

type tokenJSON struct {
	Token       string          `json:"token"`
	ExpiresAt   time.Time       `json:"expires_at"`
	Permissions permissionsJSON `json:"permissions"`
}

func (i *Installation) mint(perms Permissions, only []*Repo) tokenJSON {
	tokens := i.app.server.tokens
	maps.DeleteFunc(tokens, func(_ string, c credential) bool { return c.ended() })
	out := tokenJSON{"ghs_" + rand.Text(), time.Now().Add(i.app.tokenLifetime).UTC().Truncate(time.Second), perms.json()}
	tokens[out.Token] = credential{user: i.app.Bot, perms: perms, installation: i, only: only, expires: out.ExpiresAt}
	i.minted++
	return out
}

func createInstallationToken(c *call) response {
	i := find(c.app.installations, func(i *Installation) bool { return i.ID == c.id("installation") })
	if i == nil {
		return notFound()
	}
	if !i.suspended.IsZero() {
		return suspended()
	}
	var in struct {
		Names       []string         `json:"repositories"`
		IDs         []int64          `json:"repository_ids"`
		Permissions *permissionsJSON `json:"permissions"`
	}
	if err := c.decode(&in); err != nil && len(c.Body) > 0 {
		return invalid(err)
	}
	perms := c.app.perms
	if in.Permissions != nil {
		if perms = in.Permissions.parse(); !c.app.perms.include(perms) {
			return failure(http.StatusUnprocessableEntity, "The permissions requested are not granted to this installation.")
		}
	}
	var only []*Repo
	for _, name := range in.Names {
		only = append(only, find(i.repos, func(r *Repo) bool { return strings.EqualFold(r.Name, name) }))
	}
	for _, id := range in.IDs {
		only = append(only, find(i.repos, func(r *Repo) bool { return r.id == id }))
	}
	if slices.Contains(only, nil) {
		return failure(http.StatusUnprocessableEntity, "There is at least one repository that does not exist or is not accessible to the parent installation.")
	}
	return created(i.mint(perms, only))
}

func suspended() response {
	return failure(http.StatusForbidden, "This installation has been suspended")
}

func (c credential) ended() bool {
	return c.installation != nil && (c.installation.removed || !time.Now().Before(c.expires))
}

func (c credential) suspended() bool {
	return c.installation != nil && !c.installation.suspended.IsZero()
}

// reaches reports whether a token was granted a repository. A private one that it was not granted is not found.
func (c credential) reaches(repo *Repo) bool {
	if c.installation == nil {
		return repo != nil
	}
	return slices.Contains(c.installation.repos, repo) && (c.only == nil || slices.Contains(c.only, repo))
}

type permissionsJSON struct {
	Contents     string `json:"contents,omitempty"`
	Checks       string `json:"checks,omitempty"`
	Issues       string `json:"issues,omitempty"`
	PullRequests string `json:"pull_requests,omitempty"`
}

var accessNames = []string{NoAccess: "", ReadAccess: "read", WriteAccess: "write"}

func (p Permissions) json() permissionsJSON {
	return permissionsJSON{accessNames[p.Contents], accessNames[p.Checks], accessNames[p.Issues], accessNames[p.PullRequests]}
}

func (p permissionsJSON) parse() Permissions {
	level := func(name string) Access { return max(NoAccess, Access(slices.Index(accessNames, name))) }
	return Permissions{level(p.Contents), level(p.Checks), level(p.Issues), level(p.PullRequests)}
}

func (p Permissions) include(q Permissions) bool {
	return p.Contents >= q.Contents && p.Checks >= q.Checks && p.Issues >= q.Issues && p.PullRequests >= q.PullRequests
}
