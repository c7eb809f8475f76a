package newskill

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// node is a key of the frontmatter being written, with either a value in YAML or keys beneath it.
type node struct {
	key, value string
	children   []*node
}

// at finds the node at a path, and makes what is missing.
func (n *node) at(keys ...string) *node {
	for _, key := range keys {
		i := slices.IndexFunc(n.children, func(child *node) bool { return child.key == key })
		if i < 0 {
			i, n.children = len(n.children), append(n.children, &node{key: key})
		}
		n = n.children[i]
	}
	return n
}

// set keeps a value that is there already.
func (n *node) set(value string, keys ...string) {
	found := n.at(keys...)
	found.value = cmp.Or(found.value, value)
}

func (n *node) write(out *strings.Builder, indent string) {
	for _, hasKeys := range []bool{false, true} {
		for _, child := range n.children {
			switch key := indent + document.Scalar(child.key); {
			case hasKeys && len(child.children) > 0:
				out.WriteString(key + ":\n")
				child.write(out, indent+"  ")
			case !hasKeys && len(child.children) == 0:
				out.WriteString(key + ": " + child.value + "\n")
			}
		}
	}
}

func placeholder(prompt lang.Text, language string) string {
	return skill.Placeholder + ": " + prompt.In(language)
}

const metaPrefix = "【元技能】"

var describePrompt = lang.T("say what the skill does and when to use it", "说明这个技能做什么，以及何时使用")

func (d *draft) frontmatter() string {
	front := &node{}
	front.set(document.Scalar(d.Slug), "name")
	d.describe(front)
	if d.Meta {
		d.markMeta(front)
	}
	// A value that the rules fix comes before a habit, and a habit before a placeholder.
	for _, key := range d.outline.Keys {
		if key.Value != "" {
			front.set(key.Value, key.Path...)
		}
	}
	d.addHabits(front)
	for _, key := range d.outline.Keys {
		front.set(d.blank(key), key.Path...)
	}
	var out strings.Builder
	front.write(&out, "")
	return "---\n" + out.String() + "---\n"
}

// describe writes the description in each of the library's languages.
func (d *draft) describe(front *node) {
	main, given := d.Description, skill.LanguagesOf(d.Description)
	// A description in the library's second language is its translation.
	if main == "" || !given.Has(d.language) && slices.ContainsFunc(d.languages, given.Has) {
		main = placeholder(describePrompt, d.language)
	}
	if d.Meta && !strings.HasPrefix(main, metaPrefix) && mostHave(d.metas, func(s *skill.Skill) bool { return strings.HasPrefix(s.Description(), metaPrefix) }) {
		main = metaPrefix + main
	}
	front.set(document.Scalar(main), "description")
	style, found := skill.TranslationStyle(d.library.Skills...)
	style.TopLevel = style.TopLevel || !found && d.layout == skill.Flat
	for _, language := range d.languages {
		if skill.LanguagesOf(main).Has(language) {
			continue
		}
		keys := []string{"metadata", style.Key("description_" + language)}
		if style.TopLevel {
			keys = keys[1:]
		}
		text := d.Description
		if !given.Has(language) {
			text = placeholder(lang.T("translate the description into English", "把上面的描述翻译成中文"), language)
		}
		front.set(style.Value(text), keys...)
	}
}

// markMeta uses the mark that the library's meta-skills have.
func (d *draft) markMeta(front *node) {
	type mark struct{ parent, key, value string }
	usual, _ := mostCommon(d.metas, func(s *skill.Skill) mark {
		for _, key := range []string{"type", "kind", "is_meta"} {
			if field := s.Field(key); strings.EqualFold(field.String(), "meta") || key == "is_meta" && field.IsTrue() {
				if s.Front.Get(field.Key) == field {
					return mark{"", field.Key, s.Slice(field.At)}
				}
				return mark{"metadata", field.Key, s.Slice(field.At)}
			}
		}
		return mark{}
	})
	switch {
	case usual.key == "" && d.layout == skill.Flat:
		front.set("meta", "type")
	case usual.key == "":
		front.set("meta", "metadata", "type")
	case usual.parent == "":
		front.set(usual.value, usual.key)
	default:
		front.set(usual.value, usual.parent, usual.key)
	}
}

// ownKeys say what one skill may do or needs, and so are never taken from others.
var ownKeys = strings.Fields(`name description description_en description_zh allowed_tools hooks always tools requires
	depends_on dependencies is_meta generated generated_by internal deprecated`)

// addHabits adds the keys that nearly all siblings have, with their value if nearly all have the same.
func (d *draft) addHabits(front *node) {
	for _, parent := range [][]string{nil, {"metadata"}} {
		entries := func(s *skill.Skill) *document.Field {
			if parent == nil {
				return s.Front
			}
			return s.Front.Get("metadata")
		}
		seen := map[string]bool{}
		for _, model := range d.siblings {
			for _, field := range entries(model).Entries() {
				if seen[field.Key] || field.Kind == document.Map || slices.Contains(ownKeys, strings.ReplaceAll(field.Key, "-", "_")) {
					continue
				}
				seen[field.Key] = true
				having := filter(d.siblings, func(s *skill.Skill) bool { return entries(s).Get(field.Key) != nil })
				if !isHabit(len(having), d.siblings) {
					continue
				}
				keys := append(slices.Clone(parent), field.Key)
				if value := d.usualValue(having, keys, func(s *skill.Skill) *document.Field { return entries(s).Get(field.Key) }); value != "" {
					front.set(value, keys...)
				}
			}
		}
	}
}

// usualValue is empty for a key that is better left out.
func (d *draft) usualValue(having []*skill.Skill, keys []string, fieldOf func(*skill.Skill) *document.Field) string {
	value, count := mostCommon(having, func(s *skill.Skill) string { return fieldOf(s).Canonical() })
	field := fieldOf(having[slices.IndexFunc(having, func(s *skill.Skill) bool { return fieldOf(s).Canonical() == value })])
	switch shared := isHabit(count, d.siblings) && !strings.Contains(value, "\n") && field.Key != "version" && field.Kind != document.Date; {
	case !d.Meta && strings.EqualFold(field.String(), "meta"), !shared && field.Kind == document.Bool, slices.ContainsFunc(field.Children, func(item *document.Field) bool { return item.Kind == document.Map }):
		return ""
	case shared && field.Kind == document.String:
		return document.Scalar(field.Text)
	case shared:
		return value
	}
	if i := slices.IndexFunc(d.outline.Keys, func(key skill.OutlineKey) bool { return slices.Equal(key.Path, keys) }); i >= 0 {
		return d.blank(d.outline.Keys[i])
	}
	return d.blank(skill.OutlineKey{Path: keys, IsList: field.Kind == document.List})
}

const firstVersion = "0.1.0"

// blank is the value of a key that only the author can know.
func (d *draft) blank(key skill.OutlineKey) string {
	name := key.Path[len(key.Path)-1]
	prompt := lang.T("give the %s", "请填写 %s 的值", name)
	if len(key.Choices) > 0 {
		prompt = lang.T("choose from %s", "请从 %s 中选择", strings.Join(key.Choices, ", "))
	} else if name == "version" {
		return document.DoubleQuoted(firstVersion)
	}
	value := document.DoubleQuoted(document.OneLine(placeholder(prompt, d.language)))
	if key.IsList {
		return "[" + value + "]"
	}
	return value
}
