package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/terminal"
)

type listJSON struct {
	Schema  int              `json:"schema"`
	Skills  []skillJSON      `json:"skills"`
	Skipped []checks.Skipped `json:"skipped"`
}

type skillJSON struct {
	Slug        string   `json:"slug"`
	Path        string   `json:"path"`
	Version     string   `json:"version"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
	Meta        bool     `json:"meta"`
	Mirrors     []string `json:"mirrors"`
}

func (l openLibrary) describe(s *skill.Skill) skillJSON {
	described := skillJSON{s.Label, l.path(s.Path), s.Version(), plain.Mask(s.Description()), append([]string{}, s.Tags()...), s.IsMeta(), []string{}}
	for _, mirror := range s.Mirrors {
		described.Mirrors = append(described.Mirrors, l.path(mirror.Path))
	}
	return described
}

func (s *session) listCommand() *cobra.Command {
	var format string
	var flags libraryFlags
	command := &cobra.Command{
		Use:   "list",
		Short: s.say(lang.T("List the skills of a library", "列出技能库中的技能")),
		Example: "  skillsteward list --from https://github.com/acme/skills\n" +
			"  skillsteward list --installed --format json",
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.inChosenLibrary(command, flags, func(library openLibrary) error { return s.list(library, format) })
		},
	}
	s.addLibraryFlags(command, &flags)
	s.addFormat(command, &format, "text", "json")
	return command
}

func (s *session) list(library openLibrary, format string) error {
	result := listJSON{jsonSchema, []skillJSON{}, library.unread}
	for _, found := range library.Skills {
		if !found.IsMirror() {
			result.Skills = append(result.Skills, library.describe(found))
		}
	}
	if format == "json" {
		return s.printJSON(result)
	}
	page := s.page()
	for _, listed := range result.Skills {
		page.Linef("%s  %s", page.Paint(terminal.Cyan, strings.TrimSpace(listed.Slug+" "+listed.Version)), page.Paint(terminal.Dim, listed.Path))
		if listed.Description != "" {
			page.Linef("  %s", shortDescription(listed.Description))
		}
	}
	return s.print(page.String())
}
