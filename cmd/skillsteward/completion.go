package main

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/install"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// addCompletion adds the completion command, and says what the other commands' values may be.
func (s *session) addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	cobra.CheckErr(root.MarkPersistentFlagDirname("directory"))
	s.completeFlags(root)
	for _, command := range root.Commands() {
		s.completeFlags(command)
		if command.Name() == "completion" {
			s.describeCompletion(command)
		} else if command.Args != nil && command.Args(command, []string{""}) != nil && command.Args(command, nil) == nil {
			command.ValidArgsFunction = cobra.NoFileCompletions // it takes no arguments
		}
	}
}

func (s *session) describeCompletion(command *cobra.Command) {
	examples := map[string]string{
		"bash":       "  source <(skillsteward completion bash)",
		"zsh":        "  source <(skillsteward completion zsh)",
		"fish":       "  skillsteward completion fish | source",
		"powershell": "  skillsteward completion powershell | Out-String | Invoke-Expression",
	}
	command.Short = s.say(lang.T("Print a shell's completion script", "输出 shell 的补全脚本"))
	command.Long, command.Example, command.Args = "", examples["bash"], cobra.ArbitraryArgs
	// Without a RunE, cobra would answer an unknown shell with help and exit code 0.
	command.RunE = func(*cobra.Command, []string) error {
		return exit.BadUsage(lang.Errorf("name a shell: bash, zsh, fish or powershell", "请指定 shell：bash、zsh、fish 或 powershell"))
	}
	for _, shell := range command.Commands() {
		shell.Short = s.say(lang.T("Print the completion script for %s", "输出 %s 的补全脚本", shell.Name()))
		shell.Long, shell.Example, shell.Args = "", examples[shell.Name()], takes(0, 0)
		shell.Flag("no-descriptions").Usage = s.say(lang.T("complete without descriptions", "补全时不显示说明"))
	}
}

func (s *session) completeFlags(command *cobra.Command) {
	slugs := commaSeparated(s.completeSlugs)
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		complete := map[string]cobra.CompletionFunc{
			"only": commaSeparated(s.completeRules), "require": slugs, "allow": slugs, "exclude": slugs,
		}[flag.Name]
		if words, isChoice := flag.Value.(choiceFlag); isChoice {
			complete = cobra.FixedCompletions(words.allowed, cobra.ShellCompDirectiveNoFileComp)
		}
		if complete != nil {
			cobra.CheckErr(command.RegisterFlagCompletionFunc(flag.Name, complete))
		}
	})
}

// completeRules includes the repository's house rules, and the groups for every command but explain.
func (s *session) completeRules(command *cobra.Command, _ []string, typed string) (ids []string, _ cobra.ShellCompDirective) {
	config, _ := s.ruleConfig(command.Context()) // The command itself reports a broken one.
	for _, rule := range cmp.Or(config, &checks.Config{}).Rules() {
		if ids = append(ids, cobra.CompletionWithDesc(rule.ID, plain.Line(s.say(rule.Summary)))); command.Name() != "explain" {
			ids = append(ids, rule.Group)
		}
	}
	return startingWith(typed, ids)
}

// inertSlug keeps a folder's name from meaning something to the shell that completes it.
var inertSlug = lazy.Regexp(`^[\pL\pN][\pL\pM\pN._/-]*$`)

func (s *session) completeSlugs(command *cobra.Command, given []string, typed string) (slugs []string, _ cobra.ShellCompDirective) {
	// Tab may be pressed in a home folder, which would take long to walk.
	ctx, stop := context.WithTimeout(command.Context(), 3*time.Second)
	defer stop()
	// Without a library there is nothing to offer, and the command itself will say why.
	_ = s.inLibrary(ctx, func(library openLibrary) error {
		for _, found := range library.Skills {
			if !found.IsMirror() && inertSlug.MatchString(found.Label) && !slices.Contains(given, found.Label) {
				slugs = append(slugs, found.Label)
			}
		}
		return nil
	})
	return startingWith(typed, slugs)
}

// commaSeparated completes the last entry of a list.
func commaSeparated(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		entries, directive := complete(command, strings.Split(earlier, ","), typed[len(earlier):])
		for i := range entries {
			entries[i] = earlier + entries[i]
		}
		return entries, directive
	}
}

// installedSlugs are those of the skills that agents load here.
func (s *session) installedSlugs() (slugs []string) {
	home, _ := os.UserHomeDir() // Without one, only the project's folders are listed.
	for _, folder := range install.Folders(home, s.dir) {
		entries, _ := fs.Glob(os.DirFS(folder), "*/"+skill.EntryName) // The pattern is sound.
		for _, entry := range entries {
			if slug := path.Dir(entry); inertSlug.MatchString(slug) {
				slugs = append(slugs, slug)
			}
		}
	}
	return slugs
}

func (s *session) completeFeedback(command *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
	switch len(given) {
	case 0:
		slugs, _ := s.completeSlugs(command, given, typed)
		return startingWith(typed, append(slugs, s.installedSlugs()...))
	case 1:
		return startingWith(typed, []string{"ok", "fail"})
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

func startingWith(typed string, words []string) ([]string, cobra.ShellCompDirective) {
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) })
	slices.Sort(words)
	return slices.Compact(words), cobra.ShellCompDirectiveNoFileComp
}
