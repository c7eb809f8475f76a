package git

import (
	"context"
	"io/fs"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Lines is a range of lines, counted from 1. Last is part of it.
type Lines struct{ First, Last int }

// Diff is what a pull request shows: the change from the merge base to the head.
type Diff struct {
	Head     *Tree
	ancestor *Tree
	// oldNames has each regular file of the head that was added or edited. An added one has no old name.
	oldNames map[string]string
}

// Diff follows renames, as GitHub does.
func (r *Repo) Diff(ctx context.Context, base, head string) (*Diff, error) {
	ancestor, err := r.MergeBase(ctx, base, head)
	if err != nil {
		return nil, err
	}
	d := &Diff{oldNames: map[string]string{}}
	if d.ancestor, err = r.Tree(ctx, ancestor); err != nil {
		return nil, err
	}
	if d.Head, err = r.Tree(ctx, head); err != nil {
		return nil, err
	}
	out, err := r.output(ctx, nil, "diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=AMR", ancestor, d.Head.sources[0], "--")
	if err != nil {
		return nil, err
	}
	for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[2:] {
		status, old := fields[0], fields[1]
		name := old
		if strings.HasPrefix(status, "R") {
			name, fields = fields[2], fields[1:]
		} else if status == "A" {
			old = ""
		}
		if n := d.Head.nodes[name]; n != nil && n.mode.IsRegular() {
			d.oldNames[name] = old
		}
	}
	return d, nil
}

// Changes reports whether a regular file of the head is part of the diff.
func (d *Diff) Changes(name string) bool {
	_, changed := d.oldNames[name]
	return changed
}

// Prefetch gets both sides of the named files.
func (d *Diff) Prefetch(ctx context.Context, names []string) error {
	old := make([]string, len(names))
	for i, name := range names {
		old[i] = d.oldNames[name]
	}
	if err := d.ancestor.Prefetch(ctx, old); err != nil {
		return err
	}
	return d.Head.Prefetch(ctx, names)
}

var hunkHeader = lazy.Regexp(`(?m)^@@ -[\d,]+ \+(\d+)(?:,(\d+))? @@`)

// Hunks are the head's lines that the diff shows of a file, with three lines of context.
func (d *Diff) Hunks(ctx context.Context, name string) ([]Lines, error) {
	old, changed := d.oldNames[name]
	if !changed {
		return nil, nil
	}
	if old == "" {
		content, err := fs.ReadFile(d.Head, name)
		if len(content) == 0 || strings.Contains(string(content), "\x00") {
			return nil, err
		}
		return []Lines{{1, strings.Count(strings.TrimSuffix(string(content), "\n"), "\n") + 1}}, nil
	}
	from, _ := d.ancestor.Blob(old)
	to, _ := d.Head.Blob(name)
	out, err := d.Head.repo.output(ctx, nil, "diff", "--no-ext-diff", "--no-textconv", "--no-color",
		"--unified=3", "--inter-hunk-context=0", "--diff-algorithm=myers", from, to, "--")
	var hunks []Lines
	for _, match := range hunkHeader.FindAllStringSubmatch(out, -1) {
		first, _ := strconv.Atoi(match[1])
		count, absent := strconv.Atoi(match[2])
		if absent != nil {
			count = 1
		}
		if count > 0 {
			hunks = append(hunks, Lines{first, first + count - 1})
		}
	}
	return hunks, err
}
