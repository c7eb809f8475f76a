package skill

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/document"
)

// OnlyTranslates reports whether every host reads the skill as it did before. It is stricter than
// the kind TranslationOnly, which compares values as our YAML parser sees them: hosts have other
// parsers, so here each byte outside the plainly written translations must be as it was.
func (c Change) OnlyTranslates() bool {
	if c.Kind != TranslationOnly {
		return false
	}
	before, wasSound := c.Before.withoutTranslations()
	after, isSound := c.After.withoutTranslations()
	return wasSound && isSound && slices.Equal(before, after) && !c.After.OutgrowsHermes(c.Before)
}

// OutgrowsHermes reports whether the frontmatter now ends past the part of the file that Hermes indexes.
func (s *Skill) OutgrowsHermes(before *Skill) bool {
	const indexed = 4000
	length := func(s *Skill) int { return len([]rune(s.Text[:s.BodyStart])) }
	return length(s) > indexed != (length(before) > indexed)
}

// withoutTranslations gives the lines of the entry file as they are stored, less those of plain translations.
func (s *Skill) withoutTranslations() (lines []string, sound bool) {
	stored, err := s.Files[0].Read()
	if err != nil || !s.Files[0].Mode.IsRegular() || len(s.Faults) > 0 || !s.HasPlainLines() || s.Front == nil || s.Front.Style != document.Bare {
		return nil, false
	}
	omitted := map[int]bool{}
	omitFrom := func(parent *document.Field) (all bool) {
		all = true
		for _, field := range parent.Entries() {
			plain := s.isPlainTranslation(field)
			for line := field.Line; plain && line <= field.LastLine; line++ {
				omitted[line] = true
			}
			all = all && plain
		}
		return all
	}
	omitFrom(s.Front)
	if metadata := s.Front.Get("metadata"); len(metadata.Entries()) > 0 && metadata.Style == document.Bare && omitFrom(metadata) && s.Line(metadata.Line) == "metadata:" {
		omitted[metadata.Line] = true
	}
	for i, line := range strings.SplitAfter(string(stored), "\n") {
		if !omitted[i+1] {
			lines = append(lines, line)
		}
	}
	return lines, true
}

func (s *Skill) isPlainTranslation(field *document.Field) bool {
	if !IsTranslation(field.Key) || field.Kind != document.String || field.Style == document.Indirect {
		return false
	}
	written := s.Text[s.LineSpan(field.Line).Start:s.LineSpan(field.LastLine).End]
	first, continuation, _ := strings.Cut(written, "\n")
	unescaped := strings.ReplaceAll(written, `\"`, "")
	return strings.HasPrefix(strings.TrimLeft(first, " "), field.Key+": ") &&
		// Some hosts end the frontmatter at any "---", and some take any line with a colon for a key.
		!strings.Contains(written, "---") && !strings.Contains(continuation, ":") &&
		// An escape could hide anything, and a comment is no part of the translation.
		!strings.Contains(unescaped, `\`) && strings.Count(written, "#") == strings.Count(field.Text, "#") &&
		!strings.ContainsFunc(written, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) &&
		(field.Style != document.Bare || isStringInYAML11(field.Text))
}

// isStringInYAML11 is for the hosts whose parser takes "no" for false and "1:30" for 90.
func isStringInYAML11(bare string) bool {
	return strings.ContainsFunc(bare, unicode.IsLetter) && !slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(bare))
}
