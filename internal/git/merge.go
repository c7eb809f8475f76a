package git

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// mergeSettings make the result the same whatever the user has configured.
var mergeSettings = []setting{
	{"merge.renames", "true"},
	{"merge.directoryRenames", "false"},
	{"merge.renormalize", "false"},
}

// Merge returns the files that merging head into base would give, and the paths
// in conflict, sorted. Those have the head's side, or are absent if it has none.
func (r *Repo) Merge(ctx context.Context, base, head string) (after *Tree, conflicts []string, err error) {
	if base, err = r.commitID(ctx, base); err != nil {
		return nil, nil, err
	}
	if head, err = r.commitID(ctx, head); err != nil {
		return nil, nil, err
	}
	ancestor, err := r.MergeBase(ctx, base, head)
	if err != nil {
		return nil, nil, err
	}
	if ancestor == base {
		after, err = r.Tree(ctx, head)
		return after, nil, err
	}

	merged, headSides, err := r.mergeTree(ctx, base, head)
	if err != nil {
		return nil, nil, err
	}
	files, err := r.lsTree(ctx, merged)
	if err != nil {
		return nil, nil, err
	}
	if len(headSides) > 0 {
		headFiles, err := r.list(ctx, head)
		if err != nil {
			return nil, nil, err
		}
		conflicts = resolveWithHead(files, headFiles, headSides, base, head)
	}
	after, err = r.newTree(ctx, files, merged, head)
	return after, conflicts, err
}

// DivergedHead returns the head's own files, or nil if merging it into base gives just those.
func (r *Repo) DivergedHead(ctx context.Context, base, head string) (fs.FS, error) {
	ancestor, err := r.MergeBase(ctx, base, head)
	if err != nil || ancestor == base {
		return nil, err
	}
	return r.Tree(ctx, head)
}

// mergeTree returns the merged tree's id, and each conflicted path with the
// head's version of it, which is zero where the head has none.
func (r *Repo) mergeTree(ctx context.Context, base, head string) (string, map[string]entry, error) {
	safe, err := r.withoutDrivers(ctx)
	if err != nil {
		return "", nil, err
	}
	out, err := safe.with(mergeSettings...).output(ctx, nil, "merge-tree", "--write-tree", "-z", "--no-messages", base, head)
	merged, stages, _ := strings.Cut(out, "\x00")
	if err != nil && (!exitedWith(err, 1) || !objectID.MatchString(merged)) {
		return "", nil, err
	}
	headSides := map[string]entry{}
	for record := range records(stages) {
		fields, name := splitRecord(record) // mode, id, stage; the head's stage comes last
		headSides[name] = entry{}
		if fields[2] == "3" {
			headSides[name] = entry{fileMode(fields[0]), fields[1]}
		}
	}
	return merged, headSides, nil
}

// resolveWithHead settles every conflict in files for the head, and returns the paths.
func resolveWithHead(files, headFiles, headSides map[string]entry, base, head string) []string {
	conflicted := map[string]bool{}
	for name := range headSides {
		delete(files, name)
		// Where a file meets a folder or a link, git moves one aside to NAME~COMMIT.
		conflicted[strings.TrimSuffix(strings.TrimSuffix(name, "~"+base), "~"+head)] = true
	}
	inConflict := func(name string) bool {
		for ; name != "." && name != "/"; name = path.Dir(name) {
			if conflicted[name] {
				return true
			}
		}
		return false
	}
	maps.DeleteFunc(files, func(name string, _ entry) bool { return inConflict(name) })
	// A file that the base renamed is in the head under another name.
	for name, side := range headSides {
		if conflicted[name] && side.id != "" {
			files[name] = side
		}
	}
	for name, file := range headFiles {
		if inConflict(name) {
			files[name] = file
		}
	}
	return slices.Sorted(maps.Keys(conflicted))
}
