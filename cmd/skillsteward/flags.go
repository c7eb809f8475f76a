package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) addFormat(command *cobra.Command, format *string, formats ...string) {
	command.Flags().Var(choice(format, formats[0], formats...), "format", s.say(lang.T("form of the output", "输出格式")))
}

func (s *session) addFailOn(command *cobra.Command, level *string) {
	command.Flags().Var(choice(level, "", "error", "warning", "notice", "never"), "fail-on",
		s.say(lang.T("mildest finding that gives exit code 1 (default error)", "达到此级别的问题会使退出码为 1（默认 error）")))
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
