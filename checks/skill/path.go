package skill

import (
	"path"
	"strings"
)

// IsBelow reports whether a clean, slash-separated path lies inside a folder. A folder is not below itself.
func IsBelow(name, dir string) bool {
	if dir == "." {
		return name != "."
	}
	return len(name) > len(dir) && name[len(dir)] == '/' && strings.HasPrefix(name, dir)
}

// IsWithin is [IsBelow], and also true for the folder itself.
func IsWithin(name, dir string) bool { return name == dir || IsBelow(name, dir) }

// CommonPath is the deepest path that each of some paths is within.
func CommonPath(names []string) string {
	common := names[0]
	for _, name := range names {
		for common != "." && !IsWithin(name, common) {
			common = path.Dir(common)
		}
	}
	return common
}
