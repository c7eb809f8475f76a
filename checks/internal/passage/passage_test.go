package passage_test

import (
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
)

// spanOfX parses a text, and finds the "XX" in it.
func spanOfX(name, text string) (*document.Document, document.Span) {
	doc := document.ParseText(name, []byte(text))
	if document.IsMarkdown(name) {
		doc = document.Parse(name, []byte(text))
	}
	at := strings.Index(doc.Text, "XX")
	return doc, document.Span{Start: at, End: at + 2}
}

func TestMarkdown(t *testing.T) {
	for want, texts := range map[string][]string{
		"instruction": {
			"Run `XX`.", "“XX”要先运行", "运行 `XX`。", "Do not guess; read `XX`.", "Do not start until you have read XX.", "Save it in XX. Do not overwrite.",
			"## Examples\n\n- [A report](XX)", "## Examples\n\nSee `XX`.", "Read [the bad example](XX).", "Run it with --no-cache on XX",
			"# Template builder\n\nRun `XX`.", "```console\n$ make\n$ XX\n```", "Read `XX` first. If it is missing, stop.",
			"For all requests, read `XX`.", "Example:\n\n```\na\n```\n\nRun `XX`.", "<example>\na\n</example>\n\nRun `XX`.",
			"| Wrong | Right |\n| - | - |\n| a | `XX` |", "- Never do this:\n  - a\n- Run `XX`",
		},
		"sample": {
			"Name it, e.g. `XX`.", "例如 `XX`", "## Example\n\n```sh\nXX\n```", "**示例：**\n- 收入：XX", "```markdown\n# XX\n```",
			"| Key | Example |\n| - | - |\n| a | `XX` |", "Text\n\n<example>\nRun XX\n</example>", "- `XX` → `b`", "## Examples\n\n### Small\n\nXX", "a path like `XX`",
		},
		"output": {
			"Expected output:\n\n```\nXX\n```", "输出：\n\n```\nXX\n```", "```console\n$ make\nXX\n```", "```log\nXX\n```", "It prints `XX`.", "```\nError: no XX\n```",
		},
		"quote":          {`Say "open XX now".`, "他说：“打开 XX”"},
		"output+comment": {"```sh\nstart\n# Output: on XX\n```"},
		"story":          {"An empty variable once turned it into `XX`.", "They were measured\nwith `XX` as a control.", "有一次脚本变成了 `XX`。"},
		"comment":        {"<!-- XX -->", "```js\nrun() // XX\n```"},
		"warning": {
			"Never run `XX`.", "请勿运行 `XX`", "Do not\nrun `XX`.", "Never run the following.\n\n```sh\nXX\n```", "## Anti-patterns\n\n- `XX`", "~~XX~~",
			"| Wrong | Right |\n| - | - |\n| `XX` | b |", "- Never do this:\n  - a\n  - `XX`", "```sh\nXX # bad\n```",
		},
		"lesson": {"## Encodings to test for\n\n```html\nXX\n```", "# Threat model\n\n## Second\n\n```\nXX\n```", "钩子会拦截 `XX`", "The hook blocks `XX`."},
		"conditional": {
			"If it is not installed, run `XX`.", "如果需要提交信息，先阅读 `XX`。", "For diagrams, use `XX` first.", "Use `XX` first when the story is unclear.",
			"If the tool is not installed:\n\n```\nXX\n```", "## Optional\n\n- Read `XX`", "处理图片时，先读 `XX`",
		},
	} {
		for _, text := range texts {
			for _, saved := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
				if got := passage.At(spanOfX("SKILL.md", saved)).String(); got != want {
					t.Errorf("%q is %s, want %s", saved, got, want)
				}
			}
		}
	}
}

func TestCode(t *testing.T) {
	for text, want := range map[string]passage.Kind{
		"#!/bin/sh\nXX\n":               passage.Instruction,
		"echo \"a # XX\"":               passage.Instruction,
		"#   a && XX":                   passage.Comment,
		"/*\n * XX\n */":                passage.Comment,
		"BLOCKED = [\n  'a',\n  XX,\n]": passage.Lesson,
	} {
		if got := passage.At(spanOfX("run.sh", text)); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestFiles(t *testing.T) {
	for name, want := range map[string]passage.Kind{
		"scripts/latest.py": passage.Instruction, "benchmarks/run.py": passage.Instruction, "references/history-api.md": passage.Instruction,
		"tests/a.py": passage.Sample, ".env.example": passage.Sample, "benchmarks/run-1.json": passage.Output, "assets/events.jsonl": passage.Output,
		"CHANGELOG.md": passage.Story, "references/threat-model.md": passage.Lesson,
	} {
		if got := passage.OfFile(name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestAHedgeNearbyLeavesDoubt(t *testing.T) {
	for text, want := range map[string]bool{"Read `XX` first.": true, "You may read `XX`.": false, "Read `XX`. It is deprecated.": false, "## Old, obsolete\n\nRead `XX`.": false} {
		if got := passage.IsCertain(spanOfX("SKILL.md", text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestEverySpanOfOddTextIsAnswered(t *testing.T) {
	for _, text := range []string{"", "```", "|\n|-\n| a", "---\na: b\n---\n[(](\n> \n\t中`a`\n~~~\n\n1. \n#"} {
		doc := document.Parse("a.md", []byte(text))
		for start := range len(doc.Text) + 1 {
			for end := start; end <= len(doc.Text); end++ {
				if at := (document.Span{Start: start, End: end}); passage.IsCertain(doc, at) && passage.At(doc, at) != passage.Instruction {
					t.Errorf("%q at %v is certain, but no instruction", text, at)
				}
			}
		}
	}
}
