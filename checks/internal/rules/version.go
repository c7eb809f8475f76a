package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var referenceVersionRule = engine.Rule{
	ID: "reference-version", Group: "references", Severity: finding.Error, Reads: engine.Library | engine.Services, Reason: finding.BrokenReference,
	Summary: lang.T("A pinned version never existed, or is an older one", "固定的版本从未存在，或是旧版本"),
	Explanation: lang.T("`slug@1.2.0` asks for that version exactly as it is written, so `1.10` is not `1.1`. It is looked up in git history, through renames and moves. An older version is a notice with its commit, and a shallow clone or a folder outside git gives a notice that it cannot tell. A version that only a pull request's own earlier commits have is a warning, since squashing drops it.",
		"`slug@1.2.0` 要求版本号与所写完全一致，所以 `1.10` 不等于 `1.1`。版本会在 git 历史中查找，改名和移动也能追溯。旧版本只是提示，并给出其提交；在浅克隆或 git 之外的目录中，则提示无法判断。只存在于拉取请求自身中间提交里的版本是警告，因为压缩合并会丢掉它。"),
	CheckLibrary: checkPins,
}

func sameVersion(a, b string) bool { return strings.TrimPrefix(a, "v") == strings.TrimPrefix(b, "v") }

func isPin(r skill.Reference) bool { return r.Version != "" && r.Target != nil }

// past is what is known of the versions that some skills have had.
type past struct {
	releases map[*skill.Skill][]service.Release
	// gap says why there may have been others.
	gap lang.Text
}

func checkPins(p *engine.Pass) {
	checkPinsInSources(p)
	type pin struct {
		by *skill.Skill
		skill.Reference
	}
	var pins []pin
	var targets []*skill.Skill
	seen := map[*skill.Skill]bool{}
	for _, s := range p.Lib.Skills {
		for _, r := range s.References {
			if isPin(r) && !sameVersion(r.Version, r.Target.Version()) {
				if pins = append(pins, pin{s, r}); !seen[r.Target] {
					seen[r.Target], targets = true, append(targets, r.Target)
				}
			}
		}
	}
	if len(pins) == 0 {
		return
	}
	known := recall(p, targets)
	for _, pin := range pins {
		p.Report(pin.by, judgePin(p, pin.Reference, known))
	}
}

func recall(p *engine.Pass, targets []*skill.Skill) past {
	if p.Services.History == nil {
		return past{gap: lang.T("there is no git history here", "这里没有 git 历史")}
	}
	releases, whole, err := p.Services.History.Releases(p.Context, p.Lib, targets)
	switch {
	case err != nil:
		for _, s := range targets {
			p.Skip(s.Path, lang.Errorf("its earlier versions could not be read: %v", "无法读取它的历史版本：%v", err))
		}
		return past{gap: lang.T("the history could not be read", "无法读取历史")}
	case !whole:
		return past{releases, lang.T("this clone is shallow (`git fetch --unshallow` gets the rest)", "这是浅克隆（`git fetch --unshallow` 可获取其余历史）")}
	}
	return past{releases: releases}
}

func judgePin(p *engine.Pass, r skill.Reference, known past) engine.Draft {
	pin, releases := plain.Code(r.Text), known.releases[r.Target]
	find := func(unmerged bool) string {
		const short = 7
		for _, release := range releases {
			if release.Unmerged == unmerged && sameVersion(release.Version, r.Version) {
				return plain.Code(release.Commit[:min(short, len(release.Commit))])
			}
		}
		return ""
	}
	now := lang.T("the current version is %s", "当前版本是 %s", plain.Code(r.Target.Version()))
	d := engine.Draft{At: r.At, Subject: engine.PinSubject(r), Severity: finding.Notice, Help: lang.T("update the pin, or remove it", "请更新或去掉固定的版本")}
	if r.Target.Version() == "" {
		now = lang.T("%s declares no version", "%s 没有声明版本", plain.Code(r.Target.Label))
		d.Help = lang.T("give that skill a `version`, or remove the pin", "请给该技能加上 `version`，或去掉固定的版本")
	}
	if !r.Target.Files[0].Mode.IsRegular() {
		known.gap = lang.T("its entry file is a link", "它的入口文件是链接")
	}
	switch old := p.Change.Former(r.Target); {
	case find(false) != "":
		d.Message = lang.T("%s is an older version, from commit %s; %s", "%s 是旧版本，见提交 %s；%s", pin, find(false), now)
	case old != nil && p.Lib.At(r.Target.Path) == r.Target && sameVersion(old.Version(), r.Version):
		d.Message = lang.T("%s is the older version that this change replaces; %s", "%s 是被本次改动替换的旧版本；%s", pin, now)
	case !known.gap.IsZero():
		d.Message = lang.T("cannot tell whether %s ever existed, because %s; %s", "无法判断 %s 是否存在过，因为%s；%s", pin, known.gap, now)
	case p.Change != nil && find(true) != "":
		d.Severity = finding.Warning
		d.Message = lang.T("%s is only in this change's own commit %s, which squashing would drop; %s", "%s 只存在于本次改动自己的提交 %s 中，压缩合并会丢掉它；%s", pin, find(true), now)
	default:
		d.Severity = finding.Error
		d.Message = lang.T("%s never existed; %s", "%s 从未存在过；%s", pin, now)
		if earlier := earlierVersions(r.Target, releases); len(earlier) > 0 {
			const maxCount = 5
			d.Help = lang.T("%s; earlier it was %s", "%s；更早的版本有 %s", d.Help, lang.Names(earlier, maxCount))
		}
	}
	return d
}

