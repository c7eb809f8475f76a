package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueNameRule = engine.Rule{
	ID: "catalogue-name", Group: "catalogue", Severity: finding.Error, Reads: engine.Library | engine.Changes, Reason: finding.Unloadable,
	Summary: lang.T("A catalogue lists a name twice, or has a reserved one", "插件目录重复列出某个名称，或使用了保留名称"),
	Explanation: lang.T("Of two entries with one name, hosts install the first. That is an error if they ship different things, and a warning if not. Claude Code refuses a catalogue with a name that Anthropic keeps for its own. A review also advises against a new plugin's name that `claude plugin validate` refuses.",
		"两个条目同名时，宿主只安装第一个。两者内容不同是错误，相同则是警告。Claude Code 会拒绝使用 Anthropic 保留名称的插件目录。若新插件的名称通不过 `claude plugin validate`，评审也会给出建议。"),
	CheckLibrary: checkCatalogues(func(p *manifestPass) {
		for _, f := range p.files {
			if f.IsCatalogue && f.Format != catalogue.Other {
				p.checkRepeatedNames(f)
			}
			if f.IsCatalogue && f.Format == catalogue.Claude {
				p.checkReservedNames(f)
			}
		}
	}),
}

func (p *manifestPass) checkRepeatedNames(f *catalogue.File) {
	written := func(v *jsondoc.Value) string {
		if v == nil {
			return ""
		}
		return strings.Join(strings.Fields(f.Doc.Slice(v.At)), "")
	}
	firsts := map[string]*catalogue.Entry{}
	for _, e := range f.Entries {
		first := firsts[e.Name]
		if first == nil || e.Name == "" {
			firsts[e.Name] = e
			continue
		}
		d := engine.Draft{
			At: e.Get("name").At, Subject: e.Name,
			Related: []engine.Relation{{In: p.realDoc(f), At: first.Get("name").At, Note: lang.T("the entry that is installed", "实际被安装的条目")}},
			Message: lang.T("%s is listed twice, so this entry cannot be installed", "%s 列出了两次，这个条目无法安装", plain.Code(e.Name)),
			Help:    lang.T("give it a name of its own, or remove one of them", "请给它另起名称，或删除其中一个"),
		}
		if written(e.Get("source")) != written(first.Get("source")) || written(e.Get("skills")) != written(first.Get("skills")) {
			d.Disables = p.skillsOf(p.byEntry[e])
		} else {
			d.Severity, d.StillLoads = finding.Warning, true
			d.Message = lang.T("%s is listed twice, and this entry has no effect", "%s 列出了两次，这个条目不起作用", plain.Code(e.Name))
			d.Help = lang.T("remove one of them", "请删除其中一个")
		}
		if written(e.Value) == written(first.Value) {
			removeItem(&d, f, f.Get("plugins"), e.Value)
		}
		p.report(nil, f, d)
	}
}

var (
	reservedCatalogues = []string{
		"agent-skills", "anthropic-agent-skills", "anthropic-marketplace", "anthropic-plugins", "claude-code-marketplace", "claude-code-plugins",
		"claude-community", "claude-plugins-official", "healthcare", "knowledge-work-plugins", "life-sciences",
	}
	reservedPrefixes = []string{"claude-", "anthropic-", "anthropics-", "cc-plugin-"}
)

func (p *manifestPass) checkReservedNames(f *catalogue.File) {
	// A tree does not say whose it is, so the catalogue is taken at its word.
	if owner := f.Get("owner"); strings.Contains(strings.ToLower(owner.Get("name").String()+owner.Get("email").String()), "anthropic") {
		return
	}
	if name := f.Get("name"); slices.Contains(reservedCatalogues, name.String()) {
		p.report(nil, f, engine.Draft{
			At: name.At, Subject: "reserved", Disables: p.disabledBy(f),
			Message: lang.T("the name %s is reserved for Anthropic, so Claude Code refuses the catalogue", "名称 %s 是 Anthropic 的保留名称，Claude Code 会拒绝此插件目录", plain.Code(name.Text)),
			Help:    lang.T("put your own name before it, here and in the install instructions", "请在它前面加上你自己的名字，并同步修改安装说明"),
		})
	}
	if p.before == nil {
		return
	}
	// Renaming a plugin that has users costs more than it gains.
	known := map[string]bool{}
	for _, old := range p.before.files {
		for _, e := range old.Entries {
			known[e.Name] = true
		}
	}
	for _, e := range f.Entries {
		if i := slices.IndexFunc(reservedPrefixes, func(prefix string) bool { return strings.HasPrefix(e.Name, prefix) }); i >= 0 && e.Dir != "" && !known[e.Name] {
			p.report(nil, f, engine.Draft{
				At: e.Get("name").At, Subject: e.Name + " reserved", Severity: finding.Notice,
				Message: lang.T("%s starts with the reserved %s, so it fails `claude plugin validate`", "%s 以保留前缀 %s 开头，通不过 `claude plugin validate`", plain.Code(e.Name), plain.Code(reservedPrefixes[i])),
				Help:    lang.T("rename it before it has users", "请趁还没有用户时改名"),
			})
		}
	}
}
