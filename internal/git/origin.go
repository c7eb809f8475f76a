package git

import (
	"context"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Hosted names a repository on a server such as GitHub. The zero value is none.
type Hosted struct{ Host, Owner, Name string }

var hostedAddress = lazy.Regexp(`^(?:(?:https?|ssh|git)://(?:[^/]+@)?([^@/]+)/|[^@/]+@([^:/]+):/?)([\w.-]+)/([\w.-]+?)(?:\.git)?/?$`)

var port = lazy.Regexp(`:\d+$`)

// ParseHosted reads a clone address, in its URL or its scp-like form.
func ParseHosted(address string) Hosted {
	match := hostedAddress.FindStringSubmatch(address)
	if match == nil {
		return Hosted{}
	}
	host := match[1] + match[2]
	if !strings.HasPrefix(address, "http") {
		// The port of SSH says nothing about that of the web server.
		host = port.ReplaceAllString(host, "")
	}
	return Hosted{Host: host, Owner: match[3], Name: match[4]}
}

// Origin is the hosted repository that the remote "origin" names, if there is one.
func (r *Repo) Origin(ctx context.Context) Hosted { return ParseHosted(r.originAddress(ctx)) }

// OriginServer is [ServerOf] the remote "origin".
func (r *Repo) OriginServer(ctx context.Context) string { return ServerOf(r.originAddress(ctx)) }

// ServerOf is what stands before OWNER/REPO in a hosted repository's address, without credentials. It is empty for any other address.
func ServerOf(address string) string {
	parsed, _ := ParseAddress(address)
	match := hostedAddress.FindStringSubmatch(parsed.shown)
	if match == nil {
		return ""
	}
	return parsed.shown[:strings.LastIndex(parsed.shown, match[3]+"/"+match[4])]
}

func (r *Repo) originAddress(ctx context.Context) string {
	address, _ := r.line(ctx, "config", "--get", "remote.origin.url") // it fails when there is none
	return address
}
