package report

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/digest"
)

// details lists what changed. Fields that change behaviour are never left out.
func (c Change) details(maxFields int) []lang.Text {
	var details []lang.Text
	if role := c.role(); !role.IsZero() {
		details = append(details, role)
	}
	switch {
	case c.unread && c.diff.After == nil:
		details = append(details, lang.T("can no longer be read", "已无法读取"))
	case c.unread:
		details = append(details, lang.T("could not be read before", "此前无法读取"))
	case c.HiddenAt != "":
		details = append(details, lang.T("moved out of sight, to %s, where it is not checked", "移到了不会被检查的位置 %s", plain.Code(c.HiddenAt)))
	case c.Kind == skill.Renamed:
		details = append(details, lang.T("was %s", "原为 %s", plain.Code(strings.TrimSuffix(c.OldPath, "/"+skill.EntryName))))
	case c.Kind == skill.Added && c.diff.After.Description() != "":
		details = append(details, lang.Raw(plain.Code(strings.Join(strings.Fields(c.diff.After.Description()), " "))))
	}
	if len(c.survivors) > 0 {
		details = append(details, lang.T("still has a copy in %s", "在 %s 中仍有副本", lang.Names(plain.InCode(c.survivors...), 3)))
	}
	details = append(details, c.fileDetails()...)
	fields := slices.Clone(c.diff.Fields)
	slices.SortStableFunc(fields, func(a, b skill.FieldChange) int { return compareBool(b.Behaviour, a.Behaviour) })
	for i, field := range fields {
		if i >= maxFields && !field.Behaviour || i >= 10*maxFields {
			return append(details, lang.Count(len(fields)-i, "%d more field", "%d more fields", "另有 %d 个字段"))
		}
		details = append(details, fieldText(field))
	}
	if len(details) == 0 && c.Kind == skill.MetadataOnly {
		details = append(details, lang.T("only comments, order or quoting", "只有注释、顺序或引号的变化"))
	}
	return details
}

// role says what callers need to know first.
func (c Change) role() lang.Text {
	var contract lang.Text
	if c.Contract == contractChanged {
		contract = lang.T("⚠️ its contract changed", "⚠️ 契约有变")
	} else if c.Contract != "" {
		contract = lang.T("its contract is unchanged", "契约未变")
	}
	switch {
	case !c.diff.Skill().IsMeta() || c.isInert():
		return contract
	case contract.IsZero():
		return lang.T("a meta-skill", "元技能")
	}
	return lang.T("a meta-skill; %s", "元技能；%s", contract)
}

func (c Change) fileDetails() []lang.Text {
	if !c.diff.BodyChanged && len(c.diff.Files) == 0 {
		return nil
	}
	had, has := fileNames(c.diff.Before), fileNames(c.diff.After)
	var added, removed, edited []string
	for _, name := range c.diff.Files {
		switch {
		case had[name] && has[name]:
			edited = append(edited, name)
		case has[name]:
			added = append(added, name)
		default:
			removed = append(removed, name)
		}
	}
	names := func(files []string) lang.Text { return lang.Names(plain.InCode(files...), 2) }
	details := []lang.Text{c.edits(names(edited))}
	if len(added) > 0 {
		details = append(details, lang.T("adds %s", "新增了 %s", names(added)))
	}
	if len(removed) > 0 {
		details = append(details, lang.T("removes %s", "删除了 %s", names(removed)))
	}
	return slices.DeleteFunc(details, lang.Text.IsZero)
}

func fileNames(s *skill.Skill) map[string]bool {
	names := make(map[string]bool, len(s.Files))
	for _, file := range s.Files {
		names[s.Relative(file.Path)] = true
	}
	return names
}

func (c Change) edits(files lang.Text) lang.Text {
	switch {
	case c.diff.BodyChanged && !files.IsZero():
		return lang.T("edits the body and %s", "修改了正文和 %s", files)
	case c.diff.BodyChanged:
		return lang.T("edits the body", "修改了正文")
	case files.IsZero():
		return files
	}
	return lang.T("edits %s", "修改了 %s", files)
}

// affected names the dependents that a change can affect. A change to metadata alone affects none.
func (c Change) affected() lang.Text {
	if c.isInert() || c.Kind == skill.Added || len(c.Affects) == 0 {
		return lang.Text{}
	}
	direct := lang.Names(plain.InCode(c.Affects[:c.direct]...), 5)
	switch indirect := plain.InCode(c.Affects[c.direct:]...); {
	case len(indirect) == 0:
		return direct
	case c.direct == 0:
		// The skills in between were removed too.
		return lang.T("%s, indirectly", "%s（间接）", lang.Names(indirect, 5))
	default:
		return lang.T("%s; through them, %s", "%s；间接影响 %s", direct, lang.Names(indirect, 2))
	}
}

func (r row) allDetails() []lang.Text {
	const maxFields = 4
	details := append(r.details(maxFields), r.similarityDetails()...)
	if r.Reported != nil {
		details = append(details, lang.T("🔥 replaces one with %s", "🔥 被替换的版本%s", r.Reported.text()))
	}
	if r.mirrors > 0 {
		details = append(details, digest.InMirrors(r.mirrors))
	}
	return details
}
