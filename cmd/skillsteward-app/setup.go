package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/bot/app/setup"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func setupCommand() *cobra.Command {
	var options setup.Options
	localize := func(err error) error {
		if err == nil {
			return nil
		}
		return errors.New(lang.Explain(err, options.Locale))
	}
	command := &cobra.Command{
		Use:   "setup --webhook-url URL",
		Short: "Register a GitHub App in the browser, and store its credentials",
		Example: "  skillsteward-app setup --webhook-url https://skills.example.com/webhook\n" +
			"  skillsteward-app setup --webhook-url https://skills.example.com/webhook --org acme",
		// The flags are validated here too, so that a bad one counts as bad usage.
		Args: func(command *cobra.Command, args []string) (err error) {
			if err := cobra.NoArgs(command, args); err != nil {
				return err
			}
			// The environment's API belongs with the environment's server.
			if options.ServerURL == "" {
				options.ServerURL = os.Getenv("GITHUB_SERVER_URL")
				options.APIURL = cmp.Or(options.APIURL, os.Getenv("GITHUB_API_URL"))
			}
			if options.DataDir, err = setup.DataDir(os.Getenv); err != nil {
				return localize(err)
			}
			return localize(options.Resolve())
		},
		RunE: func(command *cobra.Command, _ []string) error {
			return localize(setup.Run(command.Context(), options, func(line lang.Text) {
				_, _ = fmt.Fprintln(command.OutOrStdout(), plain.Line(line.In(options.Locale))) // the pages say the same
			}))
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
	flags.StringVar(&options.Locale, "locale", lang.English, "the `LANGUAGE` of the messages and pages: en or zh")
	return command
}
