package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/fakelibrary"
)

// BenchmarkScale runs the real program, so that its start, its memory settings and git all count.
func BenchmarkScale(b *testing.B) {
	program := buildProgram(b)
	for _, size := range []int{2500, 25000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			dir := repositoryWithOneChange(b, fakelibrary.Library{Seed: 1, Skills: size})
			b.Run("check", measure(dir, program, "check", "--fail-on", "never"))
			b.Run("review-commits", measure(dir, program, "review", "--fail-on", "never", "--base", "HEAD~", "--head", "HEAD"))
			b.Run("review-worktree", measure(dir, program, "review", "--fail-on", "never", "--base", "HEAD~"))
		})
	}
}

func buildProgram(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "skillsteward")
	mustRun(b, ".", "go", "build", "-o", program, ".")
	return program
}

// repositoryWithOneChange is packed, as a clone is. Its last commit edits a skill near the foot of the long chain.
func repositoryWithOneChange(b *testing.B, library fakelibrary.Library) string {
	dir := b.TempDir()
	if err := library.Write(dir); err != nil {
		b.Fatal(err)
	}
	git := func(args ...string) {
		mustRun(b, dir, "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args...)...)
	}
	git("init", "--quiet")
	// Above this threshold git writes straight into a pack.
	git("-c", "core.bigFileThreshold=1", "add", ".")
	git("commit", "--quiet", "--message", "Add the library")
	changed := filepath.Join(dir, library.Path(5))
	text, err := os.ReadFile(changed)
	if err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(changed, append(text, "\nReport what you did.\n"...), 0o600); err != nil {
		b.Fatal(err)
	}
	git("commit", "--quiet", "--all", "--message", "Change one skill")
	git("repack", "--quiet", "-d")
	return dir
}

func measure(dir, program string, args ...string) func(*testing.B) {
	return func(b *testing.B) {
		var cpu time.Duration
		var peakKiB float64
		for b.Loop() {
			state := mustRun(b, dir, program, append(args, "--format", "json")...)
			cpu += state.UserTime() + state.SystemTime()
			peakKiB = max(peakKiB, float64(state.SysUsage().(*syscall.Rusage).Maxrss))
		}
		b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
		b.ReportMetric(peakKiB/1024, "peak-MiB")
	}
}

func mustRun(b *testing.B, dir, program string, args ...string) *os.ProcessState {
	b.Helper()
	command := exec.CommandContext(b.Context(), program, args...)
	command.Dir, command.Stderr = dir, os.Stderr
	if err := command.Run(); err != nil {
		b.Fatal(command, err)
	}
	return command.ProcessState
}
