package main

import (
	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/internal/build"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (s *session) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   s.say(lang.T("Print the version", "显示版本")),
		Example: "  skillsteward version",
		Args:    takes(0, 0),
		RunE:    func(*cobra.Command, []string) error { return s.print("skillsteward " + build.Version() + "\n") },
	}
}

// addVersionFlag makes --version print what the command does.
func (s *session) addVersionFlag(root *cobra.Command) {
	root.Version = build.Version()
	root.SetVersionTemplate("skillsteward {{.Version}}\n")
	root.Flags().BoolP("version", "v", false, s.say(lang.T("print the version", "显示版本")))
}
