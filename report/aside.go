package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// splitFindings sets aside the advice to translate, where the library has never translated a description
// and nobody asked it to. Every new skill would get it, so it takes one line and stays out of the headline.
func (r *Review) splitFindings() (listed, aside []checks.Finding) {
	isAdvice := func(f checks.Finding) bool { return f.Rule == "bilingual-missing" && f.Severity == checks.Notice }
	if r.Verdict == Fail && r.config.Fails(slices.DeleteFunc(slices.Clone(r.New), func(f checks.Finding) bool { return !isAdvice(f) })) {
		return r.New, nil
	}
	if !slices.ContainsFunc(r.New, isAdvice) || len(r.config.Languages()) > 0 || slices.ContainsFunc(r.after.Skills, isTranslated) {
		return r.New, nil
	}
	for _, f := range r.New {
		if isAdvice(f) {
			aside = append(aside, f)
		} else {
			listed = append(listed, f)
		}
	}
	return listed, aside
}

func isTranslated(s *skill.Skill) bool { return s.Described() != skill.LanguagesOf(s.Description()) }

func asideNote(aside []checks.Finding) lang.Text {
	return ifAny(aside, lang.T("No description in a second language in %s, as in the rest of the library (`bilingual-missing`).",
		"%s没有第二种语言的描述，与库中其他技能一样（`bilingual-missing`）。", countOf(len(checks.Unfold(aside)), false)))
}
