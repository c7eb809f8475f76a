package install

import (
	"context"
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// foreignNeed is a dependency that its caller's source places in another repository.
type foreignNeed struct {
	skill.Reference
	caller string
	from   *source
}

// repair updates the skills of each source, and then installs what they need from other repositories.
// A source that cannot be read or planned is left for the examination to report.
func (doc *Doctor) repair(ctx context.Context, d *Diagnosis) error {
	if err := undoInterrupted(ctx, d.Target); err != nil {
		return err
	}
	t, err := readTarget(d.Target)
	if err != nil {
		return err
	}
	var needs []foreignNeed
	for _, name := range t.sources() {
		from, err := doc.open(ctx, d.Target, name)
		if err != nil {
			continue
		}
		decide := func(t *target) ([]*step, error) {
			steps, _, err := t.refresh(ctx, from, name)
			return steps, err
		}
		steps, err := decide(t)
		if err != nil {
			continue
		}
		if slices.ContainsFunc(steps, (*step).writes) {
			if err := d.fix(ctx, decide); err != nil {
				return err
			}
		}
		for _, s := range slices.DeleteFunc(steps, func(s *step) bool { return s.action == Kept }) {
			for _, ref := range s.foreign {
				needs = append(needs, foreignNeed{ref, s.name(), from})
			}
		}
	}
	for _, need := range needs {
		if here := t.installed(path.Base(need.Slug)); here != nil && meets(here.Version(), need.Version) {
			continue
		}
		// The examination reports the dependency itself, so this only says why it stays unmet.
		if err := doc.installForeign(ctx, d, need); err != nil {
			d.add(Notice, need.caller, lang.T("could not install `%s`: %v", "无法安装 `%s`：%v", need.Text, git.Redact(err)), lang.Text{})
		}
	}
	return nil
}

func (doc *Doctor) installForeign(ctx context.Context, d *Diagnosis, need foreignNeed) error {
	from, found, err := doc.others.find(ctx, need.from, need.Reference)
	if err != nil {
		return err
	}
	return d.fix(ctx, func(t *target) ([]*step, error) {
		return doc.others.plan(ctx, t, sourceRequest{from, []requirement{{found, need.Version, need.caller}}})
	})
}

// fix installs what decide plans, and notes what changed.
func (d *Diagnosis) fix(ctx context.Context, decide func(*target) ([]*step, error)) error {
	result, err := apply(ctx, d.Target, decide)
	if err != nil {
		return err
	}
	for _, note := range result.Replaced {
		d.add(Notice, "", note, lang.Text{})
	}
	d.Fixed = append(d.Fixed, slices.DeleteFunc(result.Outcomes, func(o Outcome) bool { return o.Action == Kept || o.Action == Unchanged })...)
	return nil
}
