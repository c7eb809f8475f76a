package document

import "strings"

// inlineScanner finds the inline code and links of paragraphs and headings.
type inlineScanner struct {
	doc         *Document
	definitions map[string]string

	// text is the document up to the end of the paragraph.
	text string
	// brackets are the offsets of those still open, or for an image that of its "!".
	brackets []int
	// lastLink is where the latest link opened. No link may hold another.
	lastLink int
	// lastRuns has the last run of backticks of each length, once a search has failed, so that no second search does.
	lastRuns map[int]int
}

func (s *inlineScanner) scan(prose Span) {
	s.text, s.brackets, s.lastRuns = s.doc.Text[:prose.End], s.brackets[:0], nil
	image := -1
	for at := prose.Start; at < prose.End; {
		switch s.text[at] {
		case '\\':
			at += 2
		case '`':
			at = s.readCode(at)
		case '!':
			at++
			image = at
		case '[':
			if s.brackets = append(s.brackets, at); at == image {
				s.brackets[len(s.brackets)-1]--
			}
			at++
		case ']':
			at = s.closeBracket(at)
		default:
			at++
		}
	}
}

// backticks finds the next run of them. It is empty if there is none.
func (s *inlineScanner) backticks(from int) Span {
	i := strings.IndexByte(s.text[from:], '`')
	if i < 0 {
		return Span{}
	}
	return Span{from + i, len(s.text) - len(strings.TrimLeft(s.text[from+i:], "`"))}
}

func (s *inlineScanner) readCode(at int) (end int) {
	opening := s.backticks(at)
	length := opening.End - opening.Start
	if s.lastRuns != nil && s.lastRuns[length] <= at {
		return opening.End
	}
	for run := s.backticks(opening.End); run.End > 0; run = s.backticks(run.End) {
		if run.End-run.Start != length {
			continue
		}
		code := Span{opening.End, run.Start}
		if isSpace(s.text[code.Start]) && isSpace(s.text[code.End-1]) && trimSpace(s.doc.Slice(code)) != "" {
			code = Span{code.Start + 1, code.End - 1}
		}
		s.doc.InlineCode = append(s.doc.InlineCode, code)
		return run.End
	}
	s.lastRuns = map[int]int{}
	for run := s.backticks(opening.End); run.End > 0; run = s.backticks(run.End) {
		s.lastRuns[run.End-run.Start] = run.Start
	}
	return opening.End
}

// closeBracket adds a link that ends or has its target here. It is placed at that target, or else at its opening.
func (s *inlineScanner) closeBracket(at int) (end int) {
	if len(s.brackets) == 0 {
		return at + 1
	}
	opening := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	isImage := s.text[opening] == '!'
	if !isImage && opening < s.lastLink {
		return at + 1
	}
	link, after := Link{At: Span{opening, opening + 1}}, s.text[at+1:]
	written, rest, found := cutInlineTarget(after)
	if found && strings.HasPrefix(after[1:], written) {
		link.At = Span{at + len("]("), at + len("](") + len(written)}
	}
	if link.Target = unescapeTarget(written); !found {
		link.Target, rest, found = s.cutReference(strings.TrimPrefix(s.text[opening:at+1], "!"), after)
	}
	if !found {
		return at + 1
	}
	if s.doc.Links = append(s.doc.Links, link); !isImage {
		s.lastLink = opening
	}
	return len(s.text) - len(rest)
}

// cutReference looks up the label that follows some text in brackets, or else that text itself.
func (s *inlineScanner) cutReference(bracketed, after string) (target, rest string, found bool) {
	if len(s.definitions) == 0 {
		return "", "", false
	}
	label, rest, found := cutLabel(after)
	if !found {
		rest = after
	}
	if label == "" {
		var extra string
		if label, extra, found = cutLabel(bracketed); !found || extra != "" {
			return "", "", false
		}
	}
	target, found = s.definitions[labelKey(label)]
	return target, rest, found
}
