// Package parallel spreads independent work over the machine's cores, and tunes Go's runtime for that work.
package parallel

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
)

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
