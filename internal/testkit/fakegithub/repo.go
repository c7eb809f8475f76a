package fakegithub

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// DefaultBranch is the default branch of every repository.
const DefaultBranch = "main"

// Repo is a repository, served at URL + ".git".
type Repo struct {
	Owner, Name string
	// FullName is OWNER/NAME, as in GITHUB_REPOSITORY.
	FullName string
	URL      string

	server   *Server
	id       int64
	dir      gitDir
	fork     bool
	settings Settings
	issues   []*Issue // pull requests too, in the order of their numbers
	labels   []label
	runs     []*CheckRun

	roles     map[string]string    // by login, in lower case
	reactions map[int64][]Reaction // by comment

	refs     map[string]string       // commits, by full name
	commits  map[string]commit       // shared with forks
	listings memo[string, tree]      // by commit
	merges   memo[[2]string, string] // trees, by base and head
}

// Settings are a repository's options. The zero value is a private repository with GitHub's defaults.
type Settings struct {
	// Public lets any token read the repository.
	Public         bool
	IssuesDisabled bool
	// ActionsMayApprove is "Allow GitHub Actions to create and approve pull requests".
	ActionsMayApprove bool
	// DismissalsRestricted refuses to dismiss reviews, as a protected branch may.
	DismissalsRestricted bool
	// MultiSelectProperties are custom properties with several values, which
	// go-github v60 cannot decode.
	MultiSelectProperties map[string][]string
}

// CreateRepo makes an empty repository, given as OWNER/NAME.
func (s *Server) CreateRepo(fullName string) *Repo {
	s.t.Helper()
	defer s.lock()()
	owner, name, _ := strings.Cut(fullName, "/")
	repo, err := s.createRepo(owner, name, "")
	s.must(err)
	return repo
}

// ID returns the id that events and the API give the repository.
func (r *Repo) ID() int64 { return r.id }

func (r *Repo) isPublic() bool { return r != nil && r.settings.Public }

// Configure replaces the repository's settings.
func (r *Repo) Configure(settings Settings) {
	defer r.server.lock()()
	r.settings = settings
}

// Commit adds a commit to a branch and returns its id. A new branch starts from the
// default one. Open pull requests from the branch follow it.
func (r *Repo) Commit(branch, message string, changes ...Change) string {
	r.server.t.Helper()
	defer r.server.lock()()
	id, err := r.commit(branch, r.tip(branch), message, changes)
	r.server.must(err)
	return id
}

// SetBranch creates a branch at a revision, or force-pushes it there.
func (r *Repo) SetBranch(branch, rev string) {
	r.server.t.Helper()
	defer r.server.lock()()
	id, err := r.resolve(rev)
	r.server.must(err)
	r.server.must(r.moveBranch(branch, id))
}

// SHA returns the id of the commit that a git revision names, such as "main~1" or
// "refs/pull/1/merge".
func (r *Repo) SHA(rev string) string {
	r.server.t.Helper()
	id, err := r.dir.resolve(rev)
	r.server.must(err)
	return id
}

func (s *Server) createRepo(owner, name string, parent gitDir) (*Repo, error) {
	fullName := owner + "/" + name
	if owner == "" || name == "" || s.findRepo(owner, name) != nil {
		return nil, fmt.Errorf("%q is not an unused OWNER/NAME", fullName)
	}
	id := s.nextID()
	repo := &Repo{
		Owner: owner, Name: name, FullName: fullName, URL: s.URL + "/" + fullName,
		server: s, id: id, dir: gitDir(filepath.Join(s.dir, strconv.FormatInt(id, 10))),
		roles: map[string]string{}, reactions: map[int64][]Reaction{},
		refs: map[string]string{}, commits: map[string]commit{},
	}
	s.repos[strings.ToLower(fullName)] = repo
	return repo, repo.dir.create(parent)
}

func (s *Server) findRepo(owner, name string) *Repo {
	return s.repos[strings.ToLower(owner+"/"+name)]
}

// forkFor returns owner's fork of r, made at the first call.
func (r *Repo) forkFor(owner string) (*Repo, error) {
	if fork := r.server.findRepo(owner, r.Name); fork != nil {
		return fork, nil
	}
	fork, err := r.server.createRepo(owner, r.Name, r.dir)
	if err != nil {
		return nil, err
	}
	fork.fork, fork.commits = true, r.commits
	for ref, id := range r.refs {
		if strings.HasPrefix(ref, branchRef("")) {
			err = errors.Join(err, fork.setRef(ref, id))
		}
	}
	return fork, err
}

// tip returns the parent for a branch's next commit, or "" in an empty repository.
func (r *Repo) tip(branch string) string {
	return cmp.Or(r.refs[branchRef(branch)], r.refs[branchRef(DefaultBranch)])
}

func (r *Repo) commit(branch, parent, message string, changes []Change) (string, error) {
	files, err := r.files(parent)
	if err != nil {
		return "", err
	}
	for _, change := range changes {
		if err := change(files); err != nil {
			return "", fmt.Errorf("commit to %s: %w", branch, err)
		}
	}
	if err := r.dir.writeBlobs(files); err != nil {
		return "", err
	}
	root, err := r.dir.writeTree(files)
	if err != nil {
		return "", err
	}
	c := commit{tree: root}
	if parent != "" {
		c.parents = []string{parent}
	}
	id, err := r.writeCommit(c, message, r.server.now())
	if err != nil {
		return "", err
	}
	r.listings.put(id, files)
	return id, r.moveBranch(branch, id)
}

// moveBranch also brings the open pull requests from a branch up to its new tip.
func (r *Repo) moveBranch(branch, tip string) error {
	if err := r.setRef(branchRef(branch), tip); err != nil {
		return err
	}
	for _, base := range r.server.repos {
		for _, issue := range base.issues {
			if p := issue.pull; p != nil && p.state == stateOpen && p.headRepo == r && p.HeadBranch == branch {
				if err := p.synchronize(tip); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

type repoJSON struct {
	ID               int64               `json:"id"`
	Name             string              `json:"name"`
	FullName         string              `json:"full_name"`
	Owner            User                `json:"owner"`
	Private          bool                `json:"private"`
	Visibility       string              `json:"visibility"`
	Fork             bool                `json:"fork"`
	HTMLURL          string              `json:"html_url"`
	CloneURL         string              `json:"clone_url"`
	DefaultBranch    string              `json:"default_branch"`
	HasIssues        bool                `json:"has_issues"`
	CustomProperties map[string][]string `json:"custom_properties,omitempty"`
}

func (r *Repo) json() repoJSON {
	owner := newUser(r.Owner, "Organization")
	if r.fork {
		owner = Person(r.Owner)
	}
	visibility := "private"
	if r.settings.Public {
		visibility = "public"
	}
	return repoJSON{
		Private: !r.settings.Public, Visibility: visibility,
		ID: r.id, Name: r.Name, FullName: r.FullName, Owner: owner, Fork: r.fork,
		HTMLURL: r.URL, CloneURL: r.URL + ".git", DefaultBranch: DefaultBranch,
		HasIssues: !r.settings.IssuesDisabled, CustomProperties: r.settings.MultiSelectProperties,
	}
}

func getRepo(c *call) response { return ok(c.repo.json()) }
