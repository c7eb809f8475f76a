package install

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/sources"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// openSources fetches each source once.
type openSources struct {
	sources  map[string]*source
	failures map[string]error
}

func (o *openSources) open(ctx context.Context, dir, name string) (*source, error) {
	if o.sources == nil {
		o.sources, o.failures = map[string]*source{}, map[string]error{}
	}
	if o.sources[name] == nil && o.failures[name] == nil {
		if s, err := openSource(ctx, dir, name); err != nil {
			o.failures[name] = err
		} else {
			o.sources[name] = s
		}
	}
	return o.sources[name], o.failures[name]
}

func (o *openSources) close() {
	for _, s := range o.sources {
		s.close()
	}
}

// otherSources are the repositories that an install reaches through `sources`.
type otherSources struct {
	openSources
	force bool
}

// sourceRequest is what is wanted of one source.
type sourceRequest struct {
	from         *source
	requirements []requirement
}

// plan takes one source after another, until no skill needs anything that is not planned.
func (o *otherSources) plan(ctx context.Context, t *target, first sourceRequest) (all []*step, err error) {
	// In this copy, a planned skill's new pins bind, and no longer its old ones.
	t = &target{dir: t.dir, entries: maps.Clone(t.entries)}
	planned := map[string]*step{}
	for queue := []sourceRequest{first}; len(queue) > 0; queue = queue[1:] {
		r := resolver{source: queue[0].from, target: t}
		steps, err := r.plan(ctx, queue[0].requirements)
		if err != nil {
			return nil, err
		}
		if steps, err = r.withoutPlanned(steps, planned); err != nil {
			return nil, err
		}
		if err := r.checkConflicts(steps, o.force); err != nil {
			return nil, err
		}
		for _, s := range steps {
			if all, planned[fold(s.name())] = append(all, s), s; s.action != Kept {
				t.entries[s.name()] = s.entry
			}
			for _, ref := range s.foreign {
				from, found, err := o.find(ctx, r.source, ref)
				if err != nil && o.force {
					continue // The notes say what is lacking.
				} else if err != nil {
					return nil, lang.Errorf("`%s` depends on `%s`, but %v; or give --force to do without it", "`%s` 依赖 `%s`，但 %v；也可以用 --force 忽略它", s.name(), ref.Text, err)
				}
				i := 1 + slices.IndexFunc(queue[1:], func(waiting sourceRequest) bool { return waiting.from == from })
				if i == 0 {
					i, queue = len(queue), append(queue, sourceRequest{from: from})
				}
				queue[i].requirements = append(queue[i].requirements, requirement{found, ref.Version, s.name()})
			}
		}
	}
	return all, nil
}

// withoutPlanned drops the skills that an earlier source's turn has settled, and refuses another skill for the same folder.
func (r resolver) withoutPlanned(steps []*step, planned map[string]*step) (fresh []*step, err error) {
	for _, s := range steps {
		switch earlier := planned[fold(s.name())]; {
		case earlier == nil:
			fresh = append(fresh, s)
		case earlier.entry.Content == s.entry.Content:
		case !r.source.is(earlier.entry) || earlier.entry.Path != s.entry.Path || s.pinned && !meets(earlier.Version(), s.Version()):
			return nil, exit.BadUsage(lang.Errorf("both `%s` of %s and `%s` of %s are needed, and they would share a folder; rename one, or make the pins agree",
				"同时需要 `%s`（来自 %s）和 `%s`（来自 %s），而它们会占用同一个目录；请给其中一个改名，或统一固定的版本",
				withPin(earlier.name(), earlier.Version()), earlier.entry.Source, withPin(s.name(), s.Version()), s.entry.Source))
		}
	}
	return fresh, nil
}

// find looks in the repository that the caller's source names for the reference's owner, on that source's own host.
func (o *otherSources) find(ctx context.Context, caller *source, ref skill.Reference) (from *source, found *skill.Skill, err error) {
	server := cmp.Or(caller.server, workspace.ConfiguredServer())
	if caller.folder != nil {
		server = caller.folder.Server(ctx)
	}
	named, _ := caller.config.Source(ref.Owner)
	address, err := workspace.SourceAddress(server, named)
	if err != nil {
		return nil, nil, err
	}
	if o.sources[address.String()] == nil && len(o.sources)+len(o.failures) >= sources.Max {
		return nil, nil, lang.Errorf("one install reads at most %d other repositories", "一次安装最多读取 %d 个其他仓库", sources.Max)
	}
	if from, err = o.open(ctx, "", address.String()); err == nil {
		found, err = from.find(ref.Slug)
	}
	return from, found, err
}
