package git

import (
	"context"
	"slices"
	"strings"
)

// Commit is what a commit did to its first parent.
type Commit struct {
	ID    string
	Merge bool
	Edits []Edit
}

// Edit is a change to one regular file. A move is a deletion and an addition,
// since finding moves would fetch the blobs of a partial clone one by one.
type Edit struct {
	Path string
	// Old and New are blob ids, and empty where there is no such file.
	Old, New string
}

// Log lists the commits of tip that change a file matching one of the pathspecs, children before
// parents. It leaves out those of the commit except, unless that is empty. It reads no blob.
func (r *Repo) Log(ctx context.Context, tip, except string, pathspecs ...string) ([]Commit, error) {
	tip, err := r.commitID(ctx, tip)
	if err != nil {
		return nil, err
	}
	args := []string{"rev-list", "--date-order", "--parents", tip}
	if except != "" {
		if except, err = r.commitID(ctx, except); err != nil {
			return nil, err
		}
		args = append(args, "^"+except)
	}
	// Unlike `git log`, these two commands ignore the user's settings.
	graph, err := r.output(ctx, nil, append(args, "--")...)
	if err != nil {
		return nil, err
	}
	var pairs strings.Builder
	merges := map[string]bool{}
	for line := range strings.Lines(graph) {
		ids := strings.Fields(line)
		if len(ids) > 2 {
			merges[ids[0]], ids = true, ids[:2]
		}
		pairs.WriteString(strings.Join(ids, " ") + "\n")
	}
	commits, err := r.diffs(ctx, pairs.String(), pathspecs)
	for i := range commits {
		commits[i].Merge = merges[commits[i].ID]
	}
	return commits, err
}

// Proposed returns what head has changed since it left base, which is nothing if they share no history.
func (r *Repo) Proposed(ctx context.Context, base, head string, pathspecs ...string) ([]Edit, error) {
	head, err := r.commitID(ctx, head)
	if err != nil {
		return nil, err
	}
	bases, err := r.mergeBases(ctx, base, head)
	if err != nil || len(bases) == 0 {
		return nil, err
	}
	commits, err := r.diffs(ctx, head+" "+bases[0]+"\n", pathspecs)
	if err != nil || len(commits) == 0 {
		return nil, err
	}
	return commits[0].Edits, nil
}

// diffs takes lines of "COMMIT PARENT", or of a commit alone if it has no parent.
func (r *Repo) diffs(ctx context.Context, pairs string, pathspecs []string) ([]Commit, error) {
	args := []string{"diff-tree", "--stdin", "-r", "-z", "--raw", "--root", "--no-renames", "--no-abbrev", "--"}
	out, err := r.output(ctx, strings.NewReader(pairs), append(args, pathspecs...)...)
	if err != nil {
		return nil, err
	}
	regular := func(mode, id string) string {
		if strings.HasPrefix(mode, "100") {
			return id
		}
		return ""
	}
	var commits []Commit
	all := slices.Collect(records(out))
	for i := 0; i < len(all); i++ {
		header, isEdit := strings.CutPrefix(all[i], ":")
		if !isEdit {
			commits = append(commits, Commit{ID: header})
			continue
		}
		i++
		fields, _ := splitRecord(header) // old mode, new mode, old id, new id
		last := &commits[len(commits)-1]
		last.Edits = append(last.Edits, Edit{Path: all[i], Old: regular(fields[0], fields[2]), New: regular(fields[1], fields[3])})
	}
	return commits, nil
}

// Excerpt is a tree of some blobs, given by path. In a partial clone, call [Repo.FetchBlobs] first.
func (r *Repo) Excerpt(ctx context.Context, blobs map[string]string) (*Tree, error) {
	files := make(map[string]entry, len(blobs))
	for name, id := range blobs {
		files[name] = entry{0o644, id}
	}
	return r.newTree(ctx, files)
}
