package jsondoc

import (
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Fault says why a file could not be parsed.
type Fault struct {
	At     document.Span
	Reason lang.Text
	// PastLimit is set when the cause is a limit of ours, so that the file may well be valid.
	PastLimit bool
}

// explain names the usual mistakes in our own words, since the library's are in English and vary between runs.
func (p *parser) explain(err error) *Fault {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) {
		end := len(strings.TrimRight(p.text, space))
		return &Fault{At: document.Span{Start: end, End: end}, Reason: lang.T("it ends before a bracket or quote is closed", "括号或引号还没闭合，文件就结束了")}
	}
	offset := min(int(syntax.ByteOffset), len(p.text))
	rest := p.text[offset:]
	between := strings.Trim(p.text[min(int(p.decoder.InputOffset()), offset):offset], space)
	inside, count := p.decoder.StackIndex(p.decoder.StackDepth())
	startsWith := func(text, set string) bool { return text != "" && strings.IndexByte(set, text[0]) >= 0 }
	switch {
	case startsWith(rest, ",") && startsWith(strings.TrimLeft(rest[1:], space), "]}"), between == "," && startsWith(rest, "]}"):
		return p.faultAt(offset, lang.T("there is a comma after the last item", "最后一项后面多了逗号"))
	case between == "" && startsWith(rest, `"{[`) && count > 0 && (inside == '[' || count%2 == 0):
		return p.faultAt(offset, lang.T("a comma is missing before this", "这里前面缺少逗号"))
	case startsWith(rest, "\n\t"):
		return p.faultAt(offset, lang.T("a string holds a line break or tab, or lacks its closing quote", "字符串里有换行或制表符，或缺少结尾的引号"))
	}
	r, _ := utf8.DecodeRuneInString(rest)
	return p.faultAt(offset, lang.T("%s is not allowed here", "这里不能出现 %s", plain.Code(string(r))))
}

// faultAt points at one character. If that shows the mistake by itself, it replaces the reason.
func (p *parser) faultAt(offset int, reason lang.Text) *Fault {
	rest := p.text[offset:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		reason = lang.T("JSON has no comments", "JSON 不支持注释")
	case strings.HasPrefix(rest, "<<<<<<<"):
		reason = lang.T("a merge left conflict markers", "合并留下了冲突标记")
	case strings.ContainsRune("'‘’“”", r):
		reason = lang.T("JSON takes only straight double quotes, not %s", "JSON 只接受半角双引号，不接受 %s", plain.Code(string(r)))
	case r == '，' || r == '：':
		const toASCII = '，' - ','
		reason = lang.T("the full-width %s should be %s", "全角的 %s 应为 %s", plain.Code(string(r)), plain.Code(string(r-toASCII)))
	case !unicode.IsPrint(r) && !strings.ContainsRune(space, r):
		reason = lang.T("the invisible character %U is not allowed here", "这里不能出现不可见字符 %U", r)
	}
	return &Fault{At: document.Span{Start: offset, End: offset + size}, Reason: reason}
}
