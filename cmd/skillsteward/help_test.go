package main

import (
	"bytes"
	"strings"
	"testing"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/shell"

	"github.com/skillsteward/skillsteward/internal/lang"
)

func commandsBelow(command *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{command}
	for _, child := range command.Commands() {
		all = append(all, commandsBelow(child)...)
	}
	return all
}

func isChinese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

func TestEveryCommandHasHelpInBothLanguages(t *testing.T) {
	for locale, heading := range map[string]string{lang.English: "Examples:", lang.Chinese: "示例："} {
		for _, command := range commandsBelow((&session{shown: locale}).rootCommand()) {
			var help bytes.Buffer
			command.SetOut(&help)
			if err := command.Help(); err != nil {
				t.Fatal(err)
			}
			if _, examples, _ := strings.Cut(help.String(), heading); !strings.Contains(examples, command.Example) || !strings.Contains(command.Example, command.CommandPath()) {
				t.Errorf("%s (%s) has no example:\n%s", command.CommandPath(), locale, &help)
			}
			texts := []string{command.Short, command.Long}
			command.LocalFlags().VisitAll(func(flag *pflag.Flag) { texts = append(texts, flag.Usage) })
			for _, text := range texts {
				if text != "" && isChinese(text) != (locale == lang.Chinese) {
					t.Errorf("%s: %q is not in %s", command.CommandPath(), text, locale)
				}
			}
			for _, english := range []string{"Usage:", "Flags:", "Commands:", "(default", "more information"} {
				if locale == lang.Chinese && strings.Contains(help.String(), english) {
					t.Errorf("%s: the Chinese help says %q", command.CommandPath(), english)
				}
			}
		}
	}
}

// parse takes a command line as far as running it.
func parse(locale string, args []string) error {
	command, rest, err := (&session{shown: locale}).rootCommand().Find(args)
	if err != nil {
		return err
	}
	if err := command.ParseFlags(rest); err != nil {
		return command.FlagErrorFunc()(command, err)
	}
	if err := command.ValidateArgs(command.Flags().Args()); err != nil {
		return err
	}
	return missingFlag(command)
}

func TestEveryExampleIsAccepted(t *testing.T) {
	for _, command := range commandsBelow(new(session).rootCommand()) {
		for example := range strings.Lines(command.Example) {
			// The shell's own part of an example is left out.
			_, line, _ := strings.Cut(example, "skillsteward ")
			line, _, _ = strings.Cut(strings.TrimRight(line, ")\n"), "|")
			args, err := shell.Fields(line, nil)
			if err == nil {
				err = parse(lang.English, args)
			}
			if err != nil {
				t.Errorf("%s: %v", example, err)
			}
		}
	}
}

func TestEveryCommandSaysWhatToDoAboutAWrongFlag(t *testing.T) {
	for _, command := range commandsBelow(new(session).rootCommand()) {
		for _, mistake := range []string{"--no-such-flag", "-Z", "--config", "--locale=fr", "--help=perhaps", "---"} {
			args := strings.Fields(command.CommandPath() + " " + mistake)[1:]
			for locale, separator := range map[string]string{lang.English: "; ", lang.Chinese: "；"} {
				err := parse(locale, args)
				if err == nil {
					t.Errorf("%s is accepted", args)
				} else if _, next, _ := strings.Cut(lang.Explain(err, locale), separator); next == "" || isChinese(next) != (locale == lang.Chinese) {
					t.Errorf("%s has no next step in %s: %s", args, locale, lang.Explain(err, locale))
				}
			}
		}
	}
}
