package document

import (
	"errors"
	"slices"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	gluedKey    = lazy.Regexp(`^(\s*)([A-Za-z][\w-]*)(\s*：[\s\p{Zs}]*|:\p{Zs}*)(\S.*|)$`)
	entryLine   = lazy.Regexp(`^(\s*(?:- +)?)([\w.-]+):(?:[ \t]+|$)`)
	blockHeader = lazy.Regexp(`^[|>][-+0-9]*\s*(?:#.*)?$`)
	bareColon   = lazy.Regexp(`:(?:\s|$)`)
	runOnKey    = lazy.Regexp(`[。.！？](license|version|author|origin|homepage|allowed-tools|compatibility): `)
	// meantComment ends a broken value. Any other " #" there is taken for text.
	meantComment = lazy.Regexp(`(?:[.。!?！？"'\]]( +#(?: .*)?)|(  +#(?: .*)?| +# skillsteward.*))$`)
	closesEarly  = lazy.Regexp(`^(?:"[^"]*[^\s"\\(]"[\s,:;].*\s"|'[^']*[^\s'(]'[\s,:;].*\s')`)
	usualEscape  = lazy.Regexp(`\\(?:[nt\\]|u[0-9a-fA-F]{4})`)
	aliasName    = lazy.Regexp(`\*([\w-]+)`)
	parserError  = lazy.Regexp(`^yaml: (?:line (\d+): )?`)
)

// repairer names the mistakes in frontmatter that does not parse, and repairs a
// copy line for line, so that the other checks can still read every field.
type repairer struct {
	doc       *Document
	firstLine int
	lines     []string
	// key is the last one passed, to which the items of a list belong.
	key string
}

func (d *Document) recoverHeader(firstLine int) *yaml.Node {
	m := repairer{doc: d, firstLine: firstLine, lines: strings.Split(strings.TrimSuffix(d.Slice(d.Header), "\n"), "\n")}
	known := len(d.Faults)
	m.repairTabs()
	m.repairFirstIndent()
	for i := 0; i < len(m.lines); {
		i = m.repairEntry(i)
	}
	root, err := decodeMapping(strings.Join(m.lines, "\n"))
	if err == nil {
		return root
	}
	// A repair is offered only when the repairs together give valid YAML.
	for i := known; i < len(d.Faults); i++ {
		d.Faults[i].Repair = nil
	}
	return m.salvage(err)
}

func (m *repairer) fault(cause Cause, key string, index, from, to int) *Fault {
	line := m.doc.LineSpan(m.firstLine + index)
	fault := m.doc.fault(cause, Span{min(line.Start+from, line.End), min(line.Start+to, line.End)})
	fault.Key = key
	return fault
}

func (m *repairer) edit(first, last int) *Edit {
	return &Edit{Line: m.firstLine + first, Remove: last - first + 1, Insert: slices.Clone(m.lines[first : last+1])}
}

// repairEntry repairs the key on line i and its scalar value, and returns the next line to look at.
func (m *repairer) repairEntry(i int) int {
	glued := m.repairColon(i)
	match := entryLine.FindStringSubmatch(m.lines[i])
	if match == nil {
		m.repairListLine(i)
		return i + 1
	}
	key, first, column := match[2], i, len(match[0])
	m.key = key
	last := m.lastDeeperLine(i, len(match[1]))
	if value := m.lines[i][column:]; blockHeader.MatchString(value) {
		return last + 1
	} else if value == "" || value[0] == '#' {
		if last == i || !m.startsScalar(i+1) {
			return i + 1
		}
		first, column = i+1, indentOf(m.lines[i+1])
	}
	value := strings.Join(m.lines[first:last+1], "\n")[column:]
	if _, err := decodeMapping("key: " + value); err == nil || m.usesAnchor(value, err) {
		return last + 1
	}
	if glued == nil && m.repairSurrogates(key, first, last, column) {
		return last + 1
	}
	if m.repairSwallowedKey(first, last, len(match[1])) {
		return m.repairEntry(i)
	}
	if first == last && glued == nil && m.repairBrackets(first, column) {
		return last + 1
	}
	if last > first && entryLine.MatchString(m.lines[first+1]) && key != "description" {
		// A key that is indented too far, more likely than prose that goes on.
		return last + 1
	}
	fault := glued
	if fault == nil {
		fault = m.diagnose(key, value, first, column)
	}
	text, comment := CutComment(value)
	quoted, certain := requote(text)
	if lost := runOnKey.FindStringSubmatchIndex(value); lost != nil && fault.Cause == ColonInValue && first == last && indentOf(m.lines[i]) == 0 {
		// Translation tools swallow the line break before the next key.
		fault.Cause, fault.Detail = KeyRunsOn, value[lost[2]:lost[3]]
		if _, err := decodeMapping(m.lines[i][:column] + value[:lost[2]] + "\n" + value[lost[2]:]); err == nil {
			fault.Repair = &Edit{Line: m.firstLine + i, Remove: 1, Insert: []string{m.lines[i][:column] + value[:lost[2]], value[lost[2]:]}}
		}
		m.lines[i] = m.lines[i][:column] + Quote(value[:lost[2]])
		return i + 1
	}
	copy(m.lines[first:], strings.Split(m.lines[first][:column]+quoted+comment, "\n"))
	// Brackets or bullets may be a list with a slip in it, and only the author can tell.
	mayBeList := strings.ContainsAny(value[:1], "[{") || strings.HasPrefix(value, "* ") || strings.HasPrefix(value, "- ")
	if fault.Repair = nil; certain && (!mayBeList || holdsText(key)) {
		fault.Repair = m.edit(i, last)
	} else if !holdsText(key) {
		// Rules would find fault with a guess, so they do not see the key at all.
		clear(m.lines[i : last+1])
		m.lines[i], m.doc.lostKey = match[1], true
	}
	return last + 1
}

