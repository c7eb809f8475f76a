// Package build says which version of the programs this is.
package build

import "runtime/debug"

// version is set by the linker in a release.
var version string

// Version is the release's, or else what the Go tool recorded.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
