package skilldiff

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// spanAt is the inline code at an offset, or else the one byte.
func (s *scanner) spanAt(offset int) document.Span {
	i, _ := slices.BinarySearchFunc(s.doc.InlineCode, offset+1, func(span document.Span, at int) int { return span.Start - at })
	if i > 0 && s.doc.InlineCode[i-1].Contains(offset) {
		return s.doc.InlineCode[i-1]
	}
	return document.Span{Start: offset, End: offset + 1}
}

// longestLabel is how much of a heading or a table's header is read.
const longestLabel = 400

// headingAt is the title of the section that holds an offset.
func (s *scanner) headingAt(offset int) string {
	i, _ := slices.BinarySearchFunc(s.doc.Sections, offset, func(section document.Section, at int) int { return section.At.Start - at })
	if i == 0 {
		return ""
	}
	title := s.doc.Sections[i-1].Title
	return title[:min(len(title), longestLabel)]
}

// columnAt is the header of the table column that holds an offset, if one does.
func (s *scanner) columnAt(offset int) string {
	const longestTable = 200
	isRow := func(line int) bool {
		return line > 0 && strings.HasPrefix(strings.TrimLeft(s.doc.Line(line), " "), "|")
	}
	line := s.doc.LineAt(offset)
	start := s.doc.LineSpan(line).Start
	if offset-start > longestLine || !isRow(line) {
		return ""
	}
	top := line
	for line-top < longestTable && isRow(top-1) {
		top--
	}
	header := s.doc.Line(top)
	cells := strings.Split(header[:min(len(header), longestLabel)], "|")
	if column := strings.Count(s.doc.Text[start:offset], "|"); column < len(cells) {
		return cells[column]
	}
	return ""
}

// listLeadAt is the line that introduces the list in which an offset lies, if it does.
func (s *scanner) listLeadAt(offset int) string {
	const longestList = 30
	line := s.doc.LineAt(offset)
	for above := line; above > max(0, line-longestList); above-- {
		text := strings.TrimSpace(s.doc.Line(above))
		if text != "" && !strings.HasPrefix(text, "- ") && !strings.HasPrefix(text, "* ") {
			if above == line || !strings.HasSuffix(strings.TrimRight(text, "*"), ":") && !strings.HasSuffix(strings.TrimRight(text, "*"), "：") {
				break
			}
			return text[max(0, len(text)-longestLabel):]
		}
	}
	return ""
}