// CutComment splits a value that is about to be quoted from a comment that is meant as one.
func CutComment(value string) (text, comment string) {
	if found := meantComment.FindStringSubmatch(value); found != nil && len(found[0]) < len(value) {
		comment = found[1] + found[2]
	}
	return strings.TrimSuffix(value, comment), comment
}

// MayHoldComment reports whether a `#` in unquoted text stands alone, as a comment's does. Quotes would make text of that comment.
func MayHoldComment(text string) bool { return strings.Contains(text, " # ") }

// usesAnchor reports whether a value fails alone only because its anchor is on another line.
func (m *repairer) usesAnchor(value string, err error) bool {
	alias := aliasName.FindStringSubmatch(value)
	return alias != nil && strings.Contains(err.Error(), "unknown anchor") && strings.Contains(m.doc.Slice(m.doc.Header), " &"+alias[1])
}

func holdsText(key string) bool {
	return key == "argument-hint" || strings.HasPrefix(key, "description") || strings.HasPrefix(key, "title")
}

// repairColon repairs "key：value" and "key:value".
func (m *repairer) repairColon(i int) *Fault {
	match := gluedKey.FindStringSubmatch(m.lines[i])
	if match == nil || entryLine.MatchString(m.lines[i]) || strings.HasPrefix(match[4], "//") {
		return nil
	}
	cause := FullWidthColon
	if match[3][0] == ':' {
		cause = NoSpaceAfterColon
	}
	column := len(match[1]) + len(match[2])
	m.lines[i] = strings.TrimRight(match[1]+match[2]+": "+match[4], " ")
	fault := m.fault(cause, match[2], i, column, column+len(match[3]))
	fault.Repair = m.edit(i, i)
	return fault
}

// RepairColons makes a map of lines that YAML took for one text, because none has a proper colon. It may return nil.
func RepairColons(d *Document, field *Field) *Edit {
	m := repairer{doc: &Document{Text: d.Text, lines: d.lines}, firstLine: field.Line + 1}
	for line := m.firstLine; line <= field.LastLine; line++ {
		m.lines = append(m.lines, d.Line(line))
		m.repairColon(len(m.lines) - 1)
	}
	if _, err := decodeMapping(strings.Join(m.lines, "\n")); err != nil || len(m.doc.Faults) == 0 || d.LineAt(field.At.Start) == field.Line {
		return nil
	}
	return m.edit(0, len(m.lines)-1)
}

func (m *repairer) lastDeeperLine(i, indent int) int {
	last := i
	for next := i + 1; next < len(m.lines); next++ {
		text := strings.TrimSpace(m.lines[next])
		if text != "" && indentOf(m.lines[next]) <= indent {
			break
		}
		if text != "" && text[0] != '#' {
			last = next
		}
	}
	return last
}

func (m *repairer) startsScalar(i int) bool {
	text := strings.TrimSpace(m.lines[i])
	return text != "" && !strings.ContainsAny(text[:1], "-#[{") && !keyLike.MatchString(text)
}

