package git

import (
	"context"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Hosted names a repository on a server such as GitHub. The zero value is none.
type Hosted struct{ Host, Owner, Name string }

var hostedAddress = lazy.Regexp(`^(?:(?:https?|ssh|git)://(?:[^@/]+@)?([^/]+)/|[^@/]+@([^:/]+):/?)([\w.-]+)/([\w.-]+?)(?:\.git)?/?$`)

// ParseHosted reads a clone address, in its URL or its scp-like form.
func ParseHosted(address string) Hosted {
	match := hostedAddress.FindStringSubmatch(address)
	if match == nil {
		return Hosted{}
	}
	return Hosted{Host: match[1] + match[2], Owner: match[3], Name: match[4]}
}

// Origin is the hosted repository that the remote "origin" names, if there is one.
func (r *Repo) Origin(ctx context.Context) Hosted {
	address, _ := r.line(ctx, "config", "--get", "remote.origin.url") // it fails when there is none
	return ParseHosted(address)
}
