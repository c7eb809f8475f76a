package house

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// list is a file that must name things: a README, an index or CODEOWNERS.
type list struct {
	text string
	// names holds each run of name characters, so that a look-up does not read the text.
	names map[string]bool
}

func isNameRune(r rune) bool {
	return r < utf8.RuneSelf && (r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r))
}

// readList leaves out comments, since an entry that is commented out lists nothing.
func readList(lib *skill.Library, name string) *list {
	doc, err := lib.Document(name)
	if err != nil || doc.Unreadable() {
		return nil
	}
	comments := slices.Clone(doc.Comments)
	if !document.IsMarkdown(name) {
		at := 0
		for line := range strings.Lines(doc.Text) {
			if strings.HasPrefix(strings.TrimSpace(line), "#") {
				comments = append(comments, document.Span{Start: at, End: at + len(line)})
			}
			at += len(line)
		}
	}
	const bytesPerName = 32
	l := &list{text: blank(doc.Text, comments), names: make(map[string]bool, len(doc.Text)/bytesPerName)}
	for word := range strings.FieldsFuncSeq(l.text, func(r rune) bool { return !isNameRune(r) }) {
		l.names[word] = true
		if bare := strings.Trim(word, "_"); bare != word {
			l.names[bare] = true
		}
	}
	return l
}

// has reports whether a name is there whole: `pdf-tools` does not name `pdf`.
func (l *list) has(name string) bool {
	if !strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) }) {
		return l.names[name]
	}
	for from := 0; ; {
		at := strings.Index(l.text[from:], name)
		if at < 0 {
			return false
		}
		before, _ := utf8.DecodeLastRuneInString(l.text[:from+at])
		from += at + len(name)
		if after, _ := utf8.DecodeRuneInString(l.text[from:]); !isNameRune(before) && !isNameRune(after) {
			return true
		}
	}
}

func (s *subject) checkListed() {
	if len(s.rule.ListedIn) == 0 {
		return
	}
	known := []string{path.Base(s.path)}
	var at document.Span
	switch stem, _, _ := strings.Cut(known[0], "."); {
	case s.unit == config.EachSkill:
		known = []string{s.owner.Slug, s.owner.Name()}
		if field := s.doc.Front.Get("name"); field != nil {
			at = field.At
		}
	case s.unit == config.EachFile && stem != "":
		known = append(known, stem)
	}
	for _, name := range s.rule.ListedIn {
		if l := s.plan.lists[string(name)]; l != nil && string(name) != s.path && !slices.ContainsFunc(known, l.has) {
			s.report(engine.Draft{
				At: at, Subject: "listed-in " + string(name), Help: lang.T("add it there", "请把它加进去"),
				Message: lang.T("%s is not listed in %s", "%s 没有列在 %s 中", s.name(), plain.Code(string(name))),
			})
		}
	}
}

// checkListsExist says once that a list is missing, and not for each skill.
func (pl *plan) checkListsExist(p *engine.Pass, r *rule) {
	for _, listed := range r.ListedIn {
		name := string(listed)
		if pl.lists[name] != nil {
			continue
		}
		if target := p.Lib.Target(name); target != nil || p.Lib.LeftOut(name) {
			p.Skip(name, errNotSearchable)
			continue
		}
		r.reportInConfig(p, "listed-in", engine.Draft{
			Subject: "list " + name, Help: lang.T("create it, or correct `listed-in`", "请创建它，或修正 `listed-in`"),
			Message: lang.T("there is no file %s to be listed in", "用于列出条目的文件 %s 不存在", plain.Code(name)),
		})
	}
}
