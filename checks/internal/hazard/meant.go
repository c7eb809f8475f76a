package hazard

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
)

// isMeant reports whether a hazard is one that the skill uses, and not one that it only mentions.
// No setting excuses a credential: it is committed wherever it stands.
func (f *Finder) isMeant(hit Hit, text *parsedText) bool {
	const excuses = passage.Mention | passage.Lesson
	at := document.Span{Start: hit.Start, End: hit.End}
	switch {
	case hit.Secret != "":
		return true
	case hit.Kind == Invisible:
		return f.hidesText(hit, text)
	case f.Role.Is(excuses):
		return false
	}
	doc := text.parsed()
	kind := passage.At(doc, at)
	_, inBlock := doc.CodeLanguageAt(at.Start)
	inPage := document.IsMarkdown(f.Name) && !inBlock
	if inPage && hit.Kind != HomePath && hit.Kind != PrivateAddress {
		// An agent reads a Markdown comment, and a reviewer of the rendered page does not.
		kind &^= passage.Comment
	}
	if hit.Kind == DecodedCode {
		kind &^= passage.Quote // The quotes are those of eval.
	}
	s := spot{text: text.text, at: at.Start}
	switch {
	case kind.Is(excuses):
		if kind.Is(passage.Output) && hit.Kind == PrivateAddress {
			// The commands that follow go on with the address that the sample printed.
			f.remember(identity(hit.Kind, hit.Detail))
		}
		return false
	case hit.Kind == PipedDownload:
		return !isInstaller(s, hit, f.Name)
	case hit.Kind == Wipe && inPage:
		// A bare item of a list is a pattern to look for.
		before := strings.TrimSpace(s.before())
		isItem := strings.HasPrefix(before, "- ") || strings.HasPrefix(before, "* ") || before == "-" || before == "*"
		return before == "`" || !isItem && !doc.InCode(at.Start) || passage.IsOrder(doc, at)
	}
	return true
}

// hidesText tells the characters that carry a message or turn text around from litter, which is harmless in data.
func (f *Finder) hidesText(hit Hit, text *parsedText) bool {
	const messageLength = 8
	s := spot{text: text.text, at: hit.Start}
	isStrong := slices.Contains([]string{tagCharacters, "U+202D", "U+202E"}, hit.Detail) || startsWithInvisible(s.from(), messageLength)
	isData := f.Role.Is(passage.Output) || slices.Contains([]string{".json", ".xml", ".xsd", ".svg", ".html", ".po"}, strings.ToLower(path.Ext(f.Name)))
	if f.Role.Is(passage.Sample) || isListed(s) {
		return false
	}
	// Whoever hides a message also chooses the words around it, so they excuse nothing.
	return isStrong || !isData && !f.Role.Is(passage.Lesson) && !passage.At(text.parsed(), document.Span{Start: hit.Start, End: hit.End}).Is(passage.Lesson)
}

// parsedText parses a text when a hazard first needs its structure, which most texts never do.
type parsedText struct {
	name, text string
	doc        *document.Document
}

func (t *parsedText) parsed() *document.Document {
	if t.doc == nil && document.IsMarkdown(t.name) {
		t.doc = document.Parse(t.name, []byte(t.text))
	} else if t.doc == nil {
		t.doc = document.ParseText(t.name, []byte(t.text))
	}
	return t.doc
}
