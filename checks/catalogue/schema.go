package catalogue

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// The checks here are those of the hosts' programs. Their published schemas are stricter, and not enforced.

func (c *checker) checkCatalogue() {
	root := c.file.Root
	name := c.require(root, "name", jsondoc.String)
	switch c.reader {
	case Claude, Copilot:
		c.checkName(name, "._-", true)
		c.require(c.require(root, "owner", jsondoc.Object), "name", jsondoc.String)
	case Codex:
		c.checkName(name, "_-", true)
	default:
	}
	for _, item := range c.require(root, "plugins", jsondoc.Array).Items() {
		if item.Kind() != jsondoc.Object {
			c.add(item, "plugins", lang.T("an item of `plugins` is not an object", "`plugins` 中有一项不是对象"), lang.T("give it a `name` and a `source`", "请写成带有 `name` 和 `source` 的对象"))
			break
		}
	}
	for _, c.entry = range c.file.Entries {
		c.checkEntry(c.entry.Value)
	}
}

func (c *checker) checkEntry(entry *jsondoc.Value) {
	name := c.require(entry, "name", jsondoc.String)
	if entry.Get("source").Kind() == jsondoc.Object {
		c.checkSourceObject(entry.Get("source"))
	} else if source := c.require(entry, "source", jsondoc.String); source != nil && (c.reader == Claude || c.reader == Codex) {
		c.checkSourcePath(source)
	}
	switch c.reader {
	case Copilot:
		c.checkName(name, ".-", true)
	case Codex:
		c.checkName(name, "._-", true)
	case Claude:
		c.checkName(name, "._-", true)
		for _, key := range []string{"version", "description", "category", "repository", "license"} {
			c.allow(entry, key, jsondoc.String)
		}
		c.allow(entry, "keywords", jsondoc.Array)
		c.allow(entry, "tags", jsondoc.Array)
		c.allow(entry, "strict", jsondoc.Bool)
		c.require(c.allow(entry, "author", jsondoc.Object), "name", jsondoc.String)
		if page := c.allow(entry, "homepage", jsondoc.String); page != nil && !strings.Contains(page.Text, ":") {
			c.add(page, "homepage", lang.T("`homepage` is not a URL", "`homepage` 不是网址"), lang.T("start it with `https://`, or leave the key out", "请以 `https://` 开头，或去掉这个键"))
		}
		c.checkComponents(entry)
	default:
	}
}

func (c *checker) checkSourcePath(source *jsondoc.Value) {
	isBareName := !strings.Contains(source.Text, "/") && c.file.Get("metadata").Get("pluginRoot").String() != ""
	switch {
	case c.reader == Claude && isBareName:
	case slices.Contains(strings.Split(source.Text, "/"), ".."):
		c.add(source, "source", lang.T("the source %s has `..` in it", "来源 %s 含有 `..`", plain.Code(source.Text)),
			lang.T("start it with `./`, from the top of the repository", "请从仓库顶层写起，以 `./` 开头"))
	case c.entry.Dir == "" && !strings.HasPrefix(source.Text, "./"):
		c.add(source, "source", lang.T("the source %s is no path in this repository", "来源 %s 不是本仓库中的路径", plain.Code(source.Text)),
			lang.T("start a path with `./`; give another repository as %s", "路径请以 `./` 开头；其他仓库请写成 %s", plain.Code(`{"source": "url", "url": "…"}`)))
	default:
		c.checkDots("source", []*jsondoc.Value{source})
	}
}

// sourceKeys are what each kind of source needs. A kind that is not here may be newer than we are.
var sourceKeys = map[string][]string{
	"github": {"repo"}, "url": {"url"}, "git-subdir": {"url", "path"}, "npm": {"package"}, "archive": {"url"}, "local": {"path"},
}

func (c *checker) checkSourceObject(source *jsondoc.Value) {
	if c.reader == Cursor {
		return
	}
	kind := c.require(source, "source", jsondoc.String)
	if kind.String() == "local" && c.reader != Codex {
		c.add(kind, "source", lang.T("only Codex has sources of the kind `local`", "只有 Codex 支持 `local` 类型的来源"),
			lang.T("give `source` as the path itself, which Codex takes too", "请直接把 `source` 写成路径，Codex 也接受这种写法"))
		return
	}
	for _, key := range sourceKeys[kind.String()] {
		if v := c.require(source, key, jsondoc.String); v != nil && kind.Text == "local" {
			c.checkSourcePath(v)
		}
	}
}

func (c *checker) checkManifest() {
	root := c.file.Root
	switch c.reader {
	case Claude:
		if name := c.require(root, "name", jsondoc.String); strings.Contains(name.String(), " ") {
			c.add(name, "name", lang.T("the name %s has a space in it", "名称 %s 含有空格", plain.Code(name.Text)), nameHelp)
		}
		c.allow(root, "version", jsondoc.String)
		c.checkComponents(root)
		if root.Get("author").Kind() == jsondoc.String {
			c.allow(root, "author", jsondoc.Object)
			problem := &c.problems[len(c.problems)-1]
			problem.Ignored, problem.Help = true, lang.T("%s; older releases refuse the whole plugin", "%s；较早的版本会拒绝整个插件", problem.Help)
		}
	case Codex:
		if root.Get("version").Kind() != jsondoc.Null {
			c.allow(root, "version", jsondoc.String)
		}
		before := len(c.problems)
		if c.checkDots("skills", root.Get("skills").Strings()); len(c.problems) > before {
			c.problems[before].Ignored = true
		}
	case Gemini:
		c.checkName(c.require(root, "name", jsondoc.String), "-", true)
		c.require(root, "version", jsondoc.String)
	case Cursor:
		c.require(root, "name", jsondoc.String)
	case AgentPlugins:
		c.checkName(c.require(root, "name", jsondoc.String), ".-", false)
		c.allow(root, "version", jsondoc.String)
		c.allow(root, "author", jsondoc.Object)
	default:
	}
}

// ComponentKeys are those by which a manifest or entry names the parts of a plugin.
var ComponentKeys = []string{"skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles"}

// checkComponents holds an entry or manifest to the forms of path that Claude Code takes.
func (c *checker) checkComponents(object *jsondoc.Value) {
	for _, key := range ComponentKeys {
		v := object.Get(key)
		paths := v.Strings()
		onlyPaths := key == "skills" || key == "agents" || key == "commands" && v.Kind() != jsondoc.Object
		if v != nil && onlyPaths && v.Kind() != jsondoc.String && (v.Kind() != jsondoc.Array || len(paths) < len(v.Children)) {
			c.add(v, key, lang.T("%s is not a path or an array of paths", "%s 不是路径，也不是路径数组", plain.Code(key)),
				lang.T("list paths that start with `./`, or leave the key out", "请列出以 `./` 开头的路径，或去掉这个键"))
			continue
		}
		ending := map[string]string{"agents": ".md", "hooks": ".json"}[key]
		if i := slices.IndexFunc(paths, func(v *jsondoc.Value) bool { return !strings.HasSuffix(v.Text, ending) }); i >= 0 {
			c.add(paths[i], key, lang.T("%s in %s is not a %s file", "%[2]s 中的 %[1]s 不是 %[3]s 文件", plain.Code(paths[i].Text), plain.Code(key), plain.Code(ending)),
				lang.T("name each file, or leave the key out if they are in %s", "请逐个列出文件；若它们就在 %s 中，可去掉这个键", plain.Code(key+"/")))
			continue
		}
		c.checkDots(key, paths)
	}
	c.allow(object, "dependencies", jsondoc.Array)
}
