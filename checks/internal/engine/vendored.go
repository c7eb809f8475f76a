package engine

import (
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// dropVendored leaves out the warnings and notices that only an upstream can act on. Errors and dangers stay,
// and so do those whose severity is configured or whose vendored folder is among the named paths.
func (r *Result) dropVendored(named []string) {
	mayDrop := func(f finding.Finding) bool {
		rule := r.run.Rules.byID(f.Rule)
		return f.Severity < finding.Error && !rule.InVendored && r.run.Config.Severity(rule.ID, rule.Group, f.Owner, f.Path, 0) == 0
	}
	if !slices.ContainsFunc(r.Findings, mayDrop) {
		return
	}
	vendored, marked := r.Library.FindVendored(r.run.Context), linguistAttribute("vendored", false)
	asked := map[string]bool{}
	for _, name := range named {
		asked[vendored.Root(name)] = true
	}
	isOwn := func(name string) bool {
		if root := vendored.Root(name); root != "" {
			return asked[root]
		}
		if !marked.isSet(r.Library, name) {
			return true
		}
		owner := r.Library.Owner(name)
		return slices.ContainsFunc(named, func(p string) bool { return p == name || owner != nil && r.Library.Owner(path.Clean(p)) == owner })
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) bool {
		if !mayDrop(f) || isOwn(f.Path) || slices.ContainsFunc(f.Group, isOwn) {
			return false
		}
		r.vendored = append(r.vendored, f)
		return true
	})
	if len(r.vendored) > 0 && r.run.Change == nil && (len(named) == 0 || slices.Contains(named, ".")) {
		r.Notes = append(r.Notes, r.run.say(lang.T("warnings and notices on vendored skills are left out (%d); check such a skill by its path to see them",
			"已略去从上游同步的技能中的警告和提示（%d 条）；按路径检查这类技能即可看到", len(r.vendored))))
	}
}
