package document

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// commonMark is goldmark without HTML, emphasis and autolinks.
var commonMark = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewLinkParser(), 200)),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
)

// facts are what a body holds, in a form that both parsers can give.
type facts []string

func (f *facts) add(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

// bare leaves out what containers put before the lines of a text.
func bare(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n>", r) }), " ")
}

func factsOf(d *Document) (f facts) {
	for _, s := range d.Sections {
		f.add("heading %d at %v", s.Level, s.At)
	}
	for _, link := range d.Links {
		f.add("link %q", link.Target)
	}
	for _, at := range d.InlineCode {
		f.add("inline code %q", bare(d.Slice(at)))
	}
	for _, block := range d.CodeBlocks {
		f.add("code %q on line %d: %q", block.Language, d.LineAt(block.At.Start), bare(d.Slice(block.Content)))
	}
	for _, steps := range d.Procedures {
		f.add("steps %v", steps)
	}
	slices.Sort(f)
	return f
}

func commonMarkFacts(d *Document) (f facts) {
	source := []byte(d.Text)
	spanOf := func(node ast.Node) (at Span) {
		if lines := node.Lines(); lines.Len() > 0 {
			at = Span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
		}
		return at
	}
	addLink := func(destination []byte) {
		f.add("link %q", util.UnescapePunctuations(util.ResolveNumericReferences(util.ResolveEntityNames(destination))))
	}
	_ = ast.Walk(commonMark.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			if at := spanOf(node); at.Start < at.End {
				f.add("heading %d at %v", node.Level, at)
			}
		case *ast.Link:
			addLink(node.Destination)
		case *ast.Image:
			addLink(node.Destination)
		case *ast.CodeSpan:
			f.add("inline code %q", bare(d.Text[node.FirstChild().(*ast.Text).Segment.Start:node.LastChild().(*ast.Text).Segment.Stop]))
		case *ast.CodeBlock:
			f.add("code %q on line %d: %q", "", d.LineAt(spanOf(node).Start), bare(d.Slice(spanOf(node))))
		case *ast.FencedCodeBlock:
			f.add("code %q on line %d: %q", strings.ToLower(string(node.Language(source))), d.LineAt(node.Pos()), bare(d.Slice(spanOf(node))))
		case *ast.List:
			var steps []Span
			for item := node.FirstChild(); item != nil; item = item.NextSibling() {
				if first := item.FirstChild(); first != nil && slices.Contains([]ast.NodeKind{ast.KindParagraph, ast.KindTextBlock, ast.KindHeading}, first.Kind()) {
					if at := spanOf(first); at.End-at.Start > 4 && slices.Contains([]string{"[ ]", "[x]", "[X]"}, d.Slice(at)[:3]) {
						steps = append(steps, Span{at.Start + 4, at.End})
					} else if node.IsOrdered() && at.Start < at.End {
						steps = append(steps, at)
					}
				}
			}
			if steps != nil {
				f.add("steps %v", steps)
			}
		}
		return ast.WalkContinue, nil
	})
	slices.Sort(f)
	return f
}

// disagreement is empty if goldmark finds the same in a body. Comments are spoiled, since we drop the links in them.
func disagreement(body string) string {
	d := newDocument("a.md", []byte(strings.ReplaceAll(body, "<!--", "<?--")))
	if d.parseBody(0); d.BodyIsSkipped() || d.Unreadable() {
		return ""
	}
	got, want := factsOf(d), commonMarkFacts(d)
	if slices.Equal(got, want) {
		return ""
	}
	without := func(a, b facts) facts {
		return slices.DeleteFunc(slices.Clone(a), func(fact string) bool { return slices.Contains(b, fact) })
	}
	return fmt.Sprintf("only we find %.200q\nonly goldmark finds %.200q", without(got, want), without(want, got))
}

// Against the specification, goldmark ends an item that opens with a blank line at the list inside it.
var listInEmptyItem = regexp.MustCompile(`[-*.)] +\n\s+(?:[-*]|\d+[.)]) `)

func TestTheBodyIsReadAsCommonMark(t *testing.T) {
	prefixes := []string{"", "", "", "", " ", "  ", "   ", "    ", "      ", "\t", "> ", ">", "- ", "* ", "1. ", "2. ", "10) ", "-   ", "- [ ] "}
	blocks := []string{"", "", "# ", "## ", "####### ", "```", "```sh", "````", "~~~", "---", "===", "* * *", "[a]: x.md", `[B c]: <y z.md> "title"`}
	pieces := []string{"word", " ", " ", "`", "``", "`code`", "[", "]", "[a]", "[b C][]", "[text][a]", "[text](b.md)", "![alt](c.png 'title')",
		"](d.md)", "[e](<f g.md>)", "[h](i(j).md)", `[k](l\_m&amp;.md)`, `\[`, "\\`", " #", "文"}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range 5000 {
		var body strings.Builder
		for range 1 + random.IntN(8) {
			body.WriteString(pick(prefixes[:len(prefixes)-1]))
			if body.WriteString(pick(prefixes)); random.IntN(2) == 0 {
				block := pick(blocks)
				if body.WriteString(block); strings.HasPrefix(block, "#") {
					body.WriteString(pick(pieces) + pick(pieces))
				}
			} else {
				for range 1 + random.IntN(5) {
					body.WriteString(pick(pieces))
				}
			}
			body.WriteString("\n")
		}
		if difference := disagreement(body.String()); difference != "" && !listInEmptyItem.MatchString(body.String()) {
			t.Errorf("%q\n%s", body.String(), difference)
		}
	}
}

// SKILLSTEWARD_CORPUS names a folder of real repositories. Without it, the project's own pages serve.
func TestRealPagesAreReadAsCommonMark(t *testing.T) {
	pages := os.DirFS("../../docs")
	if dir := os.Getenv("SKILLSTEWARD_CORPUS"); dir != "" {
		pages = os.DirFS(dir)
	}
	var read int
	err := fs.WalkDir(pages, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !IsMarkdown(name) {
			return err
		}
		content, err := fs.ReadFile(pages, name)
		if difference := disagreement(string(content)); difference != "" {
			t.Errorf("%s\n%s", name, difference)
		}
		read++
		return err
	})
	if err != nil || read == 0 {
		t.Fatalf("read %d pages: %v", read, err)
	}
	t.Logf("read %d pages", read)
}
