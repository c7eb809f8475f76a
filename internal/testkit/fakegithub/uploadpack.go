package fakegithub

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

const version2 = "version=2"

var (
	// replies are git's own, by request. Stories share most of their objects, so they repeat each other's requests.
	replies memo[string, []byte]

	namedObject = regexp.MustCompile(`(?:want|have|shallow) ([0-9a-f]{40})`)
	refPrefix   = regexp.MustCompile(`ref-prefix (.*)\n`)
)

// advertise opens a fetch.
func (r *Repo) advertise(ctx context.Context, protocol string) ([]byte, error) {
	ask := func() ([]byte, error) { return r.dir.uploadPack(ctx, protocol, nil, "--advertise-refs") }
	if protocol == version2 {
		return replies.get("", ask) // It has capabilities and no refs, so one serves all.
	}
	refs, err := ask()
	if err != nil {
		return nil, err
	}
	return append([]byte(packet("# service=git-upload-pack\n")+flush), refs...), nil
}

// answer serves one request of a fetch.
func (r *Repo) answer(ctx context.Context, protocol string, request []byte) ([]byte, error) {
	ask := func() ([]byte, error) { return r.dir.uploadPack(ctx, protocol, request) }
	switch {
	case protocol != version2:
		return ask()
	case bytes.Contains(request, []byte("command=ls-refs")):
		return r.listRefs(string(request)), nil
	}
	// With no tags, the reply depends only on the request and on which of its objects are here.
	for _, named := range namedObject.FindAllSubmatch(request, -1) {
		if !r.dir.holds(string(named[1])) {
			return ask()
		}
	}
	return replies.get(string(request), ask)
}

// listRefs is the command ls-refs of gitprotocol-v2.
func (r *Repo) listRefs(request string) []byte {
	defer r.server.lock()()
	prefixes := refPrefix.FindAllStringSubmatch(request, -1)
	var reply bytes.Buffer
	list := func(id, ref, attributes string) {
		if len(prefixes) == 0 || slices.ContainsFunc(prefixes, func(prefix []string) bool { return strings.HasPrefix(ref, prefix[1]) }) {
			reply.WriteString(packet(id + " " + ref + attributes + "\n"))
		}
	}
	if id, born := r.refs[branchRef(DefaultBranch)]; born && strings.Contains(request, "symrefs") {
		list(id, "HEAD", " symref-target:"+branchRef(DefaultBranch))
	} else if born {
		list(id, "HEAD", "")
	}
	for _, ref := range slices.Sorted(maps.Keys(r.refs)) {
		list(r.refs[ref], ref, "")
	}
	reply.WriteString(flush)
	return reply.Bytes()
}

const flush = "0000"

func packet(line string) string { return fmt.Sprintf("%04x%s", len(flush)+len(line), line) }

func (d gitDir) uploadPack(ctx context.Context, protocol string, request []byte, options ...string) ([]byte, error) {
	cmd := d.command(ctx, slices.Concat([]string{
		"-c", "uploadpack.allowFilter=true", "-c", "uploadpack.allowAnySHA1InWant=true", "-c", "pack.threads=1",
		"upload-pack", "--stateless-rpc",
	}, options, []string{"."})...)
	cmd.Env = append(cmd.Env, "GIT_PROTOCOL="+protocol)
	cmd.Stdin = bytes.NewReader(request)
	cmd.WaitDelay = 5 * time.Second // when the client is killed, pack-objects may outlive its parent
	return output(cmd)
}
