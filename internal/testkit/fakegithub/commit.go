package fakegithub

import (
	"fmt"
	"maps"
	"strings"
	"time"
)

// commit is what the server remembers of a commit, so that it need not ask git.
type commit struct {
	tree    string
	parents []string
}

// files lists a commit; "" has none. The caller may change the result.
func (r *Repo) files(id string) (tree, error) {
	if id == "" {
		return tree{}, nil
	}
	files, err := r.listings.get(id, func() (tree, error) { return r.dir.readTree(id) })
	return maps.Clone(files), err
}

func (d gitDir) readTree(id string) (tree, error) {
	out, err := d.run("ls-tree", "-r", "-z", id)
	if err != nil {
		return nil, err
	}
	files := tree{}
	for record := range strings.SplitSeq(out, "\x00") {
		if meta, name, found := strings.Cut(record, "\t"); found {
			fields := strings.Fields(meta) // mode, type, id
			files[name] = file{mode: Mode(fields[0]), id: fields[2]}
		}
	}
	return files, nil
}

// writeCommit stores a commit of a tree that the repository holds, and returns its id.
func (r *Repo) writeCommit(c commit, message string, at time.Time) (string, error) {
	var text strings.Builder
	fmt.Fprintln(&text, "tree", c.tree)
	for _, parent := range c.parents {
		fmt.Fprintln(&text, "parent", parent)
	}
	fmt.Fprintf(&text, "author %[1]s %[2]d +0000\ncommitter %[1]s %[2]d +0000\n\n%[3]s", "Test <test@example.com>", at.Unix(), message)
	id, err := r.dir.writeObject("commit", text.String())
	if err == nil {
		r.commits[id] = c
	}
	return id, err
}

// leadsTo reports whether ancestor is on the first-parent line of a commit.
func (r *Repo) leadsTo(id, ancestor string) bool {
	for id != ancestor && len(r.commits[id].parents) > 0 {
		id = r.commits[id].parents[0]
	}
	return id == ancestor
}

// resolve returns the id of the commit that rev names, mostly without asking git.
func (r *Repo) resolve(rev string) (string, error) {
	if _, found := r.commits[rev]; found {
		return rev, nil
	}
	if id, found := r.refs[rev]; found {
		return id, nil
	}
	return r.dir.resolve(rev)
}

// setRef points a ref at a commit, or deletes it given "".
func (r *Repo) setRef(ref, id string) error {
	if id == "" {
		delete(r.refs, ref)
	} else {
		r.refs[ref] = id
	}
	return r.dir.writeRef(ref, id)
}
