package catalogue

import (
	"path"
	"strings"
)

// isSample also holds for what lies among a skill's supporting files.
func (s *Set) isSample(dir string) bool {
	for above := path.Dir(dir); above != "."; above = path.Dir(above) {
		if s.tree.files[above+"/"+entryName] {
			return true
		}
	}
	return IsSample(dir)
}

// IsSample reports whether the names in a folder's path mark it as test data, a template or an example.
func IsSample(dir string) bool {
	for name := range strings.SplitSeq(strings.ToLower(dir), "/") {
		switch strings.Trim(name, "_.") {
		case "test", "tests", "testdata", "test-data", "e2e", "evals", "node_modules", "vendor", "demo", "demos", "archive", "archived":
			return true
		}
		for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
			switch strings.TrimSuffix(word, "s") {
			case "fixture", "template", "example", "sample", "skeleton", "boilerplate":
				return true
			}
		}
		if strings.Contains(name, "{{") {
			return true
		}
	}
	return false
}
