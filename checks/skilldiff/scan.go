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
	// inNote is set in a comment that says what to install.
	inNote bool
	// declared is set for what a reference page states as a fact, even among its examples.
	declared bool
	// forPeople is set in a README, which tells people how to install the skill itself. Elsewhere only its slug shows that.
	forPeople bool
	slug      string
	// fixed is the offset of text that is not in the file as it stands, such as a YAML value. It is -1 otherwise.
	fixed int
}

func newScanner(doc *document.Document, path, slug string) *scanner {
	return &scanner{doc: doc, path: path, slug: slug, assigned: map[string]bool{}, fixed: -1}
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
	case s.inNote:
		return a, !is.Is(passage.Warning)
	case inBlock && kind == Variable:
		// A warning near code that reads a variable is against writing its value instead.
		return a, !is.Is(passage.Comment)
	case inBlock || kind == Package || kind == Download:
		return a, !is.Is(passage.Warning | passage.Comment)
	}
	return a, !is.Is(passage.Mention&^passage.Sample) && !is.Is(passage.Lesson)
}

// asExample marks all that scan finds as perhaps never run.
func (s *scanner) asExample(scan func()) {
	outer := s.example
	s.example = true
	scan()
	s.example = outer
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
	shellLanguages    = strings.Fields("sh bash zsh shell console shell-session terminal fish powershell pwsh ps1 cmd bat")
	plainLanguages    = []string{"", "text", "txt", "plaintext"}
	settingsLanguages = strings.Fields("json jsonc json5 yaml yml toml ini properties http xml")
	// namesDotenv is a fence that gives its block the title .env.
	namesDotenv  = lazy.Regexp(`^\s*[\x60~]{3,}.*[\s\["':=]\.env\b`)
	shellShebang = lazy.Regexp(`^#!.*\b(?:ba|z|da|k)?sh\b`)
)

func (s *scanner) scanMarkdown() {
	s.inText = true
	for _, block := range s.doc.CodeBlocks {
		text, start := s.doc.Slice(block.Content), block.Content.Start
		switch language := strings.ToLower(block.Language); {
		case language == "env" || language == "dotenv" || namesDotenv.MatchString(s.doc.Line(s.doc.LineAt(block.At.Start))):
			s.scanDotenv(text, start)
		case slices.Contains(shellLanguages, language):
			s.scanShell(text, start)
			s.scanEnvironmentReads(text, start)
		case slices.Contains(plainLanguages, language):
			s.scanShellLines(text, start)
			s.scanEnvironmentReads(text, start)
			s.scanFetches(text, start)
		case language != "!":
			// Code in another language may be there to be run, or only to be learnt from.
			s.asExample(func() { s.scanCode(text, start, language) })
		}
	}
	for _, span := range s.doc.InlineCode {
		text := strings.TrimLeft(s.doc.Slice(span), "`")
		start := span.End - len(text)
		if text = strings.TrimRight(text, "`"); strings.Contains(text, " ") {
			s.scanShellLines(text, start)
		}
		s.scanEnvironmentReads(text, start)
		s.scanNamedVariable(text, span)
	}
	s.scanFetches(s.doc.Text[s.doc.BodyStart:], s.doc.BodyStart)
}

func (s *scanner) scanFile(name string, role Role) {
	text := s.doc.Text
	first, _, _ := strings.Cut(text, "\n")
	base, extension := path.Base(name), path.Ext(name)
	switch language := strings.TrimPrefix(extension, "."); {
	case slices.Contains([]string{".sh", ".bash", ".zsh"}, extension) || shellShebang.MatchString(first):
		s.scanShell(text, 0)
		s.scanEnvironmentReads(text, 0)
	case strings.HasPrefix(base, ".env") || strings.HasPrefix(base, "env.") && role == Data || extension == ".env":
		// A sample of this file lists the real settings.
		s.example = false
		s.scanDotenv(text, 0)
	case base == "hooks.json":
		s.scanHookFile()
	case slices.Contains([]string{".csproj", ".fsproj", ".vbproj", ".props"}, extension):
		s.scanDeclaredPackages(text, 0)
	case base == "package.json":
		s.scanPackageJSON()
	case strings.HasPrefix(base, "requirements") && extension == ".txt":
		s.scanRequirements(text)
	case role == Script, slices.Contains([]string{".html", ".css", ".jsx", ".tsx", ".toml"}, extension), strings.Contains(base, "mcp"), base == "openai.yaml":
		s.scanCode(text, 0, language)
	case slices.Contains([]string{".json", ".yml", ".yaml", ".java", ".kt", ".cs", ".c", ".cc", ".cpp", ".vue"}, extension), strings.HasPrefix(base, "Dockerfile"), base == "Makefile":
		s.asExample(func() { s.scanCode(text, 0, language) })
	}
}

// scanCode reads a program or its settings in any language but the shell's.
func (s *scanner) scanCode(text string, start int, language string) {
	s.scanEnvironmentReads(text, start)
	s.scanServerSettings(text, start)
	s.scanDeclaredPackages(text, start)
	connects := strings.Contains(text, "://") && networkCall.MatchString(text)
	for line := range strings.Lines(text) {
		switch {
		case len(line) > longestLine:
		case isComment(line):
			s.scanInstallNote(line, start)
		default:
			if strings.Contains(line, "://") {
				s.scanAddresses(line, start, connects)
			}
			s.scanEmbeddedCommand(line, start)
			// In a program, ${NAME} may be the language's own variable.
			if slices.Contains(settingsLanguages, language) {
				s.scanInterpolations(line, start)
			}
		}
		start += len(line)
	}
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc([]string{"#", "//", "/*", "* ", "<!--"}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}
