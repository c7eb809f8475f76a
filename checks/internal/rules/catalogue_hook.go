package rules

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/crossref"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueHookRule = engine.Rule{
	ID: "catalogue-hook", Group: "catalogue", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A plugin's hook is malformed, or cannot start its script", "插件的钩子格式有误，或无法启动它的脚本"),
	Explanation: lang.T("Claude Code installs such a plugin without a word, and the hook then fails each time. It runs a hook in the user's project, so a path to the plugin's own script has to start with `${CLAUDE_PLUGIN_ROOT}`. The script has to exist, and to be executable unless an interpreter runs it. A file of hooks that is not valid JSON is reported too, and so is a hook that Claude Code drops for its form: events outside `hooks`, an entry with no `hooks` array, or a hook with no `type` or `command`. The names of events are not checked. A command with several steps or a fallback, and build output, are left alone.",
		"Claude Code 安装这样的插件时不会有任何提示，之后钩子每次都会失败。钩子在用户的项目中运行，因此指向插件自带脚本的路径必须以 `${CLAUDE_PLUGIN_ROOT}` 开头。脚本必须存在；若不通过解释器运行，还必须可执行。不是有效 JSON 的钩子文件也会报告；因格式有误而被 Claude Code 丢弃的钩子同样如此：事件写在 `hooks` 之外、条目没有 `hooks` 数组，或钩子缺少 `type` 或 `command`。事件的名称不作检查。包含多个步骤或带有后备方案的命令，以及构建产物不报告。"),
	CheckLibrary: checkCatalogues(checkPluginHooks),
}

const pluginRoot = "${CLAUDE_PLUGIN_ROOT}"

// hookSource is a place that defines the hooks of the plugin in dir: a file of its own, or else a value of a manifest or entry.
type hookSource struct {
	dir, file string
	value     *jsondoc.Value
}

func (c *catalogues) hookSources() (sources []hookSource) {
	seen := map[hookSource]bool{}
	add := func(s hookSource) {
		if target := c.lib.Target(s.file); target != nil {
			if s.file = target.Path; !seen[s] {
				seen[s], sources = true, append(sources, s)
			}
		}
	}
	for _, plugin := range c.plugins {
		if plugin.Format != catalogue.Claude {
			continue
		}
		add(hookSource{dir: plugin.Dir, file: path.Join(plugin.Dir, "hooks/hooks.json")})
		for _, list := range pathListsOf(plugin) {
			if list.Value.Key != "hooks" {
				continue
			}
			add(hookSource{plugin.Dir, list.File.Path, list.Value})
			for _, name := range list.Value.Strings() {
				add(hookSource{dir: plugin.Dir, file: path.Join(plugin.Dir, name.Text)})
			}
		}
	}
	return sources
}

func checkPluginHooks(p *manifestPass) {
	sources := slices.DeleteFunc(p.hookSources(), func(s hookSource) bool { return path.Ext(s.file) != ".json" || p.Config.Exclude.Match(s.file) })
	var names []string
	for _, s := range sources {
		names = append(names, s.file)
	}
	_ = p.lib.Prefetch(p.Context, names) // Reading a file reports the failure.
	for _, s := range sources {
		doc, err := p.lib.Document(s.file)
		if err != nil {
			p.Skip(s.file, err)
			continue
		}
		var fault *jsondoc.Fault
		if s.value != nil {
			hookShape{p, doc}.checkInline(s.value)
		} else if s.value, fault = jsondoc.Parse(doc); fault == nil {
			hookShape{p, doc}.checkFile(s.value)
		}
		switch {
		case fault == nil:
			p.checkHookCommands(s.dir, doc, s.value, map[string]bool{})
		case fault.PastLimit:
			p.Skip(s.file, lang.Errorf("%s; make it smaller, or list it under `exclude`", "%s；请缩小它，或把它列入 `exclude`", fault.Reason))
		default:
			p.Report(nil, engine.Draft{
				In: doc, At: fault.At, Help: lang.T("correct the JSON", "请改正 JSON"),
				Message: lang.T("Claude Code cannot read these hooks: %s", "Claude Code 无法读取这些钩子：%s", fault.Reason),
			})
		}
	}
}

