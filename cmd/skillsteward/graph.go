package main

import (
	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/graph"
)

func (s *session) graphCommand() *cobra.Command {
	var format string
	var mentions bool
	command := &cobra.Command{
		Use:   "graph [SLUG...]",
		Short: s.say(lang.T("Print how the skills depend on each other", "输出技能之间的依赖关系图")),
		Long:  s.say(lang.T("Print how the skills depend on each other. Slugs narrow it to those skills, what they need and what needs them.", "输出技能之间的依赖关系图。给出技能名时，只保留这些技能、它们依赖的技能和依赖它们的技能。")),
		Example: "  skillsteward graph\n" +
			"  skillsteward graph fetch-logs --mentions --format json",
		ValidArgsFunction: s.completeSlugs,
		RunE: func(command *cobra.Command, slugs []string) error {
			return s.inLibrary(command.Context(), func(library openLibrary) error {
				around, err := library.find(slugs)
				if err != nil {
					return err
				}
				drawn := graph.New(library.Library, around, mentions)
				if format == "json" {
					return s.printJSON(struct {
						*graph.Graph
						Skipped []checks.Skipped `json:"skipped"`
					}{drawn, library.unread})
				}
				if len(drawn.Edges) == 0 && !mentions {
					s.log(lang.T("No dependencies to draw; --mentions adds plain links.", "没有可画的依赖；加上 --mentions 可包含普通链接。"))
				}
				return s.print(drawn.Mermaid())
			})
		},
	}
	s.addFormat(command, &format, "mermaid", "json")
	command.Flags().BoolVar(&mentions, "mentions", false, s.say(lang.T("also draw links that are no dependency, dotted", "同时用虚线画出不构成依赖的链接")))
	return command
}
