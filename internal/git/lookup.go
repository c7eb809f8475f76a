package git

import (
	"context"
	"strings"
)

// FirstParents is the set of commits on tip's first-parent line.
func (r *Repo) FirstParents(ctx context.Context, tip string) (map[string]bool, error) {
	tip, err := r.commitID(ctx, tip)
	if err != nil {
		return nil, err
	}
	out, err := r.output(ctx, nil, "rev-list", "--first-parent", tip, "--")
	commits := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		commits[id] = true
	}
	return commits, err
}

// BlobAt is the id of a file in a commit, and empty if there is none.
func (r *Repo) BlobAt(ctx context.Context, commit, name string) (string, error) {
	commit, err := r.commitID(ctx, commit)
	if err != nil {
		return "", err
	}
	id, err := r.line(ctx, "rev-parse", "--verify", "--quiet", commit+":"+name)
	if exitedWith(err, 1) {
		return "", nil
	}
	return id, err
}
