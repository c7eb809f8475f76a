package main

import (
	"cmp"
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/install"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/usage"
)

// installTimeout bounds fetching, copying and waiting for another install.
const installTimeout = 15 * time.Minute

type installFlags struct {
	from, agent, to, usage string
	force                  bool
}

func (s *session) installCommand() *cobra.Command {
	var flags installFlags
	command := &cobra.Command{
		Use:   "install SLUG[@VERSION]... --from REPO",
		Short: s.say(lang.T("Copy a skill and its dependencies to where an agent finds them", "把技能及其依赖复制到智能体能找到的位置")),
		Example: "  skillsteward install deploy --from https://github.com/acme/skills --agent claude\n" +
			"  skillsteward install deploy@1.2.0 --from ../skills --to .claude/skills",
		Args: takes(1, math.MaxInt),
		ValidArgsFunction: func(command *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
			// A URL opens no library, so pressing Tab fetches nothing.
			s.dir = s.resolvePath(flags.from)
			return s.completeSlugs(command, given, typed)
		},
		RunE: func(command *cobra.Command, args []string) error { return s.install(command.Context(), args, flags) },
	}
	set := command.Flags()
	set.StringVar(&flags.from, "from", "", s.say(lang.T("the `REPO` that has the skill: a folder or a git URL", "技能所在的仓库 `REPO`：目录或 git URL")))
	set.Var(choice(&flags.agent, "", slices.Concat(install.Agents(), []string{"all"})...), "agent", s.say(lang.T("install for this agent, in your home folder (claude when CLAUDECODE=1)", "为该智能体安装到主目录（CLAUDECODE=1 时默认为 claude）")))
	set.StringVar(&flags.to, "to", "", s.say(lang.T("install in `DIR` instead", "改为安装到 `DIR`")))
	set.StringVar(&flags.usage, "usage", "", s.say(lang.T("note the install in the usage `FILE` (default $SKILLSTEWARD_USAGE)", "把这次安装记入使用记录文件 `FILE`（默认为 $SKILLSTEWARD_USAGE）")))
	set.BoolVar(&flags.force, "force", false, s.say(lang.T("replace the named skills' folders, keeping a backup, and do without dependencies that the source lacks", "覆盖所指定技能的目录并保留备份，同时忽略来源中缺少的依赖")))
	cobra.CheckErr(command.MarkFlagRequired("from"))
	cobra.CheckErr(command.MarkFlagDirname("to"))
	return command
}

func (s *session) install(ctx context.Context, skills []string, flags installFlags) error {
	targets, err := s.installTargets(flags)
	if err != nil {
		return exit.BadUsage(err)
	}
	ctx, cancel := context.WithTimeout(ctx, installTimeout)
	defer cancel()
	ctx, stop := s.showProgress(ctx)
	results, err := install.Install(ctx, install.Request{Skills: skills, From: expandHome(flags.from), Dir: s.dir, Targets: targets, Force: flags.force})
	stop()
	page := s.page()
	for _, result := range results {
		result.Print(page)
	}
	if len(results) > 0 {
		for _, o := range results[0].Outcomes {
			if o.Asked {
				s.recordUse(flags.usage, usage.Event{Skill: o.Skill, Kind: usage.Install, Revision: o.Revision})
			}
		}
	}
	return cmp.Or(err, s.print(page.String()))
}

func (s *session) installTargets(flags installFlags) (targets []string, err error) {
	switch {
	case flags.to != "" && flags.agent != "":
		return nil, lang.Errorf("give --agent or --to, not both", "--agent 和 --to 只能指定一个")
	case flags.to != "":
		dir, err := filepath.Abs(s.resolvePath(flags.to))
		return []string{dir}, err
	case flags.agent == "" && os.Getenv("CLAUDECODE") != "1":
		return nil, lang.Errorf("say where to install: --agent %s or all, or --to DIR", "请指定安装位置：--agent %s 或 all，或 --to DIR", strings.Join(install.Agents(), ", "))
	}
	agents := []string{cmp.Or(flags.agent, "claude")}
	if flags.agent == "all" {
		agents = install.Agents()
	}
	home, homeErr := os.UserHomeDir()
	for _, agent := range agents {
		folder := install.AgentFolder(home, agent)
		if folder == "" {
			return nil, lang.Errorf("%v; give --to DIR", "%v；请指定 --to DIR", homeErr)
		}
		if !slices.Contains(targets, folder) {
			targets = append(targets, folder)
		}
	}
	return targets, nil
}
