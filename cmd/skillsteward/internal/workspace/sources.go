package workspace

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/sources"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Server is what stands before OWNER/REPO on the library's GitHub host. It is empty if the host is unknown.
func (w *Workspace) Server(ctx context.Context) string {
	if server := ConfiguredServer(); server != "" || w.Repo == nil {
		return server
	}
	return w.Repo.OriginServer(ctx)
}

// ConfiguredServer is the Server that the environment names, if any.
func ConfiguredServer() string {
	if server := strings.TrimRight(strings.TrimSpace(os.Getenv("GITHUB_SERVER_URL")), "/"); server != "" {
		return server + "/"
	}
	return ""
}

// SourceAddress is where a source is on a Server.
func SourceAddress(server string, source service.Source) (git.Address, error) {
	address, ok := git.ParseAddress(strings.TrimSuffix(server+source.Repository()+"#"+source.Ref, "#"))
	if !ok {
		return address, lang.Errorf("its GitHub host is unknown; set GITHUB_SERVER_URL to that host's URL, or add the remote `origin`",
			"无法确定它所在的 GitHub 主机；请把 GITHUB_SERVER_URL 设为该主机的 URL，或添加远程地址 `origin`")
	}
	return address, nil
}

// otherRepositories reads sources with the user's own git credentials, which git sends only to the host that they are for.
type otherRepositories struct {
	workspace *Workspace
	setUp     sync.Once
	reader    sources.Reader
}

// Read implements [service.Sources].
func (o *otherRepositories) Read(ctx context.Context, source service.Source) (*skill.Library, service.History, error) {
	o.setUp.Do(func() {
		if home, err := os.UserCacheDir(); err == nil {
			o.reader.Cache = filepath.Join(home, "skillsteward", "sources")
		}
		o.reader.Server, o.reader.Fetch = o.workspace.Server(ctx), o.fetch
	})
	return o.reader.Read(ctx, source)
}

func (o *otherRepositories) fetch(ctx context.Context, dir string, source service.Source) (*git.Repo, string, error) {
	address, err := SourceAddress(o.reader.Server, source)
	if err != nil {
		return nil, "", err
	}
	repo, tip, err := git.OpenAddress(ctx, dir, address)
	if err != nil {
		return nil, "", lang.Errorf("%v; check its name, the network, and that git has credentials for it", "%v；请检查名称、网络，以及 git 是否有相应的凭据", err)
	}
	return repo, tip, nil
}
