// Package heap paces the garbage collector for a short run over a library of any size.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Tune lets a small heap grow many times over between collections, and a large one by
// a quarter. A fixed memory limit would keep the collector busy on a library that needs more.
func Tune() {
	if os.Getenv("GOGC") == "" {
		setHeadroom(0)
	}
}

func setHeadroom(liveBytes uint64) {
	const (
		minBytes, maxBytes = 32 << 20, 128 << 20
		minPercent         = 25
		// The runtime counts a heap as at least this large.
		smallestHeap = 4 << 20
	)
	headroom := min(minBytes+liveBytes, maxBytes)
	debug.SetGCPercent(max(int(100*headroom/max(liveBytes, smallestHeap)), minPercent))
	// The cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		setHeadroom(live[0].Value.Uint64())
	}, struct{}{})
}
