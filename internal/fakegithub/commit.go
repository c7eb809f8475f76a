package fakegithub

import (
	"bytes"
	"context"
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

	cmd := d.command(context.Background(), "fast-import", "--quiet", "--force")
	cmd.Stdin = &stream
	out, err := output(cmd)
	return strings.TrimSpace(string(out)), err
}

var pathEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func quotePath(name string) string { return `"` + pathEscaper.Replace(name) + `"` }
