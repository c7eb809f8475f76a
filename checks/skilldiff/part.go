package skilldiff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// part is a heading and its own text.
type part struct {
	title, text string
	line, level int
	parent      *part
	// twin is the same section in the other state, and index its place among those that have one.
	twin  *part
	index int
}

func partsOf(doc outline) (parts []*part) {
	end := func(i int) int {
		if i < len(doc.headings) {
			return max(doc.BodyStart, doc.LineSpan(doc.LineAt(doc.headings[i].At.Start)).Start)
		}
		return len(doc.Text)
	}
	if text := strings.Trim(doc.Text[doc.BodyStart:end(0)], "\n"); text != "" {
		parts = append(parts, &part{text: text, line: doc.LineAt(doc.BodyStart)})
	}
	var above [7]*part
	for i, section := range doc.headings {
		p := &part{title: section.Title, level: section.Level, text: withoutRule(doc.Text[end(i):max(end(i), end(i+1))]), line: doc.LineAt(section.At.Start)}
		// The title at the top holds everything, and so groups nothing.
		for level := section.Level - 1; level > 1 && p.parent == nil; level-- {
			p.parent = above[level]
		}
		clear(above[section.Level:])
		above[section.Level] = p
		parts = append(parts, p)
	}
	return parts
}

// withoutRule drops the line that divides a section from the next, which comes and goes with that one.
func withoutRule(text string) string {
	return strings.Trim(strings.TrimSuffix(strings.Trim(text, "\n"), "\n\n---"), "\n")
}

func (p *part) content() string {
	if p.title == "" {
		return p.text
	}
	_, content, _ := strings.Cut(p.text, "\n")
	return strings.TrimRight(strings.TrimLeft(content, "\n"), " \t\n")
}

func (p *part) place() string {
	if p.parent == nil {
		return "\n" + p.title
	}
	return p.parent.title + "\n" + p.title
}

// pairParts goes from the surest evidence to the weakest. The later keys find a heading that was renamed, renumbered or put in another case.
func pairParts(old, current []*part) {
	for _, key := range []func(*part) string{
		func(p *part) string { return p.text },
		(*part).place,
		func(p *part) string { return p.title },
		(*part).content,
		func(p *part) string { return strings.Join(titleWords(p.title), " ") },
		func(p *part) string {
			const telling = 30
			if first, _, _ := strings.Cut(p.content(), "\n"); len(first) >= telling {
				return first
			}
			return ""
		},
		func(p *part) string {
			if p.level == 1 && (len(old) > 0 && p == old[0] || len(current) > 0 && p == current[0]) {
				return "title"
			}
			return ""
		},
	} {
		waiting := map[string][]*part{}
		for _, p := range old {
			if k := key(p); p.twin == nil && k != "" {
				waiting[k] = append(waiting[k], p)
			}
		}
		for _, p := range current {
			if k := key(p); p.twin == nil && len(waiting[k]) > 0 {
				p.twin, waiting[k][0].twin, waiting[k] = waiting[k][0], p, waiting[k][1:]
			}
		}
	}
}

// pairRewritten finds the sections whose heading and text both changed, and that kept most of their lines.
func pairRewritten(old, current []*part) {
	arrivals, byName := map[string]string{}, map[string]*part{}
	for i, p := range current {
		if p.twin == nil {
			byName[strconv.Itoa(i)] = p
			noteLines(arrivals, p.content(), strconv.Itoa(i))
		}
	}
	for _, p := range old {
		if name, share := receiver(p.content(), arrivals); p.twin == nil && share > 50 && byName[name].twin == nil {
			p.twin, byName[name].twin = byName[name], p
		}
	}
}

// pairByChildren finds a new heading over the same subsections: most of those that it has were under one heading that is gone.
func pairByChildren(current []*part) {
	children, shared := map[*part]int{}, map[[2]*part]int{}
	for _, p := range current {
		children[p.parent]++
	}
	for _, p := range current {
		if p.twin == nil || p.parent == nil || p.twin.parent == nil {
			continue
		}
		is, was := p.parent, p.twin.parent
		pair := [2]*part{is, was}
		if shared[pair]++; is.twin == nil && was.twin == nil && shared[pair] > 1 && 2*shared[pair] > children[is] {
			is.twin, was.twin = was, is
		}
	}
}

// pairByPlace finds a section that stands in the place of another, and has its number or many of its words.
func pairByPlace(old, current []*part) {
	next := map[*part]*part{}
	var previous, twinAbove *part
	for _, p := range old {
		next[previous], previous = p, p
	}
	// Once the steps under a heading are renumbered, their numbers say nothing.
	renumbered := map[*part]bool{}
	for _, p := range current {
		if p.twin != nil && numberOf(p.title) != numberOf(p.twin.title) {
			renumbered[p.parent] = true
		}
		if q := next[twinAbove]; p.twin == nil && q != nil && q.twin == nil && q.level == p.level {
			keepsNumber := numberOf(p.title) != "" && numberOf(p.title) == numberOf(q.title) && !renumbered[p.parent]
			if keepsNumber || likeness(titleWords(p.title), titleWords(q.title)) >= half || likeness(plainWords(p.text), plainWords(q.text)) >= half {
				p.twin, q.twin = q, p
			}
		}
		twinAbove = cmp.Or(p.twin, twinAbove)
	}
}

