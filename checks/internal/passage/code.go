package passage

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// readCode reads a span's line of code, and the comment or opening line above it. The code begins at top.
func (c *context) readCode(doc *document.Document, at document.Span, top int, language string) {
	c.inCode = true
	before, after := around(doc, at)
	c.before, c.after = wordsOf(before), wordsOf(after)
	if _, comment, found := cutComment(before, language); found {
		c.form |= Comment
		c.clause = wordsOf(afterLast(comment, clauseEnds))
		c.labels = append(c.labels, wordsOf(beforeFirst(comment, []string{":", "："})))
	} else if _, comment, found := cutComment(after, language); found {
		c.leadIns = append(c.leadIns, wordsOf(comment))
	}
	if slices.ContainsFunc(printedStarts, func(start string) bool { return strings.HasPrefix(strings.TrimSpace(before), start) }) || timestamp.MatchString(before) {
		c.form |= Output
	}
	line := doc.LineAt(at.Start)
	for above := line - 1; above >= max(1, line-reachLines) && doc.LineSpan(above).Start >= top; above-- {
		text := strings.TrimSpace(lineStart(doc, above))
		code, _, isComment := cutComment(text, language)
		if isComment && code == "" || text != "" && strings.ContainsAny(text[len(text)-1:], ":[(") {
			c.leadIns = append(c.leadIns, wordsOf(text))
			return
		}
	}
}

// timestamp opens a line of a log.
var timestamp = lazy.Regexp(`^\s*\[?\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d`)

// printedStarts open the lines of errors, stack traces and logs.
var printedStarts = []string{"Error: ", "error: ", "ERROR ", "ERROR:", "fatal: ", "Warning: ", "WARN ", "INFO ", "INFO:", "[INFO]", "[ERROR]", "[WARN", "[DEBUG]", `File "`, "at "}

// cutComment splits a line at the mark that opens a comment.
func cutComment(line, language string) (code, comment string, found bool) {
	line = strings.TrimLeft(line, " \t")
	if slices.Contains([]string{"md", "markdown", "mdx"}, language) {
		return line, "", false
	}
	for _, mark := range []string{"#", "//", "/*", "* ", "<!--", "-- ", "REM "} {
		if strings.HasPrefix(line, mark) && !strings.HasPrefix(line, "#!") {
			return "", line[len(mark):], true
		}
	}
	for _, mark := range []string{" # ", " // "} {
		if code, comment, found = strings.Cut(line, mark); found && strings.Count(code, `"`)%2 == 0 {
			return code, comment, true
		}
	}
	return line, "", false
}

// readBlock reads what a fence's language and lead-in say of its content.
func (c *context) readBlock(doc *document.Document, at document.Span, block document.CodeBlock) {
	switch block.Language {
	case "md", "markdown", "mdx", "jinja", "jinja2", "handlebars", "mustache", "diff":
		c.form |= Sample
	case "log", "logs", "output", "stdout", "stderr", "traceback", "pytb", "jsonl", "csv":
		c.form |= Output
	case "", "text", "console", "shell-session", "sh", "bash", "shell":
		// Where commands have a prompt, the other lines are what they print.
		line := doc.LineAt(at.Start)
		first := strings.TrimSpace(lineStart(doc, doc.LineAt(block.Content.Start)))
		if strings.HasPrefix(first, "$ ") && !strings.HasPrefix(strings.TrimSpace(lineStart(doc, line)), "$ ") && !strings.HasSuffix(doc.Line(max(1, line-1)), `\`) {
			c.form |= Output
		}
	}
	c.readLeadIns(doc, doc.LineAt(block.At.Start), true)
}
