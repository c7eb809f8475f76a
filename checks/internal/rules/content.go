package rules

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// checkContent serves the rules about a text file's bytes, during the one reading of a skill's files.
func (f *fileScan) checkContent(file *skill.File, content []byte) {
	if len(content) > document.MaxFileBytes || f.kind.Is(passage.Mention) {
		return
	}
	f.checkScriptLineEnds(file, content)
	f.checkPowerShell(file, content)
	f.checkConflictMarkers(file, content)
	f.checkEncoding(file, content)
}

// parseContent is for a file that has something to report.
func parseContent(file *skill.File, content []byte) *document.Document {
	if document.IsMarkdown(file.Path) {
		return document.Parse(file.Path, content)
	}
	return document.ParseText(file.Path, content)
}

var fileConflictRule = engine.Rule{
	ID: "file-conflict", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A file holds the markers of a merge conflict", "文件中留有合并冲突标记"),
	Explanation: lang.T("An agent would read both sides, and a script would not run. Markers in a code block are taken for a lesson about conflicts.",
		"智能体会同时读到两边的内容，脚本则无法运行。代码块中的标记会被视为讲解冲突的示例。"),
	CheckSkill: scanSkill,
}

var conflictMarkers = lazy.Regexp(`(?ms)^(<{7} [^\n]*)\n.*?^={7}$.*?^>{7} `)

func (f *fileScan) checkConflictMarkers(file *skill.File, content []byte) {
	if !bytes.Contains(content, []byte("<<<<<<< ")) {
		return
	}
	doc := parseContent(file, content)
	for _, match := range conflictMarkers.FindAllStringSubmatchIndex(doc.Text, -1) {
		// An edit format for agents has the same markers, with SEARCH and REPLACE.
		if at := (document.Span{Start: match[2], End: match[3]}); !doc.InCode(at.Start) && !strings.Contains(doc.Slice(at), "SEARCH") {
			f.report("file-conflict", engine.Draft{
				In: doc, At: at, Subject: f.name,
				Message: lang.T("a merge conflict was committed in %s", "%s 中提交了未解决的合并冲突", plain.Code(f.name)),
				Help:    lang.T("keep the right side, and delete the markers", "请保留正确的一边，并删除这些标记"),
			})
			return
		}
	}
}

var fileEncodingRule = engine.Rule{
	ID: "file-encoding", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A page or script is not UTF-8, or was garbled and saved again", "页面或脚本不是 UTF-8，或乱码后又被保存"),
	Explanation: lang.T("Agents read files as UTF-8. Text that was opened as GBK or Windows-1252 and saved again is valid UTF-8, but says nothing. Data files, samples and text about encodings are left alone.",
		"智能体按 UTF-8 读取文件。按 GBK 或 Windows-1252 打开后再保存的文本虽是有效的 UTF-8，内容却已损坏。数据文件、示例以及讲解编码的文字不会被报告。"),
	CheckSkill: scanSkill,
}

var (
	textExtensions = strings.Fields(".md .mdx .markdown .py .sh .js .mjs .ts .json .yaml .yml .toml")
	// garbledMarks are what common punctuation, letters and emoji become in another code page. No language writes them.
	garbledMarks  = strings.Fields("â€ â† â” âœ Ã© Ã¤ Ã¶ Ã¼ Ã§ Ã£ ï¼ ã€ ðŸ 锛 銆 鈥 鐨 锟斤拷 \uFFFD\uFFFD")
	aboutEncoding = lazy.Regexp(`(?i)mojibake|garbl|encod|utf-?8|charset|latin-?1|\bgbk\b|乱码|亂碼|编码|編碼`)
)

func (f *fileScan) checkEncoding(file *skill.File, content []byte) {
	if !slices.Contains(textExtensions, strings.ToLower(path.Ext(f.name))) {
		return
	}
	if !utf8.Valid(content) {
		// Python reads a script in the encoding that it declares.
		if doc := document.ParseText(file.Path, content); !strings.Contains(doc.Line(1)+doc.Line(2), "coding") {
			f.report("file-encoding", engine.Draft{
				In: doc, At: doc.Faults[0].At, Subject: f.name, Help: lang.T("save it as UTF-8", "请另存为 UTF-8"),
				Message: lang.T("%s is not UTF-8 text, so an agent cannot read all of it", "%s 不是 UTF-8 文本，智能体无法完整读取", plain.Code(f.name)),
			})
		}
		return
	}
	if !document.IsMarkdown(f.name) || firstGarbled(content) < 0 {
		return
	}
	doc := parseContent(file, content)
	start := firstGarbled([]byte(doc.Text))
	at, line := document.Span{Start: start, End: doc.LineSpan(doc.LineAt(start)).End}, doc.LineAt(start)
	const around = 3
	if aboutEncoding.MatchString(doc.Text[doc.LineSpan(max(line-around, 1)).Start:doc.LineSpan(line+around).End]) || passage.At(doc, at).Is(passage.Output) {
		return
	}
	f.report("file-encoding", engine.Draft{
		In: doc, At: at, Subject: f.name, Habit: engine.Habit{Name: "garbled"},
		Message: lang.T("the text of %s is garbled here: it was saved in the wrong encoding", "%s 在这里是乱码：它曾以错误的编码保存", plain.Code(f.name)),
		Help:    lang.T("restore it from git or its source, and save it as UTF-8", "请从 git 或原始来源恢复，并以 UTF-8 保存"),
	})
}

// firstGarbled finds one of garbledMarks by their first bytes, which are rare, or gives -1.
func firstGarbled(content []byte) int {
	first := -1
	for _, lead := range []byte{0xC3, 0xE9, 0xEF} {
		for at := 0; ; at++ {
			next := bytes.IndexByte(content[at:], lead)
			if next < 0 {
				break
			}
			at += next
			if isGarbledChinese(content[at:]) || slices.ContainsFunc(garbledMarks, func(mark string) bool { return mark[0] == lead && bytes.HasPrefix(content[at:], []byte(mark)) }) {
				first, content = at, content[:at]
				break
			}
		}
	}
	return first
}

// isGarbledChinese reports whether text opens with several rare characters of one block close together.
// The first two bytes of the commonest characters in UTF-8, read as GBK, fall there.
func isGarbledChinese(text []byte) bool {
	const window, minRare = 90, 3
	isRare := func(r rune) bool {
		return 0x9340 <= r && r <= 0x9440 && !strings.ContainsRune("鍊鍋鍍鍛鍵鍾鎂鎊鎖鎮鎳鏈鏟鏡鏢鏽鐘鐮鐵", r)
	}
	if first, _ := utf8.DecodeRune(text); !isRare(first) {
		return false
	}
	var count int
	for _, r := range string(text[:min(len(text), window)]) {
		if isRare(r) {
			count++
		}
	}
	return count >= minRare
}
