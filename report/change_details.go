package report

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// details answers, in this order: what can it now do, when will it be picked, and which parts changed?
func (c Change) details() []detail {
	details := slices.Concat(c.gainDetails(), unlinked(c.role(), c.succession(), c.origin()))
	switch {
	case c.unread || c.Kind == skill.Removed:
		details = append(details, c.transferDetails()...)
		details = append(details, unlinked(ifAny(c.survivors, lang.T("still has a copy in %s", "在 %s 中仍有副本", lang.Names(plain.InCode(c.survivors...), 3))))...)
	case c.Kind == skill.Added && c.isCopy():
	case c.Kind == skill.Added:
		details = slices.Concat(details, c.fileDetails(), withoutEmpty([]detail{c.mentionDetail()}), unlinked(clauses(invokers(c.diff.After), c.cost()), clauses(c.similarityDetails()...)))
	default:
		behaviour, inert := c.fieldDetails()
		details = withoutEmpty(slices.Concat(details, behaviour, c.bodyDetails(), c.fileDetails(), []detail{c.mentionDetail(), c.lossDetail(), inert}, unlinked(c.cost())))
	}
	if len(details) == 0 && c.Kind == skill.MetadataOnly {
		details = unlinked(lang.T("only comments, order or quoting", "只有注释、顺序或引号的变化"))
	}
	return details
}

// origin says where a skill came from or went, or what a new one is for.
func (c Change) origin() lang.Text {
	const longestDescription = 700
	switch {
	case c.becomesUnreadable():
		return lang.T("can no longer be read", "已无法读取")
	case c.unread:
		return lang.T("could not be read before, so read all of it", "此前无法读取，请通读全部内容")
	case c.HiddenAt != "":
		return lang.T("moved out of sight, to %s, where it is not checked", "移到了不会被检查的位置 %s", plain.Code(c.HiddenAt))
	case c.Kind == skill.Renamed:
		return lang.T("was %s, now %s", "原为 %s，现为 %s", plain.Code(folderOf(c.OldPath)), plain.Code(folderOf(c.Path)))
	case c.isCopy() && c.Kind == skill.Added:
		return c.sourceText()
	case c.isCopy() && c.Kind == skill.Removed:
		return lang.T("was a mirror of %s", "原是 %s 的镜像", plain.Code(folderOf(c.diff.Before.Main.Path)))
	case c.Kind == skill.Added && c.diff.After.Description() != "":
		return lang.Raw(plain.CodeUpTo(oneLine(c.diff.After.Description()), longestDescription))
	}
	return lang.Text{}
}

// succession is a guess, and is worded as one.
func (c Change) succession() lang.Text {
	switch {
	case c.MayReplace != "":
		return lang.T("may replace %s", "可能取代了 %s", plain.Code(c.MayReplace))
	case c.MayBeReplacedBy != "":
		return lang.T("may be replaced by %s", "可能由 %s 取代", plain.Code(c.MayBeReplacedBy))
	}
	return lang.Text{}
}

// sourceText says whether reading the source of a new copy is enough.
func (c Change) sourceText() lang.Text {
	source := plain.Code(folderOf(c.source.Path))
	if c.BeyondSource == 0 {
		return lang.T("mirrors %s", "是 %s 的镜像", source)
	}
	return lang.T("mirrors %s, with %s of its own", "是 %s 的镜像，其中 %s与来源不同", source, lang.Count(c.BeyondSource, "%d line", "%d lines", "%d 行"))
}

func folderOf(entry string) string { return strings.TrimSuffix(entry, "/"+skill.EntryName) }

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
