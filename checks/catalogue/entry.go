package catalogue

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/internal/jsondoc"
)

// Entry is one plugin in a catalogue.
type Entry struct {
	Catalogue *File
	Value     *jsondoc.Value
	Name      string
	// Source is the string that names a folder of the tree. It is nil for a plugin that is kept elsewhere.
	Source *jsondoc.Value
	// Path is that folder from the top of the tree, and Dir the same with links followed.
	// Dir is empty if there is no such folder.
	Path, Dir string
}

// Get returns a member, or nil. It accepts a nil entry.
func (e *Entry) Get(key string) *jsondoc.Value {
	if e == nil {
		return nil
	}
	return e.Value.Get(key)
}

func (s *Set) readEntries(c *File) {
	c.names = map[string]bool{}
	for _, item := range c.Get("plugins").Items() {
		if item.Kind() == jsondoc.Object {
			e := s.readEntry(c, item, c.Format)
			c.Entries, c.names[e.Name] = append(c.Entries, e), true
		}
	}
}

// readEntry finds an entry's folder as the host of a format does.
func (s *Set) readEntry(c *File, item *jsondoc.Value, reader Format) *Entry {
	e := &Entry{Catalogue: c, Value: item, Name: item.Get("name").String(), Source: localSource(item.Get("source"))}
	if e.Source == nil {
		return e
	}
	prefix := c.Get("metadata").Get("pluginRoot").String()
	if written := e.Source.Text; reader == Codex || reader == Claude && (written == "." || strings.Contains(written, "/")) {
		prefix = ""
	}
	e.Path = path.Join(c.Dir, prefix, e.Source.Text)
	if dir := s.tree.real(e.Path); s.tree.isDir(dir) {
		e.Dir = dir
	}
	return e
}

func localSource(source *jsondoc.Value) *jsondoc.Value {
	switch kind := source.Get("source").String(); {
	case kind == "local":
		source = source.Get("path")
	case kind == "url" && strings.HasPrefix(source.Get("url").String(), "./"):
		source = source.Get("url")
	}
	if text := source.String(); text == "" || strings.Contains(text, ":") {
		return nil
	}
	return source
}
