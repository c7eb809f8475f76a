package install

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// loadRegression says why a host that loads the target's copy of a skill would not load the new one. It is zero if none is known to differ.
func (t *target) loadRegression(ctx context.Context, s *step) (why lang.Text, err error) {
	here := t.installed(s.name())
	if here == nil || !unusable(here).IsZero() {
		return why, nil
	}
	if why = unusable(s.Skill); !why.IsZero() {
		return why, nil
	}
	next, err := fs.ReadFile(s.in.fsys, s.files[0].from)
	if err != nil {
		return why, err
	}
	current, err := os.ReadFile(filepath.Join(t.path(s.name()), skill.EntryName))
	if err != nil {
		return why, err
	}
	for _, h := range t.hosts() {
		after, err := loadingFaults(ctx, h, s.name(), next)
		if err != nil {
			return why, err
		}
		if len(after) == 0 {
			continue
		}
		before, err := loadingFaults(ctx, h, s.name(), current)
		if err != nil {
			return why, err
		}
		for _, rule := range after {
			if !slices.Contains(before, rule) {
				return lang.T("%s would drop or misread it (`%s`)", "%s 会丢弃或读错它（`%s`）", h.Name, rule), nil
			}
		}
	}
	return why, nil
}

// unusable says why a skill serves no agent, whichever host loads it.
func unusable(s *skill.Skill) (why lang.Text) {
	switch {
	case s.Layout == skill.ContractOnly:
		return lang.T("it has no SKILL.md", "它没有 SKILL.md")
	case s.Unreadable():
		return lang.T("its entry file is too large or is not UTF-8", "它的入口文件过大或不是 UTF-8")
	case !s.FrontIsWhole() || s.Front == nil:
		return lang.T("its frontmatter is missing or cannot be read", "它的 frontmatter 缺失或无法读取")
	case strings.TrimSpace(s.Description()) == "":
		return lang.T("it has no description", "它没有描述")
	}
	return why
}

// hosts are those known to read the target, or else all that can be a target.
func (t *target) hosts() []*host.Host {
	if reading := host.Reading(filepath.ToSlash(t.dir)); len(reading) > 0 {
		return reading
	}
	return agentHosts()
}

// loadingFaults lists the rules by which the table of hosts says that one of them drops or misreads an entry file.
func loadingFaults(ctx context.Context, h *host.Host, name string, entry []byte) (rules []string, err error) {
	config, err := checks.ParseConfig(checks.ConfigName, []byte("hosts: ["+h.ID+"]"))
	if err != nil {
		return nil, err
	}
	tree := fstest.MapFS{path.Join("skills", name, skill.EntryName): {Data: entry}}
	result, err := checks.Run(ctx, tree, config, checks.Options{Only: []string{"frontmatter"}})
	if err != nil {
		return nil, err
	}
	for _, f := range result.Findings {
		if f.Severity == checks.Error {
			rules = append(rules, f.Rule)
		}
	}
	return rules, nil
}
