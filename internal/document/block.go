package document

import "strings"

// codeIndent is the indentation that makes a line code.
const codeIndent = 4

// blockScanner finds the headings, code, lists and paragraphs of a body, line by line.
type blockScanner struct {
	doc *Document
	// prose are the paragraphs and headings that may hold a link or inline code.
	prose []Span
	// definitions map the labels of reference links to their targets.
	definitions map[string]string

	open []container
	leaf leafKind
	// text is the open paragraph, and fence the mark that opened the fenced code.
	text  Span
	fence string
}

// leafKind is the kind of block that the next line may continue.
type leafKind int

const (
	noLeaf leafKind = iota
	paragraph
	fencedCode
	indentedCode
)

// container is an open quote or list item.
type container struct {
	// marker is '>', a bullet, or the sign after a number.
	marker byte
	// width is how far an item's content is indented.
	width int
	// isEmpty is set until a block ends in the item. isEnded is set if it got none before a blank line.
	isEmpty, isEnded bool
	// procedure is one more than its list's index in Procedures, once the list has a step.
	procedure int
}

// scan fails at a line whose lists and quotes nest too deep.
func (s *blockScanner) scan() (offset int, ok bool) {
	offset = s.doc.BodyStart
	for text := range strings.Lines(s.doc.Text[offset:]) {
		if s.readLine(newCursor(text, offset)); len(s.open) > MaxNesting {
			return offset, false
		}
		offset += len(text)
	}
	if s.leaf == fencedCode {
		// A list or quote that ends also ends the code in it; only the end of the file swallows text.
		s.lastCode().Unclosed = true
	}
	s.closeLeaf()
	return 0, true
}

func (s *blockScanner) readLine(line cursor) {
	depth := s.continueContainers(&line)
	if s.leaf == fencedCode && depth == len(s.open) {
		s.continueFence(&line)
		return
	}
	for !line.isBlank() && line.indent() < codeIndent && depth <= MaxNesting {
		interrupts := s.leaf == paragraph && depth == len(s.open)
		if s.startLeaf(&line, depth, interrupts) {
			return
		}
		inner, found := line.takeMarker(interrupts)
		if !found {
			break
		}
		s.closeLeaf()
		if depth < len(s.open) && s.open[depth].marker == inner.marker {
			inner.procedure = s.open[depth].procedure
		}
		s.startBlock(depth)
		s.open = append(s.open, inner)
		depth++
	}
	switch {
	case line.isBlank() && (s.leaf != indentedCode || depth < len(s.open)):
		s.closeLeaf()
		s.open = s.open[:depth]
	case line.isBlank():
	case s.leaf == paragraph:
		// A paragraph goes on even without the marks of its containers.
		s.text.End = line.textEnd()
	case line.indent() < codeIndent:
		s.closeLeaf()
		s.open, s.leaf, s.text = s.open[:depth], paragraph, Span{line.offset, line.textEnd()}
	default:
		if s.leaf != indentedCode || depth < len(s.open) {
			s.startBlock(depth)
			s.leaf, s.doc.CodeBlocks = indentedCode, append(s.doc.CodeBlocks, CodeBlock{At: Span{Start: line.codeStart()}})
		}
		code := s.lastCode()
		code.At.End = line.next
		code.Content = code.At
	}
}

// continueContainers passes over the marks and indentation of the open containers, and counts those that go on.
func (s *blockScanner) continueContainers(line *cursor) (depth int) {
	for ; depth < len(s.open); depth++ {
		switch c := &s.open[depth]; {
		case c.marker == '>':
			if !line.takeQuote() {
				return depth
			}
		case line.isBlank():
			c.isEnded = c.isEmpty && s.leaf == noLeaf
		case line.indent() >= c.width && !c.isEnded:
			line.margin += c.width
		default:
			return depth
		}
	}
	return depth
}

