package git

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Deepen reports whether a commit's whole history is here. A Repo from [OpenRemote] first
// fetches what it lacks, without blobs. A user's own clone is left as it is.
func (r *Repo) Deepen(ctx context.Context, commit string) (whole bool, err error) {
	if commit, err = r.commitID(ctx, commit); err != nil {
		return false, err
	}
	r.fetching.Lock()
	defer r.fetching.Unlock()
	if whole, err = r.hasHistory(ctx, commit); whole || err != nil || !r.ours {
		return whole, err
	}
	if err := r.fetchHistory(ctx, commit+"\n", "--depth="+strconv.Itoa(math.MaxInt32)); err != nil {
		return false, err
	}
	return r.hasHistory(ctx, commit)
}

// hasHistory looks for a first commit that names a parent. That the clone is
// shallow says too little, since it may be so only on another branch.
func (r *Repo) hasHistory(ctx context.Context, commit string) (bool, error) {
	if r.ours {
		if _, err := os.Stat(filepath.Join(r.dir, "shallow")); errors.Is(err, fs.ErrNotExist) {
			return true, nil
		}
	}
	firsts, err := r.line(ctx, "rev-list", "--max-parents=0", commit, "--")
	if err != nil {
		return false, err
	}
	for first := range strings.FieldsSeq(firsts) {
		text, err := r.output(ctx, nil, "cat-file", "commit", first)
		if header, _, _ := strings.Cut(text, "\n\n"); err != nil || strings.Contains(header, "\nparent ") {
			return false, err
		}
	}
	return true, nil
}

// FetchRefs gets full ref names with their history and no blobs, in one
// request, and returns their commits. The Repo must come from [OpenRemote].
func (r *Repo) FetchRefs(ctx context.Context, refs []string) ([]string, error) {
	r.fetching.Lock()
	defer r.fetching.Unlock()
	return r.fetchInto(ctx, "refs/fetched/other/", refs)
}
