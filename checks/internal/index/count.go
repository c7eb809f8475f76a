package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// numberEnd closes the emphasis, the tag or the generator's marker around a number.
const numberEnd = `(?:<!--[^>]{0,80}-->|</\w+>)?\**`

var (
	// A count stands before the word, as in "12 modular skills" and "12 个技能", or after it, as in a badge, a table or a key.
	countForm = lazy.Regexp(`(?i)(?:^|[^\w.#$/+–第这這那前后後每百千一二三四五六七八九十-])(\d{1,5}|` + englishNumber + `|` + chineseNumber + `)` + numberEnd + `(?:[ -]\**(?:[a-z&][\w/-]*,? ){0,5}?[*\[]*skills\b| ?[个個项項款大] ?[^\s\d，。、,|]{0,12}? ?(?:技能|skills?\b))` +
		`|(?:\bskills|技能[总總]?[数數]?量?|total_?skills|skills?_?(?:count|total))\**(?:-|"?\s*[:：=|(（]\s*)\**(\d{1,5})(?:$|[^\w.+%])`)
	// pastTitle matches the heading of release notes, whose counts were right at the time.
	pastTitle = lazy.Regexp(`(?i)change ?log|release|what'?s new|history|updates?\b|news|\bv?\d+\.\d+|\d{4}-\d\d|更新|日志|版本`)
	// picksSome ends the text before a number that is of some skills, not of all.
	picksSome   = lazy.Regexp(`(?i)\b(?:first|last|top|other|next|original|these|those|least|most|to|or|than|over|about|hundred(?: and)?) \**$`)
	countHeader = lazy.Regexp(`(?i)^(?:(?:#|no\.|number of) ?)?(?:skills?|技能) ?(?:count|[数數]量?)?$`)
	digits      = lazy.Regexp(`\d+`)
)

// Count is a stated number of skills, or of what ships with them.
type Count struct {
	Number int
	Noun   Noun
	// Written is the number as it stands, in digits or words.
	Written string
	At      document.Span
	// line and phrase are the text around the number, without digits, by which it is known again after an edit.
	line, phrase string
	// context is the line and its heading or entry, which may name the folder that is counted.
	context string
}

// maxCounts is more than any page states. Pairing counts takes time with the square of their number.
const maxCounts = 500

// Counts finds the counts that a file states of today's skills.
func Counts(doc *document.Document) (counts []Count) {
	for _, c := range append(countsInLines(doc), countsInTables(doc)...) {
		isPast := false
		for _, section := range doc.Sections {
			if section.Content.Contains(c.At.Start) && section.Level > 1 {
				c.context, isPast = section.Title+" "+c.context, isPast || pastTitle.MatchString(section.Title)
			}
		}
		if !isPast && !slices.ContainsFunc(counts, func(other Count) bool { return other.At == c.At }) {
			counts = append(counts, c)
		}
	}
	return counts
}

func newCount(doc *document.Document, at document.Span, line, phrase string) Count {
	written := doc.Slice(at)
	withoutNumbers := func(text string) string { return digits.ReplaceAllString(strings.Replace(text, written, "", 1), "") }
	return Count{Number: parseNumber(written), Noun: Skills, Written: written, At: at, line: withoutNumbers(line), phrase: withoutNumbers(phrase), context: line}
}

func countsInLines(doc *document.Document) (counts []Count) {
	const maxLineLength, contextLines = 2000, 4
	for number := 1; number <= doc.LineAt(len(doc.Text)) && len(counts) < maxCounts; number++ {
		at := doc.LineSpan(number)
		if len(doc.Slice(at)) > maxLineLength {
			continue
		}
		// "12 agents and skills" is read as the nearer word has it.
		for _, c := range append(partCountsIn(doc, at), skillCountsIn(doc, at)...) {
			if !document.IsMarkdown(doc.Path) {
				c.context = doc.Text[doc.LineSpan(max(number-contextLines, 1)).Start:doc.LineSpan(number+contextLines).End]
			}
			counts = append(counts, c)
		}
	}
	return counts
}

func skillCountsIn(doc *document.Document, at document.Span) (counts []Count) {
	line := doc.Slice(at)
	if !strings.Contains(strings.ToLower(line), "skill") && !strings.Contains(line, "技能") {
		return nil
	}
	for _, match := range countForm.FindAllStringSubmatchIndex(line, -1) {
		start, end := max(match[2], match[4]), max(match[3], match[5])
		if isWord := line[start] > '9'; !isWord || !picksSome.MatchString(line[:start]) {
			counts = append(counts, newCount(doc, document.Span{Start: at.Start + start, End: at.Start + end}, line, line[match[0]:match[1]]))
		}
	}
	return counts
}

