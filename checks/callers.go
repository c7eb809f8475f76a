package checks

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	listItem = lazy.Regexp(`^\s*(?:[-*+]|\d+[.)]|\|)\s*`)
	// leadingName is the name that opens a list item, and markedName a name in code, in a link or with a hyphen.
	leadingName = lazy.Regexp("^[`*\\[@/]*([\\pL\\pN][\\pL\\pN_/-]*)")
	markedName  = lazy.Regexp("`/?([^`\\s@]+)(?:@[^`]*)?`|([^/\\s(`\\[]+)/SKILL\\.md|\\b([a-z0-9]+(?:-[a-z0-9]+)+)\\b|[,，、]\\s*([a-z0-9]+)\\b")
	saysNobody  = lazy.Regexp(`(?i)^[\s*_(（-]*(?:none(?: yet)?|nobody(?: yet)?|n/a|暂无|无)[\s*_.。)）]*$`)
)

// callersList is what a meta-skill's "Used by" section says.
type callersList struct {
	doc     *document.Document
	heading int
	lines   []string
	listed  map[*skill.Skill]bool
	wrong   []string
	// obsolete lines hold nothing but a wrong entry. tangled is set when a wrong entry has no line of its own.
	obsolete map[int]bool
	tangled  bool
}

func readCallersList(lib *skill.Library, s *skill.Skill, section *document.Section, callers []*skill.Skill) *callersList {
	list := &callersList{doc: s.Document, heading: s.LineAt(section.Content.Start - 1), listed: map[*skill.Skill]bool{}, obsolete: map[int]bool{}}
	isCaller := map[*skill.Skill]bool{}
	for _, caller := range callers {
		isCaller[caller] = true
	}
	content := section.Content
	if footer, found := s.Footer(); found && footer.Start >= content.Start {
		content.End = min(content.End, footer.Start)
	}
	if text := strings.TrimRight(s.Slice(content), " \t\n"); text != "" {
		list.lines = strings.Split(text, "\n")
	}
	for i, line := range list.lines {
		list.obsolete[i] = saysNobody.MatchString(line)
		var right bool
		var wrong []string
		for n, name := range namesOnLine(line) {
			target := lib.Resolve(s, skill.Reference{Slug: name})
			// After the first name, an item describes its caller and may mention anything.
			isEntry := !listItem.MatchString(line) || n == 0
			switch {
			case target != nil && isCaller[target.Main]:
				list.listed[target.Main], right = true, true
			case !isEntry || list.obsolete[i] || slices.Contains(wrong, name):
			case target != nil && target.Main != s.Main, target == nil && namesSkill(line, name):
				wrong = append(wrong, name)
			}
		}
		if len(wrong) > 0 {
			list.wrong = append(list.wrong, wrong...)
			list.obsolete[i] = true
			list.tangled = list.tangled || right || !listItem.MatchString(line)
		}
	}
	return list
}

func namesOnLine(line string) []string {
	var names []string
	if match := leadingName.FindStringSubmatch(listItem.ReplaceAllString(line, "")); match != nil {
		names = append(names, match[1])
	}
	for _, match := range markedName.FindAllStringSubmatch(line, -1) {
		names = append(names, strings.Join(match[1:], ""))
	}
	return names
}

// namesSkill tells an entry for a skill that is gone from the first word of a sentence.
func namesSkill(line, name string) bool {
	item := strings.TrimSpace(listItem.ReplaceAllString(line, ""))
	return listItem.MatchString(line) && wellFormedName.MatchString(name) && (item == name || strings.Contains(name, "-") || strings.ContainsAny(item[:1], "`["))
}

func (list *callersList) mend(omitted []*skill.Skill) *skill.Edit {
	isTable := slices.ContainsFunc(list.lines, func(line string) bool { return strings.HasPrefix(line, "|") })
	if list.tangled || isTable && len(omitted) > 0 {
		return nil
	}
	lines := []string{list.doc.Line(list.heading)}
	insertAt := -1
	for i, line := range list.lines {
		if !list.obsolete[i] {
			lines = append(lines, line)
		}
		if listItem.MatchString(line) || list.obsolete[i] || insertAt == len(lines)-1 && strings.HasPrefix(line, " ") {
			insertAt = len(lines)
		}
	}
	if insertAt < 0 {
		lines = append(lines, "")
		insertAt = len(lines)
	}
	return &skill.Edit{Line: list.heading, Remove: 1 + len(list.lines), Insert: slices.Insert(lines, insertAt, callerItems(omitted)...)}
}

func callerItems(callers []*skill.Skill) []string {
	var items []string
	for _, caller := range callers {
		items = append(items, "- `"+caller.Label+"`")
	}
	return items
}

func addCallersSection(s *skill.Skill, callers []*skill.Skill) *skill.Edit {
	if _, installed := s.Footer(); installed || s.Has(document.UnclosedFence) || len(s.CodeBlocks) > 0 && s.CodeBlocks[len(s.CodeBlocks)-1].Unclosed {
		return nil
	}
	heading := "## Used by"
	if skill.LanguagesOf(s.Description()).Chinese {
		heading = "## 被谁引用"
	}
	last := s.LineAt(len(strings.TrimRight(s.Text, " \t\n")))
	return insertAfter(s.Document, last, append([]string{"", heading, ""}, callerItems(callers)...)...)
}
