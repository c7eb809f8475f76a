package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/install"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/usage"
)

type showFlags struct {
	libraryFlags
	format, usage string
}

type showJSON struct {
	Schema int `json:"schema"`
	skillJSON
	Revision     string   `json:"revision"`
	Dependencies []string `json:"dependencies"`
	Files        []string `json:"files"`
	Install      string   `json:"install,omitempty"`
	Text         string   `json:"text"`
}

func (s *session) showCommand() *cobra.Command {
	var flags showFlags
	command := &cobra.Command{
		Use:   "show SLUG",
		Short: s.say(lang.T("Print a skill without installing it", "显示技能的内容，无需安装")),
		Example: "  skillsteward show deploy --from https://github.com/acme/skills\n" +
			"  skillsteward show deploy --installed --format json",
		Args: takes(1, 1),
		ValidArgsFunction: func(command *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
			if flags.installed {
				return startingWith(typed, s.installedSlugs())
			}
			// A URL opens no library, so pressing Tab fetches nothing.
			s.dir = s.resolvePath(flags.from)
			return s.completeSlugs(command, given, typed)
		},
		RunE: func(command *cobra.Command, args []string) error {
			return s.inChosenLibrary(command, flags.libraryFlags, func(library openLibrary) error { return s.show(library, args[0], flags) })
		},
	}
	s.addLibraryFlags(command, &flags.libraryFlags)
	s.addFormat(command, &flags.format, "text", "json")
	command.Flags().StringVar(&flags.usage, "usage", "", s.say(lang.T("note the reading in the usage `FILE` (default $SKILLSTEWARD_USAGE)", "把这次阅读记入使用记录文件 `FILE`（默认为 $SKILLSTEWARD_USAGE）")))
	return command
}

func (s *session) show(library openLibrary, name string, flags showFlags) error {
	found, err := install.Find(library.Library, library.address, strings.TrimSpace(name))
	if err != nil {
		return err
	}
	if found.Unreadable() {
		return lang.Errorf("%s is too large or is not UTF-8; `skillsteward check` says which", "%s 过大或不是 UTF-8；`skillsteward check` 会说明原因", library.path(found.Path))
	}
	revision, err := found.Revision()
	if err != nil {
		return err
	}
	s.exitCode = 0 // The result is whole even if another skill could not be read.
	if flags.format == "json" {
		err = s.printJSON(library.detail(found, revision))
	} else {
		err = s.print(plain.Block(strings.TrimSuffix(found.Text, "\n") + "\n"))
	}
	if err == nil {
		s.recordUse(flags.usage, usage.Event{Skill: library.installed.Label(found.Main), Kind: usage.Read, Revision: revision})
	}
	return err
}

func (l openLibrary) detail(s *skill.Skill, revision string) showJSON {
	result := showJSON{jsonSchema, l.describe(s), revision, []string{}, []string{}, l.installCommand(s), plain.Mask(s.Text)}
	for _, r := range s.References {
		var name string
		if r.Form == skill.Entry {
			name = r.Text
		} else if r.Strength == skill.Call && r.Target != nil && r.Target != s &&
			!slices.ContainsFunc(s.References, func(declared skill.Reference) bool {
				return declared.Form == skill.Entry && declared.Target == r.Target
			}) {
			name = r.Target.Label
		}
		if name != "" && !slices.Contains(result.Dependencies, name) {
			result.Dependencies = append(result.Dependencies, name)
		}
	}
	for _, file := range s.Files {
		result.Files = append(result.Files, l.path(file.Path))
	}
	return result
}
