package rules

import (
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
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

// spanOf is a key's value, or the skill's first line if it has no such key.
func spanOf(s *skill.Skill, key string) document.Span {
	if field := s.Field(key); field != nil {
		return field.At
	}
	return s.LineSpan(1)
}

func didYouMean(guess string) lang.Text {
	return lang.T("did you mean %s?", "是不是 %s？", plain.Code(guess))
}

func writeInstead(text string) lang.Text {
	return lang.T("write %s", "请改写为 %s", plain.Code(text))
}

var yamlHelp = lang.T("check the indentation, and quote values that hold punctuation", "请检查缩进，并给含有标点的值加上引号")

// reportOnce reports the draft at an index, or else the first, with the other lines as its related places.
func reportOnce(p *engine.Pass, s *skill.Skill, drafts []engine.Draft, index int) {
	if len(drafts) == 0 {
		return
	}
	d := drafts[max(index, 0)]
	own, previous := s.LineAt(d.At.Start), 0
	for _, other := range drafts {
		if line := s.LineAt(other.At.Start); line != own && line != previous {
			previous = line
			d.Related = append(d.Related, engine.Relation{Skill: s, At: other.At, Note: lang.T("and here", "还有这里")})
		}
	}
	p.Report(s, d)
}

func withSeverity(d engine.Draft, severity finding.Severity) engine.Draft {
	d.Severity = severity
	return d
}
