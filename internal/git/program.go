package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// maxOutput holds the listing of about two million files. A few nested trees
// can describe billions, so a listing has to end somewhere.
const maxOutput = 256 << 20

const (
	// usageStatus is how git exits on an option that it does not know.
	usageStatus = 129
	// signalled is the exit code of a process that a signal ended.
	signalled = -1
)

// program is how git is started for one repository.
type program struct {
	dir    string
	env    []string
	config []setting
}

type setting struct{ key, value string }

// globalOptions keep git from running programs or working in the background.
var globalOptions = []string{
	"--no-replace-objects", "--no-optional-locks",
	"-c", "core.hooksPath=" + os.DevNull,
	"-c", "core.fsmonitor=",
	"-c", "gc.auto=0",
	"-c", "maintenance.auto=false",
}

// callerVariables describe the repository of a git that started us, as from a hook.
var callerVariables = []string{
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_CONFIG_PARAMETERS", "GIT_DIR",
	"GIT_GRAFT_FILE", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
	"GIT_SHALLOW_FILE", "GIT_WORK_TREE",
}

func (p program) with(config ...setting) program {
	p.config = slices.Concat(p.config, config)
	return p
}

func (p program) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(globalOptions, args)...)
	cmd.Dir = p.dir
	cmd.Env = p.environment()
	// On this signal, unlike SIGKILL, git removes its lock files before it exits.
	cmd.Cancel = func() error {
		if cmd.Process.Signal(syscall.SIGTERM) != nil {
			return cmd.Process.Kill()
		}
		return nil
	}
	cmd.WaitDelay = 2 * time.Second
	return cmd
}

// environment carries the configuration, because other users can read a
// process's arguments and one setting holds the token.
func (p program) environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(callerVariables, name)
	})
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for _, s := range p.config {
		env = append(env,
			fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, s.key),
			fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, s.value))
		count++
	}
	env = append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(count), "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	return append(env, p.env...)
}

// output runs git to its end. It returns what git printed even if git failed.
func (p program) output(ctx context.Context, stdin io.Reader, args ...string) (string, error) {
	var stdout cappedBuffer
	var stderr bytes.Buffer
	cmd := p.command(ctx, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &stdout, &stderr
	err := cmd.Run()
	switch {
	case stdout.full:
		return "", errTooLarge
	case err != nil:
		err = failure(ctx, args[0], stderr.String(), err)
	}
	return stdout.text.String(), err
}

func (p program) line(ctx context.Context, args ...string) (string, error) {
	out, err := p.output(ctx, nil, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// records splits the output of a command that was given -z.
func records(out string) iter.Seq[string] {
	return strings.FieldsFuncSeq(out, func(r rune) bool { return r == 0 })
}

var errTooLarge = lang.Errorf("the repository has too many files to list", "仓库中的文件太多，无法列出")

type cappedBuffer struct {
	text strings.Builder
	full bool
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.text.Len()+len(p) > maxOutput {
		b.full = true
		return 0, errTooLarge
	}
	return b.text.Write(p)
}

// commandError is a failed git command, with its standard error.
type commandError struct {
	stderr string
	cause  error
}

func (c *commandError) Unwrap() error { return c.cause }

func (c *commandError) Error() string {
	const maxChars = 500
	text := []rune(strings.Join(strings.Fields(c.stderr), " "))
	switch {
	case len(text) == 0:
		return c.cause.Error()
	case len(text) > maxChars:
		return string(text[:maxChars]) + "…"
	}
	return string(text)
}

func stderrContains(err error, words string) bool {
	var c *commandError
	return errors.As(err, &c) && strings.Contains(c.stderr, words)
}

func failure(ctx context.Context, command, stderr string, cause error) error {
	switch {
	case ctx.Err() != nil:
		return lang.Errorf("git %s was stopped: %v", "git %s 被中止：%v", command, ctx.Err())
	case errors.Is(cause, exec.ErrNotFound):
		return errNoGit
	case exitedWith(cause, usageStatus) && command != "version":
		if err := checkVersion(ctx); err != nil {
			return err
		}
	}
	return lang.Errorf("git %s failed: %v", "git %s 失败：%v", command, &commandError{stderr, cause})
}
