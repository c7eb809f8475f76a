package main

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/internal/appfile"
	"github.com/skillsteward/skillsteward/internal/appsetup"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func setupCommand() *cobra.Command {
	var options appsetup.Options
	command := &cobra.Command{
		Use:   "setup --webhook-url URL",
		Short: "Register a GitHub App in the browser, and store its credentials",
		Example: "  skillsteward-app setup --webhook-url https://skills.example.com/webhook\n" +
			"  skillsteward-app setup --webhook-url https://skills.example.com/webhook --org acme",
		Args: cobra.NoArgs,
		PreRunE: func(command *cobra.Command, _ []string) (err error) {
			if locale := command.Flag("locale"); locale != nil {
				options.Locale = locale.Value.String()
			}
			// The environment's API belongs with the environment's server.
			if options.ServerURL == "" {
				options.ServerURL = os.Getenv("GITHUB_SERVER_URL")
				options.APIURL = cmp.Or(options.APIURL, os.Getenv("GITHUB_API_URL"))
			}
			if options.DataDir, err = appfile.DataDir(os.Getenv); err != nil {
				return err
			}
			return options.Resolve()
		},
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return appsetup.Run(ctx, options, func(line lang.Text) {
				_, _ = fmt.Fprintln(command.OutOrStdout(), plain.Line(line.In(options.Locale))) // the pages say the same
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.WebhookURL, "webhook-url", "", "the `URL` at which GitHub will reach the App's /webhook (required)")
	flags.StringVar(&options.Organization, "org", "", "register the App for this `ORGANISATION` instead of your own account")
	flags.StringVar(&options.Name, "name", "", "the App's `NAME`, which must be unused on that GitHub host")
	flags.BoolVar(&options.Public, "public", false, "let other accounts install the App too")
	flags.StringVar(&options.ServerURL, "server-url", "", "the `URL` of a GitHub Enterprise host (default $GITHUB_SERVER_URL, or https://github.com)")
	flags.StringVar(&options.APIURL, "api-url", "", "the `URL` of its API, if that is not in the usual place")
	flags.StringVar(&options.Listen, "listen", "", "the loopback `ADDRESS` of the set-up page (default a free port)")
	return command
}
