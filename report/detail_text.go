package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// bodyDetails says which parts of the entry file changed. In a small edit, a section that can be quoted gets a line of its own.
func (c Change) bodyDetails() []detail {
	const maxQuoted, longList = 6, 6
	switch {
	case !c.diff.BodyChanged:
		return nil
	case c.Body.SpacingOnly:
		return unlinked(lang.T("the body changes only in spacing, wrapping or line ends", "正文只有空白、折行或换行符的变化"))
	case len(c.Sections) == 0:
		return []detail{{text: lang.T("edits the body", "修改了正文"), quote: quoteEdit(c.Body)}}
	}
	oldPath, path := c.diff.Before.Files[0].Source().Path, c.diff.After.Files[0].Source().Path
	var quoted []detail
	var rest []skilldiff.Section
	// alike holds the sections of each quote, since one edit made in several is told once.
	var alike [][]skilldiff.Section
	for _, s := range mergeSections(c.Sections) {
		var quote lang.Text
		if isQuotable(c.Body) {
			quote = quoteSection(s)
		}
		switch i := slices.IndexFunc(alike, func(group []skilldiff.Section) bool { return isSameEdit(group[0], s) }); {
		case !quote.IsZero() && i >= 0:
			alike[i] = append(alike[i], s)
		case !quote.IsZero() && len(quoted) < maxQuoted:
			quoted, alike = append(quoted, detail{quote: quote}), append(alike, []skilldiff.Section{s})
		default:
			rest = append(rest, s)
		}
	}
	for i, group := range alike {
		if quoted[i].text = quoted[i].sections(group, oldPath, path, 10); len(group) > 1 {
			quoted[i].text = lang.T("%s alike", "%s，改法相同", quoted[i].text)
		}
	}
	groups := [][]skilldiff.Section{rest}
	if len(rest) >= longList {
		// In one long line, the verbs would be lost among the headings.
		groups = nil
		for _, kind := range []skilldiff.Status{skilldiff.Added, skilldiff.Removed, skilldiff.Edited, skilldiff.Moved} {
			groups = append(groups, ofKind(rest, kind))
		}
	}
	details := make([]detail, len(groups))
	for i, group := range groups {
		details[i].text = details[i].sections(group, oldPath, path, 10)
	}
	return withoutEmpty(slices.Concat(unlinked(c.rewriteNote()), details, quoted, unlinked(c.unpairedNote())))
}

// isSameEdit wants the whole edit to be the same, and not only the part that is quoted.
func isSameEdit(a, b skilldiff.Section) bool {
	return a.Kind == skilldiff.Edited && b.Kind == skilldiff.Edited && phrasesKey(a.Text) == phrasesKey(b.Text) &&
		quoteSection(a).In(lang.English) == quoteSection(b).In(lang.English)
}

func (c Change) unpairedNote() lang.Text {
	if c.UnpairedFrom == 0 {
		return lang.Text{}
	}
	return lang.T("also edits the text from line %d on, where the code fences do not pair and no section can be named",
		"还修改了第 %d 行之后的文字；那里的代码围栏无法配对，因此无法指出章节", c.UnpairedFrom)
}

// rewriteNote keeps a list of removals from being read as so much lost, since text in other words cannot be traced.
func (c Change) rewriteNote() lang.Text {
	const several = 3
	sections := mergeSections(c.Sections)
	removed := ofKind(sections, skilldiff.Removed)
	var lost, written int
	for _, s := range removed {
		lost += s.Lines.Removed
	}
	for _, s := range ofKind(sections, skilldiff.Added) {
		written += s.Lines.Added
	}
	for _, file := range c.Files {
		if file.Kind == skilldiff.Added && file.Role == skilldiff.Document {
			written += file.Lines.Added
		}
	}
	if len(removed) < several || 3*written < lost {
		return lang.Text{}
	}
	return lang.T("reorganised: what a removed section said may be in the new text, in other words", "结构有调整：被删除章节的内容，可能换了说法写在新增的文字里")
}

