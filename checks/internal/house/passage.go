package house

import (
	"bytes"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/internal/document"
)

// passage is a part of a file, to be searched.
type passage struct {
	doc  *document.Document
	text string
	// start is where the text begins in the file, unless it is the value of field.
	start int
	field *document.Field

	// position is set when doc is one piece of a large file.
	position func(offset int) (line, column int)
}

func passageOf(doc *document.Document, part config.Part) *passage {
	p := &passage{doc: doc, text: doc.Text}
	switch part {
	case config.InDescription:
		data, _ := dataOf(doc)
		p.field = data.Get("description")
		p.text = p.field.String()
	case config.InFrontmatter:
		p.text, p.start = doc.Slice(doc.Header), doc.Header.Start
	case config.InProse:
		code := slices.Concat(doc.InlineCode, doc.Comments)
		for _, block := range doc.CodeBlocks {
			code = append(code, block.At)
		}
		p.text, p.start = blank(doc.Text, code)[doc.BodyStart:], doc.BodyStart
	case config.InBody:
		p.text, p.start = doc.Text[doc.BodyStart:], doc.BodyStart
	case config.InFiles:
	}
	return p
}

// under narrows a passage of the body to a section. With no section it is empty.
func (p *passage) under(section *document.Section) *passage {
	if section == nil {
		return &passage{doc: p.doc}
	}
	return &passage{doc: p.doc, text: p.text[section.Content.Start-p.start : section.Content.End-p.start], start: section.Content.Start}
}

// blank replaces spans with spaces, and keeps offsets and lines.
func blank(text string, spans []document.Span) string {
	if len(spans) == 0 {
		return text
	}
	blanked := []byte(text)
	for _, span := range spans {
		for line := range bytes.SplitSeq(blanked[span.Start:span.End], []byte("\n")) {
			for len(line) > 0 {
				line = line[copy(line, "                                "):]
			}
		}
	}
	return string(blanked)
}

// spanInFile finds a match in the file. A value may be folded or escaped there, and then its first line stands for the match.
func (p *passage) spanInFile(match document.Span) document.Span {
	if p.field == nil {
		return document.Span{Start: p.start + match.Start, End: p.start + match.End}
	}
	source := p.doc.Text[p.field.At.Start:max(p.doc.LineSpan(p.field.LastLine).End, p.field.At.End)]
	text, from := p.text[match.Start:match.End], 0
	for range strings.Count(p.text[:match.Start], text) + 1 {
		at := strings.Index(source[from:], text)
		if at < 0 || text == "" {
			return p.field.At
		}
		from += at + len(text)
	}
	return document.Span{Start: p.field.At.Start + from - len(text), End: p.field.At.Start + from}
}

// head is where a finding about the whole passage stands.
func (p *passage) head() document.Span {
	if p.field != nil {
		return p.field.At
	}
	return p.doc.LineSpan(p.doc.LineAt(p.start + len(p.text) - len(strings.TrimLeft(p.text, "\n"))))
}

// identities tells matches apart by their text and its surroundings on the line, and not by position.
func (p *passage) identities(matches []document.Span) []identity {
	const reach = 80
	ids := make([]identity, len(matches))
	for i, at := range matches {
		before := p.text[max(at.Start-reach, 0):at.Start]
		after, _, _ := strings.Cut(p.text[at.End:min(at.End+reach, len(p.text))], "\n")
		ids[i] = identity{p.text[at.Start:at.End], before[strings.LastIndexByte(before, '\n')+1:], after}
	}
	return ids
}

type identity struct{ match, before, after string }

// inherit gives a match on an edited line the identity of one that is gone, so that rewording around an old match makes no new finding.
func inherit(ids, former []identity) {
	left := map[identity]int{}
	for _, id := range former {
		left[id]++
	}
	var edited []int
	for i, id := range ids {
		if left[id]--; left[id] < 0 {
			edited = append(edited, i)
		}
	}
	gone := map[string][]identity{}
	for _, id := range former {
		if left[id]--; left[id] >= 0 {
			gone[id.match] = append(gone[id.match], id)
		}
	}
	for _, i := range edited {
		if match := ids[i].match; len(gone[match]) > 0 {
			ids[i], gone[match] = gone[match][0], gone[match][1:]
		}
	}
}
