package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/lsp"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: s.say(lang.T("Serve findings, fixes and renaming to an editor", "向编辑器提供检查结果、修正和重命名")),
		Long: s.say(lang.T("Speak the Language Server Protocol on standard input and output. An editor starts this command.",
			"在标准输入和输出上使用语言服务器协议（LSP）。此命令由编辑器启动。")),
		Example: "  skillsteward lsp\n" +
			"  skillsteward lsp --locale zh",
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			options := lsp.Options{Dir: s.dir, Locale: s.locale, Log: s.stderr}
			if s.configFile != "" {
				options.ConfigFile = s.resolvePath(s.configFile)
			}
			stream := struct {
				io.Reader
				io.WriteCloser
			}{os.Stdin, s.stdout}
			err := lsp.Serve(command.Context(), stream, options)
			if errors.Is(err, lsp.ErrNoShutdown) {
				s.exitCode = 1 // as the protocol asks
				return nil
			}
			return err
		},
	}
	command.Flags().Bool("stdio", true, s.say(lang.T("has no effect; some editors pass it", "没有作用；有些编辑器会传入此选项")))
	return command
}
