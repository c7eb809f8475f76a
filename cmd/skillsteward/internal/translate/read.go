package translate

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const maxSheetBytes = 64 << 20

// Read parses a filled-in sheet. It takes UTF-16 with a byte-order mark too, which is what `>` writes in Windows PowerShell.
func Read(input io.Reader) (*Sheet, error) {
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(input, unicode.BOMOverride(transform.Nop)), maxSheetBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(content) > maxSheetBytes:
		return nil, lang.Errorf("it is larger than 64 MiB; split it", "它超过了 64 MiB；请拆分")
	case !utf8.Valid(content):
		return nil, lang.Errorf("it is not UTF-8; save it in that encoding", "它不是 UTF-8 文本；请用该编码保存")
	}
	var sheet Sheet
	err = json.Unmarshal(content, &sheet)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(content[:syntax.Offset], []byte("\n"))
		return nil, lang.Errorf("line %d is not valid JSON (%v); correct it", "第 %d 行不是有效的 JSON（%v）；请修正", line, err)
	}
	if err != nil || sheet.Schema != schema || sheet.Translations == nil {
		return nil, lang.Errorf("it is not what `skillsteward translate` prints; keep `\"schema\": 1` and `translations`, and fill in each `value` as a string",
			"它不是 `skillsteward translate` 输出的格式；请保留 `\"schema\": 1` 和 `translations`，并以字符串填写各个 `value`")
	}
	return &sheet, nil
}