// checkHookCommands reports each script once, however many events run it.
func (p *manifestPass) checkHookCommands(dir string, doc *document.Document, v *jsondoc.Value, reported map[string]bool) {
	if command := v.Get("command"); v.Get("type").String() == "command" && command.String() != "" {
		script, isDirect := scriptOf(command.Text)
		if d, isFaulty := p.describeHook(dir, doc, command, script, isDirect); isFaulty && (d.Fix != nil || !reported[script]) {
			reported[script] = true
			d.In, d.At, d.Subject = doc, command.At, script
			p.Report(nil, d)
		}
		return
	}
	for _, child := range v.Children {
		p.checkHookCommands(dir, doc, child, reported)
	}
}

func (p *manifestPass) describeHook(dir string, doc *document.Document, command *jsondoc.Value, script string, isDirect bool) (d engine.Draft, isFaulty bool) {
	inside, isRooted := strings.CutPrefix(strings.Replace(script, "$CLAUDE_PLUGIN_ROOT/", pluginRoot+"/", 1), pluginRoot+"/")
	target := path.Join(dir, inside)
	// A bare word is a program on the PATH.
	if inside == "" || path.IsAbs(inside) || strings.ContainsAny(inside, "$~*?{`\\") || !fs.ValidPath(target) || isDirect && !strings.Contains(script, "/") {
		return d, false
	}
	file := p.lib.Target(target)
	switch presence, _ := p.lib.Lookup(target); {
	case !isRooted:
		// A repository that is its own plugin may ask the user's project for a file that it has too.
		if file == nil || strings.HasPrefix(path.Clean(inside), ".") {
			return d, false
		}
		right := `"` + pluginRoot + "/" + path.Clean(inside) + `"`
		d.Origin, d.Help = doc.Path+" relative", writeInstead(right)
		d.Message = lang.T("hooks run in the user's project, which has no %s", "钩子在用户的项目中运行，那里没有 %s", plain.Code(script))
		if strings.Count(command.Text, script) == 1 && !strings.ContainsAny(command.Text, `"'`) {
			d.Fix, d.Replaces = jsondoc.Replace(doc, command.At, jsondoc.Quote(strings.Replace(command.Text, script, right, 1))), command.At
			d.FixTitle = lang.T("Start from the plugin's folder", "从插件目录写起")
		}
		return d, true
	case presence == skill.Absent || presence == skill.OtherCase:
		d.Origin, d.Help = doc.Path+" absent", lang.T("add the file, or correct or remove the hook", "请添加该文件，或改正、删除这个钩子")
		d.Message = lang.T("the hook runs %s, which the plugin does not have", "钩子要运行 %s，但插件中没有这个文件", plain.Code(inside))
		return d, !isBuildOutput(inside) && !p.IsGitIgnored(target) && !p.isBlamedOnChange(doc, command.At)
	}
	d.Origin, d.Help = doc.Path+" mode", lang.T("run `git add --chmod=+x` on it, or call it through its interpreter", "请对它运行 `git add --chmod=+x`，或改用解释器调用")
	d.Message = lang.T("the hook runs %s directly, but the file is not executable", "钩子直接运行 %s，但该文件没有可执行权限", plain.Code(inside))
	return d, isDirect && file != nil && file.LacksExecutableBit()
}

// isBlamedOnChange reports whether the rules on paths already speak for a place, as when the change deletes its file.
func (p *manifestPass) isBlamedOnChange(doc *document.Document, at document.Span) bool {
	return p.Change != nil && slices.ContainsFunc(engine.Shared(p.Run, findCrossrefs).pages, func(page crossref.Result) bool {
		return page.Path == doc.Path && slices.ContainsFunc(page.Problems, func(problem crossref.Problem) bool { return at.Contains(problem.At.Start) })
	})
}

var interpreters = []string{"bash", "sh", "zsh", "node", "python", "python3", "ruby", "perl"}

// scriptOf is the file that a command of one step runs, directly or through an interpreter. It is empty for any other command.
func scriptOf(command string) (script string, isDirect bool) {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || len(parsed.Stmts) != 1 {
		return "", false
	}
	call, isCall := parsed.Stmts[0].Cmd.(*syntax.CallExpr)
	if !isCall || len(call.Args) == 0 {
		return "", false
	}
	var words [2]string
	for i, word := range call.Args[:min(len(call.Args), len(words))] {
		words[i] = unquoted.Replace(command[word.Pos().Offset():word.End().Offset()])
	}
	if !slices.Contains(interpreters, words[0]) {
		return words[0], true
	}
	if strings.HasPrefix(cmp.Or(words[1], "-"), "-") {
		return "", false
	}
	return words[1], false
}
