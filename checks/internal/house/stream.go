package house

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// pieceBytes is how much of a large file is searched at once.
const pieceBytes = 1 << 20

// streams reports whether a search needs only the bytes of files, and not their structure.
func (s *subject) streams(q *search) bool {
	return q.In == config.InFiles || s.unit == config.EachFile && q.In == "" && len(q.Section) == 0
}

// fileSearch is one search over all of a subject's files.
type fileSearch struct {
	*search
	rule          *rule
	required, met bool
}

// checkTextInFiles reads each file once for all the rules that search whole files.
func (s *subject) checkTextInFiles(rules policy) {
	var searches []*fileSearch
	for _, r := range rules {
		for i, q := range slices.Concat(r.forbid, r.require) {
			if s.streams(q) {
				searches = append(searches, &fileSearch{search: q, rule: r, required: i >= len(r.forbid)})
			}
		}
	}
	var anyText bool
	for _, file := range s.files {
		wanted := slices.DeleteFunc(slices.Clone(searches), func(q *fileSearch) bool { return q.met || q.rule.Exclude.Match(file.Path) })
		if len(wanted) > 0 && s.searchFile(file, wanted) {
			anyText = true
		}
	}
	for _, q := range searches {
		if s.rule = q.rule; q.required && !q.met && anyText {
			s.reportMissing(q.search, document.Span{})
		}
	}
}

// searchFile reports whether the file is text.
func (s *subject) searchFile(file *skill.File, searches []*fileSearch) (isText bool) {
	if s.doc != nil && s.doc.Path == file.Path && !s.doc.Unreadable() {
		s.searchPassage(s.passage(""), searches)
		return true
	}
	source := file.Source()
	if s.unit == config.EachFile {
		source = s.Lib.Target(file.Path)
	}
	if source == nil || !source.Mode.IsRegular() {
		return false
	}
	var large bool
	err := source.Peek(func(content []byte) {
		isText = !isBinary(content)
		if large = isText && len(content) > document.MaxFileBytes; isText && !large && mayMatch(content, searches) {
			s.searchPassage(passageOf(document.ParseText(file.Path, content), ""), searches)
		}
	})
	if large {
		err = s.searchPieces(file.Path, source.Path, searches)
	}
	if err != nil {
		s.Skip(file.Path, err)
	}
	return isText
}

// mayMatch is a prefilter, so that most files are never copied and indexed.
func mayMatch(content []byte, searches []*fileSearch) bool {
	return slices.ContainsFunc(searches, func(q *fileSearch) bool { return mayOccur(q.needles, content, bytes.IndexByte, '\n') })
}

// searchPieces cuts a file at line ends, where it has any.
func (s *subject) searchPieces(name, source string, searches []*fileSearch) error {
	file, err := s.Files.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it only read
	reader := bufio.NewReaderSize(file, pieceBytes)
	for lines := 0; s.Context.Err() == nil; {
		piece, err := reader.Peek(pieceBytes)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		} else if len(piece) == 0 {
			break
		}
		if end := bytes.LastIndexByte(piece, '\n'); err == nil && end >= 0 {
			piece = piece[:end+1]
		}
		if mayMatch(piece, searches) {
			p := passageOf(document.ParseText(name, piece), "")
			p.position = func(offset int) (int, int) {
				line, column := p.doc.Position(offset)
				return lines + line, column
			}
			s.searchPassage(p, searches)
		}
		lines += bytes.Count(piece, []byte("\n"))
		_, _ = reader.Discard(len(piece)) // It is buffered.
	}
	return nil
}

func (s *subject) searchPassage(p *passage, searches []*fileSearch) {
	for _, q := range searches {
		if s.rule = q.rule; q.required {
			q.met = q.met || q.occursIn(p)
		} else {
			s.forbid(q.search, p)
		}
	}
}
