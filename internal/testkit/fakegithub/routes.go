package fakegithub

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

const (
	enterprisePrefix = "/api/v3"
	repoPath         = "/repos/{owner}/{repo}"
)

// route is one API operation. GET needs its permission at the read level, and
// every other method at the write level.
type route struct {
	operation    string
	method, path string
	permission   permission // nil if the route takes no token
	handle       func(*call) response
}

var restRoutes = []route{
	{"users/get-authenticated", "GET", "/user", anyToken, getUser},
	{"repos/get", "GET", repoPath, anyToken, getRepo},
	{"repos/compare-commits", "GET", repoPath + "/compare/{range...}", onContents, compareCommits},

	{"pulls/list", "GET", repoPath + "/pulls", onPulls, listPulls},
	{"pulls/get", "GET", repoPath + "/pulls/{pull}", onPulls, getPull},
	{"pulls/list-files", "GET", repoPath + "/pulls/{pull}/files", onPulls, listPullFiles},
	{"pulls/list-reviews", "GET", repoPath + "/pulls/{pull}/reviews", onPulls, listReviews},
	{"pulls/create-review", "POST", repoPath + "/pulls/{pull}/reviews", onPulls, createReview},
	{"pulls/dismiss-review", "PUT", repoPath + "/pulls/{pull}/reviews/{review}/dismissals", onPulls, dismissReview},
	{"pulls/list-review-comments", "GET", repoPath + "/pulls/{pull}/comments", onPulls, listReviewComments},

	{"checks/create", "POST", repoPath + "/check-runs", onChecks, createCheckRun},
	{"checks/get", "GET", repoPath + "/check-runs/{run}", onChecks, getCheckRun},
	{"checks/update", "PATCH", repoPath + "/check-runs/{run}", onChecks, updateCheckRun},
	{"checks/list-annotations", "GET", repoPath + "/check-runs/{run}/annotations", onChecks, listAnnotations},
	{"checks/list-for-ref", "GET", repoPath + "/commits/{ref}/check-runs", onChecks, listCheckRuns},

	{"issues/list-for-repo", "GET", repoPath + "/issues", onIssues, listIssues},
	{"issues/create", "POST", repoPath + "/issues", onIssues, createIssue},
	{"issues/get", "GET", repoPath + "/issues/{issue}", onThread, getIssue},
	{"issues/update", "PATCH", repoPath + "/issues/{issue}", onThread, updateIssue},

	{"issues/list-comments", "GET", repoPath + "/issues/{issue}/comments", onThread, listComments},
	{"issues/create-comment", "POST", repoPath + "/issues/{issue}/comments", onThread, createComment},
	{"issues/update-comment", "PATCH", repoPath + "/issues/comments/{comment}", onThread, updateComment},
	{"issues/delete-comment", "DELETE", repoPath + "/issues/comments/{comment}", onThread, deleteComment},

	{"issues/list-labels-for-repo", "GET", repoPath + "/labels", onEitherKind, listRepoLabels},
	{"issues/create-label", "POST", repoPath + "/labels", onIssues, createLabel},
	{"issues/get-label", "GET", repoPath + "/labels/{name}", onEitherKind, getLabel},
	{"issues/list-labels-on-issue", "GET", repoPath + "/issues/{issue}/labels", onThread, listIssueLabels},
	{"issues/add-labels", "POST", repoPath + "/issues/{issue}/labels", onThread, addLabels},
	{"issues/remove-label", "DELETE", repoPath + "/issues/{issue}/labels/{name}", onThread, removeLabel},

	{"reactions/create-for-issue-comment", "POST", repoPath + "/issues/comments/{comment}/reactions", onThread, createReaction},
	{"repos/get-collaborator-permission-level", "GET", repoPath + "/collaborators/{username}/permission", anyToken, getCollaboratorPermission},
	{"git/get-ref", "GET", repoPath + "/git/ref/{ref...}", onContents, getRef},

	{"apps/list-repos-accessible-to-installation", "GET", "/installation/repositories", anyToken, listInstallationRepos},
	{"apps/create-from-manifest", "POST", "/app-manifests/{code}/conversions", nil, convertManifest},
	{"apps/get-authenticated", "GET", "/app", nil, asApp(getApp)},
	{"apps/list-installations", "GET", "/app/installations", nil, asApp(listInstallations)},
	{"apps/get-repo-installation", "GET", repoPath + "/installation", nil, asApp(getRepoInstallation)},
	{"apps/create-installation-access-token", "POST", "/app/installations/{installation}/access_tokens", nil, asApp(createInstallationToken)},
	{"apps/list-webhook-deliveries", "GET", "/app/hook/deliveries", nil, asApp(listDeliveries)},
	{"apps/redeliver-webhook-delivery", "POST", "/app/hook/deliveries/{delivery}/attempts", nil, asApp(redeliver)},
}

