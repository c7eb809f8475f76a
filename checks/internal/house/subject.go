package house

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// subject is one skill, file or folder under check. It keeps what several rules read.
type subject struct {
	*engine.Pass
	plan *plan
	unit config.Unit
	// owner is the skill, or the one that a file belongs to.
	owner *skill.Skill
	// path is the entry file, the file or the folder. Patterns for its files start from dir.
	path, dir string
	files     []*skill.File
	doc       *document.Document
	// rule is the one being applied.
	rule *rule

	parts map[config.Part]*passage
	// instance is the frontmatter as a schema reads it.
	instance any
}

func (s *subject) check(rules policy) {
	for _, s.rule = range rules {
		s.checkFiles()
		s.checkListed()
		if s.unit == config.EachFolder {
			continue
		}
		s.checkFileSizes()
		if !s.readsText() || !s.open() {
			continue
		}
		s.checkFrontmatter()
		s.checkRefers()
		s.checkSections()
		s.checkLength()
		s.checkText()
		s.checkCounts()
		s.checkVariables()
		s.checkVersion()
	}
	s.checkTextInFiles(rules)
}

func (s *subject) readsText() bool {
	r, inOneFile := s.rule, func(q *search) bool { return !s.streams(q) }
	return r.schema != nil || len(r.counts)+len(r.Refers.Files)+len(r.Refers.Skills)+len(r.Sections)+len(r.SectionOrder) > 0 || r.Limits.Lines+r.Limits.Words+r.Limits.Tokens != 0 || r.Variables != nil || r.RaiseVersion ||
		slices.ContainsFunc(r.forbid, inOneFile) || slices.ContainsFunc(r.require, inOneFile)
}

// open parses the file, and reports whether it is text that can be checked.
func (s *subject) open() bool {
	if s.doc == nil {
		if target := s.Lib.Target(s.path); target == nil || !target.Mode.IsRegular() {
			return false
		}
		var err error
		if s.doc, err = s.parse(); err != nil {
			s.Skip(s.path, err)
			return false
		}
	}
	// Built-in rules say why an entry file cannot be read. For another file this is a finding, so that an old one blocks no review.
	if s.unit == config.EachFile && s.doc.Unreadable() && hasData(s.path) {
		s.report(engine.Draft{
			Subject: "unreadable", Message: lang.T("the file cannot be checked, because it is not UTF-8 text of at most 2 MiB", "此文件不是 2 MiB 以内的 UTF-8 文本，因此无法检查"),
			Help: lang.T("convert or split it, or add it to the rule's `exclude`", "请转换或拆分此文件，或把它加入规则的 `exclude`"),
		})
	} else if s.unit == config.EachFile && s.doc.Has(document.FileTooLarge) {
		var binary bool
		if err := s.Lib.Target(s.path).Peek(func(content []byte) { binary = isBinary(content) }); err != nil || !binary {
			s.Skip(s.path, cmp.Or(err, errNotSearchable))
		}
	}
	return !s.doc.Unreadable() || !hasData(s.path) && s.doc.Text != "" && !strings.Contains(s.doc.Text, "\x00")
}

var errNotSearchable = lang.Errorf("this check reads only UTF-8 text of at most 2 MiB; convert or split the file, or take it out of the house rule",
	"这项检查只能读取不超过 2 MiB 的 UTF-8 文本；请转换或拆分此文件，或把它移出自定义规则")

// parse leaves out a Markdown file's body, which takes most of the time, if no rule reads it.
func (s *subject) parse() (doc *document.Document, err error) {
	if document.IsMarkdown(s.path) && !slices.ContainsFunc(s.plan.files[s.path], func(r *rule) bool { return r.readsBody }) {
		err = s.Lib.Target(s.path).Peek(func(content []byte) {
			if front, _, closed := bytes.Cut(content, []byte("\n---\n")); closed {
				doc = document.Parse(s.path, content[:len(front)+len("\n---\n")])
			}
		})
	}
	if err != nil || doc != nil && doc.FrontIsWhole() {
		return doc, err
	}
	return s.Lib.Document(s.path)
}

// isBinary looks for a NUL near the start, as git does.
func isBinary(content []byte) bool { return bytes.IndexByte(content[:min(len(content), 8000)], 0) >= 0 }

// report puts a finding in the subject's own file, unless the draft names another.
func (s *subject) report(d engine.Draft) {
	switch {
	case d.In != nil:
	case s.doc != nil:
		d.In = s.doc
	default:
		d.In = wholeFile(s.files[0].Path)
	}
	if s.unit == config.EachFolder {
		// It stands on the folder's first file, and stays the same finding when another becomes the first.
		d.Subject, d.LibraryWide = s.path+"\x00"+d.Subject, true
	} else if s.unit == config.EachFile && s.owner != nil {
		d.Subject = s.owner.Relative(s.path) + "\x00" + d.Subject
	}
	s.rule.report(s.Pass, s.owner, d)
}

// wholeFile stands for a file as a whole.
func wholeFile(name string) *document.Document { return document.ParseText(name, nil) }

// name is what messages call the subject.
func (s *subject) name() string {
	if s.unit == config.EachSkill {
		return plain.Code(s.owner.Slug)
	}
	return plain.Code(s.path)
}

func (s *subject) relative(name string) string { return strings.TrimPrefix(name, s.dir+"/") }

// former is a file of the subject as it was before the change, or nil.
func (s *subject) former(name string) *document.Document {
	if s.Change == nil {
		return nil
	}
	if s.owner != nil {
		if was := s.Change.Former(s.owner); was != nil && name == s.owner.Path {
			return was.Document
		} else if was != nil {
			name = path.Join(was.Dir, s.owner.Relative(name))
		}
	}
	doc, _ := s.Change.Before.Document(name) // The change may have added it.
	return doc
}
