package rules

import (
	"sync"
	"sync/atomic"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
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
	name     string
	role     passage.Kind
	isBeside bool
}

type linkedScan struct {
	once   sync.Once
	drafts []keptDraft
	// whole is false if the drafts were too many to keep, or the reading failed.
	whole bool
}

type keptDraft struct {
	rule string
	engine.Draft
}

func (f *fileScan) scans() *linkedScans {
	return engine.Shared(f.Run, func(*engine.Run) *linkedScans { return &linkedScans{} })
}

// linked scans a file that the skill holds through a link.
func (f *fileScan) linked(file *skill.File) (err error) {
	value, _ := f.scans().byFile.LoadOrStore(linkedKey{file.Source(), f.name, f.finder.Role, f.isBeside}, &linkedScan{})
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
	for _, kept := range shared.drafts {
		doc := *kept.In
		doc.Path, kept.In = file.Path, &doc
		f.report(kept.rule, kept.Draft)
	}
	return nil
}

// keep remembers a draft for the other skills that link to the file.
func (f *fileScan) keep(rule string, d engine.Draft) {
	const draftBytes = 1024
	shared := f.shared
	if shared == nil || !shared.whole {
		return
	}
	size := draftBytes
	if len(shared.drafts) == 0 || shared.drafts[len(shared.drafts)-1].In != d.In {
		size += len(d.In.Text)
	}
	if shared.drafts = append(shared.drafts, keptDraft{rule, d}); f.scans().kept.Add(int64(size)) > maxKeptBytes {
		shared.drafts, shared.whole = nil, false
	}
}
