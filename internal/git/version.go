package git

import (
	"context"
	"fmt"
	"os"

	"github.com/skillsteward/skillsteward/internal/lang"
)

var errNoGit = lang.Errorf(
	"git is not installed or not on PATH; install git 2.38 or later",
	"git 未安装或不在 PATH 中；请安装 git 2.38 或更高版本")

// versions is what git says of itself, for each PATH.
var versions memo[string, string]

// checkVersion asks for the release that brought `merge-tree --write-tree`.
// Listing a work tree does not call it, so that a plain check works with any git.
func checkVersion(ctx context.Context) error {
	out, err := versions.get(os.Getenv("PATH"), func() (string, error) { return program{}.line(ctx, "version") })
	if err != nil {
		return err
	}
	var major, minor int
	if _, err := fmt.Sscanf(out, "git version %d.%d", &major, &minor); err != nil || major < 2 || major == 2 && minor < 38 {
		return lang.Errorf(
			"this needs git 2.38 or later, but found %q; upgrade git",
			"需要 git 2.38 或更高版本，但当前是 %q；请升级 git", out)
	}
	return nil
}
