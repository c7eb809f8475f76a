package checks

import (
	"errors"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var _ = register(Rule{
	ID: "config-invalid", Group: "configuration", Severity: Error,
	summary: lang.T("A change leaves the configuration invalid", "改动使配置文件变得无效"),
	why: lang.T("A review uses the configuration from before the change, so a broken one would otherwise show only after merging, when it stops every check and review.",
		"评审使用的是改动之前的配置，所以配置写错了要到合并之后才会暴露，届时所有检查和评审都无法进行。"),
	library: checkChangedConfig, inReviews: true,
})

func checkChangedConfig(p *pass) {
	if p.change == nil {
		return
	}
	i := slices.IndexFunc(p.lib.Files(), func(file *skill.File) bool {
		return IsConfigFile(file.Path) && !file.Same(p.change.before.Library.File(file.Path))
	})
	if i < 0 {
		return
	}
	_, err := ReadConfig(p.files)
	if !errors.Is(err, ErrConfig) {
		return
	}
	file := p.lib.Files()[i]
	var content []byte
	if file.Mode.IsRegular() {
		content, _ = file.Read() // It is only for the excerpt.
	}
	// A finding needs an owner, and this one belongs to no skill.
	owner := &skill.Skill{Document: document.ParseText(file.Path, content)}
	owner.Main = owner
	line := 1
	if placed, ok := errors.AsType[lineError](err); ok {
		line = placed.line
	}
	p.report(owner, draft{
		at: owner.LineSpan(line), message: lang.T("%v", "%v", err),
		help: lang.T("mend it before merging; `skillsteward check` tries it", "请在合并前修正；可用 `skillsteward check` 验证"),
	})
}
