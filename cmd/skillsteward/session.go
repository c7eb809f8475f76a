package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/progress"
	"github.com/skillsteward/skillsteward/internal/terminal"
	"github.com/skillsteward/skillsteward/internal/workspace"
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

// inLibrary loads the skills for one job, without checking them. Any that cannot be read make the run incomplete.
func (s *session) inLibrary(ctx context.Context, job func(*skill.Library) error) error {
	return s.inWorkspace(ctx, nil, func(w *workspace.Workspace) error {
		config, err := s.config(w.FS, "")
		if err != nil {
			return err
		}
		library, err := config.Load(ctx, w.FS, w.Options(ctx))
		if err != nil {
			return err
		}
		for _, skipped := range library.Skipped {
			s.log(lang.T("not read: %s: %v", "未读取：%s：%v", skipped.Path, skipped.Cause))
			s.exitCode = exitIncomplete
		}
		if len(library.Skills)+len(library.Skipped) == 0 {
			return errors.New(s.say(workspace.NoSkills))
		}
		return job(library)
	})
}

// config reads --config, or else the tree's own configuration, and applies the flags to it.
func (s *session) config(tree fs.FS, failOn string) (config *checks.Config, err error) {
	if s.configFile == "" {
		config, err = checks.ReadConfig(tree)
	} else if content, readErr := os.ReadFile(workspace.Absolute(s.dir, s.configFile)); readErr != nil {
		err = usageError{lang.Errorf("%v; give --config a file that exists", "%v；请给 --config 指定一个存在的文件", readErr)}
	} else {
		config, err = checks.ParseConfig(s.configFile, content)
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

// log says something on the side, leaving stdout to the result.
func (s *session) log(text lang.Text) {
	_, _ = io.WriteString(s.stderr, s.page().Say(text)+"\n") // there is nowhere else to complain
}

func (s *session) printJSON(value any) error {
	encoder := json.NewEncoder(s.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// choiceFlag is a flag that takes one of a few words, in any letter case.
type choiceFlag struct {
	value   *string
	allowed []string
}

func choice(value *string, initial string, allowed ...string) choiceFlag {
	*value = initial
	return choiceFlag{value, allowed}
}

func (c choiceFlag) String() string { return *c.value }

func (c choiceFlag) Type() string { return strings.Join(c.allowed, "|") }

func (c choiceFlag) Set(word string) error {
	if *c.value = strings.ToLower(word); !slices.Contains(c.allowed, *c.value) {
		return lang.Errorf("choose from %s", "请从 %s 中选择", strings.Join(c.allowed, ", "))
	}
	return nil
}
