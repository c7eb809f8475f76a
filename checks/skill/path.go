package skill

import "strings"

// IsBelow reports whether a clean, slash-separated path lies inside a folder. A folder is not below itself.
func IsBelow(name, dir string) bool {
	if dir == "." {
		return name != "."
	}
	return len(name) > len(dir) && name[len(dir)] == '/' && strings.HasPrefix(name, dir)
}

// IsWithin is [IsBelow], and also true for the folder itself.
func IsWithin(name, dir string) bool { return name == dir || IsBelow(name, dir) }
