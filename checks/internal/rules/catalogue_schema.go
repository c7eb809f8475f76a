package rules

import (
	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueSchemaRule = engine.Rule{
	ID: "catalogue-schema", Group: "catalogue", Severity: finding.Error, Reads: engine.Library, Reason: finding.Unloadable,
	Summary: lang.T("A host refuses a catalogue, an entry or a plugin manifest", "宿主会拒绝某个插件目录、条目或插件清单"),
	Explanation: lang.T("A required key is missing, a value has the wrong type, a name has characters that the host refuses, a path lacks `./`, or an entry conflicts with its manifest. Each file is held only to the host that it is written for. Unknown keys are left alone. A value that the host merely ignores is a warning.",
		"缺少必需的键、值的类型不对、名称含有宿主不接受的字符、路径缺少 `./`，或条目与清单冲突。每个文件只按它所面向的宿主来检查。未知的键不报告。宿主只是忽略的值是警告。"),
	CheckLibrary: checkCatalogues(func(p *manifestPass) {
		for _, f := range p.files {
			for _, problem := range f.Problems() {
				p.reportProblem(problem)
			}
		}
		for _, plugin := range p.plugins {
			for _, problem := range plugin.Problems() {
				p.reportProblem(problem)
			}
		}
	}),
}

func (p *manifestPass) reportProblem(problem catalogue.Problem) {
	f, reader := problem.File, hostOf(problem.Reader)
	d := engine.Draft{At: problem.Value.At, Subject: problem.Subject, Origin: problem.Reader.String() + " " + problem.Subject, Help: problem.Help}
	if kind := problem.Value.Kind(); kind == jsondoc.Object || kind == jsondoc.Array {
		d.At = opening(problem.Value)
	}
	name := f.Get("name").String()
	disables := func() []*skill.Skill { return p.disabledBy(f) }
	if e := problem.Entry; e != nil {
		name, d.Subject = e.Name, e.Name+" "+d.Subject
		disables = func() []*skill.Skill { return p.skillsOf(p.byEntry[e]) }
	}
	switch {
	case problem.Ignored:
		d.Severity, d.StillLoads = finding.Warning, true
		d.Message = lang.T("%s, so %s ignores it", "%s，%s 会忽略它", problem.Reason, reader)
	case f.IsCatalogue && (problem.Entry == nil || problem.Reader == catalogue.Copilot):
		d.Disables, d.Message = p.disabledBy(f), lang.T("%s, so %s refuses the catalogue", "%s，%s 会拒绝整个插件目录", problem.Reason, reader)
	case name == "":
		d.Disables, d.Message = disables(), lang.T("%s, so %s refuses the plugin", "%s，%s 会拒绝此插件", problem.Reason, reader)
	default:
		d.Disables, d.Message = disables(), lang.T("%s, so %s cannot load %s", "%s，%s 无法加载 %s", problem.Reason, reader, plain.Code(name))
	}
	for _, other := range problem.Others {
		d.Related = append(d.Related, engine.Relation{In: p.realDoc(f), At: other.At, Note: lang.T("the same fault", "同样的问题")})
	}
	if d.Fix = problem.Fix; d.Fix != nil {
		d.FixTitle = problem.FixTitle
	}
	p.report(nil, f, d)
}
