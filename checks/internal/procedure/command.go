package procedure

import (
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillsteward/skillsteward/internal/document"
)

// command is one simple command or one pipeline.
type command struct {
	at document.Span
	// shape hashes the normalised words, and text the words as written.
	shape, text uint64
	weight      weight
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func readCommands(doc *document.Document) []command {
	lines := shellLines(doc)
	if len(lines) < Shortest && !slices.ContainsFunc(lines, func(l line) bool { return strings.ContainsAny(l.text, "&;") }) {
		return nil
	}
	r := reader{commands: make([]command, 0, len(lines))}
	for _, r.line = range lines {
		r.readLine()
	}
	return r.commands
}

// reader turns lines into commands.
type reader struct {
	line
	commands []command
	current  command
	words    []string
}

func (r *reader) readLine() {
	r.text = trimControl(r.text)
	program, _, _ := strings.Cut(r.text, " ")
	switch {
	case isTrivial(program) && !strings.ContainsAny(r.text, "|&;"):
	case !strings.ContainsAny(r.text, "|&;<>()'\"`\\="):
		// Most lines are plain words, which the parser would only split.
		r.words = slices.AppendSeq(r.words[:0], strings.FieldsSeq(r.text))
		r.current.add(r.words)
		r.finish()
	default:
		parser, _ := parsers.Get().(*syntax.Parser)
		defer parsers.Put(parser)
		// What does not parse is output or prose.
		if file, err := parser.Parse(strings.NewReader(r.text), ""); err == nil {
			for _, statement := range file.Stmts {
				r.readStatement(statement)
			}
		}
	}
}

// trimControl leaves the command in a line that opens or continues a condition or a loop.
func trimControl(text string) string {
	if opening, found := strings.CutSuffix(text, "; then"); found {
		text = opening
	} else if opening, found := strings.CutSuffix(text, "; do"); found {
		text = opening
	} else if strings.HasSuffix(text, "fi") || strings.HasSuffix(text, "done") {
		return text
	}
	switch keyword, rest, _ := strings.Cut(text, " "); keyword {
	case "if", "elif", "while", "until", "then", "else", "do":
		return rest
	}
	return text
}

func (r *reader) readStatement(statement *syntax.Stmt) {
	if list, is := statement.Cmd.(*syntax.BinaryCmd); is && (list.Op == syntax.AndStmt || list.Op == syntax.OrStmt) {
		r.readStatement(list.X)
		r.readStatement(list.Y)
		return
	}
	syntax.Walk(statement, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 { // in NAME=$(command), the command counts
			return true
		}
		r.words = r.words[:0]
		for _, word := range call.Args {
			r.words = append(r.words, r.text[word.Pos().Offset():min(int(word.End().Offset()), len(r.text))])
		}
		r.current.add(r.words)
		return false
	})
	r.finish()
}

func (r *reader) finish() {
	if r.current.weight != trivial {
		r.current.at = r.at
		r.commands = append(r.commands, r.current)
	}
	r.current = command{}
}

// add takes in one stage of a pipeline.
func (c *command) add(words []string) {
	if len(words) > 1 && (words[0] == "sudo" || words[0] == "time") {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	program := path.Base(strings.Trim(words[0], `"'`))
	if isTrivial(program) || !isProgram(program) {
		return
	}
	c.shape = mixText(c.shape, strings.TrimSuffix(program, "3"))
	c.text = mixText(c.text, program)
	runsScript := false
	for i, word := range words[1:] {
		c.text = mixText(c.text, word)
		if script := strings.Trim(word, `"'`); i < 2 && isInterpreter(program) && isScript(script) {
			c.shape, runsScript = mixText(c.shape, path.Base(script)), true
			continue
		}
		if flag, value, found := strings.Cut(word, "="); found && normalise(flag) != "" {
			c.shape, word = mixText(c.shape, flag), value
		}
		c.shape = mixText(c.shape, normalise(word))
	}
	if c.weight = max(c.weight, weigh(program, words[1:])); runsScript {
		c.weight = specific
	}
}

// isProgram tells the name of a program from the first word of a line of output.
func isProgram(name string) bool {
	if name[0] < 'a' || name[0] > 'z' {
		return isScript(name) || len(name) > 1 && name[0] == '$' && name[1] > '9'
	}
	return !strings.ContainsFunc(name, func(r rune) bool { return r > 'z' || r == ':' || r == ',' })
}

// normalise empties a word that is a path, an address, a variable, a placeholder, a number or quoted text.
// From any other but a flag it drops a number at the end.
func normalise(word string) string {
	switch {
	case word == "" || isDigit(word[0]) || word[0] == 'v' && len(word) > 1 && isDigit(word[1]):
		return ""
	case word[0] == '@' && strings.Contains(word, "/") && path.Ext(word) == "": // a package
		return word
	case strings.ContainsAny(word, "/.~$'\"`{}[]*@"):
		return ""
	case word[0] != '-' && len(word) > 1 && word == strings.ToUpper(word) && !isMethod(word):
		return ""
	}
	if name, number, found := strings.Cut(word, ":"); found && normalise(number) == "" && name != "" {
		return ""
	}
	if word[0] != '-' {
		// web1 and web-2 are two of one kind.
		return strings.TrimRight(word, "0123456789-_")
	}
	return word
}
