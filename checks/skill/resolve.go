package skill

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

type scope int

const (
	siblings scope = iota
	sameRoot
	anywhere
)

// scopedName is a slug or name as seen from one folder, one root or anywhere.
type scopedName struct {
	scope  scope
	where  string
	name   string
	bySlug bool
}

func (s *Skill) scopes() [3]string {
	return [3]string{siblings: path.Dir(s.location()), sameRoot: s.Root, anywhere: ""}
}

func (l *Library) link(ctx context.Context, former *Library) error {
	type declarationsKey struct {
		entry *document.Document
		keys  string
	}
	keys := strings.Join(l.dependencyKeys, "\n")
	l.indexNames()
	err := parallel.Each(ctx, len(l.Skills), func(i int) {
		s := l.Skills[i]
		declared := cache.Compute(l.cache, declarationsKey{s.Document, keys}, func() []Reference { return s.declarations(l.dependencyKeys) })
		s.References = slices.Concat(declared, s.mentions, l.flatLinks(s, former))
		for j := range s.References {
			l.resolveInPlace(s, &s.References[j])
		}
	})
	for _, s := range l.Skills {
		for _, r := range s.References {
			if r.Target == nil || r.Target == s && r.Strength != Declaration {
				continue
			}
			r.Target.referrers = appendNew(r.Target.referrers, s)
			if r.Strength != Mention {
				r.Target.Callers = appendNew(r.Target.Callers, s)
			}
		}
	}
	for _, s := range l.Skills {
		for _, caller := range s.Callers {
			caller.Dependencies = append(caller.Dependencies, s)
		}
	}
	return err
}

// appendNew relies on skills being added in order, so that a repeat can only be the last.
func appendNew(skills []*Skill, s *Skill) []*Skill {
	if len(skills) > 0 && skills[len(skills)-1] == s {
		return skills
	}
	return append(skills, s)
}

func (l *Library) indexNames() {
	l.byName = make(map[scopedName][]*Skill, 6*len(l.Skills))
	for _, mirrors := range []bool{false, true} {
		for _, s := range l.Skills {
			if s.IsMirror() != mirrors {
				continue
			}
			for i, where := range s.scopes() {
				for _, key := range []scopedName{{scope(i), where, s.Slug, true}, {scope(i), where, s.Name(), false}} {
					l.byName[key] = append(l.byName[key], s)
				}
			}
		}
	}
}

// flatLinks are the links to skills whose entry file is not called SKILL.md.
// Only the former state of the library, which may be nil, can tell that a missing file was one.
func (l *Library) flatLinks(s *Skill, former *Library) []Reference {
	var found []Reference
	for _, link := range s.Links {
		if !strings.Contains(link.Target, ".md") || strings.Contains(link.Target, "://") {
			continue
		}
		file := path.Join(s.Dir, LinkPath(link.Target))
		target := l.At(file)
		if l.File(file) == nil {
			target = former.At(file)
		}
		if target == nil || target.Layout == Folder {
			continue
		}
		reference := Reference{Form: Linked, Text: link.Target, At: link.At, Slug: target.Slug}
		if s.isPrerequisite(link.At) && !s.listsCallersAt(link.At) {
			reference.Strength = Call
		}
		found = append(found, reference)
	}
	return found
}

func (l *Library) resolveInPlace(from *Skill, r *Reference) {
	r.Foreign = r.Owner != "" && !strings.EqualFold(r.Owner, l.owner)
	if r.IsPath() && r.Slug == ".." {
		// ../SKILL.md does not spell out whose it is.
		r.Slug = path.Base(path.Dir(path.Join(from.RealDir(), LinkPath(r.Text))))
	}
	r.Target = l.Resolve(from, *r)
	if r.Target != nil && r.Form == Malformed {
		// A folder may have any name, spaces included.
		r.Form = Entry
	}
	if r.Target != nil && r.Target.meta != notMeta && r.Strength == Mention && r.IsPath() {
		before, after := from.around(r.At)
		if metaWord.MatchString(before+after) && !from.listsCallersAt(r.At) && !from.isForbidden(r.At) {
			r.Strength = Call
		}
	}
	if r.IsPath() && r.Slug == from.Slug && (r.Target == nil || r.Target.Path != path.Join(from.Dir, LinkPath(r.Text))) {
		// It names itself as installed, and not its copy for another host.
		r.Strength = Mention
	}
}

// Resolve finds the skill that a reference means. The skill that makes it may be from another state of the library.
func (l *Library) Resolve(from *Skill, r Reference) *Skill {
	if r.Foreign {
		return nil
	}
	if r.IsPath() {
		for _, base := range []string{from.Dir, from.RealDir(), "."} {
			if target := l.byPath[path.Join(base, LinkPath(r.Text))]; target != nil {
				return target
			}
		}
	}
	if r.IsPath() && r.Slug == from.Slug && !strings.HasPrefix(r.Text, "../") && l.At(from.Path) != nil {
		// It names the place where it is installed, and none of its namesakes.
		return l.At(from.Path)
	}
	target := l.nearest(from, r.Slug)
	if target != nil && (r.Form == MetaName && target.meta == notMeta || r.IsPath() && target.Slug != r.Slug) {
		return nil
	}
	return target
}

func (l *Library) nearest(from *Skill, name string) *Skill {
	var itself *Skill
	for i, where := range from.scopes() {
		for _, bySlug := range []bool{true, false} {
			for _, s := range l.byName[scopedName{scope(i), where, path.Base(name), bySlug}] {
				switch {
				case !s.answersTo(name):
				case s.Main.Path != from.Main.Path:
					return s
				case itself == nil:
					itself = s
				}
			}
		}
	}
	return itself
}

// answersTo checks the category of a name whose last part is known to match.
func (s *Skill) answersTo(name string) bool {
	dir := path.Dir(name)
	return dir == "." || strings.HasSuffix("/"+path.Dir(s.location()), "/"+dir)
}

// Find returns the skills that a slug, category/slug or name could mean, without their mirrors.
func (l *Library) Find(name string) []*Skill {
	for _, bySlug := range []bool{true, false} {
		var found []*Skill
		for _, s := range l.byName[scopedName{anywhere, "", path.Base(name), bySlug}] {
			if s.answersTo(name) && !slices.Contains(found, s.Main) {
				found = append(found, s.Main)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// Dependents returns the skills that refer to this one in any way, and those that reach it only through them.
func (s *Skill) Dependents() (direct, indirect []*Skill) {
	seen := map[*Skill]bool{s: true}
	queue := []*Skill{s}
	var directCount int
	for i := 0; i < len(queue); i++ {
		for _, referrer := range queue[i].referrers {
			if !seen[referrer] {
				seen[referrer] = true
				queue = append(queue, referrer)
			}
		}
		if i == 0 {
			directCount = len(queue)
		}
	}
	return queue[1:directCount:directCount], queue[directCount:]
}
