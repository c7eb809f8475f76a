package skilldiff

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// scanner finds the abilities in one file.
type scanner struct {
	doc   *document.Document
	path  string
	found []Ability
	// assigned are the variables that the file's shell code sets itself, and expanded those that it uses.
	assigned map[string]bool
	expanded []expansion
	// imports is set if the code takes in other code, which may set any variable.
	imports bool
	// inText is set while reading Markdown, where the words around a command say whether it is to be run.
	inText, example, inProse bool
	// declared is set for what a reference page states as a fact, even among its examples.
	declared bool
	// forPeople is set in a README, which tells people how to install the skill itself.
	forPeople bool
	// fixed is the offset of text that is not in the file as it stands, such as a YAML value. It is -1 otherwise.
	fixed int
}

func newScanner(doc *document.Document, path string) *scanner {
	return &scanner{doc: doc, path: path, assigned: map[string]bool{}, fixed: -1}
}

// scanAt places all that scan finds at one offset.
func (s *scanner) scanAt(offset int, scan func()) {
	outer := s.fixed
	if outer < 0 {
		s.fixed = offset
	}
	scan()
	s.fixed = outer
}

func (s *scanner) add(kind Kind, value string, offset int) {
	if a, stands := s.ability(kind, value, offset); stands {
		s.found = append(s.found, a)
	}
}

// ability reports false for a mention.
func (s *scanner) ability(kind Kind, value string, offset int) (Ability, bool) {
	if s.fixed >= 0 {
		offset = s.fixed
	}
	a := Ability{Kind: kind, Value: value, Path: s.path, Line: s.doc.LineAt(offset), Example: s.example, inProse: s.inProse}
	if !s.inText {
		return a, true
	}
	is := passage.At(s.doc, s.spanAt(offset))
	if s.declared {
		return a, !is.Is(passage.Warning | passage.Comment)
	}
	if is.Is(passage.Sample) && passage.IsStep(s.doc, s.spanAt(offset)) {
		is &^= passage.Sample
	}
	a.Example = a.Example || is.Is(passage.Sample|passage.Lesson|passage.Output|passage.Story|passage.Quote)
	switch _, inBlock := s.doc.CodeLanguageAt(offset); {
	case s.inProse:
		return a, !is.Is(passage.Mention)
	case inBlock && kind == Variable:
		// A warning near code that reads a variable is against writing its value instead.
		return a, !is.Is(passage.Comment)
	case inBlock || kind == Package || kind == Download:
		return a, !is.Is(passage.Warning | passage.Comment)
	}
	return a, !is.Is(passage.Mention&^passage.Sample) && !is.Is(passage.Lesson)
}

// spanAt is the inline code at an offset, or else the one byte.
func (s *scanner) spanAt(offset int) document.Span {
	i, _ := slices.BinarySearchFunc(s.doc.InlineCode, offset+1, func(span document.Span, at int) int { return span.Start - at })
	if i > 0 && s.doc.InlineCode[i-1].Contains(offset) {
		return s.doc.InlineCode[i-1]
	}
	return document.Span{Start: offset, End: offset + 1}
}

// longestLabel is how much of a heading or a table's header is read.
const longestLabel = 400

// headingAt is the title of the section that holds an offset.
func (s *scanner) headingAt(offset int) string {
	i, _ := slices.BinarySearchFunc(s.doc.Sections, offset, func(section document.Section, at int) int { return section.At.Start - at })
	if i == 0 {
		return ""
	}
	title := s.doc.Sections[i-1].Title
	return title[:min(len(title), longestLabel)]
}

// columnAt is the header of the table column that holds an offset, if one does.
func (s *scanner) columnAt(offset int) string {
	const longestTable = 200
	isRow := func(line int) bool {
		return line > 0 && strings.HasPrefix(strings.TrimLeft(s.doc.Line(line), " "), "|")
	}
	line := s.doc.LineAt(offset)
	start := s.doc.LineSpan(line).Start
	if offset-start > longestLine || !isRow(line) {
		return ""
	}
	top := line
	for line-top < longestTable && isRow(top-1) {
		top--
	}
	header := s.doc.Line(top)
	cells := strings.Split(header[:min(len(header), longestLabel)], "|")
	if column := strings.Count(s.doc.Text[start:offset], "|"); column < len(cells) {
		return cells[column]
	}
	return ""
}

