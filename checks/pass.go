package checks

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// pass is one rule at work. It is not shared between goroutines.
type pass struct {
	*run
	rule     *Rule
	findings []Finding
	skipped  []skill.Skipped
	notes    []string
	tallies  tallies
	// shortened is set when not all findings are listed, so that a review cannot reuse the list.
	shortened bool
	// scanned is set once a safety rule has read the skill's files for all of them.
	scanned bool
}

// draft is a finding as a rule states it.
type draft struct {
	// in is the file, if it is not the skill's entry file.
	in *document.Document
	at document.Span
	// position is set when in is only a part of the file.
	position func(offset int) (line, column int)
	// subject tells this finding from the rule's others on the skill. It holds no line number or score.
	subject       string
	message, help lang.Text
	// severity is set where it differs from the rule's default.
	severity Severity
	related  []relation
	// group makes it a finding about the skill and all the related ones together.
	group       bool
	libraryWide bool
	// fix must keep every word outside replaces. unread says that the frontmatter may have no effect until it is made.
	fix      *skill.Edit
	replaces document.Span
	unread   bool
}

// relation is another place that a draft is about.
type relation struct {
	skill *skill.Skill
	in    *document.Document
	at    document.Span
	note  lang.Text
}

func (p *pass) report(s *skill.Skill, d draft) {
	doc := cmp.Or(d.in, s.Document)
	severity := p.config.severity(p.rule, s.Path, doc.Path, cmp.Or(d.severity, p.rule.Severity))
	if severity == off {
		return
	}
	age, listed := ageUnknown, true
	if !d.group && !d.libraryWide {
		age, listed = p.admit(tallyKey{p.rule.ID, s, severity}, d.subject)
	}
	if !listed {
		return
	}
	if d.position == nil {
		d.position = doc.Position
	}
	f := Finding{
		Rule: p.rule.ID, Severity: severity, Skill: s.Label, Path: doc.Path,
		Message: p.say(d.message), Help: p.say(d.help), Related: []Related{},
		Owner: s, Excerpt: excerpt(doc, d.at), subject: d.subject, libraryWide: d.libraryWide, age: age,
	}
	f.Line, f.Column = d.position(d.at.Start)
	if d.group {
		f.Group = []*skill.Skill{s}
	}
	for _, r := range d.related {
		in := cmp.Or(r.in, r.skill.Document)
		f.Related = append(f.Related, Related{Path: in.Path, Line: in.LineAt(r.at.Start), Note: p.say(r.note)})
		if d.group {
			f.Group = append(f.Group, r.skill)
		}
	}
	p.offer(&f, d, doc)
	p.findings = append(p.findings, f)
}

func (p *pass) say(text lang.Text) string {
	return plain.Line(text.In(p.config.Locale))
}

// excerpt keeps enough of a line to show, however long the line is.
func excerpt(doc *document.Document, at document.Span) Excerpt {
	const shown, margin = 200, utf8.UTFMax
	line := doc.LineSpan(doc.LineAt(at.Start))
	end := min(at.End, line.End, at.Start+shown)
	from, to := max(line.Start, at.Start-shown-margin), min(line.End, end+shown+margin)
	text := strings.Clone(plain.MaskPart(doc.Text, from, to)) // A slice would keep the whole file alive.
	boundary := func(offset int) int {
		offset = min(max(offset-from, 0), len(text))
		for range utf8.UTFMax - 1 {
			if offset < len(text) && !utf8.RuneStart(text[offset]) && !doc.Unreadable() {
				offset++
			}
		}
		return offset
	}
	start, stop := boundary(at.Start), boundary(max(end, at.Start))
	return Excerpt{text[boundary(at.Start-shown):start], text[start:stop], text[stop:boundary(end+shown)]}
}

// labels names skills inside a message.
func labels(skills []*skill.Skill) lang.Text {
	const most = 4
	var names []string
	seen := map[string]bool{}
	for _, s := range skills {
		if !seen[s.Label] {
			seen[s.Label] = true
			names = append(names, s.Label)
		}
	}
	return lang.Names(names, most)
}

// spanOf is the first of the keys that the skill has, or its first line.
func spanOf(s *skill.Skill, keys ...string) document.Span {
	for _, key := range keys {
		if field := s.Field(key); field != nil {
			return field.At
		}
	}
	return s.LineSpan(1)
}
