package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var codeFenceUnclosedRule = engine.Rule{
	ID: "code-fence-unclosed", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A code fence is never closed", "代码块没有闭合"),
	Explanation: lang.T("Everything after it reads as code, up to the end of the next block or of the file. The usual cause is a sample that holds fences of its own: the first inner closing fence ends the outer block, and the last one opens a new block.",
		"它之后的内容都会被当成代码，直到下一个代码块结束或文件末尾。常见原因是示例里又嵌了代码块：内层的第一个结束标记结束了外层，最后一个标记反而开启了新的代码块。"),
	CheckSkill: checkFences,
}

// checkFences reads the entry file, and the nested SKILL.md files that are pages of it and hold its instructions.
func checkFences(p *engine.Pass, s *skill.Skill) {
	checkUnclosedFence(p, s, s.Document)
	for _, file := range s.Files[1:] {
		if path.Base(file.Path) != skill.EntryName || s.Dir == "." || passage.OfFile(s.Relative(file.Path)) != passage.Instruction {
			continue
		}
		// A page that cannot be read is reported by the rules on its paths.
		if doc, err := p.Lib.Document(file.Path); err == nil && doc.Front.Get("name") == nil {
			checkUnclosedFence(p, s, doc)
		}
	}
}

// pageSubject tells a finding on a page from one on the entry file.
func pageSubject(s *skill.Skill, doc *document.Document) string {
	if doc == s.Document {
		return ""
	}
	return s.Relative(doc.Path)
}

// holdsMarkdown are the languages of blocks in which a fence may be part of a sample.
var holdsMarkdown = []string{"", "markdown", "md", "mdx", "text", "txt", "plaintext", "prompt"}

// reportRunOnFence finds a block that lost its closing fence, and so ends only with the next block's.
func reportRunOnFence(p *engine.Pass, s *skill.Skill, doc *document.Document) bool {
	for _, block := range doc.CodeBlocks {
		content := doc.Slice(block.Content)
		if block.Unclosed || slices.Contains(holdsMarkdown, block.Language) || !strings.Contains(content, "```") {
			continue
		}
		opening := doc.LineSpan(doc.LineAt(block.At.Start))
		indent, info, _ := strings.Cut(doc.Slice(opening), "```")
		inner := strings.Index(content, "\n"+indent+"```")
		if inner < 0 || strings.HasPrefix(info, "`") || inString(content[:inner]) {
			continue
		}
		help := lang.T("close it", "请把它闭合")
		if after := doc.LineAt(block.At.End-1) + 1; strings.TrimSpace(doc.Line(after)) == "```" {
			// Two closing fences in a row: the inner block is part of a sample.
			help = lang.T("a block that holds other fences needs a longer fence of its own", "内含代码块的外层代码块需要换用更长的标记")
		}
		p.Report(s, engine.Draft{
			In: doc, Subject: pageSubject(s, doc), At: opening, Help: help, Origin: sharedText(content[:inner]),
			Message: lang.T("this code fence is not closed before the next one opens, so the text between them reads as code", "这个代码块在下一个代码块开始之前没有闭合，两者之间的文字都会被当成代码"),
			Related: []engine.Relation{{In: doc, At: doc.LineSpan(doc.LineAt(block.Content.Start + inner + 1)), Note: lang.T("the next one", "下一个代码块")}},
		})
		return true
	}
	return false
}

// inString reports whether code ends inside a long string or a here-document, which may hold Markdown.
func inString(code string) bool {
	return strings.Count(code, `"""`)%2 == 1 || strings.Count(code, "`")%2 == 1 || strings.Contains(code, "<<") || strings.Contains(code, ": |")
}

func checkUnclosedFence(p *engine.Pass, s *skill.Skill, doc *document.Document) {
	if reportRunOnFence(p, s, doc) || len(doc.CodeBlocks) == 0 || !doc.CodeBlocks[len(doc.CodeBlocks)-1].Unclosed {
		return
	}
	last := doc.CodeBlocks[len(doc.CodeBlocks)-1]
	if strings.TrimSpace(doc.Slice(last.Content)) == "" {
		return
	}
	d := engine.Draft{
		In: doc, Subject: pageSubject(s, doc),
		At:      doc.LineSpan(doc.LineAt(last.At.Start)),
		Message: lang.T("this code fence is never closed, so the rest of the file reads as code", "这个代码块没有闭合，文件的其余部分都会被当成代码"),
		Help:    lang.T("close it", "请把它闭合"),
	}
	if outer := slices.IndexFunc(doc.CodeBlocks, func(block document.CodeBlock) bool {
		opening := strings.TrimSpace(doc.Line(doc.LineAt(block.At.Start)))
		return !block.Unclosed && block.At != block.Content && !strings.HasPrefix(opening, "````") && strings.Contains(doc.Slice(block.Content), "```")
	}); outer >= 0 {
		d.Help = lang.T("close it, or give a block that holds other fences a longer fence of its own", "请把它闭合，或给内含代码块的外层代码块换用更长的标记")
		d.Related = []engine.Relation{{In: doc, At: doc.CodeBlocks[outer].At, Note: lang.T("this block holds another fence", "这个代码块里还有代码块")}}
	}
	p.Report(s, d)
}

// sharedText is the origin of a fault in a passage that was pasted into many skills. A short one is alike by chance.
func sharedText(text string) string {
	const minBytes = 40
	if len(text) < minBytes {
		return ""
	}
	return text
}