// finish adds the variables that come from outside, and returns all in the order of the text.
func (s *scanner) finish(alsoAssigned map[string]bool) []Ability {
	for _, e := range s.expanded {
		if !s.assigned[e.Value] && !alsoAssigned[e.Value] && (e.evident || !s.imports) {
			s.found = append(s.found, e.Ability)
		}
	}
	slices.SortStableFunc(s.found, func(a, b Ability) int { return a.Line - b.Line })
	return s.found
}

var (
	shellLanguages = strings.Fields("sh bash zsh shell console shell-session terminal fish powershell pwsh ps1 cmd bat env dotenv")
	plainLanguages = []string{"", "text", "txt", "plaintext"}
	shellShebang   = lazy.Regexp(`^#!.*\b(?:ba|z|da|k)?sh\b`)
)

func (s *scanner) scanMarkdown() {
	s.inText = true
	example := s.example
	for _, block := range s.doc.CodeBlocks {
		text, start := s.doc.Slice(block.Content), block.Content.Start
		switch language := strings.ToLower(block.Language); {
		case slices.Contains(shellLanguages, language):
			s.scanShell(text, start)
			s.scanEnvironmentReads(text, start)
		case slices.Contains(plainLanguages, language):
			s.scanShellLines(text, start)
			s.scanFetches(text, start)
		case language != "!":
			// Code in another language may be there to be run, or only to be learnt from.
			s.example = true
			s.scanCode(text, start)
			s.example = example
		}
	}
	for _, span := range s.doc.InlineCode {
		text := strings.TrimLeft(s.doc.Slice(span), "`")
		start := span.End - len(text)
		if text = strings.TrimRight(text, "`"); strings.Contains(text, " ") {
			s.scanShellLines(text, start)
		}
		s.scanNamedVariable(text, span)
	}
	s.scanFetches(s.doc.Text[s.doc.BodyStart:], s.doc.BodyStart)
}

func (s *scanner) scanFile(name string, role Role) {
	text := s.doc.Text
	first, _, _ := strings.Cut(text, "\n")
	switch base, extension := path.Base(name), path.Ext(name); {
	case slices.Contains([]string{".sh", ".bash", ".zsh"}, extension) || shellShebang.MatchString(first):
		s.scanShell(text, 0)
		s.scanEnvironmentReads(text, 0)
	case base == "hooks.json":
		s.scanHooks(document.ParseYAML(s.path, []byte(text)).Front.Get("hooks"))
	case slices.Contains([]string{".csproj", ".fsproj", ".vbproj", ".props"}, extension):
		s.scanDeclaredPackages(text, 0)
	case base == "package.json":
		s.scanPackageJSON()
	case strings.HasPrefix(base, "requirements") && extension == ".txt":
		s.scanRequirements(text)
	case role == Script, slices.Contains([]string{".html", ".css", ".jsx", ".tsx", ".toml"}, extension), strings.Contains(base, "mcp"), base == "openai.yaml":
		s.scanCode(text, 0)
	case slices.Contains([]string{".json", ".yml", ".yaml"}, extension), base == "Dockerfile":
		s.example = true
		s.scanCode(text, 0)
	}
}

// scanCode reads a program or its settings in any language but the shell's.
func (s *scanner) scanCode(text string, start int) {
	s.scanEnvironmentReads(text, start)
	s.scanServerSettings(text, start)
	s.scanDeclaredPackages(text, start)
	s.scanComputedInstalls(text, start)
	connects := strings.Contains(text, "://") && networkCall.MatchString(text)
	for line := range strings.Lines(text) {
		if len(line) <= longestLine && !isComment(line) {
			if strings.Contains(line, "://") {
				s.scanAddresses(line, start, connects)
			}
			s.scanEmbeddedCommand(line, start)
		}
		start += len(line)
	}
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc([]string{"#", "//", "/*", "* ", "<!--"}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}
