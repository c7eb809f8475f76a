package rules

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/procedure"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// extractable returns a function that narrows a shared run to the skills that could call one meta-skill instead.
func (r *repeats) extractable(run *engine.Run) func(procedure.Group) procedure.Group {
	return func(g procedure.Group) procedure.Group {
		if first := g.Occurrences[0]; procedure.IsAdvice(r.skills[first.Outline].Document, first) {
			return procedure.Group{}
		}
		g.Occurrences = r.largestBundle(run, g.Occurrences)
		if len(g.Occurrences) < minRepeaters || r.areTemplated(run, g.Occurrences) {
			return procedure.Group{}
		}
		g.Occurrences = slices.DeleteFunc(g.Occurrences, func(o procedure.Occurrence) bool { return run.IsGeneratedAt(r.skills[o.Outline].Document, o.Items[0]) })
		return g
	}
}

// largestBundle keeps the most occurrences that are installed together, since a call cannot cross plugins.
// Copies of one skill count once.
func (r *repeats) largestBundle(run *engine.Run, occurrences []procedure.Occurrence) (largest []procedure.Occurrence) {
	byBundle, seen := map[string][]procedure.Occurrence{}, map[string]bool{}
	for _, o := range occurrences {
		s := r.skills[o.Outline]
		if name := withoutLanguage(s.Slug); !seen[name] {
			seen[name] = true
			bundle := bundleOf(run, s)
			if byBundle[bundle] = append(byBundle[bundle], o); len(byBundle[bundle]) > len(largest) {
				largest = byBundle[bundle]
			}
		}
	}
	return largest
}

// areTemplated reports whether the run is only a part of what its skills have in common. Neighbours in a sample are compared.
func (r *repeats) areTemplated(run *engine.Run, occurrences []procedure.Occurrence) bool {
	const maxPairs = 8
	pairs, templated := min(len(occurrences)-1, maxPairs), 0
	for n := range pairs {
		i := n * (len(occurrences) - 1) / pairs
		a, b := r.placeOf(occurrences[i]), r.placeOf(occurrences[i+1])
		if cache.Compute(run.Cache, [2]runPlace{a, b}, func() bool { return r.shareTemplate(occurrences[i], occurrences[i+1]) }) {
			templated++
		}
	}
	return 2*templated >= pairs
}

// runPlace is a run in one state of a skill's text.
type runPlace struct {
	entry *document.Document
	slug  string
	at    document.Span
}

func (r *repeats) placeOf(o procedure.Occurrence) runPlace {
	s := r.skills[o.Outline]
	return runPlace{s.Document, s.Slug, document.Span{Start: o.Items[0].Start, End: o.Items[len(o.Items)-1].End}}
}

func (r *repeats) shareTemplate(first, second procedure.Occurrence) bool {
	a, b := r.skills[first.Outline], r.skills[second.Outline]
	if lines, share := overlapOf(linesOutside(a, first), linesOutside(b, second)); lines >= 8 && share >= 0.25 || lines >= 3 && share >= 0.8 {
		return true
	}
	headings, share := overlapOf(headingsOf(a), headingsOf(b))
	if shareAffix(a, b) {
		return headings >= 4 || headings == 3 && share >= 0.5
	}
	// A house style gives every skill a few headings, so more are needed where the names show no series.
	return headings >= 7 && share >= 0.5
}

// linesOutside gives the lines of prose outside a run's section, without the skill's name.
// Code and lists may be further runs, so they are left out.
func linesOutside(s *skill.Skill, run procedure.Occurrence) map[string]bool {
	const shortest = 12
	lines, at := map[string]bool{}, s.BodyStart
	inRun := document.Span{Start: run.Items[0].Start, End: run.Items[len(run.Items)-1].End}
	for _, section := range s.Sections {
		if section.Level > 1 && section.Content.Contains(inRun.Start) {
			inRun = section.Content
			break
		}
	}
	for line := range strings.Lines(document.AuthoredBody(s.Document)) {
		text := strings.TrimSpace(line)
		if at += len(line); len(text) >= shortest && !inRun.Contains(at-2) && s.InProse(at-2) && text[0] != '#' && (text[0] < '0' || text[0] > '9') {
			lines[strings.ReplaceAll(text, s.Slug, "")] = true
		}
	}
	return lines
}

func headingsOf(s *skill.Skill) map[string]bool {
	headings := map[string]bool{}
	for _, section := range s.Sections {
		headings[strings.ToLower(section.Title)] = true
	}
	return headings
}

// overlapOf counts what two sets have in common, and gives that as a share of the smaller.
func overlapOf(a, b map[string]bool) (count int, share float64) {
	for key := range a {
		if b[key] {
			count++
		}
	}
	return count, float64(count) / float64(max(min(len(a), len(b)), 1))
}

// shareAffix reports whether two names open or end with the same word.
func shareAffix(a, b *skill.Skill) bool {
	x, y := splitName(a.Slug), splitName(b.Slug)
	return len(x) > 1 && len(y) > 1 && (x[0] == y[0] || x[len(x)-1] == y[len(y)-1])
}
