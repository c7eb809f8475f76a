package report

import (
	"cmp"
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/digest"
)

// row is a change as people read it, with its mirrors folded in. It may stand for a sweep over many skills.
type row struct {
	Change
	// edit is equal for skills that were changed in the same way.
	edit string
	// mirrors counts the copies with the same change, and unlike holds those with another.
	mirrors int
	unlike  []Change
	// swept are the rows of a sweep, of which Change is the first.
	swept []row
	worst checks.Severity
}

// skillRows has a row for each skill.
func (r *Review) skillRows() []row {
	worst := map[string]checks.Severity{}
	for _, f := range checks.Unfold(r.New) {
		worst[f.Skill] = max(worst[f.Skill], f.Severity)
	}
	changes := slices.Clone(r.Changes)
	slices.SortStableFunc(changes, func(a, b Change) int { return compareBool(a.isCopy(), b.isCopy()) })
	var rows []row
	index := map[string]int{}
	for _, change := range changes {
		edit, key := change.editKey(true), change.mirrorKey()
		i, found := index[key]
		switch {
		case !found:
			index[key] = len(rows)
		case rows[i].edit == edit:
			rows[i].mirrors++
			continue
		case rows[i].speaksFor(change):
			rows[i].unlike = append(rows[i].unlike, change)
			continue
		}
		rows = append(rows, row{Change: change, edit: edit, mirrors: len(change.Mirrors), worst: worst[change.Slug]})
	}
	return rows
}

// speaksFor reports whether a mirror's own change can go under this row without hiding a gain.
func (r row) speaksFor(mirror Change) bool {
	return (!r.isSkimmable() || mirror.isSkimmable()) && len(skilldiff.Lacking(mirror.Gains, r.Gains)) == 0
}

// mirrorKey is equal for a skill and its mirrors, if they came, went, moved or were edited together.
func (c Change) mirrorKey() string {
	key := c.diff.Skill().Main.Path
	switch c.Kind {
	case skill.Added, skill.Removed:
		return key + "\n" + string(c.Kind)
	case skill.Renamed:
		return key + "\n" + c.diff.Before.Main.Path
	}
	return key
}

// inReadingOrder folds sweeps, and puts first what most needs a person.
func inReadingOrder(skills []row) []row {
	rows := foldSweeps(skills)
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(compareBool(a.isSkimmable(), b.isSkimmable()), b.urgency()-a.urgency(), len(b.swept)-len(a.swept), sizeOf(b.Lines)-sizeOf(a.Lines), cmp.Compare(a.Path, b.Path))
	})
	return rows
}

// urgencyOfSettings is that of a changed field or contract. Only plain edits and copies are below it.
const urgencyOfSettings = 2

func (r row) urgency() int {
	switch {
	case r.worst == checks.Error:
		return 9
	case r.gainsUnrestricted():
		return 8
	case r.Kind != skill.Added && slices.ContainsFunc(r.Gains, isPermission):
		return 7
	case r.Kind == skill.Removed && !r.isCopy(), r.becomesUnreadable():
		return 6
	case r.hasGains():
		return 5
	case r.worst == checks.Warning:
		return 4
	case r.isCopy():
		return 0
	case r.Kind == skill.Added:
		return 3
	case r.changesBehaviour() || r.Contract == contractChanged:
		return urgencyOfSettings
	}
	return 1
}

func (c Change) isCopy() bool { return c.original != c.diff.Skill() }

func (c Change) becomesUnreadable() bool { return c.unread && c.diff.After == nil }

// isPlainMove is true of a skill that has a new place, and the same name and content.
func (c Change) isPlainMove() bool {
	return c.Kind == skill.Renamed && !c.Edited && c.keepsName()
}

func (c Change) keepsName() bool {
	return c.diff.Before.Slug == c.diff.After.Slug && c.diff.Before.Name() == c.diff.After.Name()
}

// isSkimmable is true where the words that an agent reads are the same.
func (c Change) isSkimmable() bool {
	if c.Kind != skill.Content || c.unread {
		return c.isInert()
	}
	return !c.changesBehaviour() && len(c.Gains) == 0 && (!c.diff.BodyChanged || c.Body.SpacingOnly) &&
		!slices.ContainsFunc(c.Files, func(f skilldiff.File) bool { return !f.SpacingOnly || f.Role != skilldiff.Document })
}

// name tells a mirror from its main copy, which has the same slug.
func (c Change) name() string {
	if c.isCopy() {
		return folderOf(c.Path)
	}
	return c.Slug
}

func (c Change) place() place {
	return place{path: c.Path, inBase: c.Kind == skill.Removed}
}

// title is the row's first line.
func (r row) title() (d detail) {
	if len(r.swept) > 0 {
		return detail{text: r.sweepTitle()}
	}
	d.text = lang.T("%s: %s", "%s：%s", d.code(r.name(), longestName, r.place()), withLines(r.kindText(), r.Lines))
	return d
}

func (r row) allDetails() []detail {
	if len(r.swept) > 0 {
		return r.sweepDetails()
	}
	return slices.Concat(r.details(), r.surroundings())
}

// surroundings are the details about others: the revision replaced, dependents and mirrors.
func (r row) surroundings() (details []detail) {
	if r.Reported != nil {
		details = unlinked(lang.T("🔥 replaces one with %s", "🔥 被替换的版本%s", r.Reported.text()))
	}
	if affected := r.affected(); !affected.IsZero() {
		details = append(details, detail{text: lang.T("affects %s", "影响 %s", affected)})
	}
	return withoutEmpty(append(details, mirrorDetail(r.mirrors, r.unlike)))
}

func mirrorDetail(same int, unlike []Change) (d detail) {
	if same > 0 {
		d.text = digest.InMirrors(same)
	}
	var items []lang.Text
	for _, c := range unlike {
		items = append(items, withLines(lang.Raw(d.code(c.name(), longestName, c.place())), c.Lines))
	}
	d.text = clauses(d.text, ifAny(items, lang.T("mirrors with a different edit: %s", "改法不同的镜像：%s", some(items, 5))))
	return d
}

func (c Change) kindText() lang.Text {
	switch {
	case c.Kind == skill.Added && c.isCopy():
		return lang.T("new copy", "新增副本")
	case c.Kind == skill.Added:
		return lang.T("added", "新增")
	case c.Kind == skill.Removed && c.isCopy():
		return lang.T("copy removed", "删除副本")
	case c.Kind == skill.Removed:
		return lang.T("removed", "删除")
	case c.becomesUnreadable():
		return lang.T("unreadable", "无法读取")
	case c.isPlainMove():
		return lang.T("moved, unchanged", "移动，内容未变")
	case c.Kind == skill.Renamed && c.keepsName():
		return lang.T("moved and edited", "移动并修改")
	case c.Kind == skill.Renamed && c.Edited:
		return lang.T("renamed and edited", "改名并修改")
	case c.Kind == skill.Renamed:
		return lang.T("renamed", "改名")
	case c.Kind == skill.Content:
		return lang.T("edited", "修改")
	case c.surelyChangesBehaviour():
		return lang.T("metadata only, changes behaviour", "只改了元数据，会改变行为")
	case c.changesBehaviour():
		return lang.T("metadata only, may change behaviour", "只改了元数据，可能改变行为")
	}
	return lang.T("metadata only", "只改了元数据")
}

// countSkills is how many skills some rows stand for.
func countSkills(rows []row) (count int) {
	for _, r := range rows {
		count += max(1, len(r.swept))
	}
	return count
}
