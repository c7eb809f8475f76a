package install

import (
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/git"
)

// installed is the entry file in a folder of the target, or nil.
func (t *target) installed(name string) *skill.Skill {
	entry := t.entryFile(name)
	if entry == "" {
		return nil
	}
	f, err := os.Open(filepath.Join(t.path(name), entry))
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }() // it only read
	content, err := io.ReadAll(io.LimitReader(f, document.MaxFileBytes+1))
	if err != nil {
		return nil
	}
	s := &skill.Skill{Document: document.Parse(entry, content), Slug: name}
	if entry != skill.EntryName {
		s.Layout, s.Contract = skill.ContractOnly, s.Document
	}
	return s
}

// isSameSkill reports whether a skill of the source is the one that was installed under its slug. now is the state to copy.
// At another path an equal slug is not enough: the revision must be equal, or the text much the same.
func (r resolver) isSameSkill(old Entry, today *skill.Skill, now located) bool {
	if skillPath(old.Path) == skillPath(today.Path) {
		return true
	}
	if r.source.today.At(old.Path) != nil {
		return false
	}
	if revision, err := now.Revision(); err == nil && revision == old.Revision {
		return true
	}
	// A label has a category only if other skills shared its slug, and this may be one of those.
	here := r.target.installed(today.Slug)
	return here != nil && !strings.Contains(old.Skill, "/") && here.Resembles(now.Skill)
}

// successor is the source's skill that an installed one is today, or nil.
func (r resolver) successor(ctx context.Context, name string) *skill.Skill {
	old := r.target.entries[name]
	if same := r.source.today.At(old.Path); same != nil && same.Slug == name {
		return same
	}
	var found *skill.Skill
	for _, main := range r.source.today.Find(name) {
		for _, candidate := range main.Copies() {
			if candidate.Slug != name || r.source.folder != nil && sameFolder(filepath.Join(r.source.local, candidate.Dir), r.target.path(name)) {
				continue
			}
			now := located{candidate, r.source.today}
			if !r.isSameSkill(old, candidate, now) {
				// A pinned copy is like the state at its version, and maybe not like today's.
				if then, err := r.source.at(ctx, now, old.Version); err == nil {
					now = then
				}
			}
			if r.isSameSkill(old, candidate, now) {
				if found != nil {
					return nil
				}
				found = candidate
				break
			}
		}
	}
	return found
}

// otherCandidates are the other skills that a reference could equally mean.
func otherCandidates(in *snapshot, from, target *skill.Skill, ref skill.Reference) (found []*skill.Skill) {
	if ref.IsPath() && slices.Contains([]string{path.Join(from.Dir, skill.LinkPath(ref.Text)), path.Clean(skill.LinkPath(ref.Text))}, target.Path) {
		return nil
	}
	distance := func(s *skill.Skill) int {
		return slices.Index([]bool{path.Dir(skillPath(s.Path)) == path.Dir(skillPath(from.Path)), s.Root == from.Root, true}, true)
	}
	for _, main := range in.Find(ref.Slug) {
		if main == target.Main || main.Path == from.Main.Path || main.Slug != target.Slug || interchangeable(main, target) {
			continue
		}
		copies := main.Copies()
		if i := slices.IndexFunc(copies, func(s *skill.Skill) bool { return distance(s) <= distance(target) }); i >= 0 {
			found = append(found, copies[i])
		}
	}
	return found
}

// isFrom reports whether a recorded skill may be an owner's. Only a known repository can rule it out.
func (e Entry) isFrom(owner string) bool {
	actual := git.ParseHosted(e.Repository).Owner
	return owner == "" || actual == "" || strings.EqualFold(actual, owner)
}