// maxCompared bounds the lists in which each is compared with each.
const maxCompared = 50

// pairSiblings finds, among the sections under one heading, the only one whose title is like another's.
func pairSiblings(old, current []*part, areAlike func(a, b string) bool) {
	unpaired := func(parts []*part) []*part {
		return slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return p.twin != nil || p.title == "" })
	}
	gone, come := unpaired(old), unpaired(current)
	if max(len(gone), len(come)) > maxCompared {
		return
	}
	alike := func(p *part, others []*part) []*part {
		return slices.DeleteFunc(slices.Clone(others), func(q *part) bool {
			isSibling := p.level == q.level && (p.parent == nil && q.parent == nil || p.parent != nil && q.parent != nil && p.parent.twin == q.parent)
			return !isSibling || !areAlike(p.title, q.title)
		})
	}
	for _, p := range come {
		if found := alike(p, gone); len(found) == 1 && found[0].twin == nil && len(alike(found[0], come)) == 1 {
			p.twin, found[0].twin = found[0], p
		}
	}
}

func isShortened(a, b string) bool { return strings.HasPrefix(a, b+" ") || strings.HasPrefix(b, a+" ") }

// isReworded wants more than two words in three, which "Check the build" and "Check the tests" share.
func isReworded(a, b string) bool {
	const nearly = 70
	return likeness(titleWords(a), titleWords(b)) >= nearly
}

// pairTranslated goes by place alone where the outline is the same and the text went into or out of Chinese.
func pairTranslated(old, current []*part) {
	if !slices.EqualFunc(old, current, func(p, q *part) bool { return p.level == q.level && (p.twin == q || p.twin == nil && q.twin == nil) }) {
		return
	}
	for i, p := range old {
		if q := current[i]; p.twin == nil && strings.ContainsFunc(p.text, isHan) != strings.ContainsFunc(q.text, isHan) {
			p.twin, q.twin = q, p
		}
	}
}

var stepNumber = lazy.Regexp(`^\pL{0,8} ?\d[\d.]*`)

// numberOf is how a numbered heading begins, as with "Step 6" or "6.".
func numberOf(title string) string { return stepNumber.FindString(title) }

// titleWords leave out numbers and a label such as "Step 6:", which change with a heading's place.
func titleWords(title string) []string {
	if rest := strings.TrimPrefix(title, numberOf(title)); strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "：") {
		title = rest
	}
	return slices.DeleteFunc(plainWords(title), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
}

const half = 50

// likeness is the percentage of their distinct words that two lists have in common.
func likeness(a, b []string) int {
	a, b = without(a, nil), without(b, nil)
	return 200 * (len(a) - len(without(a, b))) / max(len(a)+len(b), 1)
}

// returnTails undoes the effect of a heading put into the middle of a section: the lines
// below it that were the end of that section, and are unchanged, count as that section's still.
func returnTails(parts []*part) {
	var owner *part
	for i, p := range parts {
		if p.twin != nil {
			owner = p
			continue
		}
		if owner == nil || i+1 < len(parts) && parts[i+1].twin == nil {
			continue
		}
		whole, lines := splitLines(owner.twin.text), splitLines(p.text)
		shared := commonEnd(whole, lines[1:])
		tail := strings.Join(lines[len(lines)-shared:], "\n")
		// A closing fence or a rule ends many sections, and proves nothing.
		if strings.ContainsFunc(tail, unicode.IsLetter) && commonEnd(whole, splitLines(owner.text)) < shared {
			owner.text += "\n" + tail
			p.text = strings.TrimRight(strings.Join(lines[:len(lines)-shared], "\n"), "\n")
		}
	}
}

// commonEnd counts the last lines that two texts share.
func commonEnd(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// outOfOrder finds the sections that changed places with others.
func outOfOrder(old, current []*part) map[*part]bool {
	var was, is []string
	var kept []*part
	for _, p := range old {
		if p.twin != nil {
			p.index, was = len(was), append(was, strconv.Itoa(len(was)))
		}
	}
	for _, p := range current {
		if p.twin != nil {
			is, kept = append(is, was[p.twin.index]), append(kept, p)
		}
	}
	moved := map[*part]bool{}
	for _, d := range differences(was, is) {
		for _, p := range kept[d.ReplStart:d.ReplEnd] {
			moved[p] = true
		}
	}
	return moved
}

// A heading often changes its level when it moves.
const lineOrnament = "# \t\n"

func noteLines(arrivals map[string]string, text, file string) {
	for line := range strings.Lines(text) {
		arrivals[strings.Trim(line, lineOrnament)] = file
	}
}

// receiver is the file that got the most of a text, and the percentage that it got.
func receiver(text string, arrivals map[string]string) (best string, percent int) {
	received := map[string]int{}
	var size int
	for line := range strings.Lines(text) {
		line = strings.Trim(line, lineOrnament)
		size += len(line)
		if file := arrivals[line]; file != "" {
			if received[file] += len(line); received[file] > received[best] {
				best = file
			}
		}
	}
	return best, 100 * received[best] / max(size, 1)
}
