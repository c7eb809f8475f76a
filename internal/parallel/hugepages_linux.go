package parallel

import (
	"runtime"
	"syscall"
)

// useHugePages asks that the first part of the heap be backed by huge pages, which most systems give only on request.
// A check is over so soon that faults on small ones take a tenth of it. Memory is still taken only as it is used.
func useHugePages() {
	if syscall.Madvise(make([]byte, maxHeadroom), syscall.MADV_HUGEPAGE) == nil {
		runtime.GC() // frees that range for the allocations to come
	}
}