func (m *repairer) diagnose(key, value string, index, column int) *Fault {
	switch value[0] {
	case '"', '\'':
		return m.fault(StrayQuote, key, index, column, len(m.lines[index]))
	case '[', '{':
		return m.fault(BracketStart, key, index, column, column+1)
	}
	colon := bareColon.FindStringIndex(value)
	switch {
	case strings.ContainsAny(value[:1], "`@*&!%|>,]}") || strings.HasPrefix(value, "- ") || strings.HasPrefix(value, "? "):
		return m.fault(ReservedStart, key, index, column, column+1)
	case colon == nil:
		fault := m.fault(InvalidYAML, key, index, column, len(m.lines[index]))
		fault.Detail = "the value cannot be read without quotes"
		return fault
	}
	before := value[:colon[0]]
	if breaks := strings.Count(before, "\n"); breaks > 0 {
		column = len(before) - strings.LastIndexByte(before, '\n') - 1
		return m.fault(ColonInContinuation, key, index+breaks, column, column+1)
	}
	return m.fault(ColonInValue, key, index, column+len(before), column+len(before)+1)
}

// requote writes a broken value as the quoted text that it looks like. It is not certain of that when a
// quote is never closed, when the outer quotes may belong to two phrases, or when escapes or a comment may be meant.
func requote(value string) (quoted string, certain bool) {
	value = strings.TrimRight(value, " \t")
	certain = !MayHoldComment(value)
	if mark := value[:1]; mark == `"` || mark == "'" {
		if len(value) > 1 && strings.HasSuffix(value, mark) {
			certain = !closesEarly.MatchString(value) && (mark == "'" || !usualEscape.MatchString(value))
			escaped := map[string]string{`"`: `\"`, "'": "''"}[mark]
			value = strings.ReplaceAll(value[1:len(value)-1], escaped, mark)
			value = strings.ReplaceAll(value, `\'`, "'")
		} else {
			certain = certain && strings.Count(value, mark)%2 == 0
		}
	}
	return Quote(value), certain
}

// Quote writes text as a YAML string, in the kind of quotes that needs fewer escapes.
func Quote(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.Contains(text, "'") {
		return "'" + text + "'"
	}
	return `"` + quoteEscapes.Replace(text) + `"`
}

// salvage reports an error that has no known cause, and keeps the top-level keys that parse alone.
func (m *repairer) salvage(err error) *yaml.Node {
	root := &yaml.Node{Kind: yaml.MappingNode, Line: 1, Column: 1}
	culprit, key := -1, ""
	for first := 0; first < len(m.lines); {
		end := first + 1
		for end < len(m.lines) && (m.lines[end] == "" || strings.ContainsAny(m.lines[end][:1], " #-")) {
			end++
		}
		entry, entryErr := decodeMapping(strings.Join(m.lines[first:end], "\n"))
		if entryErr == nil {
			shiftLines(entry, first)
			root.Content = append(root.Content, entry.Content...)
		} else if culprit < 0 {
			culprit, err = first+failingLine(m.lines[first:end], entryErr), entryErr
			if match := entryLine.FindStringSubmatch(m.lines[first]); match != nil {
				key = match[2]
			}
		}
		first = end
	}
	if culprit < 0 {
		culprit = min(errorLine(err), len(m.lines)) - 1
	}
	cause := InvalidYAML
	if errors.Is(err, errNotKeys) {
		cause = StrayLine
	}
	// The parser's own words replace a guess about the same value.
	m.doc.Faults = slices.DeleteFunc(m.doc.Faults, func(f Fault) bool { return f.Cause == InvalidYAML && f.Key == key })
	fault := m.fault(cause, key, culprit, indentOf(m.lines[culprit]), len(m.lines[culprit]))
	fault.Detail = parserWords(err)
	return root
}

// failingLine is the index of the line that brings an error on. The parser may name the start of the list or map instead.
func failingLine(lines []string, err error) int {
	return sort.Search(len(lines)-1, func(last int) bool {
		_, sooner := decodeMapping(strings.Join(lines[:last+1], "\n"))
		return sooner != nil && parserWords(sooner) == parserWords(err)
	})
}

func parserWords(err error) string { return parserError.ReplaceAllString(err.Error(), "") }

func shiftLines(node *yaml.Node, by int) {
	node.Line += by
	for _, child := range node.Content {
		shiftLines(child, by)
	}
}

func errorLine(err error) int {
	if match := parserError.FindStringSubmatch(err.Error()); match != nil {
		if line, err := strconv.Atoi(match[1]); err == nil {
			return max(line, 1)
		}
	}
	return 1
}
