package git

import (
	"context"
	"strings"
)

// Prefetch gets the blobs that a partial clone lacks among the named files in
// one request, where reading them would make one each. Unknown names are ignored.
func (t *Tree) Prefetch(ctx context.Context, names []string) error {
	wanted := make(map[string]bool, len(names))
	for _, name := range names {
		if n, ok := t.nodes[name]; ok && n.isBlob() {
			wanted[n.id] = true
		}
	}
	if len(wanted) == 0 || len(t.sources) == 0 {
		return nil
	}
	remote, err := t.repo.promisor(ctx)
	if err != nil || remote == "" {
		return err
	}
	// Unlike cat-file, rev-list can tell that an object is missing without fetching it.
	list := []string{"rev-list", "--objects", "--no-walk", "--missing=print", "--quiet"}
	out, err := t.repo.output(ctx, nil, append(append(list, t.sources...), "--")...)
	if err != nil {
		return err
	}
	var ids strings.Builder
	for line := range strings.FieldsSeq(out) {
		if id, missing := strings.CutPrefix(line, "?"); missing && wanted[id] {
			ids.WriteString(id + "\n")
		}
	}
	return t.repo.fetchMissing(ctx, remote, ids.String())
}

// FetchBlobs is [Tree.Prefetch] for blobs of any commits, by id.
func (r *Repo) FetchBlobs(ctx context.Context, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	remote, err := r.promisor(ctx)
	if err != nil || remote == "" {
		return err
	}
	out, err := r.output(ctx, strings.NewReader(strings.Join(ids, "\n")+"\n"),
		"rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin")
	if err != nil {
		return err
	}
	settled := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		settled[id] = true
	}
	var missing strings.Builder
	for _, id := range ids {
		if !settled[id] {
			settled[id] = true
			missing.WriteString(id + "\n")
		}
	}
	return r.fetchMissing(ctx, remote, missing.String())
}

func (r *Repo) fetchMissing(ctx context.Context, remote, ids string) error {
	if ids == "" {
		return nil
	}
	// If we advertised our commits, the server would assume that we have their blobs.
	silent := r.with(setting{"fetch.negotiationAlgorithm", "noop"})
	return silent.fetch(ctx, remote, ids)
}

// promisor names the remote that has what a partial clone lacks. It is empty
// for a whole clone.
func (r *Repo) promisor(ctx context.Context) (string, error) {
	if r.ours {
		return "origin", nil
	}
	found, err := r.settings(ctx, `^(remote\..+\.promisor|extensions\.partialclone)$`)
	for _, s := range found {
		name, isRemote := strings.CutPrefix(s.key, "remote.")
		if !isRemote {
			return s.value, nil
		}
		if s.value == "true" {
			return strings.TrimSuffix(name, ".promisor"), nil
		}
	}
	return "", err
}
