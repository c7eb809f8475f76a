package report_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/skillsteward/skillsteward/report"
)

func addSkill(tree fstest.MapFS, slug, fields string) {
	tree["skills/"+slug+"/SKILL.md"] = &fstest.MapFile{Data: []byte("---\nname: " + slug + "\n" + fields + "\n---\n")}
}

func compare(t *testing.T, before, after fstest.MapFS) *report.Review {
	t.Helper()
	review, err := report.Compare(t.Context(), report.Comparison{Before: before, After: after})
	if err != nil {
		t.Fatal(err)
	}
	return review
}

func TestMarkdownDropsTheLeastImportantRowsToFit(t *testing.T) {
	before, after := fstest.MapFS{}, fstest.MapFS{}
	for i := range 100 {
		slug := fmt.Sprintf("bumped-%d", i)
		addSkill(before, slug, "description: "+slug+"\nversion: 1.0.0")
		addSkill(after, slug, fmt.Sprintf("description: %s, step %d\nversion: 1.0.1", slug, i))
	}
	addSkill(after, "zebra", "description: Counts stripes.\ndepends_on: absent")
	const maxBytes = 3000
	page := compare(t, before, after).Markdown(report.Page{HeadURL: "https://example.com/head", MaxBytes: maxBytes})
	if len(page) > maxBytes {
		t.Errorf("the page has %d bytes, over the limit of %d", len(page), maxBytes)
	}
	for _, want := range []string{"[`zebra`](", "https://example.com/head/skills/zebra/SKILL.md?plain=1#L4", "more do not fit here"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q:\n%s", want, page)
		}
	}
}

func TestMarkdownKeepsRepositoryTextAsText(t *testing.T) {
	before, after := fstest.MapFS{}, fstest.MapFS{}
	addSkill(before, "alpha", "description: Plain.")
	addSkill(after, "alpha", "description: 'a | b ` ![c](d.png) <b>e</b>'\ndepends_on: ['` [f](g) `']")
	var html strings.Builder
	page := compare(t, before, after).Markdown(report.Page{})
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(page), &html); err != nil {
		t.Fatal(err)
	}
	if got := html.String(); strings.Contains(got, "<a ") || strings.Contains(got, "<img") ||
		!strings.Contains(got, "<code>a | b ' ![c](d.png) &lt;b&gt;e&lt;/b&gt;</code>") {
		t.Errorf("the description or the dependency was read as Markdown:\n%s", got)
	}
}
