package git

import (
	"context"
	"slices"
	"strings"
	"sync"
)

// prefetcher gets blobs for one tree, or for several that are read side by side.
type prefetcher struct {
	trees []*Tree

	mu sync.Mutex
	// missing holds at least the blobs that the trees still lack. It is nil until git has been asked.
	missing map[string]bool
}

// PrefetchTogether makes [Tree.Prefetch] on any of the trees get the named files of them all,
// since a comparison reads the same names on each side. Call it before the trees are used.
func PrefetchTogether(trees ...*Tree) {
	shared := &prefetcher{trees: trees}
	for _, t := range trees {
		t.prefetcher = shared
	}
}

// Prefetch gets the blobs that a partial clone lacks among the named files in
// one request, where reading them would make one each. Unknown names are ignored.
func (t *Tree) Prefetch(ctx context.Context, names []string) error {
	if len(t.sources) == 0 {
		return nil
	}
	p := t.prefetcher
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.wanted(names)) == 0 {
		return nil
	}
	remote, err := t.repo.promisor(ctx)
	if err != nil {
		return err
	}
	if remote == "" {
		p.missing = map[string]bool{}
		return nil
	}
	// A read, or another tree, may have fetched some since the last call.
	if err := p.findMissing(ctx, t.repo); err != nil {
		return err
	}
	wanted := p.wanted(names)
	var ids strings.Builder
	for _, id := range wanted {
		ids.WriteString(id + "\n")
	}
	if err := t.repo.fetchMissing(ctx, remote, ids.String()); err != nil {
		return err
	}
	for _, id := range wanted {
		delete(p.missing, id)
	}
	return nil
}

// wanted lists the blobs of the named files that may be missing.
func (p *prefetcher) wanted(names []string) (ids []string) {
	for _, t := range p.trees {
		for _, name := range names {
			if n, ok := t.nodes[name]; ok && n.isBlob() && (p.missing == nil || p.missing[n.id]) {
				ids = append(ids, n.id)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (p *prefetcher) findMissing(ctx context.Context, repo *Repo) error {
	// Unlike cat-file, rev-list can tell that an object is missing without fetching it.
	args := []string{"rev-list", "--objects", "--no-walk", "--missing=print", "--quiet"}
	for _, t := range p.trees {
		args = append(args, t.sources...)
	}
	out, err := repo.output(ctx, nil, append(args, "--")...)
	if err != nil {
		return err
	}
	p.missing = map[string]bool{}
	for line := range strings.FieldsSeq(out) {
		if id, missing := strings.CutPrefix(line, "?"); missing {
			p.missing[id] = true
		}
	}
	return nil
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
