//go:build unix

package lsp

import (
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/testkit/fakelibrary"
)

// typist opens a skill of the library at SKILLSTEWARD_LIBRARY, which it never writes to, or of 500 generated skills.
// Each call of the function types one character and waits for the diagnostics.
func typist(b *testing.B) (dir string, keystroke func()) {
	parallel.TuneGC()
	if dir = os.Getenv("SKILLSTEWARD_LIBRARY"); dir == "" {
		dir = b.TempDir()
		must(b, fakelibrary.Library{Seed: 1, Skills: 500}.Write(dir))
		commitAll(b, dir)
	}
	w, err := workspace.Open(b.Context(), dir, nil)
	must(b, err)
	lib, err := new(checks.Config).Load(b.Context(), w.FS, w.Options(b.Context()))
	must(b, err)
	must(b, w.Close())
	name := lib.Skills[len(lib.Skills)/2].Path
	c := connect(b, dir)
	c.open(name)
	c.settle()
	const sentence = "Then run it.\n"
	return dir, func() {
		end := len(c.text(name))
		c.edit(name, end, end, string(sentence[int(c.version)%len(sentence)]))
		c.settle()
	}
}

// processorTime counts git's time too.
func processorTime(b *testing.B) (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// BenchmarkKeystroke compares a keystroke with a check that has no cache. That check runs in this
// process, so it does not pay for starting the program or compiling patterns.
func BenchmarkKeystroke(b *testing.B) {
	dir, keystroke := typist(b)
	const checkRuns = 3
	start := processorTime(b)
	for range checkRuns {
		freshCheck(b, dir)
	}
	runtime.GC()
	cold := (processorTime(b) - start) / checkRuns
	start = processorTime(b)
	for b.Loop() {
		keystroke()
	}
	each := (processorTime(b) - start) / time.Duration(b.N)
	b.ReportMetric(cold.Seconds()*1000, "cpu-ms/check")
	b.ReportMetric(each.Seconds()*1000, "cpu-ms/keystroke")
	b.ReportMetric(each.Seconds()/cold.Seconds(), "keystroke/check")
}

// BenchmarkMemory gives the live heap before and after the edits. Run it with -benchtime 1000x.
func BenchmarkMemory(b *testing.B) {
	_, keystroke := typist(b)
	liveMiB := func() float64 {
		keystroke()
		runtime.GC()
		runtime.GC() // The second empties the pools of scratch space.
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	keystroke()
	before := liveMiB()
	for b.Loop() {
		keystroke()
	}
	b.ReportMetric(before, "MiB-before")
	b.ReportMetric(liveMiB(), "MiB-after")
}
