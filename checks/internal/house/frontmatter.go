package house

import (
	"errors"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func (s *subject) checkFrontmatter() {
	if s.rule.schema == nil || !hasData(s.path) {
		return
	}
	data, fault := dataOf(s.doc)
	help := lang.T("change it to fit this repository's schema", "请按本仓库的 schema 修改")
	if fault != nil {
		// Built-in rules report a skill's syntax, and what could not be read is not missing.
		if s.unit == config.EachFile {
			s.report(engine.Draft{
				At: *fault, Subject: "syntax", Help: lang.T("correct the syntax here", "请修正此处的语法"),
				Message: lang.T("the keys of this file cannot be read, so they cannot be checked", "无法读取此文件中的键，因此无法检查"),
			})
		}
		return
	}
	if data == nil {
		data = &document.Field{Kind: document.Map}
	}
	if s.unit == config.EachFile {
		s.checkRepeatedKeys(data)
	}
	if s.instance == nil {
		s.instance = instance(data)
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](s.rule.schema.Validate(s.instance))
	if !failed {
		return
	}
	for _, v := range violations(data, failure) {
		d := engine.Draft{At: v.at, Subject: v.subject, Message: v.message, Help: help}
		if v.at == (document.Span{}) {
			d.At = s.doc.LineSpan(1)
		}
		if !v.help.IsZero() {
			d.Help = v.help
		}
		s.report(d)
	}
}

// checkRepeatedKeys is needed because a schema sees only the last of two values.
func (s *subject) checkRepeatedKeys(data *document.Field) {
	seen := map[string]bool{}
	for _, field := range data.Entries() {
		if seen[field.Key] {
			s.report(engine.Draft{
				At: field.KeyAt, Subject: "twice " + field.Key, Help: lang.T("keep one", "请只保留一个"),
				Message: lang.T("%s is set twice", "%s 设置了两次", plain.Code(field.Key)),
			})
		}
		seen[field.Key] = true
	}
}
