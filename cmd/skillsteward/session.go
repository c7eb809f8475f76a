package main

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/progress"
	"github.com/skillsteward/skillsteward/report"
	"github.com/skillsteward/skillsteward/report/terminal"
	"github.com/skillsteward/skillsteward/report/usage"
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

func (s *session) say(text lang.Text) string { return text.In(s.shown) }

// inWorkspace opens the library that holds the paths for the length of one job.
func (s *session) inWorkspace(ctx context.Context, paths []string, job func(*workspace.Workspace) error) error {
	w, err := workspace.Open(ctx, s.dir, paths)
	if err != nil {
		return exit.BadUsage(err)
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

// config reads --config, or else the tree's own configuration, and applies the flags to it.
func (s *session) config(tree fs.FS, failOn string) (config *checks.Config, err error) {
	if s.configFile == "" {
		config, err = checks.ReadConfig(tree)
	} else if content, readErr := os.ReadFile(s.resolvePath(s.configFile)); readErr != nil {
		err = exit.BadUsage(lang.Errorf("%v; give --config a file that exists", "%v；请给 --config 指定一个存在的文件", readErr))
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

// reportUnread tells the user what could not be read, which makes the run incomplete, and returns it as JSON lists it.
func (s *session) reportUnread(l openLibrary, unread []skill.Skipped) []checks.Skipped {
	skipped := []checks.Skipped{}
	for _, one := range unread {
		s.log(lang.T("not read: %s: %v", "未读取：%s：%v", l.path(one.Path), one.Cause))
		skipped, s.exitCode = append(skipped, checks.Skipped{Path: l.path(one.Path), Reason: lang.Explain(one.Cause, s.shown)}), exit.Incomplete
	}
	return skipped
}

// reportNotes logs notes, and returns them as JSON lists them.
func (s *session) reportNotes(notes []lang.Text) []string {
	said := []string{}
	for _, note := range notes {
		s.log(note)
		said = append(said, s.say(note))
	}
	return said
}

// recordUse appends to the usage file of --usage or the environment, if there is one. A failure only warns, since the work is done.
func (s *session) recordUse(flag string, event usage.Event) {
	if file := cmp.Or(flag, os.Getenv("SKILLSTEWARD_USAGE")); file != "" {
		event.Time = time.Now()
		if err := usage.Append(s.resolvePath(file), event); err != nil {
			s.log(lang.T("this was not noted in the usage file: %v", "未能记入使用记录文件：%v", err))
		}
	}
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
