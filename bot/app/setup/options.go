// Package setup registers a GitHub App through GitHub's manifest flow: a page on
// loopback sends the browser to GitHub, which sends it back with a code that is
// exchanged for the App's credentials. It stores those for `skillsteward-app serve`.
package setup

import (
	"cmp"
	"crypto/rand"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	publicServer = "https://" + bot.PublicHost
	maxNameChars = 34
)

// Options are what the user chose. WebhookURL, DataDir and Locale have no default.
type Options struct {
	WebhookURL string
	// Organization owns the App; without one, the person who is signed in does.
	Organization string
	Name         string
	// Public lets other accounts than the owner install the App.
	Public            bool
	ServerURL, APIURL string
	Listen            string
	DataDir           string
	Locale            string
}

var accountName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,38}$`)

// Resolve fills in the defaults, and refuses what GitHub would refuse only later.
func (o *Options) Resolve() error {
	if o.Locale = strings.ToLower(o.Locale); o.Locale != lang.English && o.Locale != lang.Chinese {
		return lang.Errorf("--locale must be en or zh", "--locale 必须是 en 或 zh")
	}
	o.Organization = strings.TrimPrefix(strings.TrimSpace(o.Organization), "@")
	if o.Organization != "" && !accountName.MatchString(o.Organization) {
		return lang.Errorf("--org %q is not an organisation's name as its address spells it, such as acme", "--org %q 不是组织在网址中的名称（例如 acme）", o.Organization)
	}
	// Names are unique across a whole host, so the bare one is likely to be taken.
	suggested := "skillsteward-" + cmp.Or(o.Organization, strings.ToLower(rand.Text()[:6]))
	o.Name = cmp.Or(strings.TrimSpace(o.Name), suggested[:min(len(suggested), maxNameChars)])
	if utf8.RuneCountInString(o.Name) > maxNameChars {
		return lang.Errorf("--name is longer than the %d characters that GitHub allows; shorten it", "--name 超过了 GitHub 允许的 %d 个字符；请缩短", maxNameChars)
	}
	return cmp.Or(o.resolveWebhook(), o.resolveHost(), o.resolveListen())
}

func (o *Options) resolveWebhook() error {
	hook, err := webAddress("--webhook-url", o.WebhookURL)
	if err != nil {
		return err
	}
	hook.Path = cmp.Or(hook.Path, "/webhook")
	o.WebhookURL = hook.String()
	return nil
}

func (o *Options) resolveHost() error {
	server, err := webAddress("--server-url", cmp.Or(o.ServerURL, publicServer))
	if err != nil {
		return err
	}
	api, err := webAddress("--api-url", cmp.Or(o.APIURL, bot.APIAddress(server.String())))
	if err != nil {
		return err
	}
	if o.ServerURL == "" && api.String() != bot.APIAddress(publicServer) {
		return lang.Errorf("the API is at %s, so give that host's own address too, with --server-url or GITHUB_SERVER_URL",
			"API 位于 %s，请同时用 --server-url 或 GITHUB_SERVER_URL 指定该主机的地址", api)
	}
	o.ServerURL, o.APIURL = server.String(), api.String()
	return nil
}

func (o *Options) resolveListen() error {
	host, port, err := net.SplitHostPort(cmp.Or(o.Listen, ":0"))
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if ip, _ := netip.ParseAddr(host); err != nil || !ip.IsLoopback() {
		return lang.Errorf("--listen %q is not a loopback address with a port, such as 127.0.0.1:8099; from another machine, forward that port with `ssh -L`",
			"--listen %q 不是带端口的回环地址（例如 127.0.0.1:8099）；如需从其他机器访问，请用 `ssh -L` 转发该端口", o.Listen)
	}
	o.Listen = net.JoinHostPort(host, port)
	return nil
}

// webAddress does not quote a bad address, which may hold a password.
func webAddress(flag, text string) (*url.URL, error) {
	address, err := hub.ParseAddress(strings.TrimSpace(text))
	if err != nil || address.Hostname() == "" {
		return nil, lang.Errorf("%s needs an address that starts with https:// or http:// and holds no user name", "%s 需要一个以 https:// 或 http:// 开头且不含用户名的地址", flag)
	}
	address.Host, address.Path = strings.ToLower(address.Host), strings.TrimRight(address.Path, "/")
	return address, nil
}
