package newskill

import (
	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// requiredFiles copies each file that a rule asks for and that nearly all siblings have alike, such as a licence.
// Any other is for the author to write, and the rule reports it until then.
func (d *draft) requiredFiles() map[string]string {
	type file struct{ name, content string }
	files := map[string]string{}
	for _, pattern := range d.outline.Files {
		usual, count := mostCommon(d.siblings, func(s *skill.Skill) file {
			for _, f := range s.Files[1:] {
				if name := s.Relative(f.Path); f.Mode.IsRegular() && doublestar.MatchUnvalidated(pattern, name) {
					if content, err := f.Read(); err == nil && len(content) <= document.MaxFileBytes {
						return file{name, string(content)}
					}
				}
			}
			return file{}
		})
		if usual.name != "" && isHabit(count, d.siblings) {
			files[usual.name] = usual.content
		}
	}
	return files
}
