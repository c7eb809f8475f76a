package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var copyStaleRule = engine.Rule{
	ID: "copy-stale", Group: "files", Severity: finding.Notice, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A file changed and its identical copies did not", "文件改了，与它完全相同的副本却没有改"),
	Explanation: lang.T("Skills install apart, so they often carry copies of one page or script, and bundles carry copies of agents. Copies are files of one name that were equal to the byte before the change. Stubs, test data, copies that a workflow commits, and what `mirror-stale` reports are left alone.",
		"技能是分开安装的，所以常常各自带着同一页面或脚本的副本，打包目录里也有智能体的副本。副本指改动前同名且逐字节相同的文件。很短的文件、测试数据、由工作流自动提交的副本，以及 `mirror-stale` 已报告的不作报告。"),
	CheckLibrary: checkStaleCopies,
}

var (
	copiedExtensions = strings.Fields(".md .py .sh .js .mjs .cjs .ts .ps1 .rb")
	// notKeptInStep matches files that are alike by chance, or that record one state on purpose.
	notKeptInStep = lazy.Regexp(`(?i)(?:^|/)(?:tests?|testdata|fixtures?|evals?|examples?|snapshots?|archived?|legacy|deprecated|vendor|node_modules)/|(?:^|/)(?:skill|licen[cs]e|changelog|readme)\.md$`)
)

func checkStaleCopies(p *engine.Pass) {
	if p.Change == nil {
		return
	}
	var names []string
	byName := map[string][]*skill.File{}
	for _, file := range p.Lib.Files() {
		if name := path.Base(file.Path); file.Mode.IsRegular() && file.Source() == file && slices.Contains(copiedExtensions, path.Ext(name)) && p.Change.Before.File(file.Path) != nil {
			if byName[name] = append(byName[name], file); len(byName[name]) == 2 {
				names = append(names, name)
			}
		}
	}
	// Each edited file is compared with all the others of its name.
	const maxWithOneName = 200
	isEdited := func(file *skill.File) bool { return !file.Same(p.Change.Before.File(file.Path)) }
	for _, name := range names {
		if len(byName[name]) <= maxWithOneName && slices.ContainsFunc(byName[name], isEdited) {
			checkCopiesWithOneName(p, byName[name])
		}
	}
}

func checkCopiesWithOneName(p *engine.Pass, files []*skill.File) {
	former := func(file *skill.File) *skill.File { return p.Change.Before.File(file.Path) }
	var edited, untouched []*skill.File
	for _, file := range files {
		switch {
		case p.Config.Exclude.Match(file.Path) || p.Lib.At(file.Path) != nil || notKeptInStep.MatchString(file.Path):
		case file.Same(former(file)):
			untouched = append(untouched, file)
		default:
			edited = append(edited, file)
		}
	}
	for _, file := range edited {
		var behind []string
		untouched = slices.DeleteFunc(untouched, func(other *skill.File) bool {
			isCopy := former(other).Same(former(file))
			if isCopy && isKeptByHand(p, file.Path, other.Path) {
				behind = append(behind, other.Path)
			}
			return isCopy
		})
		if len(behind) > 0 {
			reportStaleCopies(p, file, behind)
		}
	}
}

// isKeptByHand reports whether two copies ship to agents, and no other rule or workflow keeps them in step.
func isKeptByHand(p *engine.Pass, edited, other string) bool {
	a, b := p.Lib.Owner(edited), p.Lib.Owner(other)
	if a != nil && b != nil && a.Main == b.Main {
		return false
	}
	ships := a != nil || b != nil || strings.Contains("/"+other, "/agents/") || strings.Contains("/"+other, "/commands/")
	top, _, _ := strings.Cut(other, "/")
	isElsewhere := !strings.HasPrefix(edited, top+"/")
	return ships && (!isElsewhere || !isCommittedByWorkflow(p, top+"/"))
}

func reportStaleCopies(p *engine.Pass, file *skill.File, behind []string) {
	const minBytes, maxNamed = 200, 3
	doc, err := p.Lib.Document(file.Path)
	if err != nil {
		p.Skip(file.Path, err)
		return
	}
	// Stubs are alike by chance.
	if old, err := p.Change.Before.File(file.Path).Read(); err != nil || len(old) < minBytes {
		return
	}
	p.ReportFile(engine.Draft{
		In: doc, At: doc.LineSpan(1), Subject: path.Base(file.Path), Origin: path.Dir(behind[0]),
		Message: lang.T("%s changed here, but not its copy %s", "%s 在这里改了，但它的副本 %s 没有改", plain.Code(path.Base(file.Path)), lang.Names(behind, maxNamed)),
		Help:    lang.T("carry the change over, unless the copies are meant to differ from now on", "请同步这次改动，除非这些副本今后本就应当不同"),
	})
}
