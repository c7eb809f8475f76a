package report

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
)

const (
	scopeNone    = "none"
	scopeContent = string(skill.Content)
)

// Change is what happened to one skill.
type Change struct {
	Slug    string              `json:"slug"`
	Path    string              `json:"path"`
	OldPath string              `json:"old_path"`
	Kind    skill.ChangeKind    `json:"kind"`
	Fields  []skill.FieldChange `json:"fields"`
	// Affects lists the direct dependents, and then the indirect ones.
	Affects []string `json:"affects"`
	// Edited says whether a renamed skill also changed.
	Edited bool `json:"edited,omitempty"`
	// Mirrors are the copies that came or went together with this one.
	Mirrors []string `json:"mirrors,omitempty"`
	// HiddenAt is where a removed skill went, if that is out of sight.
	HiddenAt string `json:"hidden_at,omitempty"`

	diff   skill.Change
	direct int
}

func (r *Review) describe(diffs []skill.Change) []Change {
	// Main copies go first, so that their mirrors find their row.
	diffs = slices.Clone(diffs)
	slices.SortStableFunc(diffs, func(a, b skill.Change) int { return boolOrder(a.Skill().IsMirror(), b.Skill().IsMirror()) })
	hidden := r.newlyHidden()
	changes := []Change{}
	rows := map[*skill.Skill]int{}
	for _, diff := range diffs {
		s := diff.Skill()
		if diff.Kind == skill.Added || diff.Kind == skill.Removed {
			if i, found := rows[s.Main]; found {
				changes[i].Mirrors = append(changes[i].Mirrors, s.Path)
				continue
			}
			rows[s.Main] = len(changes)
		}
		change := Change{Slug: s.Label, Path: s.Path, Kind: diff.Kind, Fields: append([]skill.FieldChange{}, diff.Fields...), diff: diff}
		switch diff.Kind {
		case skill.Renamed:
			change.OldPath = diff.Before.Path
			change.Edited = diff.BodyChanged || len(diff.Files) > 0 || slices.ContainsFunc(diff.Fields, func(f skill.FieldChange) bool { return f.Key != "name" })
		case skill.Removed:
			change.HiddenAt = hidden[lastTwo(s.Path)]
		}
		changes = append(changes, change)
	}
	successors := map[*skill.Skill]*skill.Skill{}
	for _, diff := range diffs {
		successors[diff.Before] = diff.After
	}
	for i := range changes {
		r.findAffected(&changes[i], successors)
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return changes
}

func boolOrder(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func lastTwo(name string) string { return path.Join(path.Base(path.Dir(name)), path.Base(name)) }

func (r *Review) newlyHidden() map[string]string {
	hidden := map[string]string{}
	for _, name := range r.after.Hidden {
		if r.before.File(name) == nil {
			hidden[lastTwo(name)] = name
		}
	}
	return hidden
}

// findAffected names the skills that are still there and referred to the changed one, before or after.
func (r *Review) findAffected(change *Change, successors map[*skill.Skill]*skill.Skill) {
	var direct, indirect []*skill.Skill
	if after := change.diff.After; after != nil {
		direct, indirect = after.Dependents()
	}
	if change.Kind == skill.Removed || change.Kind == skill.Renamed {
		now := func(skills []*skill.Skill) (current []*skill.Skill) {
			for _, s := range skills {
				current = append(current, cmp.Or(successors[s], r.after.At(s.Path)))
			}
			return current
		}
		oldDirect, oldIndirect := change.diff.Before.Dependents()
		direct, indirect = append(direct, now(oldDirect)...), append(indirect, now(oldIndirect)...)
	}
	seen := map[string]bool{change.Slug: true}
	labels := func(skills []*skill.Skill) []string {
		names := []string{}
		for _, s := range skills {
			if s != nil && !seen[s.Label] {
				seen[s.Label] = true
				names = append(names, s.Label)
			}
		}
		slices.Sort(names)
		return names
	}
	change.Affects = labels(direct)
	change.direct = len(change.Affects)
	change.Affects = append(change.Affects, labels(indirect)...)
}

func (r *Review) findOtherFiles(diffs []skill.Change) []string {
	covered := map[string]bool{}
	for _, diff := range diffs {
		for _, s := range []*skill.Skill{diff.Before, diff.After} {
			for i := 0; s != nil && i < len(s.Files); i++ {
				covered[s.Files[i].Path] = true
			}
		}
	}
	var others []string
	for _, file := range r.after.Files() {
		if !covered[file.Path] && !file.Same(r.before.File(file.Path)) {
			others = append(others, file.Path)
		}
	}
	for _, file := range r.before.Files() {
		if !covered[file.Path] && r.after.File(file.Path) == nil {
			others = append(others, file.Path)
		}
	}
	slices.Sort(others)
	return others
}

func isNarrow(kind skill.ChangeKind) bool {
	return kind == skill.MetadataOnly || kind == skill.TranslationOnly
}

func scopeOf(diffs []skill.Change, otherFilesChanged bool) string {
	switch {
	case len(diffs) == 0:
		return scopeNone
	case otherFilesChanged || slices.ContainsFunc(diffs, func(d skill.Change) bool { return !isNarrow(d.Kind) }):
		return scopeContent
	case slices.ContainsFunc(diffs, func(d skill.Change) bool { return d.Kind == skill.MetadataOnly }):
		return string(skill.MetadataOnly)
	}
	return string(skill.TranslationOnly)
}

func (c Change) changesBehaviour() bool {
	return slices.ContainsFunc(c.Fields, func(f skill.FieldChange) bool { return f.Behaviour })
}

// isInert reports whether the change leaves alone what an agent does.
func (c Change) isInert() bool { return isNarrow(c.Kind) && !c.changesBehaviour() }
