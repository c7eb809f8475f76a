package install

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// requirement is a skill to install, and the version that the user wants.
type requirement struct {
	skill   *skill.Skill
	version string
	// caller is set if it is not the user who wants it, but a skill of another source.
	caller string
}

// member is one folder of an install.
type member struct {
	// today is the skill at the source's tip, which names the folder. located is the version to copy.
	today located
	located
	// asked is set if the user named it, and ownPin is the version that the user wants.
	asked  bool
	ownPin string
	pinned bool
	needs  []Dependency
	// lacks are the declared dependencies that the source should have and does not.
	lacks []string
	// foreign are the dependencies that the source's configuration places in other repositories.
	foreign []skill.Reference
}

func (m *member) name() string { return m.today.Slug }

// resolver works out one version of everything that some requirements need.
type resolver struct {
	source *source
	target *target
	// held are folders that stay as they are, so that their recorded pins still bind.
	held map[string]bool
}

// round is one walk of the dependencies, with the versions that the walk before it found pinned.
type round struct {
	resolver
	versions map[string]string
	members  []*member
	byName   map[string]*member
	pins     map[string][]pin
	// failure counts only in the last round, since a pin may yet replace the skill at fault.
	failure error
}

// resolve walks again until the pins settle, because an older version has other dependencies and pins.
func (r resolver) resolve(ctx context.Context, requirements []requirement) ([]*member, error) {
	const maxRounds = 100
	versions := map[string]string{}
	for range maxRounds {
		next := &round{resolver: r, versions: versions, byName: map[string]*member{}, pins: map[string][]pin{}}
		next.walk(ctx, requirements)
		found := map[string]string{}
		for name, pins := range next.pins {
			found[name] = pins[0].version
		}
		if maps.Equal(found, versions) {
			return next.members, cmp.Or(ctx.Err(), next.conflict(), next.failure)
		}
		versions = found
	}
	return nil, exit.BadUsage(lang.Errorf("no set of versions meets the pins, because these skills pin each other in a cycle; `skillsteward check` in the source shows it",
		"这些技能循环地固定彼此的版本，没有一组版本能全部满足；在来源中运行 `skillsteward check` 可看到该循环"))
}

func (r *round) walk(ctx context.Context, requirements []requirement) {
	for _, w := range requirements {
		m := r.add(located{w.skill, r.source.today})
		if w.caller != "" {
			r.demand(m.name(), w.version, lang.T("`%s` pins", "`%s` 固定了", w.caller))
			continue
		}
		m.asked, m.ownPin = true, cmp.Or(w.version, m.ownPin)
		r.demand(m.name(), w.version, lang.T("you ask for", "你要求"))
	}
	for i := 0; i < len(r.members); i++ { //nolint:intrange // following a member adds more
		m := r.members[i]
		if earlier := r.target.entries[m.name()]; !m.asked && earlier.Pin != "" {
			m.ownPin = earlier.Pin
			r.demand(m.name(), m.ownPin, lang.T("you installed", "你已安装"))
		}
		var err error
		m.pinned = r.versions[m.name()] != ""
		if m.located, err = r.source.at(ctx, m.today, r.versions[m.name()]); err != nil {
			r.failure = cmp.Or(r.failure, err)
		} else if !r.held[m.name()] {
			r.follow(m)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.target.entries)) {
		if r.target.has(name) && (r.held[name] || r.byName[fold(name)] == nil) {
			for _, d := range r.target.entries[name].Dependencies {
				if r.byName[fold(d.Name)] != nil {
					r.demand(d.Name, d.Pin, lang.T("the installed `%s` pins", "已安装的 `%s` 固定了", name))
				}
			}
		}
	}
}

// fold is equal for names that some disk takes for one.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func (r *round) add(s located) *member {
	m := r.byName[fold(s.Slug)]
	switch {
	case m == nil:
		m = &member{today: s}
		r.byName[fold(s.Slug)], r.members = m, append(r.members, m)
		if !isFolderName(s.Slug) {
			r.failure = cmp.Or(r.failure, exit.BadUsage(lang.Errorf("%q cannot be a skill's folder here; rename the skill at %s", "%q 不能用作这里的技能目录名；请给 %s 处的技能改名", s.Slug, s.Path)))
		}
	case m.today.Path != s.Path && !interchangeable(m.today.Skill, s.Skill):
		r.failure = cmp.Or(r.failure, exit.BadUsage(lang.Errorf("both %s and %s are needed, and they would share the folder `%s`; rename one in the source",
			"同时需要 %s 和 %s，而它们会占用同一个目录 `%s`；请在来源中给其中一个改名", m.today.Path, s.Path, m.name())))
	}
	return m
}

