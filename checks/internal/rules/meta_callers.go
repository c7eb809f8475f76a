package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	listItem = lazy.Regexp(`^\s*(?:(?:[-*+]|\d+[.)])\s+|\|\s*)`)
	// leadingName is the name that opens a list item, and markedName a name in code, in a link or with a hyphen.
	leadingName = lazy.Regexp("^[`*\\[@/]*([\\pL\\pN][\\pL\\pN_/-]*)")
	markedName  = lazy.Regexp("`/?([^`\\s@]+)(?:@[^`]*)?`|([^/\\s(`\\[]+)/SKILL\\.md|\\b([a-z0-9]+(?:-[a-z0-9]+)+)\\b|[,，、]\\s*([a-z0-9]+)\\b")
	// endsEntry follows a name that stands alone or before a description, and not in a sentence.
	endsEntry  = lazy.Regexp("^(?:@[\\w.+-]+)?[`*]*(?:\\]\\([^)]*\\))?[`*]*(?:\\s*$|\\s*[:：(（|—–]|\\s+-\\s)")
	onlyNames  = lazy.Regexp(`^(?:[^\s,，、]+\s*[,，、]\s*|\S+ and )*[^\s,，、]+\s*$`)
	saysNobody = lazy.Regexp(`(?i)^[\s*_(（-]*(?:none(?: yet)?|nobody(?: yet)?|n/a|暂无|无)[\s*_.。)）]*$`)
)

// callersList is what a meta-skill's "Used by" section says.
type callersList struct {
	doc    *document.Document
	listed map[*skill.Skill]bool
	wrong  []string
	// These are line numbers. The section's own text is after heading and up to last, before any subheading.
	// lastEntry is the last of its outermost list items that names a skill, or 0.
	heading, last, lastEntry int
	// onlyProse is set when that text is paragraphs alone, and closed when an item more would not fit what it says.
	onlyProse, closed bool
}

func readCallersList(lib *skill.Library, s *skill.Skill, section *document.Section, callers []*skill.Skill) *callersList {
	heading := s.LineAt(section.Content.Start - 1)
	list := &callersList{doc: s.Document, listed: map[*skill.Skill]bool{}, heading: heading, last: heading, onlyProse: true}
	isCaller, isWrong := map[*skill.Skill]bool{}, map[string]bool{}
	for _, caller := range callers {
		isCaller[caller] = true
	}
	end, ownEnd := callersBounds(s, section)
	for number := heading + 1; s.LineSpan(number).Start < end; number++ {
		at, line := s.LineSpan(number), s.Line(number)
		if strings.TrimSpace(line) == "" {
			continue
		}
		own, prose, item := at.Start < ownEnd, s.InProse(at.End-len(strings.TrimLeft(line, " \t"))), listItem.MatchString(line)
		if own {
			list.last, list.onlyProse = number, list.onlyProse && prose && !item
		}
		if !prose {
			continue
		}
		if saysNobody.MatchString(line) {
			list.closed = list.closed || own
			continue
		}
		// An item beneath an entry describes that entry.
		nested := list.lastEntry > 0 && indentOf(line) > indentOf(s.Line(list.lastEntry))
		var isEntry bool
		for n, name := range namesOnLine(line) {
			target := lib.Resolve(s, skill.Reference{Slug: name})
			switch {
			case target != nil && isCaller[target.Main]:
				list.listed[target.Main], isEntry = true, true
			// After the first name, an item describes its caller and may mention anything.
			case !own || nested || item && n > 0 || target != nil && target.Main == s.Main:
			case listsSkill(line, name, target != nil):
				if isEntry = true; !isWrong[name] {
					isWrong[name], list.wrong = true, append(list.wrong, name)
				}
			}
		}
		switch {
		case !isEntry || nested && own:
		case !own || strings.HasPrefix(strings.TrimSpace(line), "|"):
			// Only the author knows the subheading that a caller goes under, or its other columns.
			list.closed = list.closed || list.lastEntry == 0
		case item:
			list.lastEntry = number
		}
	}
	return list
}

