package git

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Address is a repository that the user named. It prints without its credentials.
type Address struct{ given, shown, ref string }

func (a Address) String() string { return strings.TrimSuffix(a.shown+"#"+a.ref, "#") }

// Repository is the address without its ref.
func (a Address) Repository() string { return a.shown }

var refName = lazy.Regexp(`^\w[\w./+-]*$`)

var scpLike = lazy.Regexp(`^(?:\w[\w.-]*@)?\w[\w.-]+:(?:/?[\w~.][^:@\s]*)$`)

// ParseAddress accepts only what git can take for neither an option nor a program to run.
// A closing #REF names a branch, a tag or a full commit id.
func ParseAddress(text string) (address Address, ok bool) {
	text, ref, hasRef := strings.Cut(text, "#")
	if hasRef && !refName.MatchString(ref) {
		return Address{}, false
	}
	if scpLike.MatchString(text) {
		return Address{text, text, ref}, true
	}
	u, err := url.Parse(text)
	if err != nil || !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, u.Scheme) ||
		!strings.HasPrefix(text[len(u.Scheme):], "://") || strings.Contains(text, "?") ||
		u.Host == "" && u.Scheme != "file" || strings.HasPrefix(u.Host, "-") || strings.HasPrefix(u.User.Username(), "-") ||
		u.Scheme != "file" && strings.Contains(u.Path, "@") { // a password with a slash in it
		return Address{}, false
	}
	given := u.Scheme + text[len(u.Scheme):]
	// Over HTTP a user name alone is often a token.
	if u.Scheme == "ssh" && u.User != nil {
		u.User = url.User(u.User.Username())
	} else {
		u.User = nil
	}
	if !strings.HasPrefix(u.Scheme, "http") {
		given = u.String()
	}
	return Address{given, strings.TrimSuffix(u.String(), "/"), ref}, true
}

// LocalAddress is the address of a bare repository at an absolute path.
func LocalAddress(dir string) Address {
	text := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}).String()
	return Address{text, text, ""}
}

// OpenAddress fetches the tip of the address's ref, or of the default branch, into dir, which is empty or holds
// an earlier fetch. It uses the user's own git credentials. Blobs and history follow on demand. The address is not written to dir.
func OpenAddress(ctx context.Context, dir string, address Address) (repo *Repo, tip string, err error) {
	if err := checkVersion(ctx); err != nil {
		return nil, "", err
	}
	p := program{dir: dir, env: []string{"GIT_DIR=" + dir}, config: []setting{
		{"remote.origin.url", address.given},
		{"remote.origin.promisor", "true"},
		{"remote.origin.partialCloneFilter", "blob:none"},
		{"protocol.version", "2"},
		{"protocol.ext.allow", "never"},
		{"http.lowSpeedLimit", "1"},
		{"http.lowSpeedTime", "120"},
	}}
	if _, err := p.line(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return nil, "", err
	}
	repo = newRepo(p)
	repo.ours = true
	if tip, err = repo.FetchTip(ctx, address.ref); err != nil {
		// The advice that fetch adds is about the bot's token.
		if c, ok := errors.AsType[*commandError](Redact(err)); ok {
			return nil, "", c
		}
		return nil, "", err
	}
	return repo, tip, nil
}

// FetchTip gets one commit without its history or blobs: that of a branch, a tag or
// a full commit id, or with no ref of the default branch. The Repo must be a clone of ours.
func (r *Repo) FetchTip(ctx context.Context, ref string) (string, error) {
	const local = "refs/fetched/head"
	if ref = cmp.Or(ref, "HEAD"); !refName.MatchString(ref) {
		return "", lang.Errorf("%q is neither a commit id nor a valid ref", "%q 既不是提交 ID，也不是有效的引用", ref)
	}
	if err := r.fetchHistory(ctx, "+"+ref+":"+local+"\n", "--depth=1"); err != nil {
		return "", err
	}
	tip, err := r.Resolve(ctx, local)
	if err != nil {
		return "", lang.Errorf("it has no commit at %s: %v", "它在 %s 处没有提交：%v", ref, err)
	}
	return tip, nil
}

var userInfo = lazy.Regexp(`://[^/\s]*@`)

// Redact removes the credentials from the URLs in what git said, and returns the same error.
func Redact(err error) error {
	if c, ok := errors.AsType[*commandError](err); ok {
		c.stderr = userInfo.ReplaceAllString(c.stderr, "://")
	}
	return err
}
