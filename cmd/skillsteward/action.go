package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/bot/action"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) actionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "action",
		Short:   s.say(lang.T("Run as a GitHub Action, from the runner's variables", "作为 GitHub Action 运行，读取运行器的环境变量")),
		Example: `  INPUT_TOKEN="$GITHUB_TOKEN" skillsteward action`,
		Args:    takes(0, 0),
		Run: func(command *cobra.Command, _ []string) {
			getenv := func(name string) string {
				if name == "INPUT_LOCALE" && s.locale != "" {
					return s.locale
				}
				return os.Getenv(name)
			}
			s.exitCode = action.Run(command.Context(), getenv, s.stdout, s.stderr)
		},
	}
}
