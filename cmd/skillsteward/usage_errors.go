package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// Cobra reports usage errors only in English and with no next step, so this file writes its own.

// commandAliases are what other tools call our commands.
var commandAliases = map[string]string{
	"lint": "check", "validate": "check", "fix": "check --fix", "diff": "review --base main", "report": "attention",
	"search": "suggest TASK", "find": "suggest TASK", "add": "install", "update": "doctor --fix", "setup": "init",
}

// unknownCommand explains a first word that is no command.
func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	meant := commandAliases[strings.ToLower(args[0])]
	if strings.ContainsAny(args[0], `./\`) {
		meant = "check " + args[0]
	} else if near := root.SuggestionsFor(args[0]); meant == "" && args[0] != "" && len(near) > 0 {
		meant = near[0]
	}
	if meant == "" {
		return lang.Errorf("there is no command %q; `skillsteward --help` lists them", "没有 %q 这个命令；`skillsteward --help` 可列出全部命令", args[0])
	}
	return lang.Errorf("there is no command %q; did you mean `skillsteward %s`?", "没有 %q 这个命令；是不是 `skillsteward %s`？", args[0], meant)
}

// withExample ends an error with the command's first example.
func withExample(command *cobra.Command, complaint lang.Text) error {
	example, _, _ := strings.Cut(strings.TrimSpace(command.Example), "\n")
	return lang.Errorf("%s; try `%s`, or see `%s --help`", "%s；可以试试 `%s`，或参阅 `%s --help`", complaint, example, command.CommandPath())
}

// takes checks the number of arguments.
func takes(minArgs, maxArgs int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < minArgs:
			return withExample(command, lang.T("`%s` lacks an argument", "`%s` 缺少参数", command.Use))
		case len(args) > maxArgs:
			return withExample(command, lang.T("`%s` does not take the argument %q", "`%s` 不接受参数 %q", command.Name(), args[maxArgs]))
		}
		return nil
	}
}

func missingFlag(command *cobra.Command) (err error) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, required := flag.Annotations[cobra.BashCompOneRequiredFlag]; required && !flag.Changed {
			err = withExample(command, lang.T("--%s is required", "必须指定 --%s", flag.Name))
		}
	})
	return err
}

func explainFlag(command *cobra.Command, err error) error {
	// The flags of a misspelt command are not the mistake.
	if !command.HasParent() && command.Flags().NArg() > 0 {
		return unknownCommand(command, command.Flags().Args())
	}
	complaint := lang.Raw(err.Error())
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is {
		return unknownFlag(command, unknown)
	} else if empty, is := errors.AsType[*pflag.ValueRequiredError](err); is {
		value, _ := pflag.UnquoteUsage(empty.GetFlag())
		complaint = lang.T("--%s needs a value: %s", "--%s 需要一个值：%s", empty.GetFlag().Name, value)
	} else if invalid, is := errors.AsType[*pflag.InvalidValueError](err); is {
		complaint = lang.T("--%s cannot be %q", "--%s 不能是 %q", invalid.GetFlag().Name, invalid.GetValue())
		if _, isChoice := invalid.GetFlag().Value.(choiceFlag); isChoice {
			return lang.Errorf("%s; %v", "%s；%v", complaint, invalid.Unwrap())
		}
	}
	return lang.Errorf("%s; see `%s --help`", "%s；请参阅 `%s --help`", complaint, command.CommandPath())
}

// unknownFlag knows -fix for --fix and --json for --format json, and otherwise lists the flags.
func unknownFlag(command *cobra.Command, unknown *pflag.NotExistError) error {
	typed := "--" + unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		typed = "-" + letters
	}
	word := strings.ToLower(strings.TrimLeft(typed, "-"))
	var known []string
	var meant string
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		known = append(known, "--"+flag.Name)
		if words, isChoice := flag.Value.(choiceFlag); isChoice && slices.Contains(words.allowed, word) {
			meant = flag.Name + " " + word
		} else if flag.Name == word {
			meant = word
		}
	})
	if meant != "" {
		return lang.Errorf("there is no flag %s; did you mean `--%s`?", "没有 %s 这个选项；是不是 `--%s`？", typed, meant)
	}
	return lang.Errorf("there is no flag %s; `%s` takes %s", "没有 %s 这个选项；`%s` 的选项有 %s", typed, command.CommandPath(), strings.Join(known, ", "))
}
