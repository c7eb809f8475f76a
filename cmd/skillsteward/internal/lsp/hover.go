package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func (q *query) hover() *protocol.Hover {
	if s, at := q.skillAtCursor(); s != nil {
		return &protocol.Hover{Contents: q.aboutSkill(s), Range: new(rangeOf(q.doc.Text, at))}
	}
	if q.skill == nil {
		return nil
	}
	for _, parent := range []*document.Field{q.doc.Front, q.doc.Front.Get("metadata")} {
		for _, field := range parent.Entries() {
			if k, known := findKey(parent.Key, field.Key); known && q.touches(field.KeyAt) {
				return &protocol.Hover{Contents: q.aboutKey(k), Range: new(rangeOf(q.doc.Text, field.KeyAt))}
			}
		}
	}
	return nil
}

func (a *analysis) aboutKey(k key) protocol.MarkupContent {
	return protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: a.say(k.help())}
}

// aboutSkill is plain text, so that no description can make the editor load an image or show a link.
func (a *analysis) aboutSkill(s *skill.Skill) protocol.MarkupContent {
	const maxCallers, maxDescription = 10, 1500
	callers := lang.T("No skill calls it.", "没有技能调用它。")
	if len(s.Callers) > 0 {
		labels := make([]string, len(s.Callers))
		for i, caller := range s.Callers {
			labels[i] = caller.Label
		}
		callers = lang.T("Called by %s.", "调用方：%s。", lang.Names(labels, maxCallers))
	}
	text := plain.Line(s.Label) + "\n\n" + plain.Clip(plain.Line(s.Description()), maxDescription) + "\n\n" + plain.Line(a.say(callers))
	return protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}
}
