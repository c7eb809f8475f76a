package rules

import (
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// labels names skills inside a message.
func labels(skills []*skill.Skill) lang.Text {
	const maxCount = 4
	var names []string
	seen := map[string]bool{}
	for _, s := range skills {
		if !seen[s.Label] {
			seen[s.Label] = true
			names = append(names, s.Label)
		}
	}
	return lang.Names(names, maxCount)
}

// spanOf is the first of the keys that the skill has, or its first line.
func spanOf(s *skill.Skill, keys ...string) document.Span {
	for _, key := range keys {
		if field := s.Field(key); field != nil {
			return field.At
		}
	}
	return s.LineSpan(1)
}