// callersBounds gives the offsets at which a section ends, and at which its first subheading starts.
func callersBounds(s *skill.Skill, section *document.Section) (end, ownEnd int) {
	end = section.Content.End
	if footer, found := s.Footer(); found && footer.Start >= section.Content.Start {
		end = min(end, footer.Start)
	}
	if i := slices.IndexFunc(s.Sections, func(other document.Section) bool { return other.At.Start > section.At.Start }); i >= 0 {
		return end, min(end, s.LineSpan(s.LineAt(s.Sections[i].At.Start)).Start)
	}
	return end, end
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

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

// listsSkill tells an entry for a skill from a sentence, or from a caller that is a person or a program.
func listsSkill(line, name string, exists bool) bool {
	if !listItem.MatchString(line) {
		return exists && onlyNames.MatchString(line)
	}
	item := listItem.ReplaceAllString(line, "")
	lead := leadingName.FindStringSubmatch(item)
	if lead == nil || lead[1] != name {
		return false
	}
	rest, marked := item[len(lead[0]):], strings.ContainsAny(item[:1], "`[")
	if exists {
		return marked || endsEntry.MatchString(rest)
	}
	if strings.HasPrefix(item, "[") && !strings.Contains(rest, skill.EntryName) {
		return false
	}
	return skill.IsWellFormedName(name) && endsEntry.MatchString(rest) && (marked || strings.Contains(name, "-"))
}

// add only ever adds lines. An entry that looks wrong may be a caller that we cannot see, so removing it is advice.
func (list *callersList) add(names []string) *skill.Edit {
	doc := list.doc
	switch {
	case len(names) == 0 || list.closed && list.lastEntry == 0:
		return nil
	case list.lastEntry > 0:
		return list.extend(names)
	}
	after := list.heading
	if list.onlyProse {
		after = list.last
	}
	lines := append([]string{""}, callerItems("- ", names)...)
	if doc.Line(after+1) != "" {
		lines = append(lines, "")
	}
	for next := after + 1; next <= list.last; next++ {
		if line := doc.Line(next); strings.TrimSpace(line) != "" {
			if indentOf(line) > 0 {
				// It would become part of the last new item.
				return nil
			}
			break
		}
	}
	return insertAfter(doc, after, lines...)
}

// extend adds items after the last entry and all that belongs to it, with the same marker.
func (list *callersList) extend(names []string) *skill.Edit {
	doc, after := list.doc, list.lastEntry
	marker := listItem.FindString(doc.Line(after))
	for next := after + 1; next <= list.last; next++ {
		line := doc.Line(next)
		if strings.TrimSpace(line) == "" {
			continue
		}
		wraps := next == after+1 && !listItem.MatchString(line) && doc.InProse(doc.LineSpan(next).Start) && !strings.ContainsAny(line[:1], ">-*_")
		if indentOf(line) <= indentOf(marker) && !wraps {
			break
		}
		after = next
	}
	if !doc.InProse(doc.LineSpan(after).End) {
		return nil
	}
	items := callerItems(marker, names)
	digits := strings.Trim(marker, " \t.)")
	if number, err := strconv.Atoi(digits); err == nil {
		for i := range items {
			items[i] = strings.Replace(items[i], digits, strconv.Itoa(number+i+1), 1)
		}
	}
	return insertAfter(doc, after, items...)
}

func callerItems(marker string, names []string) []string {
	var items []string
	for _, name := range names {
		items = append(items, marker+"`"+name+"`")
	}
	return items
}

// certainCallers names the callers that a fix may list: those that certainly need the skill, and whose names are safe in Markdown.
func certainCallers(s *skill.Skill, callers []*skill.Skill) (names []string) {
	for _, caller := range callers {
		if !strings.ContainsAny(caller.Label, "`\n\r") && slices.ContainsFunc(caller.Copies(), func(c *skill.Skill) bool { return c.SurelyNeeds(s) }) {
			names = append(names, caller.Label)
		}
	}
	return names
}

func addCallersSection(s *skill.Skill, names []string) *skill.Edit {
	if _, installed := s.Footer(); installed || len(names) == 0 || s.Has(document.UnclosedFence) || len(s.CodeBlocks) > 0 && s.CodeBlocks[len(s.CodeBlocks)-1].Unclosed {
		return nil
	}
	heading := "## Used by"
	if skill.LanguagesOf(s.Description()).Chinese {
		heading = "## 被谁引用"
	}
	last := s.LineAt(len(strings.TrimRight(s.Text, " \t\n")))
	return insertAfter(s.Document, last, append([]string{"", heading, ""}, callerItems("- ", names)...)...)
}
