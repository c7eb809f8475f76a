package document

import "strings"

// maxLinkWork bounds the sum, over paragraphs, of brackets times bytes: the
// parser goes through a paragraph again for each bracket in it.
const maxLinkWork = 1 << 29

// tooCostly finds what would take time out of all proportion to the text: lists
// and quotes inside each other, brackets that pile up without closing, or a flood of links.
func tooCostly(body string) (offset int, cause Cause) {
	var links, open int
	var work, brackets, size int64
	var fence string
	for line := range strings.Lines(body) {
		text := strings.TrimLeft(line, " \t")
		if text == "\n" || strings.HasPrefix(line, "- ") {
			work, brackets, size, open = work+brackets*size, 0, 0, 0
		}
		switch {
		case fence != "":
			if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]+" \t\n") == "" {
				fence = ""
			}
		case openingMark(text) != "":
			fence = openingMark(text)
		default:
			var deepest int
			if open, deepest = openBrackets(text, open); deepest > MaxNesting || len(line) > MaxNesting && containers(line) > MaxNesting {
				return offset, MarkdownTooDeep
			}
			links += max(strings.Count(text, "]("), strings.Count(text, "SKILL.md"))
			brackets, size = brackets+int64(strings.Count(text, "[")), size+int64(len(text))
			if links > MaxLinks || work+brackets*size > maxLinkWork {
				return offset, TooManyLinks
			}
		}
		offset += len(line)
	}
	return 0, 0
}

// openingMark is the run of backticks or tildes with which a line opens a block of code.
func openingMark(text string) string {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	info := strings.TrimLeft(text, text[:1])
	if text[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return text[:len(text)-len(info)]
}

// containers estimates how many lists and quotes a line is in.
func containers(line string) int {
	prefix := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789"))]
	if prefix == "" {
		return 0
	}
	markers := strings.Count(prefix, ">")
	for _, marker := range []string{"- ", "+ ", "* ", ". ", ") "} {
		markers += strings.Count(prefix, marker)
	}
	if markers == 0 || len(prefix) >= len(line)-1 && !strings.Contains(prefix, ">") {
		return 0
	}
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return markers + (len(indent)+3*strings.Count(indent, "\t"))/4
}

func openBrackets(text string, open int) (stillOpen, deepest int) {
	if open == 0 && !strings.Contains(text, "[") {
		return 0, 0
	}
	for i := range len(text) {
		switch c := text[i]; {
		case c == '[' || c == '(' && i > 0 && text[i-1] == ']':
			open++
			deepest = max(deepest, open)
		case (c == ']' || c == ')') && open > 0:
			open--
		}
	}
	return open, deepest
}
