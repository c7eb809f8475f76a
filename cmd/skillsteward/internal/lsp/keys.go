package lsp

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// keyKind says who defines a key.
type keyKind int

const (
	// hostKey is read by the hosts that list it in the table of hosts.
	hostKey keyKind = iota
	requiredKey
	specKey
	// ourKey is read by skillsteward, at the top level or under metadata.
	ourKey
)

// key is a key of the frontmatter.
type key struct {
	name    string
	kind    keyKind
	meaning lang.Text
	values  []string
}

const dependsOn = "depends_on"

func knownKeys() []key {
	boolean := []string{"true", "false"}
	tools := []string{"Read", "Write", "Edit", "Glob", "Grep", "Bash", "WebFetch", "WebSearch", "Skill"}
	return []key{
		{"name", requiredKey, lang.T("The skill's name: lower-case words joined by hyphens, the same as its folder.", "技能的名称：用连字符连接的小写单词，与目录名相同。"), nil},
		{"description", requiredKey, lang.T("What the skill does and when to use it. The model chooses skills by this text.", "技能做什么、何时使用。模型根据这段文字选择技能。"), nil},
		{"license", specKey, lang.T("The skill's licence, or the file that holds it.", "技能的许可证，或写有许可证的文件。"), []string{"MIT", "Apache-2.0", "BSD-3-Clause", "CC-BY-4.0"}},
		{"compatibility", specKey, lang.T("What the skill needs in order to run: hosts, programs or network access.", "技能运行所需的条件：宿主、程序或网络。"), nil},
		{"metadata", specKey, lang.T("A map for keys of your own.", "存放自定义键的映射。"), nil},
		{"allowed-tools", specKey, lang.T("Tools that the agent may use without asking while the skill is active.", "技能生效期间，智能体无需询问即可使用的工具。"), tools},
		{"disallowed-tools", hostKey, lang.T("Tools that the agent may not use while the skill is active.", "技能生效期间，智能体不得使用的工具。"), tools},
		{"when_to_use", hostKey, lang.T("More on when to use the skill. It is listed after the description.", "何时使用该技能的补充说明，列在描述之后。"), nil},
		{"argument-hint", hostKey, lang.T("The arguments to show while the user types the command.", "用户输入命令时显示的参数提示。"), nil},
		{"arguments", hostKey, lang.T("Names for the command's arguments, in order.", "命令各参数的名称，按顺序排列。"), nil},
		{"disable-model-invocation", hostKey, lang.T("If true, only the user can start the skill.", "为 true 时，只有用户能启动该技能。"), boolean},
		{"user-invocable", hostKey, lang.T("If false, the skill is not offered as a command.", "为 false 时，该技能不会作为命令提供给用户。"), boolean},
		{"model", hostKey, lang.T("The model to use while the skill is active.", "技能生效期间使用的模型。"), []string{"inherit", "haiku", "sonnet", "opus"}},
		{"effort", hostKey, lang.T("How much the model reasons while the skill is active.", "技能生效期间模型的推理强度。"), []string{"low", "medium", "high", "xhigh", "max"}},
		{"context", hostKey, lang.T("With `fork`, the skill runs in a subagent.", "取 `fork` 时，技能在子智能体中运行。"), []string{"fork"}},
		{"agent", hostKey, lang.T("The kind of subagent for `context: fork`.", "`context: fork` 使用的子智能体类型。"), nil},
		{"background", hostKey, lang.T("Whether a forked skill runs in the background.", "在子智能体中运行的技能是否转入后台。"), boolean},
		{"hooks", hostKey, lang.T("Hooks that the skill brings with it.", "技能自带的钩子。"), nil},
		{"paths", hostKey, lang.T("Patterns for the files that the skill applies to.", "技能适用的文件的匹配模式。"), nil},
		{"shell", hostKey, lang.T("The shell for commands that run when the skill loads.", "技能加载时执行命令所用的 shell。"), []string{"bash", "powershell"}},
		{dependsOn, ourKey, lang.T("The skills that this one needs, each as `slug`, `slug@1.2.0` or `@owner/slug`.", "本技能依赖的技能，每项写作 `slug`、`slug@1.2.0` 或 `@owner/slug`。"), nil},
		{"version", ourKey, lang.T("The skill's version, which other skills may pin.", "技能的版本，其他技能可以固定它。"), nil},
		{"tags", ourKey, lang.T("Words by which the skill is found.", "用于查找该技能的标签。"), nil},
		{"description_en", ourKey, lang.T("The description in English.", "英文描述。"), nil},
		{"description_zh", ourKey, lang.T("The description in Chinese.", "中文描述。"), nil},
		{"title_en", ourKey, lang.T("The title in English.", "英文标题。"), nil},
		{"title_zh", ourKey, lang.T("The title in Chinese.", "中文标题。"), nil},
	}
}

// keysUnder lists the keys that belong in a map: at the top level if parent is empty.
func keysUnder(parent string) []key {
	return slices.DeleteFunc(knownKeys(), func(k key) bool { return parent != "" && (parent != "metadata" || k.kind != ourKey) })
}

func findKey(parent, name string) (key, bool) {
	for _, k := range keysUnder(parent) {
		if k.name == name || k.kind == ourKey && document.SameKey(k.name, name) {
			return k, true
		}
	}
	return key{}, false
}

// help says, in Markdown, what the key means and who reads it.
func (k key) help() lang.Text {
	var hosts []lang.Text
	for _, h := range host.All() {
		if slices.Contains(h.Keys, k.name) {
			hosts = append(hosts, h.Name)
		}
	}
	readers := lang.T("Read by %s.", "读取它的宿主：%s。", lang.List(hosts...))
	switch {
	case k.kind == requiredKey:
		readers = lang.T("Read by every host.", "所有宿主都会读取。")
	case k.kind == ourKey:
		readers = lang.T("Read by skillsteward.", "由 skillsteward 读取。")
	case k.kind == specKey && len(hosts) == 0:
		readers = lang.T("Part of the Agent Skills specification.", "属于 Agent Skills 规范。")
	case k.kind == specKey:
		readers = lang.T("Part of the Agent Skills specification. %s", "属于 Agent Skills 规范。%s", readers)
	}
	return lang.T("%s\n\n%s", "%s\n\n%s", k.meaning, readers)
}
