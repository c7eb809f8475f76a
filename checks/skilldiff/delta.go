// Package skilldiff says what a change does to one skill: what the skill can now do, which
// parts of its text changed, and what it costs. These are facts for a reader, not findings.
package skilldiff

import (
	"math"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/words"
)

// Delta is the difference between two states of a skill.
type Delta struct {
	// Lines counts over all of the skill's text files.
	Lines Lines `json:"lines"`
	// Sections are those of the entry file.
	Sections []Section `json:"sections"`
	// UnpairedFrom is the line of a fence that cannot be paired, if the text changed from there on. Sections ends above it.
	UnpairedFrom int       `json:"unpaired_from,omitempty"`
	Gains        []Ability `json:"gains"`
	Losses       []Ability `json:"losses"`
	// Mentions are the other hosts, variables and imports that are new to the text.
	Mentions []Ability `json:"mentions,omitempty"`
	Tokens   Tokens    `json:"tokens"`
	// Files are the supporting files that changed.
	Files []File `json:"files"`
	// Body is the change to the entry file below its frontmatter.
	Body TextChange `json:"-"`
	// BeyondSource counts the lines of a new copy that its source lacks.
	BeyondSource int `json:"beyond_source,omitempty"`
}

// Tokens are estimates for the listing, which every conversation carries, and for the body.
type Tokens struct {
	Listing Cost `json:"listing"`
	Body    Cost `json:"body"`
}

// Cost is a number of tokens in each state.
type Cost struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// Empty is the Delta of a skill about which nothing is known.
func Empty() Delta {
	return Delta{Sections: []Section{}, Gains: []Ability{}, Losses: []Ability{}, Files: []File{}}
}

// Comparer analyses the changes between two libraries.
type Comparer struct{ before, after library }

// NewComparer reads nothing yet.
func NewComparer(before, after *skill.Library) Comparer {
	return Comparer{newLibrary(before), newLibrary(after)}
}

// Of analyses one change. It reads the skill's other files only if those that changed seem to gain or lose something.
func (c Comparer) Of(change skill.Change) Delta {
	before, after := newState(change.Before, c.before), newState(change.After, c.after)
	d := compareTexts(change, before, after)
	if change.After != nil {
		d.Gains, d.Losses = compareAbilities(before, after, d.Files)
		d.Mentions = newMentions(before, after, d)
	}
	return d
}

// OfCopy analyses a new copy of a skill, which gains only what that skill lacks.
func (c Comparer) OfCopy(change skill.Change, original *skill.Skill) Delta {
	after, source := newState(change.After, c.after), newState(original, c.after)
	d := compareTexts(change, newState(nil, c.before), after)
	d.Gains, d.BeyondSource = newIn(after.abilities(after.names()), source), linesBeyond(after, source)
	return d
}

// Nearest picks the source that leaves a new copy the fewest lines of its own, and of equals the first.
func (c Comparer) Nearest(mirror *skill.Skill, sources []*skill.Skill) *skill.Skill {
	after := newState(mirror, c.after)
	nearest, fewest := sources[0], math.MaxInt
	for i := 0; i < len(sources) && len(sources) > 1 && fewest > 0; i++ {
		if lines := linesBeyond(after, newState(sources[i], c.after)); lines < fewest {
			nearest, fewest = sources[i], lines
		}
	}
	return nearest
}

// compareTexts fills in all but the abilities.
func compareTexts(change skill.Change, before, after *state) Delta {
	d := Empty()
	d.Tokens = Tokens{
		Listing: Cost{words.Tokens(Listing(change.Before)), words.Tokens(Listing(change.After))},
		Body:    Cost{words.Tokens(before.body()), words.Tokens(after.body())},
	}
	d.Files = compareFiles(change, before, after)
	d.Lines = CompareText(before.entry().Text, after.entry().Text).Lines
	for _, file := range d.Files {
		d.Lines.Added += file.Lines.Added
		d.Lines.Removed += file.Lines.Removed
	}
	if change.BodyChanged {
		d.Body = CompareText(before.body(), after.body())
	}
	if change.After == nil {
		return d
	}
	inFiles := &arrivals{}
	entryName := change.After.Relative(change.After.Path)
	inFiles.note(entryName, d.Body)
	for _, file := range d.Files {
		inFiles.note(file.Name, file.TextChange)
	}
	if change.BodyChanged || change.Before == nil {
		d.Sections, d.UnpairedFrom = compareSections(before.entry(), after.entry(), entryName, inFiles)
	}
	for i, file := range d.Files {
		if file.Role == Document && file.Kind == Edited && !file.Unread {
			if sections, unpairedFrom := compareSections(before.content(file.Name).Document, after.content(file.Name).Document, file.Name, inFiles); unpairedFrom == 0 {
				d.Files[i].Sections = sections
			}
		}
	}
	return d
}

func linesBeyond(mirror, source *state) int {
	lines := CompareText(source.entry().Text, mirror.entry().Text).Lines.Added
	for name := range mirror.files {
		lines += CompareText(source.content(name).Text, mirror.content(name).Text).Lines.Added
	}
	return lines
}

// Listing is what a host tells the model of a skill in every conversation. It accepts nil.
func Listing(s *skill.Skill) string {
	if s == nil || s.ManualOnly() != nil {
		return ""
	}
	listing := s.Name() + ": " + s.Description()
	if when := s.Front.Get("when_to_use").String(); when != "" {
		listing += " " + when
	}
	return listing
}
