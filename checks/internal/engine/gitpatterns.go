package engine

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// gitPatterns answers for a path from the .gitignore or .gitattributes files above it.
type gitPatterns struct {
	fileName string
	// parse gives a line's pattern as it is written, or none, and the value that it sets.
	parse func(line string) (pattern string, value bool)
	// below is added to each pattern, if it also covers what lies in a folder that it matches.
	below string
	// ifUnread is the value under a file that cannot be read.
	ifUnread bool

	mu       sync.Mutex
	byFolder map[string][]gitPattern
}

type gitPattern struct {
	glob  string
	value bool
}

// isSet follows git: the nearest file that matches wins, and in it the last line.
func (g *gitPatterns) isSet(lib *skill.Library, name string) bool {
	if path.IsAbs(name) { // as a finding in the file of --config may be
		return false
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byFolder == nil {
		g.byFolder = map[string][]gitPattern{}
	}
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		patterns, read := g.byFolder[dir]
		if !read {
			patterns = g.read(lib.File(path.Join(dir, g.fileName)))
			g.byFolder[dir] = patterns
		}
		for _, pattern := range slices.Backward(patterns) {
			if doublestar.MatchUnvalidated(pattern.glob, strings.TrimPrefix(name, dir+"/")) {
				return pattern.value
			}
		}
	}
	return false
}

func (g *gitPatterns) read(file *skill.File) (patterns []gitPattern) {
	if file == nil || !file.Mode.IsRegular() {
		return nil
	}
	content, err := file.Read()
	if err != nil {
		return []gitPattern{{"**", g.ifUnread}}
	}
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\uFEFF")) {
		pattern, value := g.parse(strings.TrimSpace(line))
		if pattern == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		patterns = append(patterns, gitPattern{strings.TrimPrefix(pattern, "/") + g.below, value})
	}
	return patterns
}

var attributeLine = lazy.Regexp(`^(?:"([^"]+)"|([^\s#"]\S*))\s(.*)`)

// linguistAttribute reads one of Linguist's attributes, such as "generated".
func linguistAttribute(name string, ifUnread bool) *gitPatterns {
	return &gitPatterns{fileName: ".gitattributes", ifUnread: ifUnread, parse: func(line string) (pattern string, value bool) {
		match := attributeLine.FindStringSubmatch(line)
		if match == nil {
			return "", false
		}
		for word := range strings.FieldsSeq(match[3]) {
			key, setting, _ := strings.Cut(word, "=")
			if bare := strings.TrimLeft(key, "-!"); bare == "linguist-"+name || bare == "gitlab-"+name {
				pattern, value = match[1]+match[2], bare == key && setting != "false"
			}
		}
		return pattern, value
	}}
}

type gitIgnores struct{ *gitPatterns }

// IsGitIgnored reports whether the repository keeps a path out of git, as it does with what a build or a user creates.
func (r *Run) IsGitIgnored(name string) bool {
	return Shared(r, func(*Run) gitIgnores {
		return gitIgnores{&gitPatterns{fileName: ".gitignore", parse: parseIgnoreLine, below: "/**"}}
	}).isSet(r.Lib, name)
}

func parseIgnoreLine(line string) (pattern string, ignored bool) {
	pattern, negated := strings.CutPrefix(strings.TrimSuffix(line, "/"), "!")
	// A file that ignores everything lists what is kept, and says nothing of what is built.
	if strings.Trim(pattern, "/*") == "" {
		return "", false
	}
	return pattern, !negated
}
