package house

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// heading is one way to call a section.
type heading struct {
	*document.Section
	key string
}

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

// headings gives each title whole, and also split at a gloss, as in "Usage (用法)" and "Step 1: Plan".
func headings(doc *document.Document) []heading {
	found := []heading{}
	for i := range doc.Sections {
		section := &doc.Sections[i]
		found = append(found, heading{section, titleKey(section.Title)})
		if strings.ContainsFunc(section.Title, startsGloss) {
			for part := range strings.FieldsFuncSeq(section.Title, startsGloss) {
				found = append(found, heading{section, titleKey(part)})
			}
		}
	}
	return found
}

func startsGloss(r rune) bool {
	return r == '(' || r == ':' || r == '|' || r == '/' || r == '（' || r == '：' || r == '—'
}

// findSection gives the first section with one of the titles, or nil. A title that starts with # fixes the level.
func findSection(all []heading, titles config.Titles) *document.Section {
	for _, title := range titles {
		level, key := len(title)-len(strings.TrimLeft(title, "#")), titleKey(title)
		if i := slices.IndexFunc(all, func(h heading) bool { return h.key == key && (level == 0 || h.Level == level) }); i >= 0 {
			return all[i].Section
		}
	}
	return nil
}

func (s *subject) section(titles config.Titles) *document.Section {
	if s.titles == nil {
		s.titles = headings(s.doc)
	}
	return findSection(s.titles, titles)
}

// checkSectionOrder reports each section that stands above one that is listed before it.
func (s *subject) checkSectionOrder() {
	var last *document.Section
	for _, titles := range s.rule.SectionOrder {
		switch section := s.section(titles); {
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
		if s.section(titles) != nil {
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
