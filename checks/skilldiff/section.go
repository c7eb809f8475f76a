package skilldiff

import "github.com/skillsteward/skillsteward/internal/document"

// Section is a heading whose own text, up to the next heading of any level, changed.
type Section struct {
	// Heading is empty for the text above the first one.
	Heading string `json:"heading"`
	Kind    Status `json:"kind"`
	// Line is the heading's, in the old file if the section is no longer there.
	Line  int   `json:"line"`
	Lines Lines `json:"lines"`
	// Was is the heading that it had, and To the supporting file that its text went to.
	Was string `json:"was,omitempty"`
	To  string `json:"to,omitempty"`
	// Into is the heading that its text is now under, and Partly is set if some of a moved text is not there.
	Into   string `json:"into,omitempty"`
	Partly bool   `json:"partly,omitempty"`
	// From is the heading that most of an added section's text was under.
	From string `json:"from,omitempty"`
	// Text is the change below the heading.
	Text TextChange `json:"-"`
	// Nested is set if it came or went as part of the section above it.
	Nested bool `json:"-"`
}

// IsGone reports whether the section is no longer in its file.
func (s Section) IsGone() bool { return s.Kind == Removed || s.To != "" || s.Into != "" }

// most is the percentage of a text that must turn up elsewhere for it to have moved.
const most = 60

func compareSections(before, after *document.Document, files []File) []Section {
	old, current := partsOf(before), partsOf(after)
	pairParts(old, current)
	pairRewritten(old, current)
	returnTails(current)
	returnTails(old)
	moved := outOfOrder(old, current)
	sections := []Section{}
	// These say which file or section each new line is in, and which section each dropped line left.
	inFiles, inSections, origins := map[string]string{}, map[string]string{}, map[string]string{}
	for _, p := range current {
		section := Section{Heading: p.title, Line: p.line}
		switch {
		case p.twin == nil:
			section.Kind, section.Lines.Added, section.Nested = Added, len(splitLines(p.text)), p.parent != nil && p.parent.twin == nil
			section.Text = CompareText("", p.content())
		case !sameWords(p.text, p.twin.text):
			section.Kind, section.Lines = Edited, CompareText(p.twin.text, p.text).Lines
			section.Text = CompareText(p.twin.content(), p.content())
			for _, hunk := range section.Text.Hunks {
				noteLines(origins, hunk.Old, p.twin.title)
			}
			if p.title != p.twin.title {
				section.Was = p.twin.title
			}
		case moved[p]:
			section.Kind, section.Nested = Moved, moved[p.parent]
		default:
			continue
		}
		noteNewLines(inSections, section.Text, p.title)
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
	for _, file := range files {
		noteNewLines(inFiles, file.TextChange, file.Name)
	}
	gone := map[*part]Section{}
	for _, p := range old {
		if p.twin == nil {
			section := goneSection(p, inFiles, inSections)
			above, isGone := gone[p.parent]
			section.Nested = isGone && above.To == section.To && above.Into == section.Into
			gone[p], sections = section, append(sections, section)
		}
	}
	return sections
}

func noteNewLines(arrivals map[string]string, change TextChange, place string) {
	for _, hunk := range change.Hunks {
		noteLines(arrivals, hunk.New, place)
	}
}

// goneSection is a move if most of the text is new in one supporting file or under one other heading.
func goneSection(p *part, inFiles, inSections map[string]string) Section {
	section := Section{Heading: p.title, Kind: Moved, Line: p.line, Lines: Lines{Removed: len(splitLines(p.text))}}
	text := p.content()
	if text == "" {
		text = p.text
	}
	if file, percent := receiver(text, inFiles); percent >= most {
		section.To, section.Partly = file, percent < 100
	} else if heading, percent := receiver(text, inSections); percent >= most {
		section.Into, section.Partly = heading, percent < 100
	} else {
		section.Kind, section.Text = Removed, CompareText(p.content(), "")
	}
	return section
}
