package skilldiff

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// The parser recurses, so a longer script is read line by line, and a longer line not at all.
const (
	longestScript = 128 << 10
	longestLine   = 4 << 10
)

var (
	placeholder = lazy.Regexp(`<[\pL][^<>\n|&;]*>`)
	// wrappers run the command that follows them.
	wrappers  = strings.Fields("$ sudo time env exec command nohup xargs timeout RUN")
	searchers = strings.Fields("grep rg sed awk test [ git gh")
	shells    = strings.Fields("sh bash zsh")
)

func (s *scanner) scanShell(text string, start int) {
	if len(text) > longestScript || !s.parseShell(text, start) {
		s.scanShellLines(text, start)
	}
}

// scanShellLines is for text of which only some lines are commands.
func (s *scanner) scanShellLines(text string, start int) {
	from, to := 0, 0
	for line := range strings.Lines(text) {
		if to += len(line); strings.HasSuffix(line, "\\\n") && to < len(text) {
			continue
		}
		command := text[from:to]
		// A line that opens with an address is no command, though the ampersands in its query would part it into several.
		first, _, _ := strings.Cut(strings.TrimSpace(command), " ")
		isAddress := strings.HasPrefix(first, "http") && strings.Contains(first, "://")
		if !isAddress && len(command) <= longestLine && (strings.ContainsAny(command, "$=@") || strings.Contains(command, "://") || namesManager(command)) && !s.parseShell(command, start+from) {
			s.scanCommand(strings.Fields(command), start+from)
		}
		from = to
	}
}

// parseShell reports whether the text is shell code.
func (s *scanner) parseShell(text string, start int) bool {
	if s.inText {
		// A placeholder would read as a redirection.
		text = placeholder.ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat("%", len(found)) })
	}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(text), "")
	if err != nil {
		return false
	}
	source := func(word *syntax.Word) string {
		if word == nil {
			return ""
		}
		from := min(int(word.Pos().Offset()), len(text))
		return strings.Trim(text[from:max(from, min(int(word.End().Offset()), len(text), from+longestLine))], `"'`)
	}
	wordsOf := func(command syntax.Command) (words []string) {
		if call, isCall := command.(*syntax.CallExpr); isCall {
			for _, word := range call.Args {
				words = append(words, source(word))
			}
		}
		return words
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			words := wordsOf(node)
			s.scanCommand(words, start+int(node.Pos().Offset()))
			for _, assign := range node.Assigns {
				// NAME=value before a command is a setting for it.
				if len(words) > 0 && assign.Name != nil && strings.Contains(assign.Name.Value, "_") {
					s.noteExport(assign.Name.Value, source(assign.Value), start+int(assign.Pos().Offset()))
				}
			}
		case *syntax.BinaryCmd:
			if node.Op == syntax.Pipe {
				s.scanPipe(wordsOf(node.X.Cmd), wordsOf(node.Y.Cmd), start+int(node.OpPos.Offset()))
			}
		case *syntax.DeclClause:
			for _, assign := range node.Args {
				if node.Variant.Value == "export" && assign.Name != nil {
					s.noteExport(assign.Name.Value, source(assign.Value), start+int(assign.Pos().Offset()))
				}
			}
		case *syntax.Assign:
			if node.Name != nil {
				s.noteAssignment(node.Name.Value, source(node.Value), start+int(node.Pos().Offset()))
			}
		case *syntax.Comment:
			s.scanInstallNote(node.Text, start+int(node.Pos().Offset()))
		case *syntax.WordIter:
			s.assigned[node.Name.Value] = true
		case *syntax.ParamExp:
			if node.Param != nil {
				s.noteExpansion(node.Param.Value, node.Exp != nil && node.Exp.Op <= syntax.AssignUnsetOrNull, start+int(node.Pos().Offset()))
			}
		}
		return true
	})
	return true
}

// unwrap drops the wrappers before a command, and their options.
func unwrap(words []string) []string {
	for wrapped := false; len(words) > 0; words = words[1:] {
		if first := words[0]; slices.Contains(wrappers, first) {
			wrapped = true
		} else if !wrapped || first == "" || !strings.ContainsAny(first[:1], "-0123456789") && !strings.Contains(first, "=") {
			break
		}
	}
	return words
}

func (s *scanner) scanCommand(words []string, offset int) {
	if words = unwrap(words); len(words) == 0 || s.installsItself(words) {
		return
	}
	program, arguments := path.Base(words[0]), words[1:]
	s.scanSubstitution(program, arguments, offset)
	switch {
	case program == "read" || program == "mapfile" || program == "getopts":
		for _, name := range arguments {
			s.assigned[name] = true
		}
	case program == "source" || program == "." || program == "eval":
		s.imports = true
	case program == "printenv" && len(arguments) > 0:
		s.noteExpansion(arguments[0], true, offset)
	case slices.Contains(shells, program) && len(arguments) > 1 && arguments[0] == "-c" && s.fixed < 0:
		s.scanAt(offset, func() { s.scanShell(arguments[1], 0) })
	default:
		s.scanConnections(program, arguments, offset)
		s.scanInstall(append([]string{program}, arguments...), offset)
		for i, argument := range arguments {
			if name, value, sets := strings.Cut(argument, "="); sets && i > 0 && (arguments[i-1] == "-e" || arguments[i-1] == "--env") && credentialName.MatchString(name) {
				s.noteExport(name, value, offset)
			} else if strings.Contains(argument, " install ") && !slices.Contains(searchers, program) {
				// A message that tells the user what to install.
				s.scanEmbeddedCommand(argument, offset)
			}
		}
	}
}
