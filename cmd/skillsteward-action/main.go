// Command skillsteward-action is `skillsteward action` without the other commands.
// action.sh compiles it while a job waits, so it leaves out all that only they need.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/skillsteward/skillsteward/bot/action"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

func main() {
	parallel.TuneGC()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	// action.yml starts this program and a release's with the same words.
	if !slices.Equal(args, []string{"action"}) {
		fmt.Fprintln(os.Stderr, "skillsteward:", lang.T(
			"this build has only the command `action`; install skillsteward for the others",
			"此构建只有 `action` 命令；如需其他命令，请安装 skillsteward").In(os.Getenv("INPUT_LOCALE")))
		return exit.Usage
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return action.Run(ctx, os.Getenv, os.Stdout, os.Stderr)
}
