package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var referenceUndeclaredRule = engine.Rule{
	ID: "reference-undeclared", Group: "references", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("The body calls a skill that `depends_on` omits", "正文调用了 `depends_on` 中没有的技能"),
	Explanation: lang.T("A call is a line that uses a meta-skill, or that says to read another `SKILL.md` first. Undeclared, that skill is not installed along with this one. It is only a notice when the skill declares nothing and the target is no meta-skill, and not even that among 20 or more skills of which none has `depends_on`. Other links, examples and hand-offs that hold only in some cases are mentions and need no declaration, and neither do a skill's own nested skills.",
		"“调用”指使用元技能的行，或要求先阅读另一个 `SKILL.md` 的行。不声明的话，被调用的技能不会随本技能一起安装。若技能没有任何声明且目标不是元技能，则只是提示；若技能库有 20 个以上的技能且都没有 `depends_on`，则不作提示。其他链接、示例和只在某些情况下才发生的转交只算提及，无需声明；嵌套在本技能内的技能也无需声明。"),
	CheckSkill: checkUndeclared,
}

// declaresNothing is set for a library that has grown large with no declared dependency, and so does without them on purpose.
type declaresNothing bool

func findDeclaresNothing(r *engine.Run) declaresNothing {
	const large = 20
	return declaresNothing(len(r.Lib.Skills) >= large && !slices.ContainsFunc(r.Lib.Skills, func(s *skill.Skill) bool { return s.DependencyField() != nil }))
}

func checkUndeclared(p *engine.Pass, s *skill.Skill) {
	if !s.FrontIsWhole() {
		return
	}
	declares, seen := s.DependencyField() != nil, map[*skill.Skill]bool{s.Main: true}
	var calls []skill.Reference
	var names []string
	// Declarations come first.
	for _, r := range s.References {
		declares = declares || r.Strength == skill.Declaration
		if r.Target == nil || r.Strength == skill.Mention || seen[r.Target.Main] || s.Contains(r.Target) {
			continue
		}
		if seen[r.Target.Main] = true; r.Strength == skill.Call {
			calls = append(calls, r)
			if s.SurelyNeeds(r.Target) && !cyclesOf(p).together(s, r.Target) && p.Lib.Resolve(s, skill.Reference{Slug: r.Target.Label}) == r.Target {
				names = append(names, r.Target.Label)
			}
		}
	}
	// One edit declares them all, since a first declaration turns the other notices into warnings.
	var fix *skill.Edit
	if len(names) > 0 && (declares || len(names) == len(calls)) {
		fix = addDependencies(s, names)
	}
	for _, r := range calls {
		d := engine.Draft{
			At: r.At, Subject: r.Target.Slug,
			Message: lang.T("the skill calls %s, but `depends_on` does not list it", "技能调用了 %s，但 `depends_on` 中没有它", plain.Code(r.Target.Label)),
			Help:    lang.T("add it, so that the two are installed and reviewed together", "请把它加上，这样两者才会一起安装和评审"),
		}
		if !declares && !r.Target.IsMeta() {
			d.Severity, d.Habit = finding.Notice, engine.Habit{Name: r.Target.Main.Path}
			if engine.Shared(p.Run, findDeclaresNothing) {
				d.Habit = engine.Habit{Name: "declares nothing", Severity: finding.Off, Evident: true}
			}
		}
		if cyclesOf(p).together(s, r.Target) {
			d.Help = lang.T("declaring it would make a cycle; reword the line if it is no prerequisite", "声明它会形成循环依赖；如果它并非前置条件，请改写这一行")
		} else if slices.Contains(names, r.Target.Label) {
			d.Fix, d.FixTitle = fix, lang.T("Declare the dependency", "声明依赖")
		}
		p.Report(s, d)
	}
}

var yamlWords = []string{"true", "false", "null", "yes", "no", "on", "off"}

// addDependencies adds dependencies to the list that the skill has, or starts one under metadata.
func addDependencies(s *skill.Skill, names []string) *skill.Edit {
	if len(s.Faults) > 0 || slices.ContainsFunc(names, func(name string) bool {
		return !bareName.MatchString(name) || slices.Contains(yamlWords, strings.ToLower(name))
	}) {
		return nil
	}
	name := strings.Join(names, ", ")
	field := s.DependencyField()
	if field == nil {
		field = s.Front.Get("metadata").Get("openclaw").Get("requires").Get("skills")
	}
	if field == nil {
		return addMetadata(s.Document, "depends_on: "+name)
	}
	if field.Kind == document.List && field.Style == document.Bare {
		last := field.Children[len(field.Children)-1]
		if marker := leadIn(s.Document, last.At); strings.TrimSpace(marker) == "-" {
			return insertAfter(s.Document, last.LastLine, strings.Split(marker+strings.Join(names, "\n"+marker), "\n")...)
		}
		return nil
	}
	return appendOnOneLine(s.Document, field, name)
}

func appendOnOneLine(doc *document.Document, field *document.Field, name string) *skill.Edit {
	after := func(offset int, text string) *skill.Edit {
		return replace(doc, document.Span{Start: offset, End: offset}, text)
	}
	written := doc.Slice(field.At)
	switch {
	case field.Line != field.LastLine || field.Style == document.Indirect:
		return nil
	case field.Kind == document.List && len(field.Children) == 0:
		return after(field.At.Start+1, name)
	case field.Kind == document.List:
		last := field.Children[len(field.Children)-1]
		if last.Kind != document.String || len(doc.Slice(last.At)) > len(last.Text)+2 {
			return nil
		}
		return after(last.At.End, ", "+name)
	case field.Kind == document.Null && strings.TrimSpace(doc.Line(field.Line)) == field.Key+":":
		return after(field.KeyAt.End+1, " "+name)
	case field.Kind != document.String:
		return nil
	case written == field.Text:
		return after(field.At.End, ", "+name)
	case field.Style == document.Quoted && len(written) == len(field.Text)+2:
		if field.Text != "" {
			name = ", " + name
		}
		return after(field.At.End-1, name)
	}
	return nil
}

// addMetadata adds a line under metadata, which every host accepts.
func addMetadata(doc *document.Document, entry string) *skill.Edit {
	metadata := doc.Front.Get("metadata")
	switch {
	case doc.Front.Style != document.Bare || len(doc.Front.Children) == 0:
		return nil
	case metadata == nil:
		indent := leadIn(doc, doc.Front.Children[0].KeyAt)
		return insertAfter(doc, doc.LineAt(doc.Header.End-1), indent+"metadata:", indent+"  "+entry)
	case metadata.Kind == document.Map && metadata.Style == document.Bare:
		// First, because nothing can come between a value and the lines that trail it.
		return insertAfter(doc, metadata.Line, leadIn(doc, metadata.Children[0].KeyAt)+entry)
	}
	return nil
}
