package build

import (
	"runtime/debug"
	"testing"
)

func TestOnlyADownloadedModuleNamesItsRepository(t *testing.T) {
	for module, want := range map[debug.Module]string{
		{Path: "github.com/acme/steward", Sum: "h1:x"}:    "acme/steward",
		{Path: "github.com/acme/steward/v2", Sum: "h1:x"}: "acme/steward",
		{Path: "github.com/acme/steward"}:                 "",
		{Path: "example.com/acme/steward", Sum: "h1:x"}:   "",
	} {
		if got := downloadedFrom(module); got != want {
			t.Errorf("%+v: got %q, want %q", module, got, want)
		}
	}
}
