package rules

import (
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// sourceReference is a dependency on a skill of another repository. Its Target is in lib, or nil if lib has no such skill.
type sourceReference struct {
	skill.Reference
	source  service.Source
	lib     *skill.Library
	history service.History
}

// subject keeps the finding apart from one about a local skill of that name.
func (r sourceReference) subject() string { return r.Owner + "/" + r.Slug }

// sourceOf is the repository in which a reference can be checked, if there is one.
func sourceOf(p *engine.Pass, r skill.Reference) (source service.Source, readable bool) {
	if !r.Foreign || p.Services.Sources == nil {
		return source, false
	}
	return p.Config.Source(r.Owner)
}

// meansForeignDependency reports whether a reference in the body is to a declared skill of another owner, which is installed beside this one.
func meansForeignDependency(s *skill.Skill, r skill.Reference) bool {
	return r.Target == nil && (!r.IsPath() || skill.LinkPath(r.Text) == "../"+r.Slug+"/"+skill.EntryName) &&
		slices.ContainsFunc(s.References, func(declared skill.Reference) bool { return declared.Foreign && path.Base(declared.Slug) == r.Slug })
}

// sourceReferences resolves a skill's references to other repositories. It leaves out, and reports, those that cannot be judged.
func sourceReferences(p *engine.Pass, s *skill.Skill) (resolved []sourceReference) {
	var failure error
	for _, r := range s.References {
		source, readable := sourceOf(p, r)
		if !readable {
			continue
		}
		lib, history, err := p.Services.Sources.Read(p.Context, source)
		if err == nil {
			if found := lib.Find(r.Slug); len(found) > 0 {
				// Of skills with one name, the one that meets the pin is meant.
				r.Target = found[max(0, slices.IndexFunc(found, func(s *skill.Skill) bool { return sameVersion(s.Version(), r.Version) }))]
			} else if lib.Unseen(r.Slug) {
				err = lang.Errorf("that skill is excluded or unreadable there", "该技能在那里被排除或无法读取")
			}
		}
		if err == nil {
			resolved = append(resolved, sourceReference{r, source, lib, history})
		} else if failure == nil {
			failure = lang.Errorf("%s could not be checked in %s: %v", "未能检查 %s（位于 %s）：%v", plain.Code(r.Text), plain.Code(source.String()), err)
		}
	}
	if failure != nil {
		skipSource(p, s, failure)
	}
	return resolved
}

// skipSource makes the run incomplete. A review answers only for the skills that it changes, and notes the others.
func skipSource(p *engine.Pass, s *skill.Skill, cause error) {
	switch {
	case p.IsBase:
	case p.Change == nil || p.Change.Of(s) != nil:
		p.Skip(s.Path, cause)
	default:
		p.Note(lang.T("Some dependencies of unchanged skills were not checked, because a source could not be read.", "由于无法读取某个来源，部分未改动技能的依赖未作检查。"))
	}
}

func checkMissingInSources(p *engine.Pass) {
	guesses := map[*skill.Library]*guesser{}
	for _, s := range p.Lib.Skills {
		for _, r := range sourceReferences(p, s) {
			if r.Target != nil {
				continue
			}
			if guesses[r.lib] == nil {
				guesses[r.lib] = newGuesser(r.lib)
			}
			p.Report(s, engine.Draft{
				At: r.At, Subject: r.subject(),
				Message: lang.T("the dependency %s is not in %s", "依赖 %s 不在 %s 中", plain.Code(r.Text), plain.Code(r.source.String())),
				Help:    guesses[r.lib].help(r.Slug, lang.T("add that skill there, or remove the entry", "请在那里添加该技能，或删除这一条目")),
			})
		}
	}
}

func checkInvocableInSources(p *engine.Pass, s *skill.Skill) {
	for _, r := range sourceReferences(p, s) {
		givesPath := func(other skill.Reference) bool { return other.IsPath() && other.Slug == r.Target.Slug }
		if r.Target != nil && r.Target.ManualOnly() != nil && !slices.ContainsFunc(s.References, givesPath) {
			p.Report(s, engine.Draft{
				At: r.At, Subject: r.subject(),
				Message: lang.T("%s sets `disable-model-invocation`, so an agent cannot invoke it from here", "%s 设置了 `disable-model-invocation`，智能体无法从这里调用它", plain.Code(r.Text)),
				Help:    lang.T("have that setting removed in %s, or do without the skill", "请在 %s 中去掉该设置，或不再依赖该技能", plain.Code(r.source.String())),
			})
		}
	}
}

// checkPinsInSources asks each source's history once.
func checkPinsInSources(p *engine.Pass) {
	type pin struct {
		by *skill.Skill
		sourceReference
	}
	var pins []pin
	targets := map[service.Source][]*skill.Skill{}
	for _, s := range p.Lib.Skills {
		for _, r := range sourceReferences(p, s) {
			if isPin(r.Reference) && !sameVersion(r.Version, r.Target.Version()) {
				if pins = append(pins, pin{s, r}); !slices.Contains(targets[r.source], r.Target) {
					targets[r.source] = append(targets[r.source], r.Target)
				}
			}
		}
	}
	pasts, failures := map[service.Source]past{}, map[service.Source]error{}
	for _, pin := range pins {
		if _, asked := pasts[pin.source]; !asked {
			var known past
			var whole bool
			if known.releases, whole, failures[pin.source] = pin.history.Releases(p.Context, pin.lib, targets[pin.source]); !whole {
				known.gap = lang.T("the history could not be read", "无法读取历史")
			}
			pasts[pin.source] = known
		}
		if err := failures[pin.source]; err != nil {
			skipSource(p, pin.by, lang.Errorf("the earlier versions in %s could not be read: %v", "无法读取 %s 中的历史版本：%v", plain.Code(pin.source.String()), err))
			continue
		}
		d := judgePin(p, pin.Reference, pasts[pin.source])
		d.Subject = pin.Owner + "/" + d.Subject
		p.Report(pin.by, d)
	}
}
