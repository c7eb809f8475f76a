package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// fileDetails names the supporting files. New scripts and binaries are among the gains.
func (c Change) fileDetails() (details []detail) {
	byKind := map[skilldiff.Status][]skilldiff.File{}
	var unread, joined, left []string
	for _, file := range c.Files {
		switch {
		case file.Left:
			left = append(left, file.Name)
		case file.Kind == skilldiff.Reassigned:
			joined = append(joined, file.Name)
		case file.Unread:
			unread = append(unread, file.Name)
		}
		if file.Transfer == nil && (file.Kind != skilldiff.Added || !isAmongGains(file)) {
			byKind[file.Kind] = append(byKind[file.Kind], file)
		}
	}
	edited := slices.DeleteFunc(byKind[skilldiff.Edited], c.isTemplateOfShown)
	details, edited = describeEdits(edited)
	var d detail
	added, removed, moved := byKind[skilldiff.Added], byKind[skilldiff.Removed], byKind[skilldiff.Moved]
	edits := lang.T("edits %s", "修改 %s", d.files(edited))
	if len(details) > 0 {
		edits = lang.T("also edits %s", "还修改 %s", d.files(edited))
	}
	d.text = clauses(
		ifAny(edited, edits),
		ifAny(added, lang.T("adds %s", "新增 %s", d.files(added))),
		ifAny(removed, lang.T("removes %s", "删除 %s", d.files(removed))),
		ifAny(moved, lang.T("moves %s", "移动 %s", d.files(moved))),
		ifAny(left, lang.T("leaves behind %s", "留在原处、不再属于它：%s", lang.Names(plain.InCode(left...), 5))),
		ifAny(joined, lang.T("takes over %s, already in its folder", "接管目录中原有的 %s", lang.Names(plain.InCode(joined...), 3))),
	)
	details = append(append(details, d, c.templateDetail()), c.transferDetails()...)
	return withoutEmpty(append(details, unlinked(ifAny(unread, lang.T("not read for gains, being too large or unreadable: %s", "因过大或无法读取而未分析：%s", lang.Names(plain.InCode(unread...), 3))))...))
}

func isAmongGains(file skilldiff.File) bool {
	return file.Role == skilldiff.Binary || file.Role == skilldiff.Script && (file.Unread || file.Lines.Added > 0)
}

// describeEdits gives a line to each of a few edits, one that is made in many files counting once.
// Of more, it describes those in which it helps most to know the place, and returns the rest.
func describeEdits(files []skilldiff.File) (details []detail, rest []skilldiff.File) {
	const maxDescribed, fewLines = 4, 10
	var groups [][]skilldiff.File
	index := map[string]int{}
	for _, file := range files {
		key := wholeEdit(file)
		if i, found := index[key]; found && key != "" {
			groups[i] = append(groups[i], file)
		} else {
			index[key], groups = len(groups), append(groups, []skilldiff.File{file})
		}
	}
	isMany := len(groups) > maxDescribed
	if isMany {
		slices.SortStableFunc(groups, func(a, b []skilldiff.File) int { return len(b)*sizeOf(b[0].Lines) - len(a)*sizeOf(a[0].Lines) })
	}
	for _, group := range groups {
		switch file := group[0]; {
		case isMany && (len(details) == maxDescribed-1 || len(group) == 1 && (len(file.Sections) == 0 || sizeOf(file.Lines) <= fewLines)):
			rest = append(rest, group...)
		case len(group) == 1:
			details = append(details, editedFile(file))
		default:
			details = append(details, editedAlike(group))
		}
	}
	return details, rest
}

func editedAlike(files []skilldiff.File) (d detail) {
	d.text, d.quote = lang.T("makes the same edit in %s", "在 %s中作了同样的修改", d.files(files)), quoteFile(files[0])
	// A short edit is quoted among its neighbours, which differ from file to file.
	if first := d.quote.In(lang.English); first != "" && slices.ContainsFunc(files, func(f skilldiff.File) bool { return quoteFile(f).In(lang.English) != first }) {
		d.quote = lang.T("for example, %s", "例如 %s", d.quote)
	}
	return d
}

// wholeEdit is equal for files in which the same words changed, and empty unless the edit is small.
func wholeEdit(file skilldiff.File) string {
	if !isQuotable(file.TextChange) {
		return ""
	}
	if file.Role == skilldiff.Document {
		return phrasesKey(file.TextChange)
	}
	var key strings.Builder
	for _, hunk := range file.Hunks {
		key.WriteString(oneLine(hunk.Old) + "\x00" + oneLine(hunk.New) + "\x00")
	}
	return key.String()
}

