package rules

import (
	"path"
	"slices"
	"sync"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var generatedStaleRule = engine.Rule{
	ID: "generated-stale", Group: "files", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A template changed without the file made from it, or the reverse", "模板改了而生成的文件没改，或者相反"),
	Explanation: lang.T("Hosts read the generated file, and the next build overwrites it. A template is known by its name, such as `SKILL.md.tmpl` beside `SKILL.md`. A generated file may change alone when the change also touches files outside the skills, which may be the generator.",
		"宿主读取的是生成的文件，而下一次构建会覆盖它。模板根据文件名识别，例如 `SKILL.md` 旁的 `SKILL.md.tmpl`。如果改动还涉及技能之外的文件（可能是生成器），生成的文件可以单独变化。"),
	CheckLibrary: checkGenerated,
}

func checkGenerated(p *engine.Pass) {
	if p.Change == nil {
		return
	}
	isEdited := func(file *skill.File) bool { return !file.Same(p.Change.Before.File(file.Path)) }
	generatorMayDiffer := sync.OnceValue(func() bool {
		return slices.ContainsFunc(p.Lib.Files(), func(file *skill.File) bool { return !document.IsMarkdown(file.Path) && isEdited(file) })
	})
	for _, source := range p.Lib.Files() {
		name, isTemplate := engine.GeneratedFrom(source.Path)
		made := p.Lib.File(name)
		if !isTemplate || made == nil || p.Lib.Owner(name) == nil || p.Change.Before.File(name) == nil || p.Change.Before.File(source.Path) == nil {
			continue
		}
		d := engine.Draft{Subject: path.Base(name)}
		switch {
		case isEdited(source) == isEdited(made) || isCommittedByWorkflow(p, path.Base(name)):
			continue
		case isEdited(source):
			d.Message = lang.T("%s changed, and this file was not generated again", "%s 改了，但这个文件没有重新生成", plain.Code(source.Path))
			d.Help = lang.T("run the generator, and commit what it writes", "请运行生成器，并提交它写出的文件")
		case generatorMayDiffer():
			continue
		default:
			d.Message = lang.T("this file is generated from %s, which did not change, so the next build undoes the edit", "这个文件由 %s 生成，而模板没有改，下一次构建会撤销这次修改", plain.Code(source.Path))
			d.Help = lang.T("make the edit in the template, and run the generator", "请在模板中修改，再运行生成器")
		}
		var err error
		if d.In, err = p.Lib.Document(name); err == nil {
			p.ReportFile(d)
		}
	}
}
