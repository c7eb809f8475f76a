package bot

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/sources"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// errNotShared is one message for every refusal, so that it does not tell whether a private repository exists.
var errNotShared = lang.Errorf(
	"it does not exist, the token cannot read it, or it is not shared with this repository; a source that is not public serves only repositories that are not public either, and that its `shared-with` names",
	"它不存在、令牌无权读取，或未共享给本仓库；非公开的来源只能供它的 `shared-with` 所列的非公开仓库使用")

// sourceAccess fetches sources for one repository, whose readers will see what comes of them.
// That the token can read a source proves nothing: an App's reaches the whole installation.
type sourceAccess struct {
	bot *Bot
	api *hub.Repo
}

// sources keeps its clones inside the repository's own, so that they last as long and serve no other.
func (b *Bot) sources(api *hub.Repo, own *git.Repo) *sources.Reader {
	return &sources.Reader{Server: b.ServerURL, Cache: filepath.Join(own.Root(), "sources"), Fetch: sourceAccess{b, api}.fetch}
}

// audience is who can read a repository.
type audience struct {
	Private    bool   `json:"private"`
	Visibility string `json:"visibility"`
}

func (a audience) isPublic() bool {
	return !a.Private && (a.Visibility == "" || a.Visibility == "public")
}

func (s sourceAccess) audienceOf(ctx context.Context, repository string) (audience, error) {
	found, err := hub.Call[audience](ctx, s.api.Client, http.MethodGet, "repos/"+repository, nil)
	if hub.IsDenied(err) {
		err = errNotShared
	}
	return found, err
}

func (s sourceAccess) fetch(ctx context.Context, dir string, source service.Source) (*git.Repo, string, error) {
	// Asking about ourselves first makes a failure the same whether or not the source exists.
	ours, err := s.audienceOf(ctx, s.api.FullName)
	if err != nil {
		return nil, "", err
	}
	theirs, err := s.audienceOf(ctx, source.Repository())
	if err != nil {
		return nil, "", err
	}
	if ours.isPublic() && !theirs.isPublic() {
		return nil, "", errNotShared
	}
	token, err := s.bot.Token(ctx)
	if err != nil {
		return nil, "", hub.TokenError{Cause: err}
	}
	repo, err := git.OpenRemote(ctx, dir, git.Remote{URL: s.bot.repositoryURL(source.Repository()) + ".git", Token: token})
	if err != nil {
		return nil, "", err
	}
	var tip string
	if !theirs.isPublic() && !strings.EqualFold(source.Repository(), s.api.FullName) {
		tip, err = s.requireSharing(ctx, repo)
	}
	if err == nil && (tip == "" || source.Ref != "") {
		tip, err = repo.FetchTip(ctx, source.Ref)
	}
	if err != nil {
		_ = repo.Close() // it only read
		return nil, "", err
	}
	return repo, tip, nil
}

// requireSharing returns the tip of the default branch, which decides: an older ref may grant what was since withdrawn.
func (s sourceAccess) requireSharing(ctx context.Context, repo *git.Repo) (tip string, err error) {
	var tree *git.Tree
	var config *checks.Config
	if tip, err = repo.FetchTip(ctx, ""); err == nil {
		tree, err = repo.Tree(ctx, tip)
	}
	if err == nil {
		config, err = checks.ReadConfig(tree)
	}
	if err == nil && config.IsSharedWith(s.api.FullName) {
		return tip, nil
	}
	// Any other failure may quote the source's files.
	if hub.IsTransient(err) && !errors.Is(err, checks.ErrConfig) {
		return "", err
	}
	return "", errNotShared
}
