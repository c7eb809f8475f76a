package document

import (
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// The items that people leave unquoted are `@owner/slug` and patterns such as `*.go`. `*name` is an alias.
var (
	reservedLine = lazy.Regexp(`^(\s*- +)((?:@|\*[*./])\S*)(\s+#.*|\s*)$`)
	reservedItem = lazy.Regexp(`([\[,]\s*)((?:@|\*[*./])[^\s,\[\]{}"'\\]*)`)
)

// repairListLine quotes the item on line i, if it starts with a character that YAML reserves.
func (m *repairer) repairListLine(i int) {
	if match := reservedLine.FindStringSubmatch(m.lines[i]); match != nil {
		m.lines[i] = match[1] + Quote(match[2]) + match[3]
		m.fault(ReservedItem, m.key, i, len(match[1]), len(match[1])+len(match[2])).Repair = m.edit(i, i)
	}
}

// repairBrackets quotes such items of a one-line list, if that is all that is wrong with it.
func (m *repairer) repairBrackets(i, column int) bool {
	value := m.lines[i][column:]
	first := reservedItem.FindStringSubmatchIndex(value)
	if first == nil || !strings.HasPrefix(value, "[") || holdsText(m.key) {
		return false
	}
	value = reservedItem.ReplaceAllString(value, `$1"$2"`)
	if _, err := decodeMapping("key: " + value); err != nil {
		return false
	}
	m.lines[i] = m.lines[i][:column] + value
	m.fault(ReservedItem, m.key, i, column+first[4], column+first[5]).Repair = m.edit(i, i)
	return true
}
