package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// IsMetadataOnly reports whether the whole change is known to leave alone what agents do.
func (r *Review) IsMetadataOnly() bool {
	return isNarrow(skill.ChangeKind(r.Scope)) && len(r.Skipped) == 0 && !r.silencesRules() && !slices.ContainsFunc(r.Changes, Change.changesBehaviour)
}

func (r *Review) silencesRules() bool { return len(r.Suppressions) > 0 || len(r.silenced) > 0 }

// translationDoubt says why a change of translations does not read as one, if it does not.
func (r *Review) translationDoubt() lang.Text {
	for _, change := range r.Changes {
		if doubt := change.diff.TranslationDoubt(); !doubt.IsZero() {
			return doubt
		}
	}
	return lang.Text{}
}

// Approvable reports whether the configuration lets the bot approve this change.
func (r *Review) Approvable() bool { return r.seeksApproval() && r.obstacle.IsZero() }

func (r *Review) seeksApproval() bool {
	return r.Scope == string(skill.TranslationOnly) && r.config.ApprovesTranslations()
}

func (r *Review) approvalNote() lang.Text {
	if !r.seeksApproval() {
		return lang.Text{}
	}
	if !r.obstacle.IsZero() {
		return lang.T("This needs a person's approval, because %s.", "此改动需要人工批准，因为%s。", r.obstacle)
	}
	return lang.T("This qualifies for approval as a translation. What the translation says was not checked.", "此改动符合翻译的自动批准条件。译文的含义未经检查。")
}

// findObstacle says why a change of translations still needs a person, if it does. It reads files.
func (r *Review) findObstacle() lang.Text {
	switch doubt := r.translationDoubt(); {
	case !doubt.IsZero():
		return doubt
	case r.silencesRules():
		return lang.T("it silences a rule", "它抑制了规则")
	case len(r.Conflicts) > 0:
		return lang.T("it conflicts with the base branch", "它与目标分支有冲突")
	case len(r.Skipped) > 0:
		return lang.T("not everything could be checked", "有内容未能检查")
	case r.Verdict != Pass || slices.ContainsFunc(r.New, func(f checks.Finding) bool { return f.Severity >= checks.Warning }):
		return lang.T("it has new findings", "它带来了新问题")
	case len(r.otherFiles) > 0:
		return lang.T("it also changes %s", "它还修改了 %s", plain.Code(r.otherFiles[0]))
	}
	for _, change := range r.Changes {
		if !change.diff.OnlyTranslates() {
			return lang.T("in %s it does more than write translations as plain strings", "它对 %s 的改动不只是以纯字符串写入翻译", plain.Code(change.Slug))
		}
	}
	return lang.Text{}
}
