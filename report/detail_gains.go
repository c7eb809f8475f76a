package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// permissionKinds act without the agent's choosing, or without the user's being asked.
var permissionKinds = []skilldiff.Kind{skilldiff.Tool, skilldiff.Hook, skilldiff.Command, skilldiff.Invocation, skilldiff.Download}

func isPermission(a skilldiff.Ability) bool {
	return slices.Contains(permissionKinds, a.Kind) && (a.Kind != skilldiff.Download || !a.Example)
}

func (c Change) hasGains() bool {
	return slices.ContainsFunc(c.Gains, func(a skilldiff.Ability) bool { return !a.Example })
}

func (c Change) gainsUnrestricted() bool {
	return slices.ContainsFunc(c.Gains, skilldiff.Ability.IsUnrestricted)
}

// gainDetails gives a line to each permission and each long list, one to the other gains, and one to those in examples.
func (c Change) gainDetails() (details []detail) {
	const longList = 6
	var rest, samples detail
	for _, kind := range skilldiff.Kinds() {
		samples.text = clauses(samples.text, samples.abilities(c.Gains, kind, true, false))
		sure := slices.DeleteFunc(slices.Clone(c.Gains), func(a skilldiff.Ability) bool { return a.Kind != kind || a.Example })
		if len(sure) < longList && !slices.ContainsFunc(sure, isPermission) {
			rest.text = clauses(rest.text, rest.abilities(sure, kind, false, false))
			continue
		}
		var d detail
		d.text = d.abilities(sure, kind, false, false)
		if dropped := c.droppedTools(); kind == skilldiff.Tool && len(dropped) > 0 {
			d.text = lang.T("%s, in place of %s", "%s，取代 %s", d.text, lang.Names(plain.InCode(dropped...), 8))
		}
		details = append(details, d)
	}
	details = withoutEmpty(append(details, rest))
	for i := range details {
		details[i].text = lang.T("🔑 now %s", "🔑 现在%s", details[i].text)
	}
	if !samples.text.IsZero() {
		samples.text = lang.T("new, in what may be examples: %s", "新出现，可能是示例：%s", samples.text)
		details = append(details, samples)
	}
	return details
}

// mentionDetail claims only that the names are new to the text.
func (c Change) mentionDetail() (d detail) {
	const maxListed = 20
	list := func(kind skilldiff.Kind) (items []lang.Text) {
		for _, a := range c.Mentions {
			if a.Kind == kind {
				items = append(items, lang.Raw(d.code(a.Value, longestName, place{a.Path, a.Line, false})))
			}
		}
		return items
	}
	hosts, variables, imports := list(skilldiff.Host), list(skilldiff.Variable), list(skilldiff.Package)
	d.text = clauses(
		ifAny(hosts, lang.T("new links or addresses at %s", "新出现的链接或地址：%s", some(hosts, maxListed))),
		ifAny(variables, lang.T("new variables or placeholders: %s", "新出现的变量或占位符：%s", some(variables, maxListed))),
		ifAny(imports, lang.T("new imports in code blocks: %s", "代码块中新出现的导入：%s", some(imports, maxListed))))
	return d
}

func (c Change) droppedTools() []string {
	if i := slices.IndexFunc(c.Fields, func(f skilldiff.Field) bool { return document.SameKey(f.Key, "allowed-tools") }); i >= 0 {
		return c.Fields[i].Removed
	}
	return nil
}

// lossDetail leaves out what the row says elsewhere, and what only an example did.
func (c Change) lossDetail() (d detail) {
	for _, kind := range skilldiff.Kinds() {
		if kind != skilldiff.NewScript && kind != skilldiff.NewBinary && kind != skilldiff.Tool {
			d.text = clauses(d.text, d.abilities(c.Losses, kind, false, true))
		}
	}
	if !d.text.IsZero() {
		d.text = lang.T("no longer: %s", "不再如此：%s", d.text)
	}
	return d
}

func hasKind(abilities []skilldiff.Ability, kind skilldiff.Kind) bool {
	return slices.ContainsFunc(abilities, func(a skilldiff.Ability) bool { return a.Kind == kind })
}

