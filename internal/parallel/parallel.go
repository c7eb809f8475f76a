// Package parallel spreads independent work over the machine's cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
)

// cores is how many the process may use, as it was before [SpareThreads].
var cores = runtime.GOMAXPROCS(0)

// SpareThreads lets more goroutines run than [Each] starts. Go makes a goroutine that wakes wait
// 10 ms for each busy one, where the kernel runs it at once, so a server answers while it computes.
func SpareThreads() {
	const spare = 6
	runtime.GOMAXPROCS(cores + spare)
}

// All runs each job in a goroutine and waits. It passes a panic on to its caller, so that
// a server can recover from what one repository does to it.
func All(jobs ...func()) {
	var (
		running sync.WaitGroup
		fault   atomic.Pointer[error]
	)
	for _, job := range jobs {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					fault.CompareAndSwap(nil, new(fmt.Errorf("%v\n%s", cause, debug.Stack())))
				}
			}()
			job()
		})
	}
	running.Wait()
	if cause := fault.Load(); cause != nil {
		panic(*cause)
	}
}

// Each calls work with every index below n, and stops early when ctx ends.
func Each(ctx context.Context, n int, work func(i int)) error {
	var next atomic.Int64
	worker := func() {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	All(slices.Repeat([]func(){worker}, min(n, cores))...)
	return ctx.Err()
}
