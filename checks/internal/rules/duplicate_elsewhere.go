package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/similar"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var duplicateSourceRule = engine.Rule{
	ID: "duplicate-source", Group: "duplicates", Severity: finding.Notice, Reads: engine.Library | engine.Changes | engine.Services,
	Summary: lang.T("An added skill duplicates one in a repository under `sources`", "新增的技能与 `sources` 所列仓库中的技能重复"),
	Explanation: lang.T("A copy does not get the original's fixes, and someone who installs from both repositories gets two skills for one job. A skill that depends on the other is not reported.",
		"副本得不到原技能的修正，而同时从两个仓库安装的人会得到两个做同一件事的技能。依赖对方的技能不会被报告。"),
	CheckLibrary: checkSourceDuplicates,
}

var duplicatePendingRule = engine.Rule{
	ID: "duplicate-pending", Group: "duplicates", Severity: finding.Notice, Reads: engine.Library | engine.Changes | engine.Services,
	Summary: lang.T("Another open pull request adds the same skill, or one of the same name", "另一个未合并的拉取请求添加了相同或同名的技能"),
	Explanation: lang.T("Each pull request passes by itself, and whichever is merged second brings a duplicate or a conflict. The bot searches the 50 most recently updated pull requests into the same branch. Commits that the two share do not count.",
		"两个拉取请求各自都能通过，但后合并的那个会带来重复或冲突。机器人会查找目标分支相同、最近更新的 50 个拉取请求。两者共有的提交不算在内。"),
	CheckLibrary: checkPendingDuplicates,
}

func isComparable(s *skill.Skill) bool { return !s.IsMirror() && !s.Unreadable() }

func addedSkills(p *engine.Pass) (added []*skill.Skill) {
	for _, s := range p.Lib.Skills {
		if change := p.Change.Of(s); change != nil && change.Kind == skill.Added && isComparable(s) {
			added = append(added, s)
		}
	}
	return added
}

// matchesElsewhere gives, for each added skill, the skills of other libraries that are much like it, best first.
// The whole library is indexed with them, since only that tells its template from a skill's own words.
func matchesElsewhere[T any](p *engine.Pass, added []*skill.Skill, others []*skill.Skill, origins map[*skill.Skill]T) map[*skill.Skill][]similar.Match {
	// Within one library, names and folders rule out many weak matches. Across two they cannot, so the score must be higher.
	const minSameJob = 0.6
	if len(others) == 0 {
		return nil
	}
	index, err := similar.New(p.Context, slices.DeleteFunc(slices.Concat(p.Lib.Skills, others), func(s *skill.Skill) bool { return !isComparable(s) }), nil)
	if err != nil {
		return nil // Run reports the cancellation.
	}
	closest := index.Closest(added)
	for s, matches := range closest {
		closest[s] = slices.DeleteFunc(matches, func(m similar.Match) bool {
			_, elsewhere := origins[m.B]
			return !elsewhere || m.Kind == similar.Unlike || m.Kind == similar.SameJob && m.Score < minSameJob || isRetired(s) || isRetired(m.B)
		})
	}
	return closest
}

func describeMatch(m similar.Match, other string) lang.Text {
	switch m.Kind {
	case similar.Copy:
		return lang.T("%s duplicates %s", "%s 与 %s 重复", plain.Code(m.A.Label), plain.Code(other))
	case similar.Translation:
		return lang.T("%s is %s in another language", "%s 是 %s 的另一种语言版本", plain.Code(m.A.Label), plain.Code(other))
	default:
		return lang.T("%s seems to do the same job as %s", "%s 似乎与 %s 在做同一件事", plain.Code(m.A.Label), plain.Code(other))
	}
}

func checkSourceDuplicates(p *engine.Pass) {
	added := addedSkills(p)
	if len(added) == 0 || p.Services.Sources == nil {
		return
	}
	var others []*skill.Skill
	owners, read := map[*skill.Skill]string{}, map[service.Source]bool{}
	for _, owner := range p.Config.SourceOwners() {
		source, _ := p.Config.Source(owner)
		if read[source] {
			continue
		}
		read[source] = true
		lib, _, err := p.Services.Sources.Read(p.Context, source)
		if err != nil {
			p.Skip(added[0].Path, lang.Errorf("added skills could not be compared with those of %s: %v", "未能把新增的技能与 %s 中的技能比较：%v", plain.Code(source.String()), err))
			continue
		}
		for _, s := range lib.Skills {
			others, owners[s] = append(others, s), owner
		}
	}
	matches := matchesElsewhere(p, added, others, owners)
	for _, s := range added {
		for _, m := range matches[s] {
			if slices.ContainsFunc(s.References, func(r skill.Reference) bool { return r.Foreign && (r.Slug == m.B.Slug || r.Slug == m.B.Label) }) {
				continue
			}
			source, _ := p.Config.Source(owners[m.B])
			name := "@" + owners[m.B] + "/" + m.B.Label
			p.Report(s, engine.Draft{
				At: spanOf(s, "description"), Subject: name,
				Message: lang.T("%s, which is in %s (score %.2f)", "%s，后者位于 %s（得分 %.2f）", describeMatch(m, name), plain.Code(source.String()), m.Score),
				Help:    lang.T("depend on that skill, or improve it there", "请依赖该技能，或在那里改进它"),
			})
			break
		}
	}
}

func checkPendingDuplicates(p *engine.Pass) {
	added := addedSkills(p)
	if len(added) == 0 || p.Services.Pending == nil {
		return
	}
	var others []*skill.Skill
	numbers, byName := map[*skill.Skill]int{}, map[string][]*skill.Skill{}
	for _, open := range proposals(p) {
		for _, s := range open.lib.Skills {
			// A name that the base has is a move or a mirror, or the library keeps skills of one name apart.
			if len(p.Change.Before.Find(s.Slug)) > 0 && p.Change.Of(p.Lib.At(s.Path)) == nil {
				continue
			}
			others, numbers[s] = append(others, s), open.number
			for _, name := range namesOf(s) {
				byName[name] = append(byName[name], s)
			}
		}
	}
	matches := matchesElsewhere(p, added, others, numbers)
	for _, s := range added {
		const maxCount = 3
		var reported []int
		report := func(other *skill.Skill, message lang.Text) {
			if number := numbers[other]; len(reported) < maxCount && !slices.Contains(reported, number) {
				reported = append(reported, number)
				p.Report(s, engine.Draft{
					At: spanOf(s, "description"), Subject: other.Slug,
					Message: lang.T("%s, which #%d adds", "%s，后者由 #%d 添加", message, number),
					Help:    lang.T("agree with its author on one of the two, or tell them apart", "请与其作者商定保留哪一个，或把两者区分开"),
				})
			}
		}
		for _, m := range matches[s] {
			report(m.B, describeMatch(m, m.B.Path))
		}
		for _, name := range namesOf(s) {
			for _, other := range byName[name] {
				report(other, lang.T("%s has the same name as %s", "%s 与 %s 同名", plain.Code(s.Label), plain.Code(other.Path)))
			}
		}
	}
}

func namesOf(s *skill.Skill) []string {
	return slices.Compact([]string{strings.ToLower(s.Slug), strings.ToLower(s.Name())})
}
