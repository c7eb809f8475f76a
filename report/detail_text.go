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

// bodyDetails says which parts of the entry file changed, and quotes a small edit.
func (c Change) bodyDetails() []detail {
	switch {
	case !c.diff.BodyChanged:
		return nil
	case c.Body.SpacingOnly:
		return unlinked(lang.T("the body changes only in spacing, wrapping or line ends", "正文只有空白、折行或换行符的变化"))
	case len(c.Sections) == 0:
		return unlinked(lang.T("edits the body", "修改了正文"))
	}
	var d detail
	d.text = d.sections(c.Sections, c.diff.Before.Files[0].Source().Path, c.diff.After.Files[0].Source().Path, 10)
	if quote := quoteEdit(c.Body); !quote.IsZero() {
		d.text = lang.T("%s: %s", "%s：%s", d.text, quote)
	}
	return []detail{d}
}

// sections names up to limit of each kind, the largest first where some are left out.
func (d *detail) sections(sections []skilldiff.Section, oldPath, path string, limit int) lang.Text {
	var whole []skilldiff.Section
	for _, s := range sections {
		if n := len(whole) - 1; s.Nested && n >= 0 && whole[n].Kind == s.Kind {
			whole[n].Lines = addLines(whole[n].Lines, s.Lines)
		} else {
			whole = append(whole, s)
		}
	}
	list := func(kind skilldiff.Status) (items []lang.Text) {
		picked := slices.DeleteFunc(slices.Clone(whole), func(s skilldiff.Section) bool { return s.Kind != kind })
		if len(picked) > limit+1 {
			slices.SortStableFunc(picked, func(a, b skilldiff.Section) int { return sizeOf(b.Lines) - sizeOf(a.Lines) })
		}
		for _, s := range picked {
			at := place{path, s.Line, false}
			if s.IsGone() {
				at = place{oldPath, s.Line, true}
			}
			name := lang.T("the opening text", "开头的文字")
			if s.Heading != "" {
				name = lang.Raw("§" + d.code(strings.ReplaceAll(s.Heading, "`", ""), longestName, at))
			}
			switch {
			case s.To != "":
				name = lang.T("%s to %s", "%s（移至 %s）", name, plain.Code(s.To))
			case s.Was != "":
				name = withLines(lang.T("%s → %s", "%s → %s", "§"+plain.Code(strings.ReplaceAll(s.Was, "`", "")), name), s.Lines)
			default:
				name = withLines(name, s.Lines)
			}
			items = append(items, name)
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

// quoteEdit gives the words of an edit that is small enough to be read here in full.
func quoteEdit(change skilldiff.TextChange) lang.Text {
	const maxLines, maxPhrases, maxBytes = 16, 4, 500
	if sizeOf(change.Lines) > maxLines || change.SpacingOnly || change.HasSecret {
		return lang.Text{}
	}
	var phrases []skilldiff.Phrase
	var size int
	for _, hunk := range change.Hunks {
		if len(hunk.Old)+len(hunk.New) > 20*maxBytes {
			return lang.Text{}
		}
		for _, p := range skilldiff.Phrases(hunk.Old, hunk.New) {
			if !slices.ContainsFunc(phrases, func(q skilldiff.Phrase) bool { return p.Old == q.Old && p.New == q.New }) {
				phrases, size = append(phrases, p), size+len(p.Old)+len(p.New)
			}
		}
	}
	if len(phrases) > maxPhrases || size > maxBytes {
		return lang.Text{}
	}
	return phrasesText(phrases, maxBytes)
}

// fileDetails names the supporting files. New scripts and binaries are among the gains.
func (c Change) fileDetails() (details []detail) {
	const maxDescribed = 4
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
		if file.Kind != skilldiff.Added || file.Role != skilldiff.Script && file.Role != skilldiff.Binary {
			byKind[file.Kind] = append(byKind[file.Kind], file)
		}
	}
	edited := slices.DeleteFunc(byKind[skilldiff.Edited], c.isTemplateOfShown)
	if len(edited) <= maxDescribed {
		for _, file := range edited {
			details = append(details, editedFile(file))
		}
		edited = nil
	}
	var d detail
	added, removed, moved := byKind[skilldiff.Added], byKind[skilldiff.Removed], byKind[skilldiff.Moved]
	d.text = clauses(
		ifAny(edited, lang.T("edits %s", "修改 %s", d.files(edited))),
		ifAny(added, lang.T("adds %s", "新增 %s", d.files(added))),
		ifAny(removed, lang.T("removes %s", "删除 %s", d.files(removed))),
		ifAny(moved, lang.T("moves %s", "移动 %s", d.files(moved))),
		ifAny(left, lang.T("leaves behind %s", "留在原处、不再属于它：%s", lang.Names(plain.InCode(left...), 5))),
		ifAny(joined, lang.T("takes over %s, already in its folder", "接管目录中原有的 %s", lang.Names(plain.InCode(joined...), 3))),
	)
	details = append(details, d, c.templateDetail())
	return withoutEmpty(append(details, unlinked(ifAny(unread, lang.T("not read for gains, being too large or unreadable: %s", "因过大或无法读取而未分析：%s", lang.Names(plain.InCode(unread...), 3))))...))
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

func editedFile(file skilldiff.File) (d detail) {
	d.text = lang.T("edits %s", "修改 %s", d.file(file))
	what := quoteEdit(file.TextChange)
	if what.IsZero() && !file.SpacingOnly {
		what = d.sections(file.Sections, file.Path, file.Path, 3)
	}
	if !what.IsZero() {
		d.text = lang.T("%s: %s", "%s：%s", d.text, what)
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
