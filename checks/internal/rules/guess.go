package rules

import (
	"path"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/words"
)

// guesser offers the skill that a wrong name was meant to be.
type guesser struct {
	lib    *skill.Library
	labels []string
	known  map[string]string
}

func newGuesser(lib *skill.Library) *guesser {
	g := &guesser{lib: lib, known: map[string]string{}}
	for _, s := range lib.Skills {
		if !s.IsMirror() {
			g.labels = append(g.labels, s.Slug)
		}
	}
	return g
}

func (g *guesser) help(name string, otherwise lang.Text) lang.Text {
	// Each guess reads every name, so a huge library with many wrong ones gets only the first few.
	const maxComparisons = 2_000_000
	guess, seen := g.known[name]
	if !seen && len(g.known)*len(g.labels) < maxComparisons {
		if found := g.lib.Find(words.Closest(path.Base(name), g.labels)); len(found) > 0 {
			guess = found[0].Label
		}
		g.known[name] = guess
	}
	if guess == "" {
		return otherwise
	}
	return didYouMean(guess)
}