// startLeaf reads a heading, a rule or an opening fence. interrupts says that the line could continue a paragraph.
func (s *blockScanner) startLeaf(line *cursor, depth int, interrupts bool) bool {
	text := line.text
	if strings.IndexByte("#=-*_`~", text[0]) < 0 {
		return false
	}
	rest := strings.TrimLeft(text, text[:1])
	marks := len(text) - len(rest)
	switch mark := text[0]; {
	case mark == '#' && marks <= 6 && (rest == "" || isSpace(rest[0])):
		s.closeLeaf()
		s.open = s.open[:depth]
		s.addHeading(marks, headingTitle(rest, line.offset+marks))
	case (mark == '=' || mark == '-') && interrupts && trimSpace(rest) == "" && s.takeDefinitions():
		s.leaf = noLeaf
		s.addHeading(strings.IndexByte("=-", mark)+1, s.text)
	case (mark == '`' && !strings.Contains(rest, "`") || mark == '~') && marks >= 3:
		s.startBlock(depth)
		language, _, _ := strings.Cut(trimSpace(rest), " ")
		s.leaf, s.fence = fencedCode, text[:marks]
		s.doc.CodeBlocks = append(s.doc.CodeBlocks, CodeBlock{Language: strings.ToLower(language), At: Span{line.start, line.next}, Content: Span{line.next, line.next}})
	case (mark == '-' || mark == '*' || mark == '_') && isRule(text):
		s.startBlock(depth)
	default:
		return false
	}
	return true
}

func isRule(text string) bool {
	for i := range len(text) {
		if text[i] != text[0] && !isSpace(text[i]) {
			return false
		}
	}
	return strings.Count(text, text[:1]) >= 3
}

// headingTitle leaves out the spaces around a title and the marks that close it.
func headingTitle(text string, offset int) Span {
	title := trimRightSpace(text)
	if open := strings.TrimRight(title, "#"); open != "" && isSpace(open[len(open)-1]) {
		title = trimRightSpace(open)
	}
	end := offset + len(title)
	return Span{end - len(trimSpace(title)), end}
}

func (s *blockScanner) addHeading(level int, title Span) {
	if title.Start < title.End {
		s.doc.Sections = append(s.doc.Sections, Section{Level: level, Title: s.doc.Slice(title), At: title})
	}
	s.addProse(title)
}

func (s *blockScanner) lastCode() *CodeBlock { return &s.doc.CodeBlocks[len(s.doc.CodeBlocks)-1] }

func (s *blockScanner) continueFence(line *cursor) {
	code := s.lastCode()
	if strings.HasPrefix(line.text, s.fence) && line.indent() < codeIndent && trimSpace(strings.TrimLeft(line.text, s.fence[:1])) == "" {
		code.At.End, s.leaf = line.offset+len(line.text), noLeaf
	} else {
		code.At.End, code.Content.End = line.next, line.next
	}
}

// startBlock ends what cannot hold a new block at a depth, other than a paragraph or heading.
func (s *blockScanner) startBlock(depth int) {
	s.closeLeaf()
	if s.open = s.open[:depth]; depth > 0 {
		s.open[depth-1].isEmpty = false
	}
}

func (s *blockScanner) closeLeaf() {
	if s.leaf == paragraph && s.takeDefinitions() {
		s.addProse(s.text)
	}
	s.leaf = noLeaf
}

// takeDefinitions removes the link definitions that open the paragraph, and reports whether any text is left.
func (s *blockScanner) takeDefinitions() bool {
	for s.text.Start < s.text.End {
		label, target, rest, found := cutDefinition(s.doc.Slice(s.text))
		if !found {
			return true
		}
		if s.definitions == nil {
			s.definitions = map[string]string{}
		}
		if _, isTaken := s.definitions[label]; !isTaken {
			s.definitions[label] = target
		}
		if s.text.Start = s.text.End - len(rest); len(s.open) > 0 {
			s.open[len(s.open)-1].isEmpty = false
		}
	}
	s.leaf = noLeaf
	return false
}

// addProse notes a paragraph or heading. The first of a numbered or checkbox item is a step.
func (s *blockScanner) addProse(at Span) {
	text := s.doc.Slice(at)
	if strings.IndexByte(text, '`') >= 0 || strings.IndexByte(text, '[') >= 0 {
		s.prose = append(s.prose, at)
	}
	if len(s.open) == 0 || !s.open[len(s.open)-1].isEmpty {
		return
	}
	item := &s.open[len(s.open)-1]
	item.isEmpty = false
	if len(text) > len("[ ] ") && (text[:3] == "[ ]" || strings.EqualFold(text[:3], "[x]")) {
		at.Start += len("[ ] ")
	} else if item.marker != '.' && item.marker != ')' || text == "" {
		return
	}
	if item.procedure == 0 {
		s.doc.Procedures = append(s.doc.Procedures, nil)
		item.procedure = len(s.doc.Procedures)
	}
	s.doc.Procedures[item.procedure-1] = append(s.doc.Procedures[item.procedure-1], at)
}
