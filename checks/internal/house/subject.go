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

	parts  map[config.Part]*passage
	titles []heading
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
		s.checkVariables()
		s.checkVersion()
	}
	s.checkTextInFiles(rules)
}

func (s *subject) readsText() bool {
	r, inOneFile := s.rule, func(q *search) bool { return q.In != config.InFiles }
	return r.schema != nil || len(r.Refers.Files)+len(r.Refers.Skills)+len(r.Sections)+len(r.SectionOrder) > 0 || r.Limits.Lines+r.Limits.Words+r.Limits.Tokens != 0 || r.Variables != nil || r.RaiseVersion ||
		slices.ContainsFunc(r.forbid, inOneFile) || slices.ContainsFunc(r.require, inOneFile)
}

// open parses the file, and reports whether it is text that can be checked.
func (s *subject) open() bool {
	if s.doc == nil {
		if target := s.Lib.Target(s.path); target == nil || !target.Mode.IsRegular() {
			return false
		}
		var err error
		if s.doc, err = s.Lib.Document(s.path); err != nil {
			s.Skip(s.path, err)
			return false
		}
	}
	// Built-in rules say why an entry file cannot be read.
	if s.unit == config.EachFile && s.doc.Unreadable() {
		s.skipIfText(s.files[0])
	}
	return !s.doc.Unreadable()
}

// skipIfText makes the run incomplete for a file that cannot be searched, unless it is a binary one.
func (s *subject) skipIfText(file *skill.File) {
	var binary bool
	if target := s.Lib.Target(file.Path); target != nil {
		file = target
	}
	if err := file.Peek(func(content []byte) { binary = isBinary(content) }); err != nil || !binary || document.IsMarkdown(file.Path) {
		s.Skip(file.Path, cmp.Or(err, errNotSearchable))
	}
}

var errNotSearchable = lang.Errorf("house rules read only UTF-8 text of at most 2 MiB; convert it, or add it to the rule's `exclude`",
	"自定义规则只能读取不超过 2 MiB 的 UTF-8 文本；请转换此文件，或把它加入规则的 `exclude`")

// isBinary tells as git does.
func isBinary(content []byte) bool { return bytes.IndexByte(content[:min(len(content), 8000)], 0) >= 0 }

// report puts a finding in the subject's own file, unless the draft names another.
func (s *subject) report(d engine.Draft) {
	switch {
	case d.In != nil:
	case s.doc != nil:
		d.In = s.doc
	default:
		d.In = unopened(s.files[0].Path)
	}
	if s.unit == config.EachFolder {
		// It stands on the folder's first file, and stays the same finding when another becomes the first.
		d.Subject, d.LibraryWide = s.path+"\x00"+d.Subject, true
	} else if s.unit == config.EachFile && s.owner != nil {
		d.Subject = s.owner.Relative(s.path) + "\x00" + d.Subject
	}
	s.rule.report(s.Pass, s.owner, d)
}

// unopened stands for a file as a whole.
func unopened(name string) *document.Document { return document.ParseText(name, nil) }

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
