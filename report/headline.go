package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/digest"
)

// Title is the verdict on one plain line.
func (r *Review) Title() string {
	if len(r.silenced) == 0 {
		return r.verdictTitle()
	}
	if r.Verdict == Pass && len(r.New) == 0 {
		return lang.T("Passed, but this silences %s", "通过，但此改动抑制了 %s", digest.Tally(r.silenced)).In(r.Locale)
	}
	return lang.T("%s; it also silences %s", "%s；此改动还抑制了 %s", r.verdictTitle(), digest.Tally(r.silenced)).In(r.Locale)
}

func (r *Review) verdictTitle() string {
	listed, aside := r.splitFindings()
	switch {
	case r.Verdict == Unfinished:
		return lang.T("Incomplete: not everything could be checked", "未完成：有些内容无法检查").In(r.Locale)
	case r.Verdict == Fail:
		return lang.T("Needs changes: this adds %s", "需要修改：新增 %s", digest.Tally(listed)).In(r.Locale)
	case len(listed) > 0:
		return lang.T("Passed, with %s", "通过，但新增 %s", digest.Tally(listed)).In(r.Locale)
	case slices.ContainsFunc(r.Changes, func(c Change) bool { return c.looksHarmless() && c.surelyChangesBehaviour() }):
		return lang.T("Passed, but metadata changes behaviour", "通过，但元数据会改变行为").In(r.Locale)
	case slices.ContainsFunc(r.Changes, Change.looksHarmless):
		return lang.T("Passed, but metadata may change behaviour", "通过，但元数据可能改变行为").In(r.Locale)
	case len(aside) > 0:
		return lang.T("Passed", "通过").In(r.Locale)
	case r.Scope == scopeNone && r.changesManifest():
		return lang.T("Passed, with changes to a plugin manifest", "通过，插件清单有改动").In(r.Locale)
	case r.Scope == scopeNone:
		return lang.T("Passed: no skill changed", "通过：没有技能被改动").In(r.Locale)
	}
	return lang.T("Passed: no new findings", "通过：没有新问题").In(r.Locale)
}

// overview says in one sentence what the change does. It takes a row for each skill.
func (r *Review) overview(rows []row) lang.Text {
	changed := lang.Count(len(rows), "%d skill changed", "%d skills changed", "改动了 %d 个技能")
	behaviour := slices.ContainsFunc(r.Changes, Change.changesBehaviour)
	switch {
	case len(rows) == 0:
		return lang.Text{}
	case isNarrow(skill.ChangeKind(r.Scope)) && !behaviour && r.silencesRules():
		return lang.T("%s, metadata only, but it silences a rule.", "%s，只改了元数据，但抑制了规则。", changed)
	case r.Scope == string(skill.TranslationOnly):
		if doubt := r.translationDoubt(); !doubt.IsZero() {
			return lang.T("%s, metadata only, but read the translations: %s.", "%s，只改了元数据，但请查看译文：%s。", changed, doubt)
		}
		return lang.T("%s, metadata only: nothing but translations.", "%s，只改了元数据：仅涉及翻译。", changed)
	case r.Scope == string(skill.MetadataOnly) && !behaviour:
		return lang.T("%s, metadata only: nothing that an agent acts on.", "%s，只改了元数据：不影响智能体的行为。", changed)
	}
	gaining := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.hasGains() })
	switch {
	case len(gaining) == 0:
		return lang.T("This %s.", "此改动%s。", actions(rows))
	case len(rows) == 1:
		return lang.T("This %s, with new abilities (🔑).", "此改动%s，带来了新的能力（🔑）。", actions(rows))
	}
	return lang.T("This %s, with new abilities (🔑) in %s.", "此改动%s；有新能力（🔑）的是 %s。", actions(rows), namedOrCounted(gaining))
}

// actions puts each row under one verb, so that the counts add up to the rows.
func actions(rows []row) lang.Text {
	var texts []lang.Text
	take := func(matches func(row) bool, say func([]row) lang.Text) {
		if taken := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !matches(r) }); len(taken) > 0 {
			texts, rows = append(texts, say(taken)), slices.DeleteFunc(slices.Clone(rows), matches)
		}
	}
	for _, copies := range []bool{false, true} {
		take(func(r row) bool { return r.Kind == skill.Added && r.isCopy() == copies }, func(rows []row) lang.Text { return lang.T("adds %s", "新增 %s", namedOrCounted(rows)) })
		take(func(r row) bool { return r.Kind == skill.Removed && r.isCopy() == copies }, func(rows []row) lang.Text { return lang.T("removes %s", "删除 %s", namedOrCounted(rows)) })
	}
	take(row.becomesUnreadable, func(rows []row) lang.Text {
		return lang.T("leaves %s unreadable", "使 %s 无法读取", namedOrCounted(rows))
	})
	take(row.isPlainMove, func(rows []row) lang.Text { return lang.T("moves %s", "移动 %s", namedOrCounted(rows)) })
	take(func(r row) bool { return r.Kind == skill.Renamed && r.keepsName() }, func(rows []row) lang.Text {
		return lang.T("moves and edits %s", "移动并修改 %s", namedOrCounted(rows))
	})
	take(func(r row) bool { return r.Kind == skill.Renamed && r.Edited }, func(rows []row) lang.Text {
		return lang.T("renames and edits %s", "改名并修改 %s", oldAndNew(rows))
	})
	take(func(r row) bool { return r.Kind == skill.Renamed }, func(rows []row) lang.Text { return lang.T("renames %s", "改名 %s", oldAndNew(rows)) })
	take(func(r row) bool { return r.Kind == skill.Content && !r.isSkimmable() }, func(rows []row) lang.Text { return lang.T("edits %s", "修改 %s", namedOrCounted(rows)) })
	take(func(r row) bool { return r.looksHarmless() && !slices.ContainsFunc(r.Fields, isSetting) }, func(rows []row) lang.Text {
		return lang.T("changes the description of %s", "修改 %s描述", whose(rows))
	})
	take(row.looksHarmless, func(rows []row) lang.Text {
		return lang.T("changes the settings of %s", "修改 %s设置", whose(rows))
	})
	take(row.isInert, func(rows []row) lang.Text {
		return lang.T("updates the metadata of %s", "更新 %s元数据", whose(rows))
	})
	take(row.isSkimmable, func(rows []row) lang.Text { return lang.T("reformats %s", "重新排版 %s", namedOrCounted(rows)) })
	return lang.Predicates(texts...)
}

