package git

import (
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
type Address struct{ given, shown string }

func (a Address) String() string { return a.shown }

var scpLike = lazy.Regexp(`^(?:\w[\w.-]*@)?\w[\w.-]+:(?:/?[\w~.][^:@\s]*)$`)

// ParseAddress accepts only what git can take for neither an option nor a program to run.
func ParseAddress(text string) (address Address, ok bool) {
	if scpLike.MatchString(text) {
		return Address{text, text}, true
	}
	u, err := url.Parse(text)
	if err != nil || !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, u.Scheme) ||
		!strings.HasPrefix(text[len(u.Scheme):], "://") || strings.ContainsAny(text, "?#") ||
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
	return Address{given, strings.TrimSuffix(u.String(), "/")}, true
}

// LocalAddress is the address of a bare repository at an absolute path.
func LocalAddress(dir string) Address {
	text := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}).String()
	return Address{text, text}
}

// OpenAddress fetches the tip of the default branch into the empty folder dir, with the user's
// own git credentials. Blobs and history follow on demand. The address is not written to dir.
func OpenAddress(ctx context.Context, dir string, address Address) (repo *Repo, tip string, err error) {
	const ref = "refs/fetched/head"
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
	if err := p.fetch(ctx, "origin", "+HEAD:"+ref+"\n", "--depth=1"); err != nil {
		// The advice that fetch adds is about the bot's token.
		if c, ok := errors.AsType[*commandError](Redact(err)); ok {
			return nil, "", c
		}
		return nil, "", err
	}
	repo = newRepo(p)
	repo.ours = true
	if tip, err = repo.Resolve(ctx, ref); err != nil {
		return nil, "", lang.Errorf("it has no default branch: %v", "它没有默认分支：%v", err)
	}
	return repo, tip, nil
}

var userInfo = lazy.Regexp(`://[^/\s]*@`)

// Redact removes the credentials from the URLs in what git said, and returns the same error.
func Redact(err error) error {
	if c, ok := errors.AsType[*commandError](err); ok {
		c.stderr = userInfo.ReplaceAllString(c.stderr, "://")
	}
	return err
}
