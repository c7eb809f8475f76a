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
	cmd.Env = append(cmd.Env, "GIT_DIR=.", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=core.fsync", "GIT_CONFIG_VALUE_0=none")
	return cmd
}

// run returns what a git command prints, without the last line end.
func (d gitDir) run(args ...string) (string, error) {
	return d.feed("", args...)
}

// feed is run with some input.
func (d gitDir) feed(input string, args ...string) (string, error) {
	cmd := d.command(context.Background(), args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := output(cmd)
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

func (d gitDir) create() error {
	if err := os.MkdirAll(string(d), 0o750); err != nil {
		return err
	}
	_, err := d.run("init", "--quiet", "--bare", "--template=", "--initial-branch="+DefaultBranch)
	return err
}

// resolve returns the id of the commit that rev names.
func (d gitDir) resolve(rev string) (string, error) {
	return d.run("rev-parse", "--verify", "--end-of-options", rev+"^{commit}")
}

// fetch copies refs and their objects from another repository.
func (d gitDir) fetch(from gitDir, refspec string) error {
	_, err := d.run("fetch", "--quiet", "--force", "--no-auto-gc", string(from), refspec)
	return err
}

// setRefs points refs at commits, and deletes those given "".
func (d gitDir) setRefs(refs map[string]string) error {
	var orders strings.Builder
	for ref, id := range refs {
		if id == "" {
			fmt.Fprintf(&orders, "delete %s\n", ref)
		} else {
			fmt.Fprintf(&orders, "update %s %s\n", ref, id)
		}
	}
	_, err := d.feed(orders.String(), "update-ref", "--stdin")
	return err
}

func branchRef(branch string) string { return "refs/heads/" + branch }
