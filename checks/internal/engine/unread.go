package engine

import (
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var (
	errPastLimit = lang.Errorf("the file is past a limit, so not all of it was checked; `skillsteward explain limit-exceeded` gives the limits",
		"文件超出上限，未能完整检查；`skillsteward explain limit-exceeded` 列出了各项上限")
	errMayDependOnGone = lang.Errorf("the file is past a limit, so it is unknown whether it depends on a skill that this change removes or renames; make it smaller",
		"文件超出上限，无法确定它是否依赖本次改动删除或改名的技能；请缩小该文件")
)

// DocumentsPastLimit lists the parsed files of a skill that a limit kept from being read whole.
func DocumentsPastLimit(s *skill.Skill) []*document.Document {
	return slices.Compact(slices.DeleteFunc([]*document.Document{s.Document, s.Contract, s.Policy}, func(doc *document.Document) bool {
		return doc == nil || !doc.IsPastLimit()
	}))
}

// unreadByReview lists the files past a limit that could hide a fault of the change.
// That the file was past the limit before excuses the limit, and not what is added behind it.
func (r *Result) unreadByReview() (unread []skill.Skipped) {
	c := r.run.Change
	departs := slices.ContainsFunc(r.Changes, func(diff skill.Change) bool { return diff.After == nil || diff.Kind == skill.Renamed })
	for _, s := range r.Library.Skills {
		for _, doc := range DocumentsPastLimit(s) {
			if !realFile(r.Library, doc.Path).Same(c.formerFile(s, doc.Path)) {
				unread = append(unread, skill.Skipped{Path: doc.Path, Cause: errPastLimit})
			} else if departs && doc == s.Document && !s.BodyIsSkipped() {
				unread = append(unread, skill.Skipped{Path: doc.Path, Cause: errMayDependOnGone})
			}
		}
	}
	return unread
}

// realFile follows links.
func realFile(lib *skill.Library, name string) *skill.File {
	_, target := lib.Lookup(name)
	return lib.File(target)
}

// formerFile is a skill's file as it was before the change, wherever the skill was then.
func (c *Change) formerFile(s *skill.Skill, name string) *skill.File {
	old := c.Former(s)
	if old == nil {
		return nil
	}
	if name == s.Path {
		return realFile(c.Before, old.Path)
	}
	return realFile(c.Before, path.Join(old.Dir, s.Relative(name)))
}

// Unread lists the files past a limit for which no error stands, as when the rule is turned off. A check of them is incomplete.
func (r *Result) Unread() (unread []finding.Skipped) {
	failed := map[string]bool{}
	for _, f := range r.Findings {
		if f.Severity == finding.Error && r.run.Rules.byID(f.Rule).ExplainsUnread {
			failed[f.Path] = true
		}
	}
	for _, s := range r.Library.Skills {
		for _, doc := range DocumentsPastLimit(s) {
			if !failed[doc.Path] {
				unread = append(unread, finding.Skipped{Path: doc.Path, Reason: lang.Explain(errPastLimit, r.run.Locale)})
			}
		}
	}
	return unread
}