func interchangeable(a, b *skill.Skill) bool {
	one, errA := a.Revision()
	other, errB := b.Revision()
	return errA == nil && errB == nil && one == other && a.Slug == b.Slug
}

func (r *round) demand(name, version string, by lang.Text) {
	if version != "" {
		r.pins[name] = append(r.pins[name], pin{trimV(version), by})
	}
}

// follow adds what a member needs, and what the skills nested in it need.
func (r *round) follow(m *member) {
	for _, part := range m.in.Skills {
		if part != m.Skill && !m.Contains(part) {
			continue
		}
		for _, ref := range part.References {
			if !isDependency(ref) || ref.Target == m.Skill || ref.Target != nil && m.Contains(ref.Target) {
				continue
			}
			d := Dependency{Name: path.Base(ref.Slug), Pin: ref.Version}
			// What an old skill does not pin it gets as it is today, or as it was if it is gone.
			target := located{r.source.today.Resolve(part, ref), r.source.today}
			if target.Skill == nil || ref.Target != nil && ref.Target.Path != target.Path && !ref.Target.Resembles(target.Skill) {
				target = located{ref.Target, m.in}
			}
			switch {
			case target.Skill != nil:
				d.Name, d.Source = r.add(r.choose(part, target, ref)).name(), r.source.name
				r.demand(d.Name, d.Pin, lang.T("`%s` pins", "`%s` 固定了", m.name()))
			case !isFolderName(d.Name):
				continue
			case ref.Foreign:
				d.Owner = ref.Owner
				if other, named := r.source.config.Source(ref.Owner); named {
					d.Owner, m.foreign = other.Owner, append(m.foreign, ref)
				}
			case ref.Strength == skill.Declaration:
				m.lacks = append(m.lacks, d.Name)
			}
			if d.Name != m.name() {
				m.needs = addDependency(m.needs, d)
			}
		}
	}
}

// choose does not guess which of two namesakes a skill needs. It takes the one that the user named or has installed.
func (r *round) choose(from *skill.Skill, target located, ref skill.Reference) located {
	others := otherCandidates(target.in, from, target.Skill, ref)
	if len(others) == 0 {
		return target
	}
	chosen := r.target.entries[target.Slug].Path
	if m := r.byName[fold(target.Slug)]; m != nil {
		chosen = m.today.Path
	}
	for _, candidate := range append(others, target.Skill) {
		if candidate.Path == chosen {
			return located{candidate, target.in}
		}
	}
	r.failure = cmp.Or(r.failure, exit.BadUsage(lang.Errorf("`%s` needs `%s`, which could be `%s` or `%s`; install the right one along with it",
		"`%s` 需要 `%s`，它可能是 `%s` 或 `%s`；请把正确的那个一并安装", from.Label, ref.Slug, target.Label, others[0].Label)))
	return target
}

// isDependency leaves out the calls that find no skill and may be only prose or an example.
func isDependency(r skill.Reference) bool {
	if r.Strength == skill.Mention || r.Target != nil {
		return r.Strength != skill.Mention
	}
	return r.Form == skill.Entry || r.Form == skill.MetaCall || r.IsPath() && strings.HasPrefix(skill.LinkPath(r.Text), "../")
}

// unreadNeeds says why some of a skill's dependencies may be unknown, if they may.
func unreadNeeds(s *skill.Skill) (why lang.Text) {
	if i := slices.IndexFunc(s.References, func(r skill.Reference) bool { return r.Form == skill.Malformed }); i >= 0 {
		return lang.T("%s does not name a dependency", "%s 不是有效的依赖写法", plain.Code(s.References[i].Text))
	}
	if s.Unreadable() || !s.FrontIsWhole() && s.DependencyField() == nil && strings.Contains(s.Slice(s.Header), "depends") {
		return lang.T("its frontmatter cannot be read", "它的 frontmatter 无法读取")
	}
	return why
}

func addDependency(list []Dependency, d Dependency) []Dependency {
	i := slices.IndexFunc(list, func(other Dependency) bool { return other.Name == d.Name })
	if i < 0 {
		return append(list, d)
	}
	list[i].Pin = cmp.Or(list[i].Pin, d.Pin)
	return list
}

func (r *round) conflict() error {
	for _, name := range slices.Sorted(maps.Keys(r.pins)) {
		first := r.pins[name][0]
		for _, other := range r.pins[name] {
			if other.version != first.version {
				return exit.BadUsage(lang.Errorf("%s `%s`, but %s `%s`, and a folder holds one version; make the pins agree, update both skills in one command, or use another folder with --to",
					"%s `%s`，但%s `%s`，而一个目录只能放一个版本；请统一固定的版本，或在同一条命令中更新两个技能，或用 --to 换一个目录",
					first.by, withPin(name, first.version), other.by, withPin(name, other.version)))
			}
		}
	}
	return nil
}
