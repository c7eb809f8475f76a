package crossref

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
)

// editedLine is a line that only one state of a page has.
type editedLine struct {
	// shape is the unchanged line above, and this one without its tokens. It is equal for lines that differ only in those.
	shape  string
	tokens []document.Span
}

// editedLines lists the lines of a text that another lacks, if they hold what may be paths or names.
func editedLines(text, other string) (edited []editedLine) {
	kept := map[string]bool{}
	for line := range strings.Lines(other) {
		kept[strings.TrimSpace(line)] = true
	}
	var above string
	var start int
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); trimmed != "" && kept[trimmed] {
			above = trimmed[:min(len(trimmed), maxPathBytes)]
		} else if shape, tokens := splitTokens(line, start); len(tokens) > 0 {
			edited = append(edited, editedLine{above + "\n" + shape, tokens})
		}
		start += len(line)
	}
	return edited
}

// splitTokens parts a line, which starts at an offset, into its possible paths and names and the rest.
func splitTokens(line string, offset int) (shape string, tokens []document.Span) {
	var rest strings.Builder
	for from := 0; from < len(line); {
		start := len(line) - len(strings.TrimLeftFunc(line[from:], func(r rune) bool { return !isPathRune(r) }))
		end := len(line) - len(strings.TrimLeftFunc(line[start:], isPathRune))
		at := trimToken(line, document.Span{Start: start, End: end})
		if token := line[at.Start:at.End]; len(token) <= maxPathBytes && strings.ContainsAny(token, "/-.") && strings.ContainsFunc(token, unicode.IsLetter) {
			rest.WriteString(strings.TrimSuffix(line[from:at.Start], "@") + "\x00" + line[at.End:end])
			tokens = append(tokens, document.Span{Start: offset + at.Start, End: offset + at.End})
		} else {
			rest.WriteString(line[from:end])
		}
		from = end
	}
	return strings.TrimSpace(rest.String()), tokens
}

// searchRewrites finds where a change swaps a path or name that worked for one that does not, and leaves the words around it.
// The old text shows that the place is meant for something of this repository.
func (c *change) searchRewrites(r *reader, former Page) {
	if c.before.lib.File(former.Path).Same(r.lib.File(r.Path)) || !r.isParsed() {
		return
	}
	old, err := c.before.lib.Document(former.Path)
	if err != nil {
		return // The reading of the former page reports it.
	}
	was, is := map[string][]editedLine{}, map[string]int{}
	for _, line := range editedLines(old.Text, r.text) {
		was[line.shape] = append(was[line.shape], line)
	}
	lines := editedLines(r.text, old.Text)
	for _, line := range lines {
		is[line.shape]++
	}
	for _, line := range lines {
		// Lines of one shape pair off in order, unless some came or went.
		same := was[line.shape]
		if len(same) != is[line.shape] || len(same[0].tokens) != len(line.tokens) {
			continue
		}
		was[line.shape], is[line.shape] = same[1:], len(same)-1
		for i, at := range line.tokens {
			if before := old.Slice(same[0].tokens[i]); before != r.doc.Slice(at) && r.isParsed() {
				c.checkRewrite(r, former, before, at)
			}
		}
	}
}

func (c *change) checkRewrite(r *reader, former Page, old string, at document.Span) {
	p, isBroken := c.rewrittenName(r, old, at)
	if !isBroken {
		p, isBroken = c.rewrittenPath(r, former, old, at)
	}
	if isBroken && !standIn.MatchString(p.Written) && !r.tellsOfPast(at) && !r.isDeclared(at) && (p.Cause == UnknownName || !r.isReference(at)) && (r.Role == Script || !passage.At(r.doc, at).Is(passage.Story|passage.Warning)) {
		p.isRewrite = true
		r.add(p)
	}
}

// splitName takes the marks of a command or a folder off a name.
func splitName(token string) (mark, name string) {
	name = strings.TrimLeft(token, "/$")
	return token[:len(token)-len(name)], strings.TrimSuffix(name, "/")
}

func (c *change) rewrittenName(r *reader, old string, at document.Span) (Problem, bool) {
	oldMark, was := splitName(old)
	mark, name := splitName(r.doc.Slice(at))
	isWord := name != "" && !strings.ContainsFunc(name, func(c rune) bool {
		return isASCII(c) && !isWordByte(byte(c)) || !isASCII(c) && mark == ""
	})
	// A skill that the change deletes may well give way to another library's.
	if !isWord || mark != oldMark || !c.before.hasName(was) && !c.before.pluginNames[was] || !r.isKnown(was) && c.names[was] == "" || r.isKnown(name) {
		return Problem{}, false
	}
	if _, isGone := c.names[name]; isGone || anyName.MatchString(name) || slices.Contains(hostCommands, name) || len(r.byBase()[name+".md"]) > 0 && r.hasFileNamed(name) {
		return Problem{}, false
	}
	p := Problem{Cause: UnknownName, At: at, Written: name, Instead: c.names[was]}
	if p.Instead == "" {
		p.Instead = was
	}
	before, after := around(r.text, at)
	return p, !otherSource.MatchString(before + after)
}

func (c *change) rewrittenPath(r *reader, former Page, old string, at document.Span) (Problem, bool) {
	written := r.doc.Slice(at)
	was, worked := c.before.locate(former, old)
	if !worked || !c.before.isDistinctive(former, old, was) || r.isLinkTarget(at) || isBuilt(written) {
		return Problem{}, false
	}
	// Settings and data may move to the user's project or home. Pages, scripts and their folders ship with the skill.
	if ext := path.Ext(was.target()); !document.IsMarkdown(old) && !isScript(old) && ext != "" || path.Ext(strings.TrimSuffix(written, "/")) != ext {
		return Problem{}, false
	}
	_, readings := r.readings(r.Page, written)
	if _, works := r.locate(r.Page, written); works || r.isMadeBySkill(at) || r.isSaidNotShipped(at) || r.isInNamedSkill(at) || r.isInMainCopy(written) || isCommonName(path.Base(written)) && path.Base(written) != path.Base(old) {
		return Problem{}, false
	}
	isNamesake := path.Base(written) == path.Base(old)
	if len(readings) == 0 && (!isNamesake || !isMachinePath(written)) || !isNamesake && (path.Dir(written) != path.Dir(old) || !hasFileExtension(written)) {
		return Problem{}, false
	}
	p := Problem{Cause: MissingPath, At: at, Written: written}
	if _, stillWorks := r.locate(r.Page, old); stillWorks {
		p.Instead = old
		return p, true
	}
	// Where the file has left the repository, the new path may be where it went.
	return r.withGuess(p), c.successor(was.target()) != ""
}
