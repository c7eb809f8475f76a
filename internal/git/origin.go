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
func (r *Repo) Origin(ctx context.Context) Hosted {
	address, _ := r.line(ctx, "config", "--get", "remote.origin.url") // it fails when there is none
	return ParseHosted(address)
}
