package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// descendants lists the processes below one, parents first.
func descendants(pid int) (pids []int) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, thread := range threads {
		listed, _ := os.ReadFile(thread) // The thread may have ended.
		for field := range strings.FieldsSeq(string(listed)) {
			if child, err := strconv.Atoi(field); err == nil {
				pids = append(append(pids, child), descendants(child)...)
			}
		}
	}
	return pids
}

// systemd and Ctrl-C signal every process of the App. A kernel short of memory may pick git alone.
func TestSignalToGitLosesNoReview(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"stop": syscall.SIGTERM, "out of memory": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "")
			r := w.serve()
			pull := w.repo.OpenPull(deployNeeding("absent"))
			release := w.stallReview(pull)
			gits := descendants(r.cmd.Process.Pid)
			if len(gits) == 0 {
				t.Skip("this kernel does not list a process's children")
			}
			if signal == syscall.SIGTERM {
				r.terminate()
			}
			for _, pid := range gits {
				_ = syscall.Kill(pid, signal) // It may have ended with its parent.
			}
			release()
			if signal == syscall.SIGTERM {
				<-r.exited
				r = w.start(r.dir)
			}
			r.settle()
			w.wantReviewed(pull, "absent")
		})
	}
}
