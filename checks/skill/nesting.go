package skill

import "strings"

// tooDeep finds nesting that would take the Markdown parser time out of all
// proportion to the text: lists and quotes inside each other, or brackets and
// link targets that pile up in one paragraph without closing.
func tooDeep(body string) (offset int, found bool) {
	var brackets int
	var fence string
	for line := range strings.Lines(body) {
		text := strings.TrimLeft(line, " \t")
		switch {
		case fence != "":
			if strings.HasPrefix(text, fence) {
				fence = ""
			}
		case strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~"):
			fence = text[:3]
		case text == "\n":
			brackets = 0
		default:
			var deepest int
			if brackets, deepest = openBrackets(text, brackets); deepest > MaxNesting || containers(line) > MaxNesting {
				return offset, true
			}
		}
		offset += len(line)
	}
	return 0, false
}

// containers estimates how many lists and quotes a line is in.
func containers(line string) int {
	prefix := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789"))]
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
