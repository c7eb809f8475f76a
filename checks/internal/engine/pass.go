package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Pass is one rule at work on one file, one skill or the library. It is not shared between goroutines.
type Pass struct {
	*Run
	rule     *Rule
	findings []finding.Finding
	skipped  []skill.Skipped
	notes    []string
	tallies  tallies
	done     []string
	// uncacheable is set once the findings depend on more than the rules read.
	uncacheable bool
}

// Draft is a finding as a rule states it.
type Draft struct {
	// In is the file, if it is not the skill's entry file.
	In *document.Document
	At document.Span
	// Position is set when In is only a part of the file.
	Position func(offset int) (line, column int)
	// Subject tells this finding from the rule's others on the skill or file. It holds no line number or score.
	Subject       string
	Message, Help lang.Text
	// Severity is set where it differs from the rule's default.
	Severity finding.Severity
	Related  []Relation
	// Group makes it a finding about the skill and all the related ones together.
	Group bool
	// LibraryWide makes it the same finding on whichever skill it stands.
	LibraryWide bool
	// Disables are the skills that the fault keeps from loading, where they are not the one that it is reported on.
	Disables []*skill.Skill
	// StillLoads is set for a milder case of a rule whose reason is Unloadable.
	StillLoads bool
	// Habit names what the skill does, if a repository may do so on purpose. Where most siblings do, it is said once.
	Habit Habit
	// Origin is equal for the drafts of a rule that one step mends. They are said once, and counted with the noun Plural, if set.
	Origin string
	Plural lang.Text

	// Fix must keep every word outside Replaces. FixTitle says what it does, with a verb.
	Fix      *skill.Edit
	FixTitle lang.Text
	Replaces document.Span
	// EnablesFrontmatter says that the frontmatter may have no effect until the fix is made.
	EnablesFrontmatter bool
}

// Relation is another place that a draft is about: in a skill's entry file, or in the file In.
type Relation struct {
	Skill *skill.Skill
	In    *document.Document
	At    document.Span
	Note  lang.Text
}

// Report makes a finding about a skill. With a nil skill, it is about the file d.In, which belongs to none.
func (p *Pass) Report(s *skill.Skill, d Draft) { p.report(p.rule, s, d) }

// ReportFile makes a finding about the file d.In, for the skill that it belongs to, if any.
func (p *Pass) ReportFile(d Draft) { p.Report(p.Lib.Owner(d.In.Path), d) }

// ReportAs is Report for one reading that serves several rules. It does nothing if the rule is not run.
func (p *Pass) ReportAs(id string, s *skill.Skill, d Draft) {
	if rule := p.enabled.byID(id); rule != nil {
		p.report(rule, s, d)
	}
}

// Once does work that several rules share only for the first of them, on each skill or file.
func (p *Pass) Once(name string, work func()) {
	if !slices.Contains(p.done, name) {
		p.done = append(p.done, name)
		work()
	}
}

// Skip says that something could not be checked, which makes the run incomplete.
func (p *Pass) Skip(name string, cause error) {
	p.skipped = append(p.skipped, skill.Skipped{Path: name, Cause: cause})
}

// Note says that something was checked in a lesser way than asked for.
func (p *Pass) Note(text lang.Text) { p.notes = append(p.notes, p.say(text)) }

func (p *Pass) report(rule *Rule, s *skill.Skill, d Draft) {
	doc := d.In
	if doc == nil {
		doc = s.Document
	}
	f := finding.Finding{Rule: rule.ID, Path: doc.Path, Owner: doc.Path, Main: doc.Path, Related: []finding.Related{}}
	setOwner(&f, s)
	if f.Severity = p.Config.Severity(rule.ID, rule.Group, f.Owner, f.Path, cmp.Or(d.Severity, rule.Severity)); f.Severity == finding.Off {
		return
	}
	f.Identity = finding.Identity{Subject: d.Subject, LibraryWide: d.LibraryWide}
	f.Origin, f.Habit = d.Origin, finding.Habit{Name: d.Habit.Name, Severity: d.Habit.Severity, Evident: d.Habit.Evident, MinSharing: d.Habit.MinSharing}
	if !d.Group && !d.LibraryWide && !p.admit(&f) {
		return
	}
	f.Excerpt = p.excerpt(doc, d)
	if d.Position == nil {
		d.Position = doc.Position
	}
	f.Line, f.Column = d.Position(d.At.Start)
	f.EndLine, f.EndColumn = d.Position(d.At.Start + len(strings.TrimRight(doc.Text[d.At.Start:min(max(d.At.End, d.At.Start), len(doc.Text))], "\n")))
	f.Message, f.Help, f.Plural = p.say(d.Message), p.say(d.Help), p.say(d.Plural)
	if f.Reason = rule.reasonAt(f.Severity); d.Group {
		f.Group = []string{f.Owner}
	}
	if d.StillLoads {
		f.Reason = ""
	}
	for _, disabled := range d.Disables {
		f.Disabled = append(f.Disabled, disabled.Path)
	}
	for _, r := range d.Related {
		if r.In == nil {
			r.In = r.Skill.Document
		}
		f.Related = append(f.Related, finding.Related{Path: r.In.Path, Line: r.In.LineAt(r.At.Start), Note: p.say(r.Note)})
		if d.Group {
			f.Group = append(f.Group, r.Skill.Path)
		}
	}
	p.attachFix(&f, d, doc)
	f.Cause = strings.Join([]string{f.Rule, f.Severity.String(), strings.Replace(f.Message, plain.Code(f.Skill), "", 1), f.Help}, "\x00")
	p.findings = append(p.findings, f)
}

// setOwner fills in what depends on the rest of the library, and so cannot be cached.
func setOwner(f *finding.Finding, s *skill.Skill) {
	if s != nil {
		f.Skill, f.Owner, f.Main = s.Label, s.Path, s.Main.Path
	}
}

func (r *Run) say(text lang.Text) string { return plain.Line(text.In(r.Locale)) }
