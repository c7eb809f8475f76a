package rules

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/hazard"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// These are known by name not to be text, which spares reading them.
var binaryExtensions = strings.Fields(".png .jpg .jpeg .gif .webp .ico .pdf .zip .gz .tar .ttf .otf .woff .woff2 .mp3 .mp4 .mov .wav .pptx .docx .xlsx .pyc .so .wasm")

// scanSkill reads a skill's text files once for all the rules about their content. It reports as it reads, so that no text is kept.
func scanSkill(p *engine.Pass, s *skill.Skill) {
	p.Once("scan", func() { scanFiles(p, s) })
}

func scanFiles(p *engine.Pass, s *skill.Skill) {
	// Every page of a skill about attacks is a lesson, but its scripts still run.
	pageRole := passage.OfFile(s.Slug+".md") & passage.Lesson
	for i, file := range slices.Concat(s.Files, s.Beside) {
		scan := fileScan{Pass: p, skill: s, name: s.Relative(file.Path), isEntry: i == 0, isBeside: i >= len(s.Files)}
		if !scan.isEntry {
			scan.kind = passage.OfFile(scan.name)
		}
		scan.finder = hazard.Finder{Name: scan.name, Role: scan.kind}
		if document.IsMarkdown(scan.name) {
			scan.finder.Role |= pageRole
		}
		var err error
		switch {
		case scan.isEntry && !s.Unreadable():
			scan.checkContent(file, unsafe.Slice(unsafe.StringData(s.Text), len(s.Text))) // It only reads.
			scan.window(document.Window{Document: s.Document, Own: document.Span{End: len(s.Text)}})
		case scan.isEntry:
			err = scan.stream(file.Path)
		case file.Mode.IsRegular() && !slices.Contains(binaryExtensions, strings.ToLower(path.Ext(file.Path))):
			if file.Source() == file {
				err = scan.supporting(file)
			} else {
				err = scan.linked(file)
			}
		}
		if err != nil {
			p.Skip(file.Path, err)
		}
	}
}

// fileScan is the reading of one file.
type fileScan struct {
	*engine.Pass
	skill   *skill.Skill
	name    string
	isEntry bool
	// kind is what a supporting file's name says that it is.
	kind passage.Kind
	// isBeside is set for a file that is installed with the skill but is not its own. Only credentials matter there.
	isBeside bool
	finder   hazard.Finder
	// shared is set while a linked file is read for all its skills.
	shared *linkedScan
}

func (f *fileScan) supporting(file *skill.File) error {
	var failure error
	err := file.Peek(func(content []byte) {
		if isBinary(content) {
			return
		}
		f.checkContent(file, content)
		switch {
		case len(content) > document.MaxFileBytes:
			failure = f.stream(file.Path)
		case document.IsUTF16(content) || hazard.Suspect(content):
			failure = f.read(file.Path, bytes.NewReader(content))
		}
	})
	if err != nil {
		return err
	}
	return failure
}

// isBinary wants more than a NUL, since a script that holds one still runs.
func isBinary(content []byte) bool {
	const opening = 8000 // what git looks at
	head := content[:min(len(content), opening)]
	// The cut may have split a character.
	return bytes.IndexByte(head, 0) >= 0 && !document.IsUTF16(head) && len(bytes.ToValidUTF8(head, nil)) < len(head)-utf8.UTFMax
}

func (f *fileScan) stream(name string) error {
	file, err := f.Files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return f.read(name, file)
}

func (f *fileScan) read(name string, content io.Reader) error {
	for w, err := range document.Windows(name, content) {
		if err != nil {
			return err
		}
		if f.window(w); f.Context.Err() != nil {
			return f.Context.Err()
		}
	}
	return nil
}

func (f *fileScan) window(w document.Window) {
	for hit := range f.finder.In(w.Text, w.Own.Start, w.Own.End) {
		f.reportHit(w, hit)
	}
}

func (f *fileScan) reportHit(w document.Window, hit hazard.Hit) {
	if f.isBeside && hit.Secret == "" {
		return
	}
	report := hazardReports[hit.Kind]
	d := engine.Draft{In: w.Document, Position: w.Position, At: document.Span{Start: hit.Start, End: hit.End}, Subject: hit.Detail}
	d.Message, d.Help = report.words(hit.Detail)
	if hit.Kind == hazard.HomePath || hit.Kind == hazard.PrivateAddress {
		d.Origin = hit.Detail // One search finds them all.
	}
	switch {
	case hit.Secret != "":
		// By value, so that an old token hides no new one, and moving one commits nothing new.
		d.Subject = hit.Secret
		if f.finder.Role.Is(passage.Sample) || hit.MayBePublic {
			d.Severity = finding.Warning
		}
	case !f.isEntry:
		d.Subject += " in " + f.name
	}
	f.report(report.rule, d)
}

func (f *fileScan) report(rule string, d engine.Draft) {
	f.keep(rule, d)
	f.ReportAs(rule, f.skill, d)
}
