package git

import (
	"context"
	"encoding/base64"
	"net/url"
	"os"
	"path/filepath"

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
	// This is the last thing that init makes.
	if _, err := os.Stat(filepath.Join(dir, "objects", "info")); err != nil {
		if _, err := p.line(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
			return nil, err
		}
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
		// All of it can be fetched again.
		{"core.fsync", "none"},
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
