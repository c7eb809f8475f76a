package house

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// titleKey ignores letter case, spacing, signs and a number in front.
func titleKey(title string) string {
	if number, rest, found := strings.Cut(title, "、"); found && strings.Trim(number, "一二三四五六七八九十") == "" {
		title = rest
	}
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	return cmp.Or(strings.TrimLeftFunc(key, unicode.IsDigit), key, title)
}

// hasTitle tries a heading whole, and also split at a gloss, as in "Usage (用法)" and "Step 1: Plan".
func hasTitle(heading, key string) bool {
	if !holdsLetters(heading, key) {
		return false
	}
	for part := range strings.FieldsFuncSeq(heading, startsGloss) {
		if titleKey(part) == key {
			return true
		}
	}
	return titleKey(heading) == key
}

// holdsLetters turns down most headings without making their keys: one in ASCII must have a key's bytes, in order.
func holdsLetters(heading, key string) bool {
	for i := 0; i < len(heading) && key != ""; i++ {
		if c := heading[i]; c >= utf8.RuneSelf {
			return true
		} else if c|0x20 == key[0]|0x20 {
			key = key[1:]
		}
	}
	return key == ""
}

func startsGloss(r rune) bool {
	return r == '(' || r == ':' || r == '|' || r == '/' || r == '（' || r == '：' || r == '—'
}

// findSection gives the first section with one of the titles, or nil. A title that starts with # fixes the level.
func findSection(doc *document.Document, titles config.Titles) *document.Section {
	for _, title := range titles {
		level, key := len(title)-len(strings.TrimLeft(title, "#")), titleKey(title)
		for i := range doc.Sections {
			if section := &doc.Sections[i]; (level == 0 || section.Level == level) && hasTitle(section.Title, key) {
				return section
			}
		}
	}
	return nil
}

// checkSectionOrder reports each section that stands above one that is listed before it.
func (s *subject) checkSectionOrder() {
	var last *document.Section
	for _, titles := range s.rule.SectionOrder {
		switch section := findSection(s.doc, titles); {
		case section == nil:
		case last == nil || section.At.Start >= last.At.Start:
			last = section
		default:
			s.report(engine.Draft{
				At: section.At, Subject: "order " + titles[0], Help: lang.T("move the section", "请移动这一节"),
				Message: lang.T("the section %s must come after %s", "%s 这一节必须排在 %s 之后", plain.Code(section.Title), plain.Code(last.Title)),
			})
		}
	}
}

func (s *subject) checkSections() {
	if len(s.rule.Sections)+len(s.rule.SectionOrder) == 0 || !document.IsMarkdown(s.path) {
		return
	}
	if s.doc.BodyIsSkipped() {
		s.Skip(s.path, lang.Errorf("its Markdown is too complex for its headings to be read; simplify it", "Markdown 过于复杂，无法读取标题；请简化"))
		return
	}
	s.checkSectionOrder()
	at := s.doc.LineSpan(1)
	if len(s.doc.Sections) > 0 {
		at = s.doc.Sections[0].At
	}
	for _, titles := range s.rule.Sections {
		if findSection(s.doc, titles) != nil {
			continue
		}
		d := engine.Draft{
			At: at, Subject: "section " + titles[0], Help: lang.T("add a heading with that title", "请添加这个标题"),
			Message: lang.T("the section %s is missing", "缺少 %s 这一节", plain.Code(titles[0])),
		}
		if len(titles) > 1 {
			d.Help = lang.T("add a heading with one of the titles %s", "请添加以下标题之一：%s", names(titles))
		}
		s.report(d)
	}
}