func earlierVersions(s *skill.Skill, releases []service.Release) (versions []string) {
	seen := map[string]bool{s.Version(): true}
	for _, release := range releases {
		if !release.Unmerged && !seen[release.Version] {
			seen[release.Version], versions = true, append(versions, release.Version)
		}
	}
	return versions
}

var referenceUnbumpedRule = engine.Rule{
	ID: "reference-unbumped", Group: "references", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A skill that others pin changes, and its version does not", "被其他技能固定版本的技能有改动，版本号却没变"),
	Explanation: lang.T("A pin promises the same skill every time. Translations, inert fields, spacing and the list of callers may change under one version.",
		"固定版本意味着每次得到同一个技能。翻译、不影响行为的字段、空白和调用方列表的改动不需要新版本。"),
	CheckSkill: checkUnbumped,
}

func checkUnbumped(p *engine.Pass, s *skill.Skill) {
	changed := p.Change.Edit(s)
	if changed == nil || s.Version() == "" || !sameVersion(changed.Before.Version(), s.Version()) {
		return
	}
	pinOn := func(caller, target *skill.Skill) int {
		return slices.IndexFunc(caller.References, func(r skill.Reference) bool {
			return isPin(r) && r.Target == target && sameVersion(r.Version, s.Version())
		})
	}
	var pinners []*skill.Skill
	var places []engine.Relation
	for _, caller := range s.Callers {
		// A pin that comes with the change means the skill as the change leaves it.
		if i, old := pinOn(caller, s), p.Change.Former(caller); i >= 0 && caller != s && old != nil && pinOn(old, changed.Before) >= 0 {
			pinners = append(pinners, caller)
			places = append(places, engine.Relation{Skill: caller, At: caller.References[i].At, Note: lang.T("pinned here", "在此固定")})
		}
	}
	if len(pinners) == 0 || !altersBehaviour(changed) {
		return
	}
	d := engine.Draft{
		At: spanOf(s, "version"), Related: places,
		Message: lang.T("the skill changes but is still version %s, which is pinned by %s", "技能有改动，但版本仍是 %s，而 %s 固定了这个版本", plain.Code(s.Version()), labels(pinners)),
		Help:    lang.T("raise `version`, so that the pin keeps its meaning", "请提高 `version`，让固定的版本保持原意"),
	}
	if s.Field("version").String() == "" {
		d.In, d.At = s.Contract, s.Contract.ContractPart("version").At
	}
	p.Report(s, d)
}

func altersBehaviour(changed *skill.Change) bool {
	return len(changed.Files) > 0 || changed.BodyChanged && !slices.Equal(instructions(changed.Before), instructions(changed.After)) ||
		slices.ContainsFunc(changed.Fields, func(f skill.FieldChange) bool {
			return f.Behaviour && (f.Key != "name" || changed.Kind != skill.Renamed)
		})
}

// instructions are the words of a body, without the list of callers that each new caller must edit.
func instructions(s *skill.Skill) []string {
	body := s.Text[s.BodyStart:]
	if callers := s.UsedBySection(); callers != nil {
		body = s.Text[s.BodyStart:s.LineSpan(s.LineAt(callers.At.Start)).Start] + s.Text[callers.Content.End:]
	}
	return strings.Fields(body)
}
