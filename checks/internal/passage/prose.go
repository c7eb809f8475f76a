package passage

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/document"
)

var (
	sentenceEnds = []string{". ", ".* ", ".** ", "! ", "? ", "。", "！", "？"}
	clauseEnds   = []string{", ", "; ", ": ", ":* ", ":** ", "，", "；", "：", "—", "|", " - "}
)

func (c *context) readProse(doc *document.Document, at document.Span) {
	before, after, rest := sentenceOf(doc, at)
	c.before, c.after, c.rest = wordsOf(before), wordsOf(after), wordsOf(rest)
	c.clause, c.clauseAfter = wordsOf(afterLast(before, clauseEnds)), wordsOf(beforeFirst(after, clauseEnds))
	lineBefore, lineAfter := around(doc, at)
	c.isPointer = strings.HasSuffix(lineBefore, "](") || c.clause.has(pointers)
	if !doc.InProse(at.Start) {
		c.form |= Comment
	}
	if strings.Count(lineBefore, "~~")%2 == 1 {
		c.form |= Warning
	}
	inCode := doc.InCode(at.Start)
	// The frontmatter's quotes are YAML's.
	if at.Start >= doc.BodyStart && isQuoted(prose(doc, at.Start-len(lineBefore), at.Start)) {
		c.form |= Quote
	}
	if c.clause.endsWith(comparisons) || inCode && !c.isPointer && isMapping(lineBefore, lineAfter) {
		c.form |= Sample
	}
	line := doc.LineAt(at.Start)
	if strings.HasPrefix(strings.TrimSpace(lineBefore), "|") {
		c.readColumn(doc, line, strings.Count(lineBefore, "|")-strings.Count(lineBefore, `\|`))
	} else if label := beforeFirst(lineBefore, []string{":", "："}); label != lineBefore && wordsOf(label).isShort() {
		c.labels = append(c.labels, wordsOf(prose(doc, at.Start-len(lineBefore), at.Start-len(lineBefore)+len(label))))
	}
	c.readLeadIns(doc, line, false)
}

// isQuoted is false where the quotes open at the span's own word, since they then mark a name.
func isQuoted(before string) bool {
	isOpen := strings.Count(before, `"`)%2 == 1 || strings.Count(before, "“") > strings.Count(before, "”")
	return isOpen && strings.ContainsFunc(afterLast(before, []string{`"`, "“"}), func(r rune) bool { return r == ' ' || r > unicode.MaxASCII })
}

// isMapping knows a line that opens with "`input` → `result`", which shows how something works.
func isMapping(before, after string) bool {
	pieces := strings.Split(before+after, "`")
	return len(pieces) > 4 && strings.Count(before, "`") < 4 && strings.Trim(pieces[0], " -*") == "" &&
		slices.Contains([]string{"→", "->", "=>"}, strings.TrimSpace(pieces[2]))
}

// sentenceOf follows a sentence over the lines that it wraps on. rest is the other text of those lines.
func sentenceOf(doc *document.Document, at document.Span) (before, after, rest string) {
	first := doc.LineAt(at.Start)
	last := first
	if wrapsOn(doc, first-1) {
		first--
	}
	if wrapsOn(doc, last) {
		last++
	}
	start, end := max(doc.LineSpan(first).Start, at.Start-reachBytes), min(doc.LineSpan(last).End, at.End+reachBytes)
	above, below := prose(doc, start, at.Start), prose(doc, min(at.End, end), end)
	if open := strings.LastIndex(above, "["); open >= 0 && strings.HasSuffix(above, "](") {
		above = above[:open]
	}
	// "e.g." ends no sentence.
	above = strings.ReplaceAll(strings.ReplaceAll(above, "e.g.", "e.g "), "E.g.", "e.g ")
	before, after = afterLast(above, sentenceEnds), beforeFirst(below, sentenceEnds)
	return before, after, above[:len(above)-len(before)] + " " + below[len(after):]
}

// prose is a range of the text with its inline code and whole links blanked, since their words are not the sentence's.
func prose(doc *document.Document, start, end int) string {
	text := []byte(strings.ReplaceAll(doc.Text[start:end], "\n", " "))
	blank := func(from, to int) {
		for i := max(from, 0); i < min(to, len(text)); i++ {
			text[i] = ' '
		}
	}
	i, _ := slices.BinarySearchFunc(doc.InlineCode, start, func(code document.Span, at int) int { return code.End - at })
	for ; i < len(doc.InlineCode) && doc.InlineCode[i].Start <= end; i++ {
		blank(doc.InlineCode[i].Start-1-start, doc.InlineCode[i].End+1-start)
	}
	open, inTarget := -1, false
	for i, b := range text {
		switch {
		case b == '[' && !inTarget:
			open = i
		case b == '(' && open >= 0 && text[i-1] == ']':
			inTarget = true
		case b == ')' && inTarget:
			blank(open, i+1)
			open, inTarget = -1, false
		}
	}
	return string(text)
}

