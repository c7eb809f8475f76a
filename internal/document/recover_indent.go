package document

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// usualKey opens a line that is hardly the rest of a sentence.
var usualKey = lazy.Regexp(`^ +(name|(?:description|title)(?:[_-]\w\w)?|license|version|author|tags|homepage|compatibility|metadata|model|depends[_-]on|(?:dis)?allowed-tools|argument-hint|when_to_use|disable-model-invocation|user-invocable):(?: |$)`)

func (m *repairer) repairTabs() {
	first, last := -1, -1
	for i, line := range m.lines {
		if text := strings.TrimLeft(line, "\t"); text != line {
			m.lines[i] = strings.Repeat("  ", len(line)-len(text)) + text
			if last = i; first < 0 {
				first = i
			}
		}
	}
	if first >= 0 {
		m.fault(TabIndent, "", first, 0, 1).Repair = m.edit(first, last)
	}
}

// repairFirstIndent lines the first keys up with later ones that are not indented.
func (m *repairer) repairFirstIndent() {
	first := slices.IndexFunc(m.lines, func(line string) bool {
		text := strings.TrimSpace(line)
		return text != "" && text[0] != '#'
	})
	margin := slices.IndexFunc(m.lines, keyLike.MatchString)
	if first >= margin {
		return
	}
	if match := entryLine.FindStringSubmatch(m.lines[first]); match != nil && indentOf(m.lines[first]) > 0 {
		m.outdent(match[2], first, margin-1, 0)
	}
}

// repairSwallowedKey frees a key that was indented into the value above it. Quoting that value would lose the key.
func (m *repairer) repairSwallowedKey(first, last, indent int) bool {
	for i := first + 1; i <= last; i++ {
		if match := usualKey.FindStringSubmatch(m.lines[i]); match != nil {
			m.outdent(match[1], i, last, indent)
			return true
		}
	}
	return false
}

// outdent offers no repair, since the line that the keys belong under may be what is missing.
func (m *repairer) outdent(key string, first, last, indent int) {
	column := indentOf(m.lines[first])
	m.fault(IndentedKey, key, first, column, column+len(key))
	for i := first; i <= last; i++ {
		m.lines[i] = m.lines[i][min(column-indent, indentOf(m.lines[i])):]
	}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