// phrasesKey is equal for texts in which the same phrases changed.
func phrasesKey(change skilldiff.TextChange) string {
	var key strings.Builder
	for _, hunk := range change.Hunks {
		for _, p := range skilldiff.Phrases(hunk.Old, hunk.New) {
			key.WriteString(p.Old + "\x00" + p.New + "\x00")
		}
	}
	return key.String()
}

// isTemplateOfShown is true of a template whose edit shows, line for line, in the file made from it.
func (c Change) isTemplateOfShown(file skilldiff.File) bool {
	made, isTemplate := strings.CutSuffix(file.Name, ".tmpl")
	if !isTemplate || file.Kind != skilldiff.Edited {
		return false
	}
	if made == skill.EntryName {
		return c.diff.BodyChanged && slices.Equal(file.Hunks, c.Body.Hunks)
	}
	i, found := slices.BinarySearchFunc(c.Files, made, func(f skilldiff.File, name string) int { return cmp.Compare(f.Name, name) })
	return found && slices.Equal(file.Hunks, c.Files[i].Hunks)
}

func (c Change) templateDetail() (d detail) {
	var items []lang.Text
	for _, file := range c.Files {
		if c.isTemplateOfShown(file) {
			items = append(items, lang.Raw(d.code(file.Name, longestName, place{path: file.Path})))
		}
	}
	d.text = ifAny(items, lang.T("the same edit is in the source, %s", "来源 %s 中有同样的修改", some(items, 3)))
	return d
}

// editedFile gives the sections of a document, or the words of an edit that is tiny or lies in one section.
func editedFile(file skilldiff.File) (d detail) {
	d.text = lang.T("edits %s", "修改 %s", d.file(file))
	if len(file.Sections) <= 1 || sizeOf(file.Lines) <= 8 {
		d.quote = quoteFile(file)
	}
	if sections := d.sections(mergeSections(file.Sections), file.Path, file.Path, 3); d.quote.IsZero() && !sections.IsZero() {
		d.text = lang.T("%s: %s", "%s：%s", d.text, sections)
	}
	return d
}

func (d *detail) file(file skilldiff.File) lang.Text {
	name := lang.Raw(d.code(file.Name, longestName, place{path: file.Path, inBase: file.Kind == skilldiff.Removed}))
	isText := file.Role != skilldiff.Binary && file.Role != skilldiff.Media && !file.Unread
	switch {
	case file.Kind == skilldiff.Moved:
		name = lang.T("%s to %s", "%s 到 %s", plain.Code(file.From), name)
	case file.SpacingOnly && file.Role != skilldiff.Script:
		return lang.T("%s (spacing only)", "%s（只改了空白）", name)
	case file.Kind == skilldiff.Edited && isText && sizeOf(file.Lines) == 0:
		return lang.T("%s (mode or line ends only)", "%s（只改了权限或换行符）", name)
	}
	return withLines(name, file.Lines)
}

// files names a few, and groups many by kind with the largest of each.
func (d *detail) files(files []skilldiff.File) lang.Text {
	const maxNamed = 8
	named := func(files []skilldiff.File) (items []lang.Text) {
		for _, file := range files {
			items = append(items, d.file(file))
		}
		return items
	}
	if len(files) <= maxNamed {
		return lang.List(named(files)...)
	}
	var groups []lang.Text
	for _, role := range []skilldiff.Role{skilldiff.Binary, skilldiff.Script, skilldiff.Document, skilldiff.Data, skilldiff.Media} {
		group := slices.DeleteFunc(slices.Clone(files), func(f skilldiff.File) bool { return f.Role != role })
		slices.SortStableFunc(group, func(a, b skilldiff.File) int { return sizeOf(b.Lines) - sizeOf(a.Lines) })
		limit := map[skilldiff.Role]int{skilldiff.Binary: maxNamed, skilldiff.Script: maxNamed, skilldiff.Document: 10, skilldiff.Data: 3, skilldiff.Media: 2}[role]
		if len(group) > 0 {
			groups = append(groups, lang.T("%s (%s)", "%s（%s）", countFiles(role, len(group)), some(named(group), limit)))
		}
	}
	return lang.List(groups...)
}

func countFiles(role skilldiff.Role, n int) lang.Text {
	switch role {
	case skilldiff.Binary:
		return lang.Count(n, "%d binary", "%d binaries", "%d 个二进制文件")
	case skilldiff.Script:
		return lang.Count(n, "%d script", "%d scripts", "%d 个脚本")
	case skilldiff.Document:
		return lang.Count(n, "%d document", "%d documents", "%d 个文档")
	case skilldiff.Media:
		return lang.Count(n, "%d media file", "%d media files", "%d 个媒体文件")
	}
	return lang.Count(n, "%d other file", "%d other files", "%d 个其他文件")
}