// countsInTables finds the numbers in a column headed "Skills". The cells before each say what it counts.
func countsInTables(doc *document.Document) (counts []Count) {
	for table := range tables(doc.Text) {
		column := slices.IndexFunc(table[0].cells, func(c cell) bool { return countHeader.MatchString(c.unmarked().text) })
		for _, r := range table[1:] {
			if column < 1 || column >= len(r.cells) || len(counts) == maxCounts {
				continue
			}
			if number := r.cells[column].unmarked(); number.text != "" && digits.FindString(number.text) == number.text {
				label := doc.Text[r.cells[0].start:number.start]
				counts = append(counts, newCount(doc, document.Span{Start: number.start, End: number.start + len(number.text)}, label, label))
			}
		}
	}
	return counts
}

// Counterpart finds what the count at index i was before an edit: the one on a line that reads the same, or else with the same wording.
func Counterpart(before, after []Count, i int) (Count, bool) {
	for _, key := range []func(Count) string{func(c Count) string { return c.line + c.phrase }, func(c Count) string { return c.phrase }} {
		isOther := func(c Count) bool { return key(c) != key(after[i]) }
		was, is := slices.DeleteFunc(slices.Clone(before), isOther), slices.DeleteFunc(slices.Clone(after), isOther)
		if len(was) == len(is) {
			return was[slices.Index(is, after[i])], true
		}
	}
	return Count{}, false
}

// Measure is one way to count what is below a folder.
type Measure struct {
	Folder string
	noun   Noun
	way    string
}

// Skills are counted by their entry files, with or without the folder's own, or each once, without its mirrors and parts.
const everyFile, withOwn, eachOnce = "every file", "with its own", "each once"

// Tally counts a library's skills in each way that a repository might.
type Tally struct {
	Totals map[Measure]int
	roots  map[string]bool
}

// NewTally counts once for all the files.
func NewTally(lib *skill.Library) Tally {
	t := Tally{map[Measure]int{}, map[string]bool{}}
	seen := map[Measure]map[*skill.Skill]bool{}
	for _, s := range lib.Skills {
		t.roots[s.Root], t.roots[strings.Split(s.Path, "/")[0]] = true, true
		if s.Layout != skill.Flat {
			t.Totals[Measure{s.Dir, Skills, withOwn}]++
		}
		for dir := s.Dir; dir != "."; {
			dir = path.Dir(dir)
			t.Totals[Measure{dir, Skills, everyFile}]++
			t.Totals[Measure{dir, Skills, withOwn}]++
		}
		for _, dir := range foldersAbove(lib, s) {
			distinct := Measure{dir, Skills, eachOnce}
			if seen[distinct] == nil {
				seen[distinct] = map[*skill.Skill]bool{}
			}
			seen[distinct][s.Main] = true
			t.Totals[distinct] = len(seen[distinct])
		}
	}
	t.countParts(lib)
	return t
}

// OnlyMoved reports whether a folder's own skill went down among the others, or came up from them, so that it holds the same skills as before.
func (t Tally) OnlyMoved(was Tally, m Measure) bool {
	all, below := Measure{m.Folder, Skills, withOwn}, Measure{m.Folder, Skills, everyFile}
	return m.noun == Skills && t.Totals[all] == was.Totals[all] && t.Totals[below] != was.Totals[below]
}

// Matching lists the measures that give a count. A small number fits many folders by chance,
// so a folder counts only if it is the file's own, is named beside the count, or holds most of the skills.
func (t Tally) Matching(c Count, scope string) (measures []Measure) {
	for m, total := range t.Totals {
		if total != c.Number || m.noun != c.Noun || m.way == withOwn && total == 1 || !skill.IsWithin(m.Folder, scope) {
			continue
		}
		name := path.Base(strings.TrimSuffix(m.Folder, "/skills"))
		isMain := t.roots[m.Folder] && 2*t.Totals[Measure{m.Folder, Skills, eachOnce}] > t.Totals[Measure{scope, Skills, eachOnce}]
		if m.Folder == scope || isMain || name != "skills" && strings.Contains(strings.ToLower(c.context), strings.ToLower(name)) {
			measures = append(measures, m)
		}
	}
	slices.SortFunc(measures, func(a, b Measure) int {
		return cmp.Or(strings.Compare(a.Folder, b.Folder), strings.Compare(a.way, b.way))
	})
	return measures
}
