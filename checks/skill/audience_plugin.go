package skill

import (
	"context"
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Catalogues returns the tree's plugin catalogues and manifests. They are read once, on first use.
func (l *Library) Catalogues() (*catalogue.Set, error) { return l.catalogues() }

func (l *Library) readCatalogues(ctx context.Context) (*catalogue.Set, error) {
	paths := make([]string, len(l.tree.ordered))
	for i, file := range l.tree.ordered {
		paths[i] = file.Path
	}
	return catalogue.Read(catalogue.Source{
		Paths: paths, Open: l.Document, Resolve: l.tree.follow,
		Prefetch: func(names []string) error { return l.tree.prefetch(ctx, names) },
	})
}

// shipments tells from the plugins that ship a skill who reads it.
type shipments struct {
	*catalogue.Set
	everyone []host.ID
	// hasCodexPlugin is set if the repository makes a plugin for Codex, which then needs none of Claude Code's.
	hasCodexPlugin bool
}

func newShipments(set *catalogue.Set) *shipments {
	return &shipments{set, host.Defaults(), slices.ContainsFunc(set.Plugins, func(p *catalogue.Plugin) bool {
		return p.Format == catalogue.Codex && !p.File().Unused && len(p.Skills) > 0
	})}
}

// hostsOf lists the hosts that have a manifest of their own for the skill.
func (p *shipments) hostsOf(s *Skill) []host.ID {
	ids := p.Hosts(s.Dir)
	if slices.Contains(ids, "copilot-cli") {
		ids = append(ids, host.VSCode)
	}
	return ids
}

// audience narrows little, since the skills CLI installs for any host what lies at the top of a
// repository, under its skills folder, or in a plugin for Claude Code.
func (p *shipments) audience(s *Skill, shipped []host.ID) Audience {
	switch {
	case len(shipped) == 0, s.Root == rootName, path.Dir(s.Dir) == ".":
		return Audience{IDs: p.everyone}
	case !slices.Contains(shipped, host.ClaudeCode):
		return audienceOf(lang.T("%s ships it", "它由 %s 发布", plain.Code(p.Shipping(s.Dir)[0].File().Path)), shipped...)
	case p.hasCodexPlugin && !slices.Contains(shipped, host.Codex):
		others := slices.DeleteFunc(host.Defaults(), func(id host.ID) bool { return id == host.Codex })
		return audienceOf(lang.T("Codex gets other plugins than this skill's", "Codex 使用的是另外的插件"), others...)
	}
	return Audience{IDs: p.everyone}
}
