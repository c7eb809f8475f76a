package progress

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	quietFor  = time.Second
	interval  = 100 * time.Millisecond
	clearLine = "\r\x1b[K"
)

// Show keeps one line of a terminal up to date, once the job has taken a second.
// stop clears the line, and must be called before anything else is printed.
func Show(ctx context.Context, terminal io.Writer, locale string) (watched context.Context, stop func()) {
	watched, m := watch(ctx)
	start, stopped := time.Now(), make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		// A terminal that cannot be written to is no reason to fail the job.
		for wait := quietFor; ; wait = interval {
			select {
			case <-time.After(wait):
				line := lang.T("%s (%d s)", "%s（%d 秒）", m.status(), int(time.Since(start).Seconds()))
				_, _ = fmt.Fprint(terminal, clearLine, line.In(locale))
			case <-stopped:
				if wait != quietFor {
					_, _ = fmt.Fprint(terminal, clearLine)
				}
				return
			}
		}
	})
	return watched, func() {
		close(stopped)
		drawing.Wait()
	}
}
