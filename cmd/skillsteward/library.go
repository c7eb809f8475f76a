package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/install"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// libraryFlags choose the library that list, show and suggest read.
type libraryFlags struct {
	from      string
	installed bool
}

// openLibrary is the library that the flags chose.
type openLibrary struct {
	*skill.Library
	// address is set for --from, and installed for --installed.
	address   string
	installed install.Installed
	// unread is Skipped as JSON lists it. The user has been told of it.
	unread []checks.Skipped
}

// path is a path in the repository, or for an installed skill on disk.
func (l openLibrary) path(name string) string {
	if l.installed != nil {
		return l.installed.Path(name)
	}
	return name
}

// installCommand is empty unless the library is one to install from.
func (l openLibrary) installCommand(s *skill.Skill) string {
	if l.address == "" {
		return ""
	}
	return install.Command(s.Label, l.address)
}

func (s *session) addLibraryFlags(command *cobra.Command, flags *libraryFlags) {
	command.Flags().StringVar(&flags.from, "from", "", s.say(lang.T("read the skills of `REPO`: a folder or a git URL", "读取仓库 `REPO` 中的技能：目录或 git URL")))
	command.Flags().BoolVar(&flags.installed, "installed", false, s.say(lang.T("read the skills in the agents' own folders", "读取各智能体自己目录中的技能")))
}

// find takes slugs as the command line gives them. One slug may stand for several skills.
func (l openLibrary) find(slugs []string) (skills []*skill.Skill, err error) {
	for _, slug := range slugs {
		found := l.Find(slug)
		if len(found) == 0 {
			return nil, install.NoSuchSkill(l.Library, l.address, slug)
		}
		skills = append(skills, found...)
	}
	return skills, nil
}

// shortDescription is a description on one line of a list.
func shortDescription(description string) string {
	return plain.Line(plain.Clip(strings.Join(strings.Fields(plain.Mask(description)), " "), 140))
}

func (s *session) library(ctx context.Context, w *workspace.Workspace) (*skill.Library, error) {
	config, err := s.config(w.FS, "")
	if err != nil {
		return nil, err
	}
	return config.Load(ctx, w.FS, w.Options(ctx))
}

// inLibrary loads the skills here for one job, without checking them.
func (s *session) inLibrary(ctx context.Context, job func(openLibrary) error) error {
	return s.inWorkspace(ctx, nil, func(w *workspace.Workspace) error {
		library, err := s.library(ctx, w)
		if err != nil {
			return err
		}
		return s.useLibrary(openLibrary{Library: library}, job)
	})
}

func (s *session) useLibrary(l openLibrary, job func(openLibrary) error) error {
	if l.unread = s.reportUnread(l, l.Skipped); len(l.Skills)+len(l.Skipped) == 0 {
		return errNoSkills
	}
	return job(l)
}

// inChosenLibrary is inLibrary for a command that has the libraryFlags.
func (s *session) inChosenLibrary(command *cobra.Command, flags libraryFlags, job func(openLibrary) error) error {
	ctx, isRemote := command.Context(), command.Flags().Changed("from")
	switch {
	case !isRemote && !flags.installed:
		return s.inLibrary(ctx, job)
	case isRemote && flags.installed:
		return exit.BadUsage(lang.Errorf("give --from or --installed, not both", "--from 和 --installed 只能指定一个"))
	case s.configFile != "":
		return exit.BadUsage(lang.Errorf("--config is for the library here; leave it out with --from and --installed", "--config 只用于当前技能库；使用 --from 或 --installed 时请去掉它"))
	case flags.installed:
		l, err := s.installedLibrary(ctx)
		if err != nil {
			return err
		}
		return s.useLibrary(l, job)
	}
	ctx, cancel := context.WithTimeout(ctx, installTimeout)
	defer cancel()
	return install.Browse(ctx, s.dir, expandHome(flags.from), func(library *skill.Library, address string) error {
		return s.useLibrary(openLibrary{Library: library, address: address}, job)
	})
}

func (s *session) installedLibrary(ctx context.Context) (l openLibrary, err error) {
	home, _ := os.UserHomeDir() // Without one, only the project's folders are read.
	dir, err := filepath.Abs(s.dir)
	if err != nil {
		return l, err
	}
	if err := s.inWorkspace(ctx, nil, func(w *workspace.Workspace) (err error) {
		l.installed, err = install.ReadInstalled(install.TargetsNear(home, dir, w.Root))
		return err
	}); err != nil {
		return l, err
	}
	if len(l.installed) == 0 {
		return l, lang.Errorf("no skills are installed in the agents' folders; `skillsteward install` puts one there", "各智能体的目录中没有已安装的技能；可用 `skillsteward install` 安装")
	}
	l.Library, err = l.installed.Load(ctx)
	return l, err
}