var graphQLRoute = route{"graphql", "POST", "/graphql", anyToken, queryViewer}

// call is an authenticated API request, with the things that its path names.
// Handlers run under the server's lock.
type call struct {
	Request
	credential
	server *Server
	raw    *http.Request

	app     *App // set for a JWT
	repo    *Repo
	issue   *Issue
	pull    *Pull
	comment *Comment
	run     *CheckRun
}

func (s *Server) apiRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	add := func(prefix string, rt route) {
		mux.HandleFunc(rt.method+" "+prefix+rt.path, func(w http.ResponseWriter, r *http.Request) {
			s.exchange(w, r, &s.api, rt.operation, func(request Request) response {
				if err := s.spec.validate(r.Context(), request); err != nil {
					s.t.Errorf("fakegithub: %s %s violates the OpenAPI description: %v", request.Method, request.Path, err)
				}
				return s.serve(rt, &call{Request: request, server: s, raw: r})
			})
		})
	}
	for _, rt := range restRoutes {
		add("", rt)
		add(enterprisePrefix, rt)
	}
	add("", graphQLRoute)
	add("/api", graphQLRoute)
	mux.HandleFunc("POST /settings/apps/new", s.registerApp)
	mux.HandleFunc("POST /organizations/{org}/settings/apps/new", s.registerApp)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.exchange(w, r, &s.api, "", func(request Request) response {
			return s.broken("unknown route %s %s", request.Method, request.Path)
		})
	})
	return mux
}

func (s *Server) serve(rt route, c *call) response {
	defer s.lock()()
	if rt.permission == nil {
		return rt.handle(c)
	}
	var known bool
	switch c.credential, known = s.authenticate(bearer(c.Header)); {
	case !known:
		return failure(http.StatusUnauthorized, "Bad credentials")
	case c.suspended():
		return suspended()
	case c.installation != nil:
		return c.installation.metered(func() response { return rt.authorize(c) })
	}
	return rt.authorize(c)
}

// authorize runs the handler if the token may.
func (rt route) authorize(c *call) response {
	if !c.resolve() {
		return notFound()
	}
	needed := WriteAccess
	if rt.method == http.MethodGet {
		needed = ReadAccess
	}
	if rt.permission(c) < needed {
		return c.forbidden()
	}
	return rt.handle(c)
}

// resolve looks up what the path names, and reports whether it exists.
func (c *call) resolve() bool {
	param := c.raw.PathValue
	if param("owner") == "" {
		return true
	}
	if c.repo = c.server.findRepo(param("owner"), param("repo")); !c.reaches(c.repo) && (c.Method != http.MethodGet || !c.repo.isPublic()) {
		return false
	}
	switch {
	case param("issue") != "":
		c.issue = c.repo.findIssue(c.id("issue"))
		return c.issue != nil
	case param("pull") != "":
		if c.issue = c.repo.findIssue(c.id("pull")); c.issue != nil {
			c.pull = c.issue.pull
		}
		return c.pull != nil
	case param("comment") != "":
		c.issue, c.comment = c.repo.findComment(c.id("comment"))
		return c.comment != nil
	case param("run") != "":
		c.run = c.repo.findCheckRun(c.id("run"))
		return c.run != nil
	}
	return true
}

// id returns a numeric path parameter, or 0, which names nothing.
func (c *call) id(name string) int64 {
	id, err := strconv.ParseInt(c.raw.PathValue(name), 10, 64)
	if err != nil {
		return 0
	}
	return id
}

func (c *call) decode(into any) error {
	if err := json.Unmarshal(c.Body, into); err != nil {
		return fmt.Errorf("problems parsing JSON: %w", err)
	}
	return nil
}

// matches reports whether a query parameter is absent or equals value.
func (c *call) matches(name, value string) bool {
	return !c.Query.Has(name) || strings.EqualFold(c.Query.Get(name), value)
}
