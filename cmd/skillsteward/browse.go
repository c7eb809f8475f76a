package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/install"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/lang"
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

// inChosenLibrary is inLibrary for a command that has the libraryFlags.
func (s *session) inChosenLibrary(command *cobra.Command, flags libraryFlags, job func(openLibrary) error) error {
	ctx, from, isRemote := command.Context(), strings.TrimSpace(flags.from), command.Flags().Changed("from")
	if !isRemote && !flags.installed {
		return s.inLibrary(ctx, func(library *skill.Library) error { return job(openLibrary{Library: library}) })
	}
	use := func(l openLibrary) error {
		for _, skipped := range l.Skipped {
			s.log(lang.T("not read: %s: %v", "未读取：%s：%v", l.path(skipped.Path), skipped.Cause))
			s.exitCode = exitIncomplete
		}
		if len(l.Skills)+len(l.Skipped) == 0 {
			return errNoSkills
		}
		return job(l)
	}
	switch {
	case isRemote && flags.installed:
		return usageError{lang.Errorf("give --from or --installed, not both", "--from 和 --installed 只能指定一个")}
	case s.configFile != "":
		return usageError{lang.Errorf("--config is for the library here; leave it out with --from and --installed", "--config 只用于当前技能库；使用 --from 或 --installed 时请去掉它")}
	case flags.installed:
		l, err := s.installedLibrary(ctx)
		if err != nil {
			return err
		}
		return use(l)
	case from == "":
		return usageError{lang.Errorf("give --from a folder or a git URL", "请给 --from 指定目录或 git URL")}
	}
	ctx, cancel := context.WithTimeout(ctx, installTimeout)
	defer cancel()
	return install.Browse(ctx, s.dir, from, func(library *skill.Library, address string) error {
		return use(openLibrary{Library: library, address: address})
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
