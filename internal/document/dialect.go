package document

import (
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Our parser and those of the hosts disagree on a few things, and the hosts decide.
//
// It breaks lines at three characters that they take for text, refuses the escape
// `\/`, and ends an item of an inline list at a question mark. So it is shown
// noncharacters instead, one for one, which keeps every position.
var (
	hideQuirks = strings.NewReplacer("\u0085", "\uFDD0", "\u2028", "\uFDD1", "\u2029", "\uFDD2",
		" ?", " ?", "\n?", "\n?", "?", "\uFDD3", `\\`, `\\`, `\/`, "\uFDD4/")
	showQuirks = strings.NewReplacer("\uFDD0", "\u0085", "\uFDD1", "\u2028", "\uFDD2", "\u2029", "\uFDD3", "?", "\uFDD4", `\`)
)

func restoreQuirks(node *yaml.Node) {
	if node.Style&yaml.DoubleQuotedStyle != 0 {
		node.Value = strings.ReplaceAll(node.Value, "\uFDD4", "")
	}
	node.Value = showQuirks.Replace(node.Value)
}

// refuseEscapedApostrophe fails on `\'` in double quotes, which only our parser takes
// for an escape. A letter after the backslash is an error there and nowhere else.
func refuseEscapedApostrophe(text string) error {
	if !strings.Contains(text, `\'`) {
		return nil
	}
	return unmarshalWhole([]byte(strings.ReplaceAll(text, `\'`, `\q'`)), &yaml.Node{})
}

// checkWrapping finds values in quotes or brackets that go on at the start of a line.
func (d *Document) checkWrapping() {
	for _, field := range d.Front.Entries() {
		if field.Style != Quoted && field.Style != Flow || d.Front.Style == Flow {
			continue
		}
		var fault *Fault
		var swallowsKey bool
		for line := field.Line + 1; line <= field.LastLine && d.Line(line) != "..."; line++ {
			text := d.Line(line)
			if strings.TrimSpace(text) != "" && text[0] != ' ' && (field.Style == Quoted || !strings.ContainsAny(text[:1], "]}#")) {
				if fault == nil {
					fault = d.fault(UnindentedValue, d.LineSpan(line))
					fault.Key, fault.Repair = field.Key, &Edit{Line: line}
				}
				text = "  " + strings.TrimLeft(text, "\t")
			}
			if fault != nil {
				fault.Repair.Remove++
				fault.Repair.Insert = append(fault.Repair.Insert, text)
			}
			swallowsKey = swallowsKey || field.Style == Quoted && keyLike.MatchString(d.Line(line))
		}
		if fault != nil && swallowsKey {
			// The quote may have been meant to close before that key.
			fault.Repair = nil
		}
	}
}

// surrogatePair is how JSON writers escape an emoji. The JavaScript hosts read it, and libyaml does not.
var surrogatePair = lazy.Regexp(`\\u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})`)

// repairSurrogates writes the characters out, if nothing else is wrong with the value.
func (m *repairer) repairSurrogates(key string, first, last, column int) bool {
	written := strings.Join(m.lines[first:last+1], "\n")
	repaired := surrogatePair.ReplaceAllStringFunc(written, func(pair string) string {
		_ = json.Unmarshal([]byte(`"`+pair+`"`), &pair) // The pattern admits only valid JSON.
		return pair
	})
	if repaired == written || len(repaired) < column {
		return false
	}
	if _, err := decodeMapping("key: " + repaired[column:]); err != nil {
		return false
	}
	fault := m.fault(SurrogateEscape, key, first, column, len(m.lines[first]))
	copy(m.lines[first:], strings.Split(repaired, "\n"))
	fault.Repair = m.edit(first, last)
	return true
}