func ofKind(sections []skilldiff.Section, kind skilldiff.Status) []skilldiff.Section {
	return slices.DeleteFunc(slices.Clone(sections), func(s skilldiff.Section) bool { return s.Kind != kind })
}

// mergeSections counts as one the sections that came or went with the one above them, and edits under headings that read alike.
func mergeSections(sections []skilldiff.Section) (merged []skilldiff.Section) {
	type key struct {
		line   int
		isGone bool
	}
	edited, holder := map[string]int{}, map[key]int{}
	for _, s := range sections {
		i, joins := holder[key{s.Within, s.IsGone()}]
		joins = joins && merged[i].Kind == s.Kind
		if s.Kind == skilldiff.Edited && s.Was == "" {
			if i, joins = edited[s.Heading]; !joins {
				edited[s.Heading] = len(merged)
			}
		}
		if !joins {
			holder[key{s.Line, s.IsGone()}], merged = len(merged), append(merged, s)
			continue
		}
		holder[key{s.Line, s.IsGone()}] = i
		merged[i].SomeIn = cmp.Or(merged[i].SomeIn, s.SomeIn)
		// Its own text is no longer all that there is to quote.
		merged[i].Lines, merged[i].Text = addLines(merged[i].Lines, s.Lines), skilldiff.TextChange{}
		merged[i].Partly = merged[i].Partly || s.Partly
	}
	return merged
}

// sections names up to limit of each kind, the largest first where some are left out.
func (d *detail) sections(sections []skilldiff.Section, oldPath, path string, limit int) lang.Text {
	list := func(kind skilldiff.Status) (items []lang.Text) {
		picked := ofKind(sections, kind)
		if len(picked) > limit+1 {
			slices.SortStableFunc(picked, func(a, b skilldiff.Section) int { return sizeOf(b.Lines) - sizeOf(a.Lines) })
		}
		for _, s := range picked {
			at := place{path, s.Line, false}
			if s.IsGone() {
				at = place{oldPath, s.Line, true}
			}
			items = append(items, d.section(s, at))
		}
		return items
	}
	added, removed, edited, moved := list(skilldiff.Added), list(skilldiff.Removed), list(skilldiff.Edited), list(skilldiff.Moved)
	return clauses(
		ifAny(added, lang.T("adds %s", "新增 %s", some(added, limit))),
		ifAny(removed, lang.T("removes %s", "删除 %s", some(removed, limit))),
		ifAny(edited, lang.T("edits %s", "修改 %s", some(edited, limit))),
		ifAny(moved, lang.T("moves %s", "移动 %s", some(moved, limit))),
	)
}

func (d *detail) section(s skilldiff.Section, at place) lang.Text {
	name := lang.T("the opening text", "开头的文字")
	if s.Heading != "" {
		name = lang.Raw("§" + d.code(bare(s.Heading), longestName, at))
	}
	destination := fileOrHeading(s.To, s.Into)
	switch {
	case s.Partly:
		return lang.T("most of %s to %s", "%s（大部分移至 %s）", name, destination)
	case s.To != "" || s.Into != "":
		return lang.T("%s to %s", "%s（移至 %s）", name, destination)
	case s.From != "":
		return lang.T("%s with text from %s", "%s（文字来自 %s）", name, "§"+plain.Code(bare(s.From)))
	case s.Was != "":
		name = lang.T("%s → %s", "%s → %s", "§"+plain.Code(bare(s.Was)), name)
	}
	if s.SomeIn+s.SomeUnder == "" {
		return withLines(name, s.Lines)
	}
	return lang.T("%s (%s, partly to %s)", "%s（%s，部分移至 %s）", name, countLines(s.Lines), fileOrHeading(s.SomeIn, s.SomeUnder))
}

func bare(heading string) string { return strings.ReplaceAll(heading, "`", "") }

func fileOrHeading(file, heading string) string {
	if heading != "" {
		return "§" + plain.Code(bare(heading))
	}
	return plain.Code(file)
}
