package parallel

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// cores is how many the process may use, as it was before [SpareThreads].
var cores = runtime.GOMAXPROCS(0)

// SpareThreads lets more goroutines run than [Each] starts. Go makes a goroutine that wakes wait
// 10 ms for each busy one, where the kernel runs it at once, so a server answers while it computes.
func SpareThreads() {
	const spare = 6
	runtime.GOMAXPROCS(cores + spare)
}

// maxHeadroom is the most that a small heap grows between collections, and so the size of the first.
const maxHeadroom = 128 << 20

// TuneGC lets a small heap grow many times over between collections, and a large one by
// three quarters. Near a gibibyte it also has free pages returned. That limit moves, since a fixed
// one would keep the collector busy on a library that needs more.
func TuneGC() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1) // or asking for those pages starts a collection
		useHugePages()
		setHeadroom(0)
	}
}

func setHeadroom(liveBytes uint64) {
	const (
		minHeadroom = 64 << 20
		minPercent  = 75
		// The runtime counts a heap as at least this large.
		smallestHeap = 4 << 20
		minLimit     = 920 << 20
	)
	headroom := min(minHeadroom+liveBytes, maxHeadroom)
	if liveBytes == 0 {
		headroom = maxHeadroom // Most runs then end before their first collection.
	}
	debug.SetGCPercent(max(int(100*headroom/max(liveBytes, smallestHeap)), minPercent))
	debug.SetMemoryLimit(max(int64(liveBytes+liveBytes/8+maxHeadroom), minLimit))
	// The cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		setHeadroom(live[0].Value.Uint64())
	}, struct{}{})
}
