package rules

import (
	"sync"
	"sync/atomic"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/hazard"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// linkedScans lets the skills that link to one file share one reading of it.
type linkedScans struct {
	byFile sync.Map // linkedKey to *linkedScan
	// kept counts the bytes held for excerpts.
	kept atomic.Int64
}

// Past maxKeptBytes, a file with findings is read again for each skill, so that memory stays bounded.
const maxKeptBytes = 16 << 20

type linkedKey struct {
	file *skill.File
	// What is found depends on the name and role that a skill gives the file.
	name string
	role passage.Kind
}

type linkedScan struct {
	once sync.Once
	hits []keptHit
	// whole is false if the hits were too many to keep, or the reading failed.
	whole bool
}

type keptHit struct {
	window *document.Window
	hit    hazard.Hit
}

func (f *fileScan) scans() *linkedScans {
	return engine.Shared(f.Run, func(*engine.Run) *linkedScans { return &linkedScans{} })
}

// linked scans a file that the skill holds through a link.
func (f *fileScan) linked(file *skill.File) (err error) {
	value, _ := f.scans().byFile.LoadOrStore(linkedKey{file.Source(), f.name, f.finder.Role}, &linkedScan{})
	shared, _ := value.(*linkedScan) // Nothing else is stored.
	isFirst := false
	shared.once.Do(func() {
		isFirst, shared.whole, f.shared = true, true, shared
		err = f.supporting(file)
		shared.whole = shared.whole && err == nil
	})
	switch {
	case isFirst:
		return err
	case !shared.whole:
		return f.supporting(file)
	}
	for _, kept := range shared.hits {
		doc := *kept.window.Document
		doc.Path = file.Path
		f.reportHit(&doc, kept.window.Position, kept.hit)
	}
	return nil
}

// keep remembers a hit for the other skills that link to the file.
func (f *fileScan) keep(w *document.Window, hit hazard.Hit) {
	const hitBytes = 128
	shared := f.shared
	if shared == nil || !shared.whole {
		return
	}
	size := hitBytes
	if len(shared.hits) == 0 || shared.hits[len(shared.hits)-1].window != w {
		size += len(w.Text)
	}
	if shared.hits = append(shared.hits, keptHit{w, hit}); f.scans().kept.Add(int64(size)) > maxKeptBytes {
		shared.hits, shared.whole = nil, false
	}
}
