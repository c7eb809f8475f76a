// Command skillsteward lints and reviews repositories of agent skills.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func main() {
	parallel.TuneGC()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s := &session{stdout: os.Stdout, stderr: os.Stderr, shown: localeIn(args)}
	root := s.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return s.exitCode
	}
	fmt.Fprintln(os.Stderr, "skillsteward:", plain.Line(lang.Explain(err, s.shown)))
	if !s.started || exit.IsBadUsage(err) || errors.Is(err, checks.ErrConfig) {
		return exit.Usage
	}
	return exit.Incomplete
}

// localeIn reads --locale ahead of the parser, because the help is written before that runs.
func localeIn(args []string) string {
	var config checks.Config
	for i, arg := range args {
		if value, found := strings.CutPrefix(arg, "--locale="); found {
			_ = config.Override(value, "") // reported once the flags are parsed
		} else if arg == "--locale" && i+1 < len(args) {
			_ = config.Override(args[i+1], "")
		}
	}
	return cmp.Or(config.Locale, lang.English)
}

func (s *session) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "skillsteward",
		Short: s.say(lang.T("Lint and review a repository of agent skills", "检查并评审智能体技能仓库")),
		Example: "  skillsteward init\n" +
			"  skillsteward check\n" +
			"  skillsteward review --base main",
		SilenceUsage: true, SilenceErrors: true, SuggestionsMinimumDistance: 2,
		Args: unknownCommand,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			if err := missingFlag(command); err != nil {
				return err
			}
			if !workspace.IsFolder(s.dir) {
				return lang.Errorf("there is no folder %s; give -C one that exists", "目录 %s 不存在；请给 -C 指定一个存在的目录", s.dir)
			}
			s.started = true
			return nil
		},
	}
	root.SetFlagErrorFunc(explainFlag)
	flags := root.PersistentFlags()
	flags.StringVarP(&s.dir, "directory", "C", ".", s.say(lang.T("run as if started in `DIR`", "如同在 `DIR` 中运行")))
	flags.StringVar(&s.configFile, "config", "", s.say(lang.T("read the configuration from `FILE` instead of .skillsteward.yml", "从 `FILE` 而不是 .skillsteward.yml 读取配置")))
	flags.Var(choice(&s.locale, "", lang.English, lang.Chinese), "locale", s.say(lang.T("language of the messages", "消息的语言")))
	s.addGroup(root, lang.T("Look after a library:", "维护技能库："), s.initCommand(), s.checkCommand(), s.reviewCommand(), s.attentionCommand(), s.graphCommand(), s.rulesCommand(), s.explainCommand())
	s.addGroup(root, lang.T("Write skills:", "编写技能："), s.newCommand(), s.translateCommand(), s.triggersCommand())
	s.addGroup(root, lang.T("Use skills:", "使用技能："), s.listCommand(), s.showCommand(), s.suggestCommand(), s.installCommand(), s.doctorCommand(), s.feedbackCommand())
	s.addGroup(root, lang.T("Run by editors and workflows:", "供编辑器和工作流调用："), s.lspCommand(), s.actionCommand())
	root.AddCommand(s.versionCommand())
	s.addVersionFlag(root)
	s.addCompletion(root)
	s.addHelp(root)
	return root
}
