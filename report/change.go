package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
)

const (
	scopeNone    = "none"
	scopeContent = string(skill.Content)
)

// Change is what happened to one skill.
type Change struct {
	Slug    string            `json:"slug"`
	Path    string            `json:"path"`
	OldPath string            `json:"old_path"`
	Kind    skill.ChangeKind  `json:"kind"`
	Fields  []skilldiff.Field `json:"fields"`
	skilldiff.Delta
	// Affects lists the direct dependents, and then the indirect ones.
	Affects []string `json:"affects"`
	// Edited says whether a renamed skill also changed.
	Edited bool `json:"edited,omitempty"`
	// Mirrors are the copies that came or went together with this one.
	Mirrors []string `json:"mirrors,omitempty"`
	// HiddenAt is where a removed skill went, if skills are not looked for there.
	HiddenAt string `json:"hidden_at,omitempty"`
	// MayReplace is a removed skill that an added one is much like, and MayBeReplacedBy the reverse.
	MayReplace      string `json:"may_replace,omitempty"`
	MayBeReplacedBy string `json:"may_be_replaced_by,omitempty"`
	// Contract is "changed" or "unchanged" for an edited skill that has one.
	Contract string `json:"contract,omitempty"`
	// Closest are the skills most like an added one, and Shares the procedures that it has in common with others.
	Closest []checks.Neighbour `json:"closest,omitempty"`
	Shares  []checks.SharedRun `json:"shares,omitempty"`
	// Reported are the failures of the revision that an updated skill replaces.
	Reported *Failures `json:"reported,omitempty"`

	diff skill.Change
	// original is the skill of which this is a copy, or else the skill itself.
	original *skill.Skill
	// source is the copy that a new one is most like.
	source *skill.Skill
	// copies are the changes of Mirrors.
	copies []skill.Change
	// survivors are the folders that keep a copy of a removed skill.
	survivors []string
	// unread is set when the entry file is there, and could not be read before or after.
	unread bool
	// direct counts the direct dependents in Affects, and dependents holds them.
	direct     int
	dependents []*skill.Skill
}

func (r *Review) describe(diffs []skill.Change) []Change {
	// Main copies go first, so that their mirrors find their row.
	diffs = slices.Clone(diffs)
	slices.SortStableFunc(diffs, func(a, b skill.Change) int { return compareBool(a.Skill().IsMirror(), b.Skill().IsMirror()) })
	isNew := addedSkills(diffs)
	hidden, elders := r.newlyHidden(), findElders(diffs, isNew)
	changes := []Change{}
	rows := map[*skill.Skill]int{}
	for _, diff := range diffs {
		s := diff.Skill()
		unread := diff.Kind == skill.Added && wasSkipped(r.before, s) || diff.Kind == skill.Removed && wasSkipped(r.after, s)
		if unread && diff.After == nil && r.isDanglingLink(s) {
			continue
		}
		if unread {
			diff.Kind = skill.Content
		}
		if diff.Kind == skill.Added || diff.Kind == skill.Removed {
			if i, found := rows[s.Main]; found {
				changes[i].Mirrors, changes[i].copies = append(changes[i].Mirrors, s.Path), append(changes[i].copies, diff)
				continue
			}
			rows[s.Main] = len(changes)
		}
		change := Change{Slug: s.Label, Path: s.Path, Kind: diff.Kind, Fields: skilldiff.Fields(diff), Delta: skilldiff.Empty(), diff: diff, original: elders.original(s), unread: unread}
		change.Contract = contractState(diff)
		switch diff.Kind {
		case skill.Renamed:
			change.OldPath = diff.Before.Path
			change.Edited = diff.BodyChanged || len(diff.Files) > 0 || slices.ContainsFunc(diff.Fields, func(f skill.FieldChange) bool { return f.Key != "name" })
		case skill.Removed:
			change.HiddenAt, change.survivors = hidden.pathOf(s), r.survivorsOf(s)
		}
		changes = append(changes, change)
	}
	impact, comparer := r.newImpact(diffs), skilldiff.NewComparer(r.before, r.after)
	for i := range changes {
		impact.findAffected(&changes[i])
		changes[i].analyse(comparer, isNew)
	}
	noteSuccessors(changes, comparer)
	noteTransfers(changes)
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return changes
}

