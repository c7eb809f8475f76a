package git

import (
	"context"
	"encoding/base64"
	"errors"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// Remote is a repository on a server.
type Remote struct {
	URL   string // http or https, without credentials
	Token string // may be empty
}

// OpenRemote opens a bare partial clone of remote in dir, creating an empty one
// if need be. The folder can be kept as a cache, for one Repo at a time. The
// token is never written to it.
func OpenRemote(ctx context.Context, dir string, remote Remote) (*Repo, error) {
	config, err := remote.settings()
	if err != nil {
		return nil, err
	}
	if err := checkVersion(ctx); err != nil {
		return nil, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	// Naming the folder keeps git from finding a repository above it. Without
	// an askpass program, a refused token fails at once.
	p := program{dir: dir, env: []string{"GIT_DIR=" + dir, "GIT_ASKPASS="}, config: config}
	if _, err := p.line(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return nil, err
	}
	repo := newRepo(p)
	repo.ours = true
	return repo, nil
}

func (remote Remote) settings() ([]setting, error) {
	u, err := url.Parse(remote.URL)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || u.User != nil {
		// The address is not repeated, since it may hold a password.
		return nil, lang.Errorf(
			"the repository's address must be an http or https URL without credentials",
			"仓库地址必须是不含凭据的 http 或 https URL")
	}
	scoped := "http." + remote.URL + "."
	config := []setting{
		{"remote.origin.url", remote.URL},
		{"remote.origin.promisor", "true"},
		{"remote.origin.partialCloneFilter", "blob:none"},
		{"protocol.version", "2"},
		{"credential.helper", ""},
		// After a redirect git would send the header to the new host.
		{scoped + "followRedirects", "false"},
		// Give up on a connection that has been silent for two minutes.
		{"http.lowSpeedLimit", "1"},
		{"http.lowSpeedTime", "120"},
	}
	if remote.Token == "" {
		return config, nil
	}
	basic := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + remote.Token))
	// The empty value drops inherited headers: a second Authorization is refused.
	return append(config,
		setting{scoped + "extraHeader", ""},
		setting{scoped + "extraHeader", "Authorization: Basic " + basic}), nil
}

// depths are tried in turn. Most branches leave their base within the first,
// and the last is how git spells "everything".
var depths = []int{32, 256, 2048, math.MaxInt32}

// Fetch gets base and head with enough history to merge them, and no blobs.
// Each is a commit id or a full ref name such as refs/heads/main. The Repo must
// come from [OpenRemote].
func (r *Repo) Fetch(ctx context.Context, base, head string) (baseCommit, headCommit string, err error) {
	// Refs let the next fetch into this folder tell the server what is here.
	const baseRef, headRef = "refs/fetched/base", "refs/fetched/head"
	for _, name := range []string{base, head} {
		if err := r.checkFetchable(ctx, name); err != nil {
			return "", "", err
		}
	}
	for _, depth := range depths {
		refspecs := "+" + base + ":" + baseRef + "\n+" + head + ":" + headRef + "\n"
		if err := r.fetch(ctx, "origin", refspecs, "--depth="+strconv.Itoa(depth)); err != nil {
			return "", "", err
		}
		// From here on they are ids, so a branch that moves meanwhile is not followed.
		if base, err = r.Resolve(ctx, baseRef); err != nil {
			return "", "", err
		}
		if head, err = r.Resolve(ctx, headRef); err != nil {
			return "", "", err
		}
		enough, err := r.canMerge(ctx, base, head)
		if err != nil {
			return "", "", err
		}
		if enough {
			break
		}
	}
	return base, head, nil
}

func (r *Repo) checkFetchable(ctx context.Context, name string) error {
	if objectID.MatchString(name) {
		return nil
	}
	if strings.HasPrefix(name, "refs/") {
		if _, err := r.line(ctx, "check-ref-format", name); !exitedWith(err, 1) {
			return err
		}
	}
	return lang.Errorf("%q is neither a commit id nor a valid ref", "%q 既不是提交 ID，也不是有效的引用", name)
}

// canMerge reports whether more history could not change the merge base. A
// shallow clone can show a common ancestor and still hide a better one.
func (r *Repo) canMerge(ctx context.Context, base, head string) (bool, error) {
	cut, err := os.ReadFile(filepath.Join(r.dir, "shallow"))
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	bases, err := r.mergeBases(ctx, base, head)
	if err != nil {
		return false, err
	}
	args := []string{"rev-list", base, head}
	// Several merge bases are themselves merged, which takes their history too.
	if len(bases) == 1 {
		args = append(args, "^"+bases[0])
	}
	between, err := r.line(ctx, append(args, "--")...)
	if err != nil {
		return false, err
	}
	return !slices.ContainsFunc(strings.Fields(string(cut)), func(commit string) bool {
		return strings.Contains(between, commit)
	}), nil
}

// fetch takes its refspecs, a line each, on standard input, where they cannot
// be options and can be many.
func (p program) fetch(ctx context.Context, remote, refspecs string, options ...string) error {
	args := slices.Concat(
		[]string{"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"},
		options, []string{"--", remote})
	_, err := p.output(ctx, strings.NewReader(refspecs), args...)
	switch {
	case said(err, "could not read Username"), said(err, "Authentication failed"), said(err, "error: 403"), said(err, "' not found"):
		return lang.Errorf(
			"the server would not give out the repository; check that the token is valid and has `contents: read` (%v)",
			"服务器拒绝提供该仓库；请确认令牌有效且具有 `contents: read` 权限（%v）", err)
	case said(err, "couldn't find remote ref"), said(err, "not our ref"):
		return lang.Errorf(
			"the server no longer has the branch or commit; it may have been deleted or replaced by a force push (%v)",
			"服务器上已没有该分支或提交；它可能已被删除或被强制推送替换（%v）", err)
	}
	return err
}
