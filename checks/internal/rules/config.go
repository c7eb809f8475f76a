package rules

import (
	"cmp"
	"errors"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/house"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var configInvalidRule = engine.Rule{
	ID: "config-invalid", Group: "configuration", Severity: finding.Error, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A change leaves the configuration invalid", "改动使配置文件变得无效"),
	Explanation: lang.T("A review uses the configuration from before the change, so a broken one would otherwise show only after merging, when it stops every check and review.",
		"评审使用的是改动之前的配置，所以配置写错了要到合并之后才会暴露，届时所有检查和评审都无法进行。"),
	CheckLibrary: checkChangedConfig,
}

func checkChangedConfig(p *engine.Pass) {
	if p.Change == nil {
		return
	}
	changed := func(name string) bool { return !p.Lib.File(name).Same(p.Change.Before.File(name)) }
	configs := slices.DeleteFunc(slices.Clone(p.Lib.Files()), func(file *skill.File) bool { return !config.IsFileName(file.Path) })
	i := slices.IndexFunc(configs, func(file *skill.File) bool { return changed(file.Path) })
	if len(configs) == 0 || i < 0 && !slices.ContainsFunc(p.Config.SchemaFiles, changed) {
		return
	}
	settings, err := config.Read(p.Files, p.Rules.CheckName)
	if err == nil {
		_, err = house.Compile(settings, p.Files)
	}
	if !errors.Is(err, config.ErrInvalid) {
		return
	}
	file, line := configs[max(i, 0)], 1
	if placed, ok := errors.AsType[config.LineError](err); ok {
		file, line = cmp.Or(p.Lib.File(placed.Path), file), placed.Line
	}
	var content []byte
	if file.Mode.IsRegular() {
		content, _ = file.Read() // It is only for the excerpt.
	}
	doc := document.ParseText(file.Path, content)
	p.Report(nil, engine.Draft{
		In: doc, At: doc.LineSpan(line), Message: lang.T("%v", "%v", err),
		Help: lang.T("fix it before merging; `skillsteward check` tries it", "请在合并前修正；可用 `skillsteward check` 验证"),
	})
}