// abilities words those of one kind.
func (d *detail) abilities(all []skilldiff.Ability, kind skilldiff.Kind, example, lost bool) lang.Text {
	// A link takes ten times the room of a name.
	const maxLinked = 15
	maxListed := 100
	if lost {
		maxListed = 6
	}
	var items, imports []lang.Text
	for _, a := range all {
		switch {
		case a.Kind != kind || a.Example != example:
		case kind == skilldiff.Invocation:
			items = append(items, d.invoker(a, lost))
		case a.Imported:
			imports = append(imports, lang.Raw(d.code(a.Value, longestValue, place{a.Path, a.Line, lost})))
		case len(items) < maxLinked:
			items = append(items, withLines(lang.Raw(d.code(a.Value, longestValue, place{a.Path, a.Line, lost})), skilldiff.Lines{Added: a.Length}))
		default:
			items = append(items, lang.Raw(plain.CodeUpTo(a.Value, longestValue)))
		}
	}
	list := some(items, maxListed)
	text := ifAny(items, map[skilldiff.Kind]lang.Text{
		skilldiff.Tool:       lang.T("may use %s without asking", "可不经询问使用 %s", list),
		skilldiff.Hook:       lang.T("has the hook %s", "带有钩子 %s", list),
		skilldiff.Command:    lang.T("runs %s when it loads", "会在加载时运行 %s", list),
		skilldiff.Invocation: lang.T("can be invoked by %s", "可由%s调用", list),
		skilldiff.Download:   lang.T("downloads %s and runs it in a shell", "会下载 %s 并直接交给 shell 运行", list),
		skilldiff.Host:       lang.T("reaches %s", "会访问 %s", list),
		skilldiff.Variable:   lang.T("reads %s", "会读取环境变量 %s", list),
		skilldiff.Package:    lang.T("installs or runs %s", "会安装或运行 %s", list),
		skilldiff.NewScript:  lang.T("ships %s", "附带脚本 %s", list),
		skilldiff.NewBinary:  lang.T("ships the binary %s", "附带二进制文件 %s", list),
	}[kind])
	return clauses(text, ifAny(imports, lang.T("imports %s", "会导入 %s", some(imports, maxListed))))
}

func (d *detail) invoker(a skilldiff.Ability, lost bool) lang.Text {
	at := place{a.Path, a.Line, lost}
	switch a.Value {
	case skilldiff.ByUser:
		return lang.T("the user (%s)", "用户（%s）", d.code("user-invocable", longestName, at))
	case skilldiff.ByCodex:
		return lang.T("the model in Codex (%s)", " Codex 中的模型（%s）", d.code("allow_implicit_invocation", longestName, at))
	}
	return lang.T("the model (%s)", "模型（%s）", d.code("disable-model-invocation", longestName, at))
}

// isToldAsAbility reports whether a gain or a loss already says what a field's change means.
func (c Change) isToldAsAbility(field skilldiff.Field) bool {
	switch field.Key {
	case "allowed-tools":
		// A grant that is only narrowed is best told by the entries that came and went.
		return hasKind(c.Gains, skilldiff.Tool)
	case "hooks":
		return hasKind(c.Gains, skilldiff.Hook) || hasKind(c.Losses, skilldiff.Hook)
	}
	invoker := map[string]string{"disable-model-invocation": skilldiff.ByModel, "user-invocable": skilldiff.ByUser, "policy.allow_implicit_invocation": skilldiff.ByCodex}[field.Key]
	return slices.ContainsFunc(slices.Concat(c.Gains, c.Losses), func(a skilldiff.Ability) bool { return a.Kind == skilldiff.Invocation && a.Value == invoker })
}

// invokers says who may invoke a new skill, where that is not everyone.
func invokers(s *skill.Skill) lang.Text {
	switch byModel, byUser := s.ManualOnly() == nil, skilldiff.UserMayInvoke(s); {
	case !byModel && !byUser:
		return lang.T("neither the user nor the model can invoke it", "用户和模型都不能调用")
	case !byModel:
		return lang.T("only the user can invoke it", "只能由用户调用")
	case !byUser:
		return lang.T("only the model can invoke it", "只能由模型调用")
	}
	return lang.Text{}
}
