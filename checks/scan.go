package checks

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/hazard"
	"github.com/skillsteward/skillsteward/internal/lang"
)

type hazardWords = map[hazard.Kind]func(detail string) (message, help lang.Text)

// safetyRule is the rule that reports a kind of hazard, and its words for it.
type safetyRule struct {
	id    string
	words func(detail string) (message, help lang.Text)
}

var safetyRules = map[hazard.Kind]safetyRule{}

// scanning makes a rule report some kinds of hazard.
func scanning(rule Rule, words hazardWords) Rule {
	rule.ownFiles = scanSkill
	for kind := range words {
		safetyRules[kind] = safetyRule{rule.ID, words[kind]}
	}
	return rule
}

// These are known by name not to be text, which spares reading them.
var binaryExtensions = strings.Fields(".png .jpg .jpeg .gif .webp .ico .pdf .zip .gz .tar .ttf .otf .woff .woff2 .mp3 .mp4 .mov .wav .pptx .docx .xlsx .pyc .so .wasm")

// scanSkill reads a skill's text files once for all the safety rules. It reports as it reads, so that no text is kept.
func scanSkill(p *pass, s *skill.Skill) {
	if p.scanned {
		return
	}
	p.scanned = true
	defer func(rule *Rule) { p.rule = rule }(p.rule)
	for i, file := range s.Files {
		scan := fileScan{pass: p, skill: s, name: s.Relative(file.Path), isEntry: i == 0}
		var err error
		switch {
		case scan.isEntry && !s.Unreadable():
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
			p.skipped = append(p.skipped, skill.Skipped{Path: file.Path, Cause: err})
		}
	}
}

// fileScan is the reading of one file.
type fileScan struct {
	*pass
	skill   *skill.Skill
	name    string
	isEntry bool
	finder  hazard.Finder
	// shared is set while a linked file is read for all its skills.
	shared *linkedScan
}

func (f *fileScan) supporting(file *skill.File) error {
	var failure error
	err := file.Peek(func(content []byte) {
		switch {
		case isBinary(content):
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
	file, err := f.files.Open(name)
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
		if f.window(w); f.ctx.Err() != nil {
			return f.ctx.Err()
		}
	}
	return nil
}

func (f *fileScan) window(w document.Window) {
	f.finder.OnlySecrets = !f.isEntry && hazard.IsSampleFile(f.name)
	for hit := range f.finder.In(w.Text, w.Own.Start, w.Own.End) {
		f.keep(&w, hit)
		f.reportHit(w.Document, w.Position, hit)
	}
}

func (f *fileScan) reportHit(doc *document.Document, position func(offset int) (line, column int), hit hazard.Hit) {
	rule := safetyRules[hit.Kind]
	selected := slices.IndexFunc(f.rules, func(r *Rule) bool { return r.ID == rule.id })
	if selected < 0 {
		return
	}
	d := draft{in: doc, position: position, at: document.Span{Start: hit.Start, End: hit.End}, subject: hit.Detail}
	d.message, d.help = rule.words(hit.Detail)
	switch {
	case hit.Secret != "":
		// By value, so that an old token hides no new one, and moving one commits nothing new.
		d.subject = hit.Secret
		if f.finder.OnlySecrets || hit.MayBePublic {
			d.severity = Warning
		}
	case !f.isEntry:
		d.subject += " in " + f.name
	}
	f.rule = f.rules[selected]
	f.report(f.skill, d)
}
