// Package build says which version of the programs this is, and where it came from.
package build

import (
	"runtime/debug"
	"strings"
)

// The linker sets these in a release.
var version, repository string

// Version is the release's, or else what the Go tool recorded.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// Repository is the OWNER/REPO that released this program, or that the Go tool downloaded it from.
// It is empty for a build of a local clone, which may be of any fork.
func Repository() string {
	if info, ok := debug.ReadBuildInfo(); ok && repository == "" {
		return downloadedFrom(info.Main)
	}
	return repository
}

// downloadedFrom relies on the checksum, which only a downloaded module has.
func downloadedFrom(module debug.Module) string {
	parts := strings.Split(module.Path, "/")
	if module.Sum == "" || len(parts) < 3 || parts[0] != "github.com" {
		return ""
	}
	return parts[1] + "/" + parts[2]
}