func afterLast(text string, marks []string) string {
	for _, mark := range marks {
		if i := strings.LastIndex(text, mark); i >= 0 {
			text = text[i+len(mark):]
		}
	}
	return text
}

func beforeFirst(text string, marks []string) string {
	for _, mark := range marks {
		text, _, _ = strings.Cut(text, mark)
	}
	return text
}

// lineStart is the beginning of a line, as far as it is worth reading.
func lineStart(doc *document.Document, line int) string {
	text := doc.Line(line)
	return text[:min(len(text), reachBytes)]
}

// wrapsOn reports whether a line of the body goes on in the next.
func wrapsOn(doc *document.Document, line int) bool {
	if line < 1 {
		return false
	}
	at := doc.LineSpan(line)
	this, next := strings.TrimLeft(lineStart(doc, line), " \t>"), strings.TrimLeft(lineStart(doc, line+1), " \t>")
	return at.Start >= doc.BodyStart && this != "" && next != "" && doc.InProse(at.Start) && !strings.ContainsAny(this[:1], "#|") &&
		!strings.ContainsAny(next[:1], "#|") && !opensItem(next) && !strings.HasPrefix(next, "```") && !strings.HasPrefix(next, "**")
}

func opensItem(text string) bool {
	if rest := strings.TrimLeft(text, "0123456789"); rest != text {
		return strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")
	}
	return len(text) > 1 && strings.ContainsAny(text[:1], "-*+") && text[1] == ' '
}

// readColumn finds the header of a table's column, which counts from 1.
func (c *context) readColumn(doc *document.Document, line, column int) {
	const reachRows = 100
	for above := line - 1; above > max(1, line-reachRows); above-- {
		row := strings.TrimSpace(lineStart(doc, above))
		if !strings.HasPrefix(row, "|") {
			return
		}
		if strings.Trim(row, "|-: ") != "" {
			continue
		}
		header := lineStart(doc, above-1)
		if cells := strings.Split(header, "|"); column < len(cells) {
			c.labels = append(c.labels, wordsOf(cells[column]))
		}
		if wordsOf(header).has(dangers) {
			c.form |= Lesson
		}
		return
	}
}

// readLeadIns climbs from a line through the items that hold it to the sentence that introduces them all.
// Any sentence introduces the code beneath it; other text needs a colon, a label or words that point ahead.
func (c *context) readLeadIns(doc *document.Document, line int, isCode bool) {
	own := lineStart(doc, line)
	depth := len(own) - len(strings.TrimLeft(own, " \t"))
	own = own[depth:]
	inGroup := isCode || depth > 0 || opensItem(own) || strings.HasPrefix(own, "|") || strings.HasPrefix(own, ">")
	for above := line - 1; above >= max(1, line-reachLines); above-- {
		at, text := doc.LineSpan(above), lineStart(doc, above)
		bare := strings.TrimLeft(text, " \t")
		indent := len(text) - len(bare)
		switch {
		case at.Start < doc.BodyStart || strings.HasPrefix(bare, "#") && doc.InProse(at.Start):
			return
		case strings.Trim(bare, "> ") == "" || bare[0] == '|':
			continue
		case !doc.InProse(at.Start + indent):
			if indent == 0 {
				return
			}
			continue
		}
		whole := strings.TrimRight(prose(doc, max(at.Start, at.End-reachBytes), at.End), " ")
		end := strings.TrimRight(whole, "*_ ")
		sentence := wordsOf(afterLast(strings.ReplaceAll(end, "e.g.", "e.g "), sentenceEnds))
		if sentence == " " {
			sentence = wordsOf(end)
		}
		introduces := strings.HasSuffix(end, ":") || strings.HasSuffix(end, "：") || strings.HasPrefix(bare, "**") && strings.HasSuffix(whole, "**") && sentence.isShort()
		isSibling := (indent > 0 || opensItem(bare)) && indent >= depth
		if isCode || !isSibling && (introduces || inGroup && (opensItem(bare) || sentence.has(pointsAhead))) {
			c.leadIns = append(c.leadIns, sentence)
		}
		if !inGroup || indent == 0 && !opensItem(bare) {
			return
		}
		isCode, depth = false, min(depth, indent)
	}
}
