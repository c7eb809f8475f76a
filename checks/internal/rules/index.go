package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/index"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var indexOmitsRule = engine.Rule{
	ID: "index-omits", Group: "catalogue", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A README or index lists nearly every skill, but not this one", "README 或索引列出了几乎所有技能，却漏掉了这一个"),
	Explanation: lang.T("People find skills through the list. It counts as complete when it has a row, item or heading for four in five of the skills beside this one, and it is a warning for the change that adds the skill or drops its row. An older gap is a notice, where the list has 95%% of them. Selective lists, release notes, internal skills and lists that a workflow commits are left alone.",
		"人们靠这份列表发现技能。同级技能中有八成都有各自的行、条目或标题时，列表即被视为完整；新增技能或删掉其条目的改动会得到警告，原有的缺漏只在列表已有 95%% 时给出提示。有意挑选的列表、发布说明、内部技能以及由工作流自动提交的列表不会被报告。"),
	CheckLibrary: checkIndexes,
}

// indexFiles are the files that may list or count skills, downloaded together.
type indexFiles []index.File

func findIndexFiles(r *engine.Run) indexFiles {
	files := slices.DeleteFunc(index.Files(r.Lib), func(file index.File) bool { return r.Config.Exclude.Match(file.Path) })
	var names []string
	for _, file := range files {
		names = append(names, file.Path)
	}
	_ = r.Lib.Prefetch(r.Context, names) // Reading a file reports the failure.
	return files
}

// indexLists are the index files as read, without those that only count.
type indexLists struct {
	lists   []*index.List
	skipped []skill.Skipped
}

func readIndexLists(r *engine.Run) (read indexLists) {
	names := index.NewNames(r.Lib)
	for _, file := range engine.Shared(r, findIndexFiles) {
		if file.OnlyCounts {
			continue
		}
		if list, err := readList(names, file); err != nil {
			read.skipped = append(read.skipped, skill.Skipped{Path: file.Path, Cause: err})
		} else if list != nil {
			read.lists = append(read.lists, list)
		}
	}
	return read
}

func indexListsOf(p *engine.Pass) []*index.List {
	read := engine.Shared(p.Run, readIndexLists)
	for _, skipped := range read.skipped {
		p.Skip(skipped.Path, skipped.Cause)
	}
	return read.lists
}

// readList gives nil for a file past the size limit, which would seem to lack its last entries.
func readList(names *index.Names, file index.File) (list *index.List, err error) {
	err = file.Peek(func(content []byte) {
		if len(content) <= document.MaxFileBytes {
			list = names.Read(file, string(content))
		}
	})
	return list, err
}

// An old gap may be meant, so it takes a fuller list to report one.
const shareForNew, shareForOld = 0.8, 0.95

func checkIndexes(p *engine.Pass) {
	lists := indexListsOf(p)
	var formerNames *index.Names
	if p.Change != nil {
		formerNames = index.NewNames(p.Change.Before)
	}
	for _, list := range lists {
		var gaps []index.Omission
		if p.Change == nil {
			gaps = list.Omissions(shareForOld, noneIsNew)
		} else {
			gaps = checkIndexChange(p, lists, list, formerNames)
		}
		if len(gaps) > 0 && isMainIndex(list.File) {
			reportOmissions(p, list.File, gaps, engine.Draft{Severity: finding.Notice})
		}
	}
}

func noneIsNew(*skill.Skill) bool { return false }

// checkIndexChange reports the omissions that the change causes, and returns the older ones.
func checkIndexChange(p *engine.Pass, lists []*index.List, list *index.List, formerNames *index.Names) []index.Omission {
	former := list.File
	if former.File = p.Change.Before.File(list.Path); former.File == nil {
		return nil
	}
	was, err := readList(formerNames, former)
	if err != nil {
		p.Skip(list.Path, err)
	}
	if was == nil {
		return nil
	}
	// A new copy may now stand for a skill that is old.
	isNew := func(s *skill.Skill) bool {
		return !slices.ContainsFunc(s.Copies(), func(one *skill.Skill) bool { return p.Change.Former(one) != nil })
	}
	isCaused := func(o index.Omission) bool { return isNew(o.Skill) || was.EntryLine(p.Change.Former(o.Skill)) != 0 }
	caused := slices.DeleteFunc(list.Omissions(shareForNew, isNew), func(o index.Omission) bool { return !isCaused(o) })
	dropped := list.Dropped(was, shareForNew, p.Change.Former)
	isMovedTo := func(other *index.List) bool {
		return other != list && other.EntryLine(dropped[0].Skill) != 0 && !other.Same(p.Change.Before.File(other.Path))
	}
	if len(dropped) > len(caused) && !slices.ContainsFunc(lists, isMovedTo) {
		caused = slices.Concat(dropped, slices.DeleteFunc(caused, func(o index.Omission) bool { return !isNew(o.Skill) }))
	}
	if len(caused) > 0 && !isCommittedByWorkflow(p, list.Path) {
		reportOmissions(p, list.File, caused, engine.Draft{Subject: "change"})
	}
	// A list that the change makes fuller is not blamed for its old gaps.
	if len(was.Omissions(shareForOld, noneIsNew)) == 0 {
		return nil
	}
	return slices.DeleteFunc(list.Omissions(shareForOld, isNew), isCaused)
}

// isMainIndex leaves out translations and guides, whose old gaps would repeat the README's.
func isMainIndex(file index.File) bool {
	return strings.EqualFold(file.Path, path.Join(file.Scope, "README.md")) || !document.IsMarkdown(file.Path)
}

func reportOmissions(p *engine.Pass, file index.File, omissions []index.Omission, d engine.Draft) {
	doc, err := p.Lib.Document(file.Path)
	if err != nil {
		p.Skip(file.Path, err)
		return
	}
	var skills []*skill.Skill
	for _, o := range omissions {
		skills = append(skills, o.Skill)
		d.Related = append(d.Related, engine.Relation{Skill: o.Skill, At: spanOf(o.Skill, "name"), Note: lang.T("%s is not listed", "%s 未被列出", plain.Code(o.Skill.Label))})
	}
	first := omissions[0]
	d.In, d.At = doc, doc.LineSpan(first.Line)
	d.Message = lang.T("%s has entries for the other skills, but none for %s", "%s 列出了同级的其他技能，却没有 %s", plain.Code(file.Path), labels(skills))
	d.Help = lang.T("add an entry like the one on line %d", "请仿照第 %d 行添加条目", first.Line)
	if p.IsGeneratedAt(doc, d.At) {
		d.Help = lang.T("generate the file again", "请重新生成这个文件")
	}
	p.Report(nil, d)
}