func isSetting(f skilldiff.Field) bool { return f.Behaviour && f.Key != "description" }

// whose is the possessive in Chinese, which puts a space after code and none after its own words.
func whose(rows []row) lang.Text {
	if len(rows) == 1 {
		return lang.T("%s", "%s 的", namedOrCounted(rows))
	}
	return lang.T("%s", "%s的", namedOrCounted(rows))
}

func namedOrCounted(rows []row) lang.Text {
	copies := len(slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.isCopy() }))
	switch {
	case len(rows) == 1 && copies == 1:
		return lang.T("the copy %s", "%s（副本）", plain.Code(rows[0].name()))
	case len(rows) == 1:
		return lang.Raw(plain.Code(rows[0].name()))
	case copies > 0 && copies < len(rows):
		return lang.List(countOf(len(rows)-copies, false), countOf(copies, true))
	}
	return countOf(len(rows), copies > 0)
}

// oldAndNew gives both names of a single renamed skill.
func oldAndNew(rows []row) lang.Text {
	if r := rows[0]; len(rows) == 1 && !r.isCopy() && r.diff.Before.Slug != r.Slug {
		return lang.T("%s (now %s)", "%s（现为 %s）", plain.Code(r.diff.Before.Slug), plain.Code(r.Slug))
	}
	return namedOrCounted(rows)
}

func (r *Review) conflictNote() lang.Text {
	return lang.T("The change conflicts with its base in %s. Its own side was reviewed; resolve the conflicts for a true result.",
		"此改动与目标分支在 %s 上有冲突。评审采用了此改动一方的内容；解决冲突后结果才准确。", lang.Names(plain.InCode(r.Conflicts...), 3))
}

// fixNote gives the command that fixes the new findings that have a fix. `check --fix` would miss those that only a change shows.
func (r *Review) fixNote() lang.Text {
	fixable := digest.Fixable(r.New)
	if fixable == 0 {
		return lang.Text{}
	}
	// People will paste this, so it takes only a name that no shell or flag parser reads into.
	base := r.baseName
	if base == "" || base[0] == '-' || strings.ContainsFunc(base, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-", r)
	}) {
		base = "BRANCH"
	}
	count := lang.Count(fixable, "%d of these has a fix", "%d of these have a fix", "其中 %d 个可以自动修正")
	return lang.T("%s: run `skillsteward review --base %s --fix`", "%s：请运行 `skillsteward review --base %s --fix`", count, base)
}

func (r *Review) existingNote() lang.Text {
	if r.ConfigChanged {
		// Under the new settings `check` would list others.
		return lang.Count(r.Existing, "Under the old settings, %d finding was there already.", "Under the old settings, %d findings were there already.", "按旧设置，另有 %d 个问题在此之前就已存在。")
	}
	return lang.Count(r.Existing, "%d finding was there already; `skillsteward check` shows it.",
		"%d findings were there already; `skillsteward check` lists them.", "另有 %d 个问题在此之前就已存在；`skillsteward check` 可列出。")
}

func suppressionText(s checks.Suppression) lang.Text {
	return lang.T("%s now silences %s: %s", "%s 现在抑制了 %s：%s", plain.Code(cmp.Or(s.Slug, s.Path)), plain.Code(s.Rule), plain.Code(s.Reason))
}

// noteSilenced says what the headline counts, since a comment names only a rule.
func (r *Review) noteSilenced() {
	const maxNotes = 5
	for _, f := range r.silenced[:min(len(r.silenced), maxNotes)] {
		note := lang.T("Silenced by a comment, in %s: %s", "被注释抑制，位于 %s：%s", plain.Code(f.Path), f.Message)
		r.Notes = append(r.Notes, plain.Line(note.In(r.Locale)))
	}
	if rest := len(r.silenced) - maxNotes; rest > 0 {
		r.Notes = append(r.Notes, lang.T("Comments silence %d more.", "注释还抑制了 %d 个。", rest).In(r.Locale))
	}
}
