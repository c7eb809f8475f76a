package trigger

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/suggest"
)

// listing is what a host shows its model of some skills that are installed together.
type listing struct {
	// digest is equal for listings that read the same.
	digest string
	size   int
	index  func() *suggest.Listing
}

// listings makes those of one library as they are needed. It is not safe for concurrent use.
type listings struct {
	lib      *skill.Library
	byRoot   map[string][]*skill.Skill
	byPlugin map[*catalogue.Plugin][]string
	byPlace  map[place]*listing
	byDigest map[string]*listing
}

// place is a host and the folders of skills that it lists together.
type place struct {
	host  *host.Host
	roots string
}

func newListings(lib *skill.Library) *listings {
	l := &listings{lib, map[string][]*skill.Skill{}, map[*catalogue.Plugin][]string{}, map[place]*listing{}, map[string]*listing{}}
	for _, s := range lib.Skills {
		l.byRoot[s.Root] = append(l.byRoot[s.Root], s)
	}
	return l
}

// hostsOf lists the hosts that a skill is for. A nil host stands for one of which the table knows nothing.
func hostsOf(s *skill.Skill) (hosts []*host.Host) {
	for _, id := range s.Hosts.IDs {
		if id != host.Spec && !slices.Contains(s.Hosts.Guests, id) {
			hosts = append(hosts, host.ByID(id))
		}
	}
	// A host that a skill bars from choosing it counts only if all do.
	if choosing := slices.DeleteFunc(slices.Clone(hosts), func(h *host.Host) bool { return isManual(s, h) }); len(choosing) > 0 {
		return choosing
	}
	if len(hosts) == 0 {
		return []*host.Host{nil}
	}
	return hosts
}

// isManual reports whether a skill asks not to be chosen. `disable-model-invocation` counts for every host, as it does for `suggest`.
func isManual(s *skill.Skill, h *host.Host) bool {
	return s.ManualOnly() != nil || h != nil && h.ID == host.Codex && s.CodexManualOnly() != nil
}

// isListed reports whether a host offers a skill to its model.
func isListed(s *skill.Skill, h *host.Host) bool {
	return !isManual(s, h) && s.Description() != "" && (h == nil || s.Hosts.Targets(h.ID))
}

// shown is a skill's description as a host cuts it.
func shown(s *skill.Skill, h *host.Host) string {
	text := s.Description()
	if h == nil {
		return text
	}
	limit := h.DescriptionLimit
	if more := s.Front.Get("when_to_use").String(); limit.WithWhenToUse && more != "" {
		text += "\n" + more
	}
	if limit.Max == 0 || len(text) <= limit.Max {
		return text
	}
	var length int
	for at, r := range text {
		if length += limit.Length(string(r), ""); length > limit.Max {
			return text[:at]
		}
	}
	return text
}

// rootsWith lists the folders whose skills a host would list with one: its own, the rest of its plugins, and the host's others in that project.
func (l *listings) rootsWith(s *skill.Skill, h *host.Host) []string {
	roots := []string{s.Root}
	if set, err := l.lib.Catalogues(); err == nil { // The library would not have loaded otherwise.
		for _, plugin := range set.Shipping(s.Dir) {
			roots = append(roots, l.rootsOf(plugin)...)
		}
	}
	if h != nil {
		for _, folder := range h.Project {
			if project, found := strings.CutSuffix("/"+s.Root, "/"+folder); found && folder[0] == '.' {
				for _, other := range h.Project {
					roots = append(roots, path.Join(".", project, other))
				}
			}
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

func (l *listings) rootsOf(plugin *catalogue.Plugin) []string {
	roots, found := l.byPlugin[plugin]
	if !found {
		for _, dir := range plugin.Skills {
			if s := l.lib.At(path.Join(dir, skill.EntryName)); s != nil {
				roots = append(roots, s.Root)
			}
		}
		roots = slices.Compact(roots)
		l.byPlugin[plugin] = roots
	}
	return roots
}

// around returns the listing that a skill is in, or would be in if the host could choose it.
func (l *listings) around(s *skill.Skill, h *host.Host) *listing {
	roots := l.rootsWith(s, h)
	key := place{h, strings.Join(roots, "\x00")}
	if l.byPlace[key] != nil {
		return l.byPlace[key]
	}
	var entries []suggest.Entry
	hash, seen := sha256.New(), map[*skill.Skill]bool{}
	for _, mirrors := range []bool{false, true} {
		for _, root := range roots {
			for _, other := range l.byRoot[root] {
				if other.IsMirror() == mirrors && !seen[other.Main] && isListed(other, h) {
					seen[other.Main] = true
					entries = append(entries, suggest.Entry{Skill: other, Description: shown(other, h)})
					_, _ = fmt.Fprint(hash, other.Path, "\x00", other.Name(), "\x00", entries[len(entries)-1].Description, "\x00")
				}
			}
		}
	}
	digest := string(hash.Sum(nil))
	if l.byDigest[digest] == nil {
		l.byDigest[digest] = &listing{digest, len(entries), sync.OnceValue(func() *suggest.Listing { return suggest.NewListing(entries) })}
	}
	l.byPlace[key] = l.byDigest[digest]
	return l.byPlace[key]
}
