package engine

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// attachFix attaches a draft's fix to its finding if the fix is safe to make unread. Every fix passes
// through here, for `check --fix` and for suggested changes alike. One that is withheld stays advice.
func (p *Pass) attachFix(f *finding.Finding, d Draft, doc *document.Document) {
	if d.Fix == nil || !doc.HasPlainLines() {
		return
	}
	// Nothing is written through a link. A path through a linked folder is no file of the tree.
	if file := p.Lib.File(doc.Path); file == nil || !file.Mode.IsRegular() {
		return
	}
	// Whether a file is generated depends on other files.
	p.uncacheable = true
	switch {
	case p.IsGenerated(doc):
		f.Help = p.say(lang.T("%s; this file is generated, so make the change in its source", "%s；此文件是生成的，请修改它的来源", d.Help))
	case p.IsGeneratedAt(doc, editedSpan(doc, d.Fix)):
		f.Help = p.say(lang.T("%s; this block is generated, so make the change in its source", "%s；这一段是生成的，请修改它的来源", d.Help))
	case grants(doc, d):
		f.Help = p.say(lang.T("%s; that would put a permission or hook into effect, so check it and make the change by hand", "%s；这会让某项权限或钩子生效，请核对后手动修改", d.Help))
	case keepsWords(doc, d) && !holdsCredential(d.Fix):
		f.Fix, f.FixTitle = []skill.Edit{*d.Fix}, p.say(d.FixTitle)
	}
}

// holdsCredential matters because a fix is printed wherever its finding is, and cannot mask what it has to keep.
func holdsCredential(fix *skill.Edit) bool {
	return slices.ContainsFunc(fix.Insert, func(line string) bool { return plain.Mask(line) != line })
}

// editedSpan is the text that an edit removes.
func editedSpan(doc *document.Document, fix *skill.Edit) document.Span {
	return document.Span{Start: doc.LineSpan(fix.Line).Start, End: doc.LineSpan(fix.Line + fix.Remove - 1).End}
}

// keepsWords reports whether the fix writes back, in order, every word outside the span that it says it replaces.
func keepsWords(doc *document.Document, d Draft) bool {
	at := editedSpan(doc, d.Fix)
	before := doc.Slice(at)
	if d.Replaces != (document.Span{}) {
		before = doc.Text[at.Start:d.Replaces.Start] + " " + doc.Text[d.Replaces.End:at.End]
	}
	wanted := wordsOf(before)
	for _, word := range wordsOf(strings.Join(d.Fix.Insert, "\n")) {
		if len(wanted) > 0 && wanted[0] == word {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// escapedHalf is half of an emoji as JSON escapes it, which is no word.
var escapedHalf = lazy.Regexp(`\\u(?i:d[89a-f][0-9a-f]{2})`)

func wordsOf(text string) []string {
	return strings.FieldsFunc(escapedHalf.ReplaceAllString(text, " "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// grantingKeys are those by which some host lets a skill use tools, run commands or load unasked.
const grantingKeys = "allowed-tools|tools|hooks|permissions|permissionMode|mcpServers|mcp-servers|command-dispatch|command-tool|always|install"

var (
	grantingKeyList = strings.Split(grantingKeys, "|")
	setsGrantingKey = lazy.Regexp(`(?:^[\s-]*|[{,]\s*)["']?(?:` + grantingKeys + `)["']?\s*:`)
)

// grants reports whether a fix could put a granting key into effect: by writing the
// key, by mending what it is in or what is in it, or by making its frontmatter readable.
func grants(doc *document.Document, d Draft) bool {
	edited := editedSpan(doc, d.Fix)
	if edited.Start >= doc.BodyStart {
		return false
	}
	// A key whose value cannot be read is in the text alone.
	isWritten := func(key string) bool { return strings.Contains(doc.Text[:doc.Header.End], "\n"+key+":") }
	if d.EnablesFrontmatter && (slices.ContainsFunc(doc.Front.Entries(), holdsGrant) || slices.ContainsFunc(grantingKeyList, isWritten)) {
		return true
	}
	kept := map[string]bool{}
	for line := range strings.SplitSeq(doc.Slice(edited), "\n") {
		kept[line] = true
	}
	if slices.ContainsFunc(d.Fix.Insert, func(line string) bool { return !kept[line] && setsGrantingKey.MatchString(line) }) {
		return true
	}
	if d.Fix.Remove == 1 && len(d.Fix.Insert) > 0 && kept[d.Fix.Insert[0]] {
		// It only adds lines, and none of them grants.
		return false
	}
	return slices.ContainsFunc(doc.Front.Entries(), func(field *document.Field) bool {
		return field.Line < d.Fix.Line+d.Fix.Remove && d.Fix.Line <= field.LastLine && holdsGrant(field)
	})
}

func holdsGrant(field *document.Field) bool {
	return slices.Contains(grantingKeyList, field.Key) || slices.ContainsFunc(field.Children, holdsGrant)
}
