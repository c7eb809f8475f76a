package fakegithub

import (
	"crypto/rand"
	"hash/crc32"
	"net/http"
	"strings"
	"time"
)

// User is the identity behind a token, a comment or a pull request.
type User struct {
	Login string `json:"login"`
	ID    int64  `json:"id"`
	// Type is "User", "Bot" or "Organization".
	Type string `json:"type"`
}

// Actions returns github-actions[bot], as whom GITHUB_TOKEN writes.
func Actions() User {
	return User{Login: "github-actions[bot]", ID: 41898282, Type: "Bot"}
}

// Person returns the human account with that login.
func Person(login string) User { return newUser(login, "User") }

// AppBot returns the account, SLUG[bot], as whom an App writes.
func AppBot(slug string) User { return newUser(slug+"[bot]", "Bot") }

func newUser(login, kind string) User {
	return User{Login: login, ID: int64(crc32.ChecksumIEEE([]byte(login))), Type: kind}
}

func (u User) isBot() bool { return u.Type == "Bot" }

// Access is the level of one permission.
type Access int

// Each level includes those before it.
const (
	NoAccess Access = iota
	ReadAccess
	WriteAccess
)

// Permissions is what a token may do, as in a workflow's permissions block.
type Permissions struct {
	Contents, Checks, Issues, PullRequests Access
}

// AllPermissions returns every permission at one level.
func AllPermissions(level Access) Permissions {
	return Permissions{Contents: level, Checks: level, Issues: level, PullRequests: level}
}

type credential struct {
	user  User
	perms Permissions

	// The rest is for installation tokens.
	installation *Installation
	only         []*Repo // nil for all of the installation's
	expires      time.Time
}

// Token mints a token that acts as user in every repository.
func (s *Server) Token(user User, perms Permissions) string {
	defer s.lock()()
	token := "ghp_" + rand.Text()
	if user.isBot() {
		token = "ghs_" + rand.Text()
	}
	s.tokens[token] = credential{user: user, perms: perms}
	return token
}

// ActionsToken mints a GITHUB_TOKEN that may write everything.
func (s *Server) ActionsToken() string {
	return s.Token(Actions(), AllPermissions(WriteAccess))
}

// ForkToken mints the read-only GITHUB_TOKEN of a pull request from a fork.
func (s *Server) ForkToken() string {
	return s.Token(Actions(), AllPermissions(ReadAccess))
}

func bearer(header http.Header) string {
	scheme, token, _ := strings.Cut(header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") && !strings.EqualFold(scheme, "token") {
		return ""
	}
	return token
}

func (s *Server) authenticate(token string) (credential, bool) {
	cred, known := s.tokens[token]
	return cred, known && !cred.ended()
}

// permission picks the one of a caller's permissions that governs a route.
type permission func(*call) Access

func anyToken(*call) Access       { return WriteAccess }
func onContents(c *call) Access   { return c.perms.Contents }
func onChecks(c *call) Access     { return c.perms.Checks }
func onIssues(c *call) Access     { return c.perms.Issues }
func onPulls(c *call) Access      { return c.perms.PullRequests }
func onEitherKind(c *call) Access { return max(c.perms.Issues, c.perms.PullRequests) }

// onThread serves the routes that issues and pull requests share.
func onThread(c *call) Access {
	if c.issue.pull != nil {
		return c.perms.PullRequests
	}
	return c.perms.Issues
}

func (c *call) forbidden() response {
	if c.user.isBot() {
		return failure(http.StatusForbidden, "Resource not accessible by integration")
	}
	return failure(http.StatusForbidden, "Resource not accessible by personal access token")
}

func getUser(c *call) response {
	if c.user.isBot() {
		return c.forbidden()
	}
	return ok(c.user)
}

// queryViewer answers the one GraphQL query that REST cannot replace: it is how an
// installation token learns its own login.
func queryViewer(c *call) response {
	var in struct {
		Query string `json:"query"`
	}
	if err := c.decode(&in); err != nil {
		return invalid(err)
	}
	if !strings.Contains(strings.Join(strings.Fields(in.Query), ""), "{viewer{login}}") {
		return c.server.broken("the only GraphQL query served is {viewer{login}}, not %q", in.Query)
	}
	var out struct {
		Data struct {
			Viewer struct {
				Login string `json:"login"`
			} `json:"viewer"`
		} `json:"data"`
	}
	out.Data.Viewer.Login = c.user.Login
	return ok(out)
}
