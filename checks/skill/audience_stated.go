package skill

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	firstClauseEnd = lazy.Regexp(`[.!](?:\s|$)|[;(—。；（]| - `)
	leadIn         = lazy.Regexp(`^(?:(?:designed|built|made|intended|only) for|for|works (?:only )?(?:with|in|on)|requires (claude code))\s*|^(?:仅?适用于|仅限|仅支持)\s*`)
	separator      = lazy.Regexp(`\s*(?:[,/&，、和或]|\band\b|\bor\b)\s*`)
	qualifier      = lazy.Regexp(`(?:\s*(?:[>=≥]*\s*v?\d[\d.x]*\+?|\bonly|\blater|\bnewer))+$`)
	// openEnded marks a list of hosts as examples.
	openEnded = lazy.Regexp(`\b(?:similar|other|others|any|all|also|etc|compatible|portable|agnostic)\b|等|其他|其它|兼容`)
)

// statedAudience reads `compatibility`. That is free text, where a host's name may be a tool that the skill
// calls, so it counts only if it opens with a closed list of nothing but hosts.
func (s *Skill) statedAudience() (Audience, bool) {
	field := s.Front.Get("compatibility")
	if field == nil {
		return Audience{}, false
	}
	text := field.String()
	if text == "" {
		text = strings.Join(field.Strings(), ", ")
	}
	text = strings.ToLower(strings.TrimSpace(text))
	parts := firstClauseEnd.Split(text, 2)
	var ids []host.ID
	for _, name := range separator.Split(leadIn.ReplaceAllString(parts[0], "$1"), -1) {
		if name = strings.TrimSpace(qualifier.ReplaceAllString(name, "")); name == "" {
			continue
		}
		named, isAgent := host.Named(name)
		if !isAgent {
			return Audience{}, false
		}
		ids = append(ids, named...)
	}
	if len(ids) == 0 || openEnded.MatchString(text) {
		return Audience{}, false
	}
	// A host that is named further on is not ruled out.
	for word := range strings.FieldsFuncSeq(text[len(parts[0]):], func(r rune) bool { return r < 'a' || r > 'z' }) {
		named, _ := host.Named(word)
		ids = append(ids, named...)
	}
	return audienceOf(lang.T("its `compatibility` names its hosts", "它的 `compatibility` 指明了宿主"), ids...), true
}
