package skilldiff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// Section is a heading whose own text, up to the next heading of any level, changed.
type Section struct {
	// Heading is empty for the text above the first one.
	Heading string `json:"heading"`
	Kind    Status `json:"kind"`
	// Line is the heading's, in the old file if the section is no longer there.
	Line  int   `json:"line"`
	Lines Lines `json:"lines"`
	// Was is the heading that it had, and To the file that its text went to.
	Was string `json:"was,omitempty"`
	To  string `json:"to,omitempty"`
	// Into is the heading that its text is now under, and Partly is set if some of a moved text is not there.
	Into   string `json:"into,omitempty"`
	Partly bool   `json:"partly,omitempty"`
	// SomeIn is the file that got some of the text that a removed or edited section lost.
	// SomeUnder is the heading in the same file that did.
	SomeIn    string `json:"some_in,omitempty"`
	SomeUnder string `json:"some_under,omitempty"`
	// From is the heading that most of an added section's text was under.
	From string `json:"from,omitempty"`
	// Text is the change below the heading.
	Text TextChange `json:"-"`
	// Within is the line of the section that it came, went or moved as a part of, or 0.
	Within int `json:"-"`
}

// IsGone reports whether the section is no longer in its file.
func (s Section) IsGone() bool { return s.Kind == Removed || s.To != "" || s.Into != "" }

func (s Section) destination() [4]string { return [4]string{s.To, s.Into, s.SomeIn, s.SomeUnder} }

// The percentages of a text that must turn up elsewhere for it to have moved, and for that to be worth saying.
const most, some = 60, 20

// compareSections compares two states of the named file. If the change reaches text
// whose headings are in doubt, it lists only what is sure above it, and gives the line where that text begins.
func compareSections(before, after *document.Document, file string, inFiles *arrivals) (sections []Section, unpairedFrom int) {
	was, is := outlineOf(before), outlineOf(after)
	if was.doubtful == is.doubtful || before.Text == "" {
		return compareParts(partsOf(was), partsOf(is), file, inFiles), 0
	}
	old, current := was.sureParts(), is.sureParts()
	sections = compareParts(old, current, file, inFiles)
	// A section that seems gone may lie in the doubtful text, and one that seems new may have come from it.
	isUnsure := func(s Section) bool {
		return s.IsGone() || s.Kind == Added && strings.Contains(was.doubtful, s.Heading)
	}
	if was.doubtful == "" || is.doubtful == "" || slices.ContainsFunc(sections, isUnsure) {
		sections = []Section{}
	}
	return sections, is.LineAt(len(is.Text) - len(is.doubtful))
}

func compareParts(old, current []*part, file string, inFiles *arrivals) []Section {
	pairParts(old, current)
	pairRewritten(old, current)
	pairByChildren(current)
	pairSiblings(old, current, isReworded)
	pairByPlace(old, current)
	pairSiblings(old, current, isShortened)
	pairTranslated(old, current)
	returnTails(current)
	returnTails(old)
	moved := outOfOrder(old, current)
	sections := []Section{}
	// These say which section each new line is in, and which section each dropped line left.
	inSections, origins := &arrivals{}, map[string]string{}
	for _, p := range current {
		section := Section{Heading: p.title, Line: p.line}
		switch {
		case p.twin == nil:
			section.Kind, section.Lines.Added = Added, len(splitLines(p.text))
			if p.parent != nil && p.parent.twin == nil {
				section.Within = p.parent.line
			}
			section.Text = CompareText("", p.content())
		case !sameWords(p.text, p.twin.text):
			section.Kind, section.Lines = Edited, CompareText(p.twin.text, p.text).Lines
			section.Text = CompareText(p.twin.content(), p.content())
			section.SomeIn = shedTo(section, file, inFiles)
			for _, hunk := range section.Text.Hunks {
				noteLines(origins, hunk.Old, p.twin.title)
			}
			if p.title != p.twin.title {
				section.Was = p.twin.title
			}
		case moved[p]:
			if section.Kind = Moved; moved[p.parent] {
				section.Within = p.parent.line
			}
		default:
			continue
		}
		inSections.note(p.title, section.Text)
		sections = append(sections, section)
	}
	for i, section := range sections {
		if section.Kind != Added || len(section.Text.Hunks) == 0 {
			continue
		}
		if heading, percent := receiver(section.Text.Hunks[0].New, origins); percent >= most {
			sections[i].From = heading
		}
	}
	gone := map[*part]Section{}
	for _, p := range old {
		if p.twin == nil {
			section := goneSection(p, file, inFiles, inSections)
			if above, isGone := gone[p.parent]; isGone && above.destination() == section.destination() {
				section.Within = above.Line
			}
			gone[p], sections = section, append(sections, section)
		}
	}
	return sections
}

// goneSection is a move if most of the text is new in one other file or under one other heading.
func goneSection(p *part, file string, inFiles, inSections *arrivals) Section {
	section := Section{Heading: p.title, Kind: Moved, Line: p.line, Lines: Lines{Removed: len(splitLines(p.text))}}
	text := cmp.Or(withoutFooter(p.content()), p.text)
	to, share := inFiles.find(text, file)
	heading, percent := inSections.find(text, "")
	switch {
	case share >= most:
		section.To, section.Partly = to, share < 100
		return section
	case percent >= most:
		section.Into, section.Partly = heading, percent < 100
		return section
	case share >= max(some, percent):
		section.SomeIn = to
	case percent >= some:
		section.SomeUnder = heading
	}
	section.Kind, section.Text = Removed, CompareText(p.content(), "")
	return section
}

// withoutFooter drops a closing comment, which belongs to the page and stays below whichever section is last.
func withoutFooter(text string) string {
	if i := strings.LastIndex(text, "\n<!--"); i >= 0 && strings.HasSuffix(text, "-->") {
		return text[:i]
	}
	return text
}

// shedTo is the file that got some of what a section lost, if it shrank by more than a few lines.
func shedTo(section Section, file string, inFiles *arrivals) string {
	const fewLines = 5
	if section.Lines.Removed-section.Lines.Added < fewLines {
		return ""
	}
	var dropped strings.Builder
	for _, hunk := range section.Text.Hunks {
		dropped.WriteString(hunk.Old + "\n")
	}
	if to, share := inFiles.find(dropped.String(), file); share >= some {
		return to
	}
	return ""
}
