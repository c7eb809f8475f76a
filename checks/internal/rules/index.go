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
	"github.com/skillsteward/skillsteward/internal/lazy"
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

func checkIndexes(p *engine.Pass) {
	// An old gap may be meant, so it takes a fuller list to report one.
	const shareForNew, shareForOld = 0.8, 0.95
	names := index.NewNames(p.Lib)
	var formerNames *index.Names
	if p.Change != nil {
		formerNames = index.NewNames(p.Change.Before)
	}
	isNew := func(s *skill.Skill) bool { return p.Change != nil && p.Change.Former(s) == nil }
	for _, file := range engine.Shared(p.Run, findIndexFiles) {
		if file.IsManifest {
			continue
		}
		list := readList(p, names, file)
		if list == nil {
			continue
		}
		gaps := list.Omissions(shareForOld, isNew)
		if p.Change != nil {
			former := file
			if former.File = p.Change.Before.File(file.Path); former.File == nil {
				continue
			}
			was := readList(p, formerNames, former)
			if was == nil {
				continue
			}
			isCaused := func(o index.Omission) bool { return isNew(o.Skill) || was.EntryLine(p.Change.Former(o.Skill)) != 0 }
			caused := slices.DeleteFunc(list.Omissions(shareForNew, isNew), func(o index.Omission) bool { return !isCaused(o) })
			if dropped := list.Dropped(was, shareForNew, p.Change.Former); len(dropped) > len(caused) && !isListedInNewPlace(p, names, file, dropped[0].Skill) {
				caused = slices.Concat(dropped, slices.DeleteFunc(caused, func(o index.Omission) bool { return !isNew(o.Skill) }))
			}
			if len(caused) > 0 && !isCommittedByWorkflow(p, file.Path) {
				reportOmissions(p, file, caused, engine.Draft{Subject: "change"})
			}
			// A list that the change makes fuller is not blamed for its old gaps.
			if gaps = slices.DeleteFunc(gaps, isCaused); len(was.Omissions(shareForOld, func(*skill.Skill) bool { return false })) == 0 {
				continue
			}
		}
		if len(gaps) > 0 && isMainIndex(file) {
			reportOmissions(p, file, gaps, engine.Draft{Severity: finding.Notice})
		}
	}
}

// isListedInNewPlace reports whether the change moves a skill's entry from a file to another.
func isListedInNewPlace(p *engine.Pass, names *index.Names, from index.File, s *skill.Skill) bool {
	return slices.ContainsFunc(engine.Shared(p.Run, findIndexFiles), func(file index.File) bool {
		if file.Path == from.Path || file.IsManifest || file.Same(p.Change.Before.File(file.Path)) {
			return false
		}
		list := readList(p, names, file)
		return list != nil && list.EntryLine(s) != 0
	})
}

// isMainIndex leaves out translations and guides, whose old gaps would repeat the README's.
func isMainIndex(file index.File) bool {
	return strings.EqualFold(file.Path, path.Join(file.Scope, "README.md")) || !document.IsMarkdown(file.Path)
}

func readList(p *engine.Pass, names *index.Names, file index.File) (list *index.List) {
	if err := file.Peek(func(content []byte) {
		// A file that was cut off would seem to lack its last entries.
		if len(content) <= document.MaxFileBytes {
			list = names.Read(file, string(content))
		}
	}); err != nil {
		p.Skip(file.Path, err)
	}
	return list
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

var commitsFiles = lazy.Regexp(`git commit|git-auto-commit|add-and-commit|create-pull-request`)

// isCommittedByWorkflow reports whether automation writes a file after the merge, so that authors leave it alone.
func isCommittedByWorkflow(p *engine.Pass, name string) bool {
	return slices.ContainsFunc(engine.Shared(p.Run, findCommittingWorkflows), func(text string) bool { return strings.Contains(text, name) })
}

type committingWorkflows []string

func findCommittingWorkflows(r *engine.Run) (workflows committingWorkflows) {
	var names []string
	for _, file := range r.Lib.Files() {
		if path.Dir(file.Path) == ".github/workflows" && file.Mode.IsRegular() {
			names = append(names, file.Path)
		}
	}
	// A workflow that cannot be read excuses nothing.
	_ = r.Lib.Prefetch(r.Context, names)
	for _, name := range names {
		if content, err := r.Lib.File(name).Read(); err == nil && commitsFiles.MatchString(string(content)) {
			workflows = append(workflows, string(content))
		}
	}
	return workflows
}
