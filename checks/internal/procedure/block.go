package procedure

import (
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// maxLineLength bounds the work on one command, and the depth to which the parser can recurse.
const maxLineLength = 4000

// line is what would be typed at one prompt, without its comment or the body of its heredoc.
type line struct {
	text string
	at   document.Span
}

// shellLines returns the command lines of a document, over all its blocks of code.
func shellLines(doc *document.Document) []line {
	var lines []line
	for _, block := range doc.CodeBlocks {
		if isCommentedOut(doc, block.At) {
			continue
		}
		switch block.Language {
		case "bash", "sh", "shell", "zsh", "console", "terminal", "shell-session", "shellsession", "sh-session":
			lines = appendLines(lines, doc, block.Content, true)
		case "", "text":
			lines = appendLines(lines, doc, block.Content, false)
		}
	}
	return lines
}

// appendLines takes from a block with prompts only the lines that have one, as the rest is output.
// From a block that is not labelled as shell it takes those that start a well-known program.
func appendLines(lines []line, doc *document.Document, block document.Span, labelled bool) []line {
	rest, prompted := doc.Slice(block), false
	for text := range strings.Lines(rest) {
		if _, prompted = cutPrompt(trimMargin(text)); prompted {
			break
		}
	}
	for rest != "" {
		first, after, _ := strings.Cut(rest, "\n")
		text, hasPrompt := cutPrompt(trimMargin(first))
		program, _, _ := strings.Cut(text, " ")
		if text == "" || text[0] == '#' || prompted && !hasPrompt || !prompted && !labelled && !isWellKnown(program) {
			rest = after
			continue
		}
		rest = rest[len(first)-len(text):]
		start := block.End - len(rest)
		if text, rest = cutLine(rest); len(text) <= maxLineLength {
			lines = append(lines, line{text, document.Span{Start: start, End: start + len(strings.TrimRight(doc.Text[start:block.End-len(rest)], " \n"))}})
		}
	}
	return lines
}

// trimMargin removes indentation, and the marks of a block quote or of a secondary prompt.
func trimMargin(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t' || text[0] == '>') {
		text = text[1:]
	}
	return text
}

func cutPrompt(text string) (command string, found bool) {
	first, command, _ := strings.Cut(text, " ")
	if strings.HasPrefix(first, "(") && strings.HasSuffix(first, ")") { // a virtual environment
		first, command, _ = strings.Cut(command, " ")
	}
	if first == "$" || first == "%" || first == "❯" || (strings.HasSuffix(first, "$") || strings.HasSuffix(first, "#")) && strings.Contains(first, "@") {
		return strings.TrimLeft(command, " "), true
	}
	return text, false
}

// cutLine takes one command line off a text, and writes its <placeholders> as variables.
// A block seldom parses whole, so this finds the pieces that the parser is given one by one.
func cutLine(text string) (command, rest string) {
	var (
		out      []byte
		copied   int
		heredoc  string
		replace  = func(from, to int, with string) { out, copied = append(append(out, text[copied:from]...), with...), to }
		lineEnd  = func(from int) int { first, _, _ := strings.Cut(text[from:], "\n"); return from + len(first) }
		nextLine = func(from int) int { return len(text) - len(trimMargin(text[min(lineEnd(from)+1, len(text)):])) }
	)
	at := 0
	for at < len(text) && text[at] != '\n' {
		next := at + 1
		switch c := text[at]; c {
		case '\\':
			if after := strings.TrimLeft(text[next:], " \t"); after == "" || after[0] == '\n' || strings.HasPrefix(text[next:], " ") && after[0] == '#' {
				next = nextLine(at)
				replace(at, next, " ")
			} else {
				next++
			}
		case '|', '&':
			if strings.HasPrefix(strings.TrimLeft(text[next:], " \t"), "\n") && (c == '|' || at > 0 && text[at-1] == '&') {
				next = nextLine(at)
				replace(at+1, next, " ")
			}
		case '\'', '"':
			next = at + quotedLength(text[at:min(at+maxLineLength, len(text))])
		case '#':
			if at > 0 && (text[at-1] == ' ' || text[at-1] == '\t') {
				next = lineEnd(at)
				replace(at, next, "")
			}
		case '<':
			if delimiter, length := heredocOpening(text[at:]); length > 0 {
				heredoc, next = delimiter, at+length
				replace(at, next, " ")
			} else if strings.HasPrefix(text[at:], "<<<") {
				next = at + len("<<<")
			} else if length := placeholderLength(text[at:]); length > 0 {
				next = at + length
				replace(at, next, "${x}")
			}
		}
		at = next
	}
	command, rest = text[copied:at], text[min(at+1, len(text)):]
	if copied > 0 {
		command = string(append(out, command...))
	}
	for body := ""; heredoc != "" && rest != "" && strings.TrimSpace(trimMargin(body)) != heredoc; {
		body, rest, _ = strings.Cut(rest, "\n")
	}
	return strings.TrimSpace(command), rest
}

// quotedLength is 1 for a quotation mark that nothing closes.
func quotedLength(text string) int {
	for at := 1; at < len(text); at++ {
		if text[at] == text[0] {
			return at + 1
		} else if text[at] == '\\' && text[0] == '"' {
			at++
		}
	}
	return 1
}

func heredocOpening(text string) (delimiter string, length int) {
	after, found := strings.CutPrefix(text, "<<")
	if !found {
		return "", 0
	}
	after = strings.TrimLeft(after, "- ")
	end := strings.IndexAny(after, " \t\n;|&<>)")
	if end <= 0 || isDigit(after[0]) {
		return "", 0
	}
	return strings.Trim(after[:end], `'"\`), len(text) - len(after) + end
}

// placeholderLength tells <the file> from the redirections in `sort <in >out`.
func placeholderLength(text string) int {
	const longest = 80
	end := 1 + strings.IndexAny(text[1:min(longest, len(text))], "<>\n")
	if end < 2 || text[end] != '>' || text[1] == ' ' || text[1] == '(' || text[end-1] == ' ' {
		return 0
	}
	return end + 1
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
