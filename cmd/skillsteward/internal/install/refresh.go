package install

import (
	"context"
	"slices"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// refresh plans installing a source's skills again, all at once so that their pins can move together.
// An update that would break a skill is held back, and the findings say why.
func (t *target) refresh(ctx context.Context, from *source, recordedAs string) (steps []*step, findings []Finding, err error) {
	r := resolver{source: from, target: t, held: map[string]bool{}}
	for name, entry := range t.entries {
		digest, err := digestOnDisk(t.path(name))
		if err != nil {
			return nil, nil, err
		}
		r.held[name] = digest != "" && (entry.isEdited(t.path(name), digest) || entry.Source != recordedAs)
	}
	var requirements []requirement
	for _, name := range t.from(recordedAs) {
		if now := r.successor(ctx, name); now != nil {
			requirements = append(requirements, requirement{skill: now, version: t.entries[name].Pin})
		}
	}
	// A skill that is held back keeps its old pins and dependencies, which changes the plan for the rest.
	for again := true; again; {
		if steps, err = r.plan(ctx, requirements); err != nil {
			return nil, nil, err
		}
		again = false
		for _, s := range steps {
			if r.held[s.name()] || slices.ContainsFunc(findings, func(f Finding) bool { return f.Skill == s.name() && f.Kind != Notice }) {
				continue
			}
			finding, found := r.blocker(s, steps)
			if found && !slices.ContainsFunc(findings, func(f Finding) bool { return f.Skill == s.name() && f.Kind == finding.Kind }) {
				findings = append(findings, finding)
			}
			if found && finding.Kind != Notice && s.writes() {
				r.held[s.name()], again = true, true
			}
		}
	}
	for _, s := range steps {
		if r.held[s.name()] || s.conflict != none {
			s.action = Kept
		}
	}
	return steps, findings, nil
}

// blocker says why a skill would not work as the source has it.
func (r resolver) blocker(s *step, steps []*step) (finding Finding, found bool) {
	t := r.target
	switch s.conflict {
	case none:
	case broken:
		return Finding{Outdated, s.name(), s.obstacle, lang.T("the installed copy stays; run `skillsteward check` in %s", "已安装的副本保持不变；请在 %s 中运行 `skillsteward check`", r.source.name)}, true
	default:
		return finding, false
	}
	if old, recorded := t.entries[s.name()]; recorded && s.action == Added && old.Path != s.entry.Path && !s.asked {
		return Finding{Missing, s.name(), lang.T("`%s` came from %s, and nothing shows that %s is the same skill", "`%s` 来自 %s，无法确认 %s 是同一个技能", s.name(), old.Path, s.entry.Path),
			lang.T("if it is, run `%s`", "如果是，请运行 `%s`", t.command(withPin(s.entry.Skill, old.Pin), r.source.name))}, true
	}
	for _, name := range s.lacks {
		if _, recorded := t.entries[name]; !t.entries[s.name()].needs(name) && (!recorded || !t.has(name)) {
			return Finding{Outdated, s.name(), lang.T("the update waits, because %s", "暂不更新，因为%s", r.describeUnmet(s, name)),
				lang.T("install that from its own repository, or run `%s --force` to do without it", "请从它所在的仓库安装，或运行 `%s --force` 忽略它",
					t.command(withPin(s.entry.Skill, s.ownPin), r.source.name))}, true
		}
	}
	for _, need := range s.needs {
		i := slices.IndexFunc(steps, func(other *step) bool { return other.name() == need.Name })
		if i < 0 || need.Source == "" {
			continue
		}
		other := steps[i]
		replace := lang.T("move that folder away, or replace it with `%s --force`", "请把该目录移走，或用 `%s --force` 替换它", t.command(withPin(other.entry.Skill, need.Pin), r.source.name))
		message := lang.T("`%s` needs `%s`, but %s", "`%s` 需要 `%s`，但 %s", s.name(), other.entry.Skill, other.obstacle)
		_, recorded := t.entries[need.Name]
		switch neededBefore := t.entries[s.name()].needs(need.Name); {
		case other.holdsOtherSkill() && recorded && neededBefore:
			// The user put it there by name, or it is the one that the caller came with.
			finding, found = Finding{Notice, s.name(), message, replace}, true
		case other.holdsOtherSkill():
			return Finding{Missing, s.name(), message, replace}, true
		case r.held[need.Name] && !t.has(need.Name) && !neededBefore:
			return Finding{Outdated, s.name(), lang.T("`%s` now needs `%s`, which cannot be installed here", "`%s` 现在需要 `%s`，但它无法安装到这里", s.name(), need.Name), lang.Text{}}, true
		}
	}
	return finding, found
}
