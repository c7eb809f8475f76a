package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/crossref"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var useNewName = lang.T("Use the new name", "改用新名称")

// followRenamedMentions gives a draft the fix for its first few mentions. Those further down get theirs once it is made.
func followRenamedMentions(p *engine.Pass, s *skill.Skill, d *engine.Draft) {
	if p.Change == nil {
		return
	}
	var problems []crossref.Problem
	for _, problem := range engine.Shared(p.Run, findCrossrefs).renamedTargets[s.Path] {
		if len(problems) > 0 && s.LineAt(problem.At.End)-s.LineAt(problems[0].At.Start) >= maxFixLines {
			break
		}
		if d.At.Contains(problem.At.Start) || slices.ContainsFunc(d.Related, func(r engine.Relation) bool { return r.At.Contains(problem.At.Start) }) {
			problems = append(problems, problem)
		}
	}
	if len(problems) > 0 {
		d.Replaces, d.Fix = replaceAll(s.Document, problems)
		d.FixTitle = useNewName
	}
}

// plainSlug needs no quotes in YAML, and is no number there.
var plainSlug = lazy.Regexp(`^\pL[\pL\pN_-]*$`)

// followRenamedDependency rewrites the slug of an entry, if the entry then leads to the same skill as before.
func followRenamedDependency(p *engine.Pass, s *skill.Skill, r skill.Reference, gone *skill.Change, d *engine.Draft) {
	if gone.After == nil || !plainSlug.MatchString(gone.After.Slug) || s.Slice(r.At) != r.Text {
		return
	}
	written := strings.TrimSuffix(r.Text, "@"+r.Version)
	old := written[strings.LastIndexByte(written, '/')+1:]
	at := document.Span{Start: r.At.Start + len(written) - len(old), End: r.At.Start + len(written)}
	if r.Slug = strings.TrimSuffix(r.Slug, old) + gone.After.Slug; p.Lib.Resolve(s, r) == gone.After {
		d.Replaces, d.Fix = replaceAll(s.Document, []crossref.Problem{{At: at, Instead: gone.After.Slug, IsCertain: true}})
		d.FixTitle = useNewName
	}
}
