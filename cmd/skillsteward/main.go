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
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const (
	exitFindings   = 1
	exitUsage      = 2
	exitIncomplete = 3
)

func main() {
	tuneCollector()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s := &session{stdout: os.Stdout, stderr: os.Stderr, shown: localeIn(args)}
	root := s.rootCommand()
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return s.exitCode
	}
	message := plain.Line(lang.Explain(err, s.shown))
	if !s.started {
		message = s.say(lang.T("%s; see `%s --help`", "%s；请参阅 `%s --help`", strings.Join(strings.Fields(err.Error()), " "), command.CommandPath()))
	}
	fmt.Fprintln(os.Stderr, "skillsteward:", plain.Line(message))
	if _, isUsage := errors.AsType[usageError](err); isUsage || !s.started || errors.Is(err, checks.ErrConfig) {
		return exitUsage
	}
	return exitIncomplete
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
		Example: "  skillsteward check\n" +
			"  skillsteward review --base main",
		SilenceUsage: true, SilenceErrors: true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			if err := command.ValidateRequiredFlags(); err != nil {
				return err
			}
			s.started = true
			return new(checks.Config).Override(s.locale, "")
		},
	}
	flags := root.PersistentFlags()
	flags.StringVarP(&s.dir, "directory", "C", ".", s.say(lang.T("run as if started in `DIR`", "如同在 `DIR` 中运行")))
	flags.StringVar(&s.configFile, "config", "", s.say(lang.T("read the configuration from `FILE` instead of .skillsteward.yml", "从 `FILE` 而不是 .skillsteward.yml 读取配置")))
	flags.Var(choice(&s.locale, "", lang.English, lang.Chinese), "locale", s.say(lang.T("language of the messages", "消息的语言")))
	root.AddCommand(s.initCommand(), s.checkCommand(), s.reviewCommand(), s.attentionCommand(), s.suggestCommand(), s.feedbackCommand(), s.installCommand(), s.doctorCommand(), s.graphCommand(), s.rulesCommand(), s.explainCommand(), s.actionCommand(), s.versionCommand())
	s.addVersionFlag(root)
	s.addCompletion(root)
	return root
}
