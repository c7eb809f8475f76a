package report

import (
	"cmp"
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// row is a change as people read it, with the like changes of its mirrors folded in.
type row struct {
	Change
	mirrors int
	worst   checks.Severity
}

// rows come in the order in which they deserve reading.
func (r *Review) rows() []row {
	worst := map[string]checks.Severity{}
	for _, f := range checks.Unfold(r.New) {
		worst[f.Skill] = max(worst[f.Skill], f.Severity)
	}
	changes := slices.Clone(r.Changes)
	slices.SortStableFunc(changes, func(a, b Change) int { return compareBool(a.diff.Skill().IsMirror(), b.diff.Skill().IsMirror()) })
	var rows []row
	index := map[string]int{}
	for _, change := range changes {
		key := change.mirrorKey()
		if i, found := index[key]; found {
			rows[i].mirrors++
			continue
		}
		index[key] = len(rows)
		rows = append(rows, row{change, len(change.Mirrors), worst[change.Slug]})
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(compareBool(a.isInert(), b.isInert()), b.urgency()-a.urgency(), cmp.Compare(a.Path, b.Path))
	})
	return rows
}

// mirrorKey is equal for one change made to a skill and to its mirrors.
func (c Change) mirrorKey() string {
	if c.Kind == skill.Renamed {
		c.OldPath = c.diff.Before.Main.Path
	}
	return c.diff.Skill().Main.Path + c.kindText().In(lang.English) + lang.List(c.details(len(c.Fields))...).In(lang.English)
}

func (r row) urgency() int {
	urgency := map[skill.ChangeKind]int{skill.Removed: 4, skill.Renamed: 2, skill.Added: 1}[r.Kind]
	if r.changesBehaviour() && r.Kind != skill.Renamed {
		urgency = 3
	}
	if r.worst > checks.Notice {
		urgency += 5 * int(r.worst)
	}
	return urgency
}

// name tells a mirror from its main copy, which has the same slug.
func (r row) name() string {
	if s := r.diff.Skill(); s.IsMirror() {
		return s.Dir
	}
	return r.Slug
}

func (c Change) kindText() lang.Text {
	switch {
	case c.Kind == skill.Added:
		return lang.T("added", "新增")
	case c.Kind == skill.Removed:
		return lang.T("removed", "删除")
	case c.Kind == skill.Renamed && c.Edited:
		return lang.T("renamed and edited", "改名并修改")
	case c.Kind == skill.Renamed:
		return lang.T("renamed", "改名")
	case c.Kind == skill.Content:
		return lang.T("content", "内容")
	case c.changesBehaviour():
		return lang.T("metadata only, changes behaviour", "只改了元数据，会改变行为")
	}
	return lang.T("metadata only", "只改了元数据")
}
