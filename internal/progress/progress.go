// Package progress lets a long job say how far it is, without knowing who is watching.
package progress

import (
	"context"
	"sync/atomic"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// meter holds the stage that a job is in.
type meter struct{ current atomic.Pointer[Stage] }

// Stage is a part of a job with a known number of steps.
type Stage struct {
	name  lang.Text
	total int
	done  atomic.Int64
}

type meterKey struct{}

func watch(ctx context.Context) (context.Context, *meter) {
	m := &meter{}
	return context.WithValue(ctx, meterKey{}, m), m
}

// Begin starts a stage, which replaces the one before.
func Begin(ctx context.Context, name lang.Text, total int) *Stage {
	stage := &Stage{name: name, total: total}
	if m, watched := ctx.Value(meterKey{}).(*meter); watched {
		m.current.Store(stage)
	}
	return stage
}

// Step counts one step as done. It is safe for concurrent use.
func (s *Stage) Step() { s.done.Add(1) }

func (m *meter) status() lang.Text {
	stage := m.current.Load()
	if stage == nil {
		return lang.T("Listing files", "正在列出文件")
	}
	return lang.T("%s: %d of %d", "%s：%d/%d", stage.name, stage.done.Load(), stage.total)
}
