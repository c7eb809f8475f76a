package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// relaxCollector suits the garbage collector to a short run: the heap may grow freely while it is
// small, and by less and less once it is large. A fixed memory limit would instead
// make the collector run without pause on a library that needs more.
func relaxCollector() {
	if os.Getenv("GOGC") == "" {
		retuneCollector(0)
	}
}

func retuneCollector(liveBytes uint64) {
	const (
		headroom = 32 << 20
		// The runtime counts a heap as at least this large.
		smallest     = 4 << 20
		leastPercent = 50
	)
	debug.SetGCPercent(leastPercent + int(100*headroom/max(liveBytes, smallest)))
	// The cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		retuneCollector(live[0].Value.Uint64())
	}, struct{}{})
}
