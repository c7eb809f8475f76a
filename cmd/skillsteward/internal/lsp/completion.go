package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// cursor is where in the frontmatter the author is typing. It is read from the lines, since half-typed YAML seldom parses.
type cursor struct {
	// parent is the key of the map that the cursor is in, and is empty at the top level.
	parent string
	// key is that of the value being typed, and is empty while a key is typed.
	key  string
	word document.Span
}

// wordBreaks end a key, a slug or a value.
const wordBreaks = " \t\n,:[]\"'"

func (q *query) cursor() (c cursor, inFrontmatter bool) {
	text := q.doc.Text
	lines := strings.Split(text[:q.offset], "\n")
	isFence := func(line string) bool { return strings.TrimSpace(line) == "---" }
	if len(lines) < 2 || !isFence(lines[0]) || slices.ContainsFunc(lines[1:], isFence) {
		return c, false
	}
	c.word.Start = strings.LastIndexAny(text[:q.offset], wordBreaks) + 1
	c.word.End = q.offset + strings.IndexAny(text[q.offset:]+"\n", wordBreaks+"@")

	// keys are those that the cursor lies under, the innermost first.
	var keys []string
	line := lines[len(lines)-1]
	typed := strings.TrimLeft(line, " ")
	depth, isValue := len(line)-len(typed), strings.HasPrefix(typed, "-")
	if name, _, hasColon := strings.Cut(typed, ":"); hasColon && !isValue {
		keys, isValue = []string{name}, true
	} else if isValue {
		depth++ // A list's items may be as far left as its key.
	}
	for _, above := range slices.Backward(lines[1 : len(lines)-1]) {
		content := strings.TrimLeft(above, " ")
		name, value, hasColon := strings.Cut(content, ":")
		if indent := len(above) - len(content); hasColon && indent < depth && content[0] != '#' && content[0] != '-' {
			// Below a key that has a value, the value goes on.
			value = strings.TrimSpace(value)
			isValue = isValue || len(keys) == 0 && value != "" && value[0] != '#'
			keys, depth = append(keys, name), indent
		}
	}
	if isValue && len(keys) > 0 {
		c.key, keys = keys[0], keys[1:]
	}
	c.parent = strings.Join(keys, ".")
	isApart := !isValue || !strings.HasSuffix(text[:c.word.Start], ":") && text[c.word.Start:c.word.End] != "-"
	return c, isValue == (c.key != "") && isApart && !strings.Contains(line, "#")
}

func (q *query) completions() []protocol.CompletionItem {
	if q.skill == nil {
		return nil
	}
	c, inFrontmatter := q.cursor()
	if !inFrontmatter {
		return nil
	}
	items, word := []protocol.CompletionItem{}, rangeOf(q.doc.Text, c.word)
	add := func(label, text string, kind protocol.CompletionItemKind, help any) {
		items = append(items, protocol.CompletionItem{Label: label, Kind: &kind, Documentation: help, TextEdit: protocol.TextEdit{Range: word, NewText: text}})
	}
	k, _ := findKey(c.parent, c.key)
	switch {
	case c.key == "":
		siblings, colon := q.doc.Front, ": "
		if c.parent != "" {
			siblings = siblings.Get(c.parent)
		}
		if strings.HasPrefix(q.doc.Text[c.word.End:], ":") {
			colon = ""
		}
		for _, k := range keysUnder(c.parent) {
			if written := siblings.Get(k.name); written == nil || q.touches(written.KeyAt) {
				add(k.name, k.name+colon, protocol.CompletionItemKindProperty, q.aboutKey(k))
			}
		}
	case k.name == dependsOn:
		for _, s := range q.Library.Skills {
			if name, ok := q.dependencyName(s); ok {
				add(name, name, protocol.CompletionItemKindModule, q.aboutSkill(s))
			}
		}
	case k.name == "name":
		add(q.skill.Slug, q.skill.Slug, protocol.CompletionItemKindValue, nil)
	default:
		for _, value := range k.values {
			add(value, value, protocol.CompletionItemKindValue, nil)
		}
	}
	return items
}

// dependencyName is how the skill being edited would name another, unless it has declared that one already.
func (q *query) dependencyName(s *skill.Skill) (string, bool) {
	if s.Main == q.skill.Main || slices.ContainsFunc(q.skill.References, func(r skill.Reference) bool {
		return r.Strength == skill.Declaration && r.Target == s && !q.touches(r.At)
	}) {
		return "", false
	}
	for _, name := range []string{s.Slug, s.Label} {
		if q.Library.Resolve(q.skill, skill.Reference{Form: skill.Entry, Slug: name}) == s {
			return name, true
		}
	}
	return "", false
}
