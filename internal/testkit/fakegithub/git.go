package fakegithub

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// gitDir is the path of a bare repository.
type gitDir string

// command returns a git command that neither the developer's configuration nor a
// surrounding git hook can influence.
func (d gitDir) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = string(d)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_DIR=.", "LC_ALL=C", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=core.fsync", "GIT_CONFIG_VALUE_0=none")
	return cmd
}

// run returns what a git command prints, without the last line end.
func (d gitDir) run(args ...string) (string, error) {
	out, err := output(d.command(context.Background(), args...))
	return strings.TrimSuffix(string(out), "\n"), err
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", strings.Join(cmd.Args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, err
}

// resolve returns the id of the commit that rev names.
func (d gitDir) resolve(rev string) (string, error) {
	return d.run("rev-parse", "--verify", "--end-of-options", rev+"^{commit}")
}

func branchRef(branch string) string { return "refs/heads/" + branch }
