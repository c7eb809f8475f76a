package fakegithub

import (
	"bytes"
	"fmt"
	"strings"
	"time"
)

// commit is a commit yet to be written.
type commit struct {
	ref     string
	parents []string
	message string
	time    time.Time
	files   tree
}

// readTree lists the files of a commit or tree; "" has none.
func (d gitDir) readTree(id string) (tree, error) {
	files := tree{}
	if id == "" {
		return files, nil
	}
	out, err := d.run("ls-tree", "-r", "-z", id)
	if err != nil {
		return nil, err
	}
	for record := range strings.SplitSeq(out, "\x00") {
		if meta, name, found := strings.Cut(record, "\t"); found {
			fields := strings.Fields(meta) // mode, type, id
			files[name] = file{mode: Mode(fields[0]), id: fields[2]}
		}
	}
	return files, nil
}

// write stores c, points its ref at it, and returns its id. It uses fast-import,
// which takes one process for any number of files and applies no .gitattributes.
func (d gitDir) write(c commit) (string, error) {
	var stream bytes.Buffer
	fmt.Fprintf(&stream, "commit %s\nmark :1\ncommitter Test <test@example.com> %d +0000\ndata %d\n%s\n",
		c.ref, c.time.Unix(), len(c.message), c.message)
	verb := "from"
	for _, parent := range c.parents {
		fmt.Fprintf(&stream, "%s %s\n", verb, parent)
		verb = "merge"
	}
	stream.WriteString("deleteall\n")
	for name, f := range c.files {
		if f.id != "" {
			fmt.Fprintf(&stream, "M %s %s %s\n", f.mode, f.id, quotePath(name))
		} else {
			fmt.Fprintf(&stream, "M %s inline %s\ndata %d\n%s\n", f.mode, quotePath(name), len(f.content), f.content)
		}
	}
	stream.WriteString("\nget-mark :1\n")

	return d.feed(stream.String(), "fast-import", "--quiet", "--force")
}

// writeMerge stores a merge commit of a tree that git holds, and returns its id.
func (d gitDir) writeMerge(tree, base, head string, at time.Time) (string, error) {
	person := fmt.Sprintf("Test <test@example.com> %d +0000", at.Unix())
	return d.feed(fmt.Sprintf("tree %s\nparent %s\nparent %s\nauthor %s\ncommitter %[4]s\n\nMerge %[3]s into %[2]s", tree, base, head, person),
		"hash-object", "-w", "-t", "commit", "--stdin")
}

var pathEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func quotePath(name string) string { return `"` + pathEscaper.Replace(name) + `"` }
