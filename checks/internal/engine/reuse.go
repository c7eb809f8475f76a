package engine

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// findingsKey covers what findings depend on besides a skill's supporting files.
// The cache gives files with one path and content one Document.
type findingsKey struct {
	config       *config.File
	locale, only string
	document     *document.Document
	input        Input
}

type cachedFindings struct {
	content  string
	findings []finding.Finding
}

func (p *Pass) checkSkill(s *skill.Skill) {
	p.applyRules(OneSkill, s, s.Document, s.ContentKey, func(rule *Rule) {
		if rule.CheckSkill != nil {
			rule.CheckSkill(p, s)
		}
	})
}

func (p *Pass) checkFile(name string) {
	doc, err := p.Lib.Document(name)
	if err != nil {
		p.Skip(name, err)
		return
	}
	owner, ownerPath := p.Lib.Owner(name), name
	if owner != nil {
		ownerPath = owner.Path
	}
	p.applyRules(OneFile, owner, doc, func() string { return ownerPath }, func(rule *Rule) {
		if rule.CheckFile != nil && rule.Files(name) {
			rule.CheckFile(p, doc)
		}
	})
}

// applyRules takes the findings of the rules that read nothing but the input from the cache, if it has them.
// content is empty for an input that cannot be told from another.
func (p *Pass) applyRules(input Input, s *skill.Skill, doc *document.Document, content func() string, apply func(*Rule)) {
	each := func(cacheable bool) {
		for _, p.rule = range p.enabled {
			if (p.rule.Reads == input) == cacheable {
				apply(p.rule)
			}
		}
	}
	key := findingsKey{p.Config, p.Locale, strings.Join(p.Only, ","), doc, input}
	if known, found := cache.Get[cachedFindings](p.Cache, key); found && known.content == content() {
		for _, f := range known.findings {
			setOwner(&f, s)
			p.findings = append(p.findings, f)
		}
	} else if each(true); p.Cache != nil && len(p.skipped)+len(p.notes) == 0 && !p.uncacheable {
		if state := content(); state != "" {
			cache.Put(p.Cache, key, cachedFindings{state, slices.Clone(p.findings)})
		}
	}
	each(false)
	p.tallies.settle()
}
