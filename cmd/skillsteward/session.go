package main

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/progress"
	"github.com/skillsteward/skillsteward/report"
	"github.com/skillsteward/skillsteward/report/terminal"
)

const jsonSchema = 1

// session is what the commands share: the global flags, the streams and the outcome.
type session struct {
	dir, configFile, locale string
	stdout, stderr          *os.File
	// shown is the locale in force: the flag's, or once it is read the configuration's.
	shown string
	// started is set once the command line has been accepted.
	started  bool
	exitCode int
}

var errNoSkills = lang.Errorf("%s", "%s", skill.NoSkills)

// usageError is a mistake in what the user asked for.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func (s *session) say(text lang.Text) string { return text.In(s.shown) }

// inWorkspace opens the library that holds the paths for the length of one job.
func (s *session) inWorkspace(ctx context.Context, paths []string, job func(*workspace.Workspace) error) error {
	w, err := workspace.Open(ctx, s.dir, paths)
	if err != nil {
		return usageError{err}
	}
	defer func() { _ = w.Close() }() // it only read
	return job(w)
}

// onWorkspace adapts a job to cobra's RunE, opening the library that holds the command's arguments.
func (s *session) onWorkspace(job func(context.Context, *workspace.Workspace) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, paths []string) error {
		return s.inWorkspace(command.Context(), paths, func(w *workspace.Workspace) error { return job(command.Context(), w) })
	}
}

// inLibrary loads the skills for one job, without checking them. Any that cannot be read make the run incomplete.
func (s *session) inLibrary(ctx context.Context, job func(*skill.Library) error) error {
	return s.inWorkspace(ctx, nil, func(w *workspace.Workspace) error {
		library, err := s.library(ctx, w)
		if err != nil {
			return err
		}
		for _, skipped := range library.Skipped {
			s.log(lang.T("not read: %s: %v", "未读取：%s：%v", skipped.Path, skipped.Cause))
			s.exitCode = exitIncomplete
		}
		if len(library.Skills)+len(library.Skipped) == 0 {
			return errNoSkills
		}
		return job(library)
	})
}

func (s *session) library(ctx context.Context, w *workspace.Workspace) (*skill.Library, error) {
	config, err := s.config(w.FS, "")
	if err != nil {
		return nil, err
	}
	return config.Load(ctx, w.FS, w.Options(ctx))
}

// config reads --config, or else the tree's own configuration, and applies the flags to it.
func (s *session) config(tree fs.FS, failOn string) (config *checks.Config, err error) {
	if s.configFile == "" {
		config, err = checks.ReadConfig(tree)
	} else if content, readErr := os.ReadFile(workspace.Absolute(s.dir, s.configFile)); readErr != nil {
		err = usageError{lang.Errorf("%v; give --config a file that exists", "%v；请给 --config 指定一个存在的文件", readErr)}
	} else {
		config, err = checks.ParseConfigFor(tree, s.configFile, content)
	}
	if err != nil {
		return nil, err
	}
	err = config.Override(s.locale, failOn)
	s.shown = config.Locale
	return config, err
}

func isTerminal(stream *os.File) bool {
	return os.Getenv("TERM") != "dumb" && term.IsTerminal(int(stream.Fd()))
}

func (s *session) colour() bool { return os.Getenv("NO_COLOR") == "" && isTerminal(s.stdout) }

// showProgress does nothing unless stderr is a terminal. Call stop before printing.
func (s *session) showProgress(ctx context.Context) (watched context.Context, stop func()) {
	if !isTerminal(s.stderr) {
		return ctx, func() {}
	}
	return progress.Show(ctx, s.stderr, s.shown)
}

func (s *session) page() *terminal.Page {
	return &terminal.Page{Locale: s.shown, Colour: s.colour()}
}

func (s *session) print(text string) error {
	_, err := io.WriteString(s.stdout, text)
	return err
}

// log writes to stderr, leaving stdout to the result.
func (s *session) log(text lang.Text) {
	_, _ = io.WriteString(s.stderr, s.page().Say(text)+"\n") // there is nowhere else to complain
}

func (s *session) printJSON(value any) error { return plain.WriteJSON(s.stdout, value) }

// printReport prints a review or a needs-attention report.
func (s *session) printReport(format string, result interface {
	Text(colour bool) string
	Markdown(report.Page) string
}) error {
	switch format {
	case "json":
		return s.printJSON(result)
	case "markdown":
		return s.print(result.Markdown(report.Page{}))
	}
	return s.print(result.Text(s.colour()))
}

// resolvePath resolves a path to write to or read back. No shell expands the "~" of --to=~/skills, or of a
// variable set in an agent's settings, and a folder named "~" is never what was meant.
func (s *session) resolvePath(name string) string {
	if first, rest, _ := strings.Cut(filepath.ToSlash(name), "/"); first == "~" {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return workspace.Absolute(s.dir, name)
}
