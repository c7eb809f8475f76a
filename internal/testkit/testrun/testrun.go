// Package testrun holds what the TestMain of several packages needs.
package testrun

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"runtime"
	"strconv"
)

// Oversubscribe runs more parallel tests than there are cores, for a package whose tests wait for leases,
// retries or silent servers. Call it before [testing.M.Run]; -parallel on the command line still wins.
func Oversubscribe() {
	if err := flag.Set("test.parallel", strconv.Itoa(4*runtime.GOMAXPROCS(0))); err != nil {
		panic(err) // Only a program that is not a test lacks the flag.
	}
}

// Build writes the program of a main package to a file. It goes through `go run`, which keeps
// what it links in the build cache, where `go build` links again each time.
func Build(ctx context.Context, pkg, file string, flags ...string) error {
	args := append(append([]string{"run", "-exec=cp"}, flags...), pkg, file)
	if out, err := exec.CommandContext(ctx, "go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return nil
}
