package host

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// HomeFolder is a folder of a user's own skills, at ~/Base/Path.
type HomeFolder struct {
	Base string
	// Variable names the environment variable, if any, whose value takes the place of ~/Base.
	Variable string
	Path     string
}

// Dir locates the folder, given the home directory and the Variable's value, which may be empty.
func (f HomeFolder) Dir(home, moved string) string {
	base := cmp.Or(moved, filepath.Join(home, f.Base))
	return filepath.Join(base, filepath.FromSlash(f.Path))
}

// Reading returns the hosts that read a folder of a repository, or one above it.
// Any folder may be a project's root or a copy of a home. Only hidden folders
// count, since a plain `skills` says nothing of who it is for.
func Reading(dir string) []*Host {
	dir = "/" + dir + "/"
	contains := func(folder string) bool {
		return strings.HasPrefix(folder, ".") && strings.Contains(dir, "/"+folder+"/")
	}
	return slices.DeleteFunc(All(), func(h *Host) bool {
		return !slices.ContainsFunc(h.Project, contains) &&
			!slices.ContainsFunc(h.Home, func(f HomeFolder) bool { return contains(path.Join(f.Base, f.Path)) })
	})
}
