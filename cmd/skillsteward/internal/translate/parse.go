package translate

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// Parse reads a filled-in sheet.
func Parse(content []byte) (*Sheet, error) {
	var sheet Sheet
	err := json.Unmarshal(content, &sheet)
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
