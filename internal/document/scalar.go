package document

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// Scalar writes text as a YAML string on one line: bare if every host reads it so, and otherwise in double quotes.
func Scalar(text string) string {
	// The library quotes what YAML 1.1 or 1.2 would take for something else.
	if written, err := yaml.Marshal(text); err == nil && string(written) == text+"\n" && !strings.ContainsAny(text, ":#") {
		return text
	}
	return DoubleQuoted(text)
}

// DoubleQuoted writes one line of printable text as a YAML string in double quotes.
func DoubleQuoted(text string) string { return `"` + quoteEscapes.Replace(text) + `"` }

// OneLine joins the lines of a text with single spaces.
func OneLine(text string) string {
	return strings.TrimSpace(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }), " "))
}