// noteSuccessors marks the pairs of a removal and an addition that may be one skill, rewritten under a new name.
func noteSuccessors(changes []Change, comparer skilldiff.Comparer) {
	byKind, rows := map[skill.ChangeKind][]*skill.Skill{}, map[*skill.Skill]*Change{}
	for i, c := range changes {
		if !c.isCopy() && c.HiddenAt == "" {
			byKind[c.Kind], rows[c.diff.Skill()] = append(byKind[c.Kind], c.diff.Skill()), &changes[i]
		}
	}
	for old, s := range comparer.Successors(byKind[skill.Removed], byKind[skill.Added]) {
		rows[old].MayBeReplacedBy, rows[s].MayReplace = s.Label, old.Label
	}
}

// analyse fills in the Delta, with what only a new copy gains too.
func (c *Change) analyse(comparer skilldiff.Comparer, isNew map[*skill.Skill]bool) {
	if c.unread {
		if c.diff.After != nil {
			// What it could do before is not known, so all that it can do is listed.
			whole := comparer.Of(c.diff)
			c.Gains, c.Mentions = whole.Gains, whole.Mentions
		}
		return
	}
	if c.Kind == skill.Added && c.isCopy() {
		c.source = comparer.Nearest(c.diff.After, possibleSources(c.original, isNew))
		c.Delta = comparer.OfCopy(c.diff, c.source)
	} else {
		c.Delta = comparer.Of(c.diff)
	}
	for _, mirror := range c.copies {
		if mirror.Kind == skill.Added {
			c.Gains = append(c.Gains, skilldiff.Lacking(comparer.OfCopy(mirror, c.original).Gains, c.Gains)...)
		}
	}
}

// isDanglingLink is true of a linked entry file whose skill moved or went. That skill has the row, and the link a finding.
func (r *Review) isDanglingLink(s *skill.Skill) bool {
	link := r.before.Symlink(s.Path)
	return link != nil && r.before.At(link.Target) != nil && r.after.File(link.Target) == nil
}

// survivorsOf matters for a main copy, since references to it now quietly lead to a mirror.
func (r *Review) survivorsOf(removed *skill.Skill) (folders []string) {
	if removed.IsMirror() {
		return nil
	}
	for _, twin := range removed.Copies() {
		if r.after.At(twin.Path) != nil {
			folders = append(folders, twin.Dir)
		}
	}
	return folders
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// wasSkipped reports whether a state has the files of another state's skill, and could not read them.
func wasSkipped(state *skill.Library, s *skill.Skill) bool {
	return slices.ContainsFunc(state.Skipped, func(skipped skill.Skipped) bool {
		return strings.HasPrefix(s.Path+"/", skipped.Path+"/")
	})
}

func (r *Review) findOtherFiles(diffs []skill.Change) []string {
	covered := map[string]bool{}
	for _, diff := range diffs {
		for _, s := range []*skill.Skill{diff.Before, diff.After} {
			for i := 0; s != nil && i < len(s.Files); i++ {
				// A narrow change says nothing of a link that now leads to another file with the same content.
				file := s.Files[i]
				leftBehind := s == diff.Before && diff.Kind == skill.Renamed && file.Source() == file && r.after.File(file.Path) != nil && r.after.Owner(file.Path) == nil
				if !leftBehind && (file.Source() == file || !isNarrow(diff.Kind)) {
					covered[file.Path], covered[file.Source().Path] = true, true
				}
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
	return slices.ContainsFunc(c.Fields, func(f skilldiff.Field) bool { return f.Behaviour })
}

// surelyChangesBehaviour leaves out the keys that count only because we do not know them.
func (c Change) surelyChangesBehaviour() bool {
	return slices.ContainsFunc(c.Fields, func(f skilldiff.Field) bool { return f.Behaviour && !f.Unknown })
}

// isInert reports whether the change leaves alone what an agent does.
func (c Change) isInert() bool { return isNarrow(c.Kind) && !c.changesBehaviour() }

// looksHarmless reports whether a change is only metadata, and yet alters what an agent does.
func (c Change) looksHarmless() bool { return isNarrow(c.Kind) && c.changesBehaviour() }
