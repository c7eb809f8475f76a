package skill

import (
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// KeyStyle is where and how translations are written. The zero value is `description_zh`, unquoted, under `metadata`.
type KeyStyle struct{ TopLevel, Hyphen, Quoted bool }

// TranslationStyle is that of most translations in some skills. found is false if they have none.
func TranslationStyle(skills ...*Skill) (style KeyStyle, found bool) {
	var all, topLevel, hyphen, quoted int
	for _, s := range skills {
		for _, parent := range []*document.Field{s.Front, s.Front.Get("metadata")} {
			for _, field := range parent.Entries() {
				if !IsTranslation(field.Key) {
					continue
				}
				if all++; parent == s.Front {
					topLevel++
				}
				if strings.Contains(field.Key, "-") {
					hyphen++
				}
				if field.Style == document.Quoted {
					quoted++
				}
			}
		}
	}
	return KeyStyle{TopLevel: 2*topLevel > all, Hyphen: 2*hyphen > all, Quoted: 2*quoted > all}, all > 0
}

// Key spells a key such as description_zh.
func (k KeyStyle) Key(key string) string {
	if k.Hyphen {
		return strings.ReplaceAll(key, "_", "-")
	}
	return key
}

// Value writes one line of text as a YAML string.
func (k KeyStyle) Value(text string) string {
	if k.Quoted {
		return document.DoubleQuoted(text)
	}
	return document.Scalar(text)
}
