package app_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/fakelibrary"
	"github.com/skillsteward/skillsteward/internal/testkit/testdb"
)

// bench is an App with ten open pull requests on a library of 500 skills, each reviewed once.
type bench struct {
	*world
	replica *replica
	library fakelibrary.Library
	dir     string
	pulls   []*fakegithub.Pull
}

func newBench(b *testing.B, postgresURL string) *bench {
	w := &bench{world: newWorld(b, postgresURL), library: fakelibrary.Library{Seed: 1, Skills: 500}, dir: b.TempDir()}
	must(b, w.library.Write(w.dir))
	w.repo.Commit("main", "Add the library", fakegithub.Delete("."), fakegithub.Dir(w.dir))
	w.replica = w.serve()
	for i := range 10 {
		w.pulls = append(w.pulls, w.repo.OpenPull(w.edit(i, 0)))
		w.deliver(w.app.PullEvent(w.pulls[i], "opened"), http.StatusAccepted)
	}
	w.replica.settle()
	return w
}

func (w *bench) edit(skill, version int) fakegithub.Change {
	text, err := os.ReadFile(filepath.Join(w.dir, w.library.Path(skill)))
	must(w.t, err)
	return fakegithub.Write(w.library.Path(skill), fmt.Sprintf("%s\nSee [the notes](notes-%d.md).\n", text, version))
}

// memory reads a figure such as VmRSS of the App's process, in MiB.
func (w *bench) memory(field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", w.replica.cmd.Process.Pid))
	must(w.t, err)
	kib, err := strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	must(w.t, err)
	return kib / 1024
}

// cpu is the time that the App and its finished git processes have used, in milliseconds.
func (w *bench) cpu() (millis float64) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", w.replica.cmd.Process.Pid))
	must(w.t, err)
	for _, field := range strings.Fields(string(stat))[13:17] {
		ticks, err := strconv.ParseFloat(field, 64)
		must(w.t, err)
		millis += ticks * 10
	}
	return millis
}

func percentile(values []float64, p int) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)*p+99)/100-1]
}

// BenchmarkAcknowledge delivers 50 events a second, whether or not the last was answered, while they are being reviewed.
func BenchmarkAcknowledge(b *testing.B) {
	for _, database := range []string{"sqlite", "postgres"} {
		b.Run(database, func(b *testing.B) {
			var postgresURL string
			if database == "postgres" {
				postgresURL = testdb.Postgres(b)
			}
			w := newBench(b, postgresURL)
			var payloads [][]byte
			for _, pull := range w.pulls {
				payloads = append(payloads, w.app.PullEvent(pull, "synchronize").Payload)
			}
			var sending sync.WaitGroup
			var mu sync.Mutex
			var millis []float64
			ticks := time.Tick(time.Second / 50)
			for i := 0; b.Loop(); i++ {
				<-ticks
				sending.Go(func() {
					delivery := w.app.Deliver(fakegithub.NewEvent("pull_request", payloads[i%len(payloads)]))
					if delivery.Status != http.StatusAccepted {
						b.Errorf("a delivery got %d", delivery.Status)
					}
					mu.Lock()
					defer mu.Unlock()
					millis = append(millis, delivery.Took.Seconds()*1000)
				})
			}
			sending.Wait()
			b.ReportMetric(percentile(millis, 50), "p50-ms")
			b.ReportMetric(percentile(millis, 99), "p99-ms")
		})
	}
}

// BenchmarkReview times each new push from its delivery until the queue is empty.
func BenchmarkReview(b *testing.B) {
	w := newBench(b, "")
	var millis, resident, files, cache []float64
	cpu := w.cpu()
	for i := 0; b.Loop(); i++ {
		pull := w.pulls[i%len(w.pulls)]
		pull.ForcePush(w.edit(i%w.library.Skills, i+1))
		event, start := w.app.PullEvent(pull, "synchronize"), time.Now()
		w.deliver(event, http.StatusAccepted)
		w.replica.settle()
		millis, resident = append(millis, time.Since(start).Seconds()*1000), append(resident, w.memory("VmRSS"))
		files = append(files, w.replica.metric("process_open_fds"))
		cache = append(cache, w.replica.metric("skillsteward_git_cache_bytes")/(1<<20))
		if runs := pull.CheckRuns(); len(runs) != 1 || len(runs[0].Annotations) == 0 {
			b.Fatalf("the broken link was not found: %+v", runs)
		}
	}
	tenth := max(len(resident)/10, 1)
	b.ReportMetric(percentile(millis, 50), "p50-ms")
	b.ReportMetric(percentile(millis, 99), "p99-ms")
	b.ReportMetric(percentile(resident[:tenth], 50), "first-MiB")
	b.ReportMetric(percentile(resident[len(resident)-tenth:], 50), "last-MiB")
	b.ReportMetric(w.memory("VmHWM"), "peak-MiB")
	b.ReportMetric((w.cpu()-cpu)/float64(b.N), "cpu-ms/op")
	b.ReportMetric(slices.Max(files), "most-open-files")
	b.ReportMetric(slices.Max(cache), "most-cache-MiB")
}
