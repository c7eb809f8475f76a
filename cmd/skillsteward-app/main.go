// Command skillsteward-app runs skillsteward as a GitHub App.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/skillsteward/skillsteward/bot/app"
	"github.com/skillsteward/skillsteward/internal/build"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	var started bool
	root := &cobra.Command{
		Use:          "skillsteward-app",
		Short:        "Review agent skills in pull requests, as a GitHub App",
		Example:      "  skillsteward-app setup --help\n  skillsteward-app serve",
		SilenceUsage: true, SilenceErrors: true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := command.ValidateRequiredFlags()
			started = err == nil
			return err
		},
	}
	root.Version = build.Version()
	root.SetVersionTemplate("skillsteward-app {{.Version}}\n")
	root.AddCommand(setupCommand(), serveCommand(), versionCommand())
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !started {
		err = fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	}
	fmt.Fprintln(os.Stderr, "skillsteward-app:", plain.Line(strings.Join(strings.Fields(err.Error()), " ")))
	if !started || errors.Is(err, app.ErrSettings) {
		return exitUsage
	}
	return exitFailure
}

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Receive webhooks and review pull requests",
		Long: `Receive webhooks and review pull requests, until SIGTERM.
It serves POST /webhook, /healthz, /readyz and /metrics, and logs JSON to stderr.

These default to what "skillsteward-app setup" stored in the data folder:
  SKILLSTEWARD_APP_ID            the App's id
  SKILLSTEWARD_PRIVATE_KEY_FILE  its private key, in PEM form
  SKILLSTEWARD_WEBHOOK_SECRET    its webhook secret
  GITHUB_SERVER_URL, GITHUB_API_URL  both, for a host other than github.com

Optional:
  SKILLSTEWARD_LISTEN        address to serve on (127.0.0.1:8080)
  SKILLSTEWARD_DATA_DIR      the data folder (skillsteward-app in your configuration folder)
  SKILLSTEWARD_DATABASE_URL  PostgreSQL, for several replicas (SQLite in the data folder)
  SKILLSTEWARD_WORKERS       tasks at once (4)
  SKILLSTEWARD_CACHE_MIB     size of the git cache (2048)
  SKILLSTEWARD_REPORT_EVERY  time between needs-attention reports (24h)
  SKILLSTEWARD_LEASE         time until a dead replica's tasks resume (30s)
  SKILLSTEWARD_STOP_GRACE    time that running tasks get after SIGTERM (20s)
  SKILLSTEWARD_LOG_LEVEL     debug, info, warn or error (info)`,
		Example: "  skillsteward-app serve\n" +
			"  SKILLSTEWARD_LISTEN=:8080 SKILLSTEWARD_DATABASE_URL=postgres://steward@db/steward skillsteward-app serve",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			parallel.TuneGC()
			parallel.SpareThreads()
			return app.Serve(command.Context(), os.Getenv, command.ErrOrStderr())
		},
	}
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  skillsteward-app version",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), "skillsteward-app", build.Version())
			return err
		},
	}
}
