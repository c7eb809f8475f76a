package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// gitAttribute reads one of Linguist's attributes from .gitattributes files.
type gitAttribute struct {
	// name follows "linguist-".
	name string
	// ifUnread is the value below a .gitattributes that cannot be read.
	ifUnread bool
	byFolder map[string][]attributePattern
}

type attributePattern struct {
	pattern string
	set     bool
}

// isSet follows git: the nearest .gitattributes that matches wins, and in it the last line.
func (g *gitAttribute) isSet(lib *skill.Library, name string) bool {
	if g.byFolder == nil {
		g.byFolder = map[string][]attributePattern{}
	}
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		attributes, read := g.byFolder[dir]
		if !read {
			attributes = g.read(lib.File(path.Join(dir, ".gitattributes")))
			g.byFolder[dir] = attributes
		}
		for _, attribute := range slices.Backward(attributes) {
			if doublestar.MatchUnvalidated(attribute.pattern, strings.TrimPrefix(name, dir+"/")) {
				return attribute.set
			}
		}
	}
	return false
}

var attributeLine = lazy.Regexp(`^\x{FEFF}?\s*(?:"([^"]+)"|([^\s#"]\S*))\s(.*)`)

func (g *gitAttribute) read(file *skill.File) (attributes []attributePattern) {
	if file == nil || !file.Mode.IsRegular() {
		return nil
	}
	content, err := file.Read()
	if err != nil {
		return []attributePattern{{"**", g.ifUnread}}
	}
	for line := range strings.Lines(string(content)) {
		match := attributeLine.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		pattern := match[1] + match[2]
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		for word := range strings.FieldsSeq(match[3]) {
			key, value, _ := strings.Cut(word, "=")
			if bare := strings.TrimLeft(key, "-!"); bare == "linguist-"+g.name || bare == "gitlab-"+g.name {
				attributes = append(attributes, attributePattern{strings.TrimPrefix(pattern, "/"), bare == key && value != "false"})
			}
		}
	}
	return attributes
}
