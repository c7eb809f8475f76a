package document_test

import (
	"testing"

	"github.com/skillsteward/skillsteward/internal/document"
)

// FuzzParse requires that every span lies in the text, since rules slice by them unchecked.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"---\nname: a\ndescription: Use when: asked  # note\n---\n# Title\n[a](b.md) `c` <!-- d -->\n",
		"\uFEFF\r\n--- \r\nname：a\r\nmetadata:\r\n\tkey:value\r\n...\r\nText\r\n",
		"---\na: &a [1, {b: *a}]\nc: |\n  ---\n  d\ne:\n  - f: \"g\"h\"\n---\n1. [ ] step\n   ```sh\n   ls\n",
		"# Title\n---\nname: [0\ndescription: One.license: MIT\n\nText\n===\n> - ![a][b]\n\n[b]: c\n\n\tcode\n",
		"## Used by\n===\n---\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		doc := document.Parse("SKILL.md", []byte(content))
		spans := append([]document.Span{doc.Header, {Start: doc.BodyStart, End: len(doc.Text)}}, doc.InlineCode...)
		spans = append(append(spans, doc.Comments...), fieldSpans(doc.Front)...)
		for _, fault := range doc.Faults {
			spans = append(spans, fault.At)
		}
		for _, section := range doc.Sections {
			spans = append(spans, section.At, section.Content)
		}
		for _, link := range doc.Links {
			spans = append(spans, link.At)
		}
		for _, block := range doc.CodeBlocks {
			spans = append(spans, block.At, block.Content)
		}
		for _, steps := range doc.Procedures {
			spans = append(spans, steps...)
		}
		for i, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(doc.Text) {
				t.Errorf("span %d is %v, in a text of %d bytes", i, span, len(doc.Text))
			}
		}
	})
}

func fieldSpans(field *document.Field) []document.Span {
	if field == nil {
		return nil
	}
	spans := []document.Span{field.KeyAt, field.At}
	for _, child := range field.Children {
		spans = append(spans, fieldSpans(child)...)
	}
	return spans
}
