package skilldiff

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// arrivals knows the new text of some places, so that text which left another can be found again, though reworded or wrapped anew.
type arrivals struct {
	texts []arrival
	// lines and runs give the place of each line and each run of words. They are made on first use.
	lines map[string]string
	runs  map[run]string
	// common are the runs that came to several places, as the lines that open any code sample do.
	common map[run]bool
}

type arrival struct{ place, text string }

func (a *arrivals) note(place string, change TextChange) {
	for _, hunk := range change.Hunks {
		a.texts = append(a.texts, arrival{place, hunk.New})
	}
}

// find gives the place that got the most of a text, and the percentage that it got, which is 100 only for the very same lines.
// The place that the text is from does not count.
func (a *arrivals) find(text, from string) (best string, percent int) {
	if a.lines == nil {
		a.lines, a.runs, a.common = map[string]string{}, map[run]string{}, map[run]bool{}
		for _, t := range a.texts {
			noteLines(a.lines, t.text, t.place)
			for r := range runsOf(t.text) {
				if other, found := a.runs[r]; found && other != t.place {
					a.common[r] = true
				}
				a.runs[r] = t.place
			}
		}
	}
	if best, percent = receiver(text, a.lines); best == from || percent < most {
		best, percent = "", 0
	}
	received, telling := map[string]int{}, map[string]int{}
	var size int
	var top string
	for r := range runsOf(text) {
		size++
		if place := a.runs[r]; place != "" && place != from {
			if received[place]++; received[place] > received[top] {
				top = place
			}
			if !a.common[r] {
				telling[place]++
			}
		}
	}
	// A few runs recur by chance.
	const fewestRuns = 8
	share := min(99, 100*received[top]/max(size, 1))
	if share < most {
		// A lesser part must be shown by words that went nowhere else.
		received = telling
		share = 100 * received[top] / max(size, 1)
	}
	if share > percent && received[top] >= fewestRuns {
		return top, share
	}
	return best, percent
}

// run is some words in a row, each Chinese character being one.
type run [4]string

func runsOf(text string) iter.Seq[run] {
	return func(yield func(run) bool) {
		var r run
		for _, word := range plainWords(text) {
			if r = (run{r[1], r[2], r[3], word}); r[0] != "" && !yield(r) {
				return
			}
		}
	}
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// plainWords drops case and signs.
func plainWords(text string) (words []string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if strings.ContainsFunc(word, isHan) {
			words = slices.AppendSeq(words, strings.SplitSeq(word, ""))
		} else {
			words = append(words, word)
		}
	}
	return words
}
