package document

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

const (
	fence = "---"
	// displacedWithin is how far down a fence is still taken for misplaced frontmatter.
	displacedWithin = 30
)

var (
	// fenceLike also matches what editors and input methods make of three hyphens.
	fenceLike = lazy.Regexp(`^\s*(?:-{3,}|[—–－]{1,3}-?)\s*(?:#.*|yaml)?$`)
	keyLike   = lazy.Regexp(`^[\w-]+\s*[:：]`)
	skillKey  = lazy.Regexp(`^(?i:name|description)\s*[:：]`)
)

// parseFrontmatter finds the fences, parses what is between them, and returns where the body starts.
func (d *Document) parseFrontmatter() int {
	opening := d.openingFence()
	if opening == 0 {
		d.fault(NoFrontmatter, d.LineSpan(1))
		return 0
	}
	d.checkOpening(opening)
	closing, bodyLine := d.closingFence(opening)
	d.Header = Span{d.LineSpan(opening + 1).Start, d.LineSpan(closing).Start}
	if d.Header.End-d.Header.Start > MaxFrontmatterBytes {
		d.fault(FrontmatterTooLarge, d.LineSpan(opening))
	} else {
		known := len(d.Faults)
		if d.parseHeader(); len(d.Faults) == known {
			d.checkWrapping()
		}
	}
	return d.LineSpan(bodyLine).Start
}

// openingFence is the line of the fence that opens the frontmatter, or 0.
func (d *Document) openingFence() int {
	blankSoFar := true
	for line := 1; line <= min(displacedWithin, d.lineCount()); line++ {
		text := d.Line(line)
		if text == fence || fenceLike.MatchString(text) {
			if blankSoFar || d.skillKeyFollows(line) {
				return line
			}
			return 0
		}
		// What follows a code fence is a sample, unless the whole file was pasted with the fence around it.
		if line > 1 && strings.HasPrefix(text, "```") {
			return 0
		}
		blankSoFar = blankSoFar && strings.TrimSpace(text) == ""
	}
	return 0
}

// skillKeyFollows tells displaced frontmatter from a horizontal rule.
func (d *Document) skillKeyFollows(fenceLine int) bool {
	for line := fenceLine + 1; keyLike.MatchString(d.Line(line)); line++ {
		if skillKey.MatchString(d.Line(line)) {
			return true
		}
	}
	return false
}

func (d *Document) checkOpening(line int) {
	text, rewrite := d.Line(line), &Edit{Line: line, Remove: 1, Insert: append([]string{fence}, d.fenceComment(line)...)}
	switch {
	case line > 1 && strings.TrimSpace(d.Text[:d.LineSpan(line).Start]) == "":
		d.fault(BlankBeforeFence, d.LineSpan(1)).Repair = &Edit{Line: 1, Remove: line, Insert: rewrite.Insert}
	case line > 1:
		d.fault(TextBeforeFence, d.LineSpan(1))
	case text == fence:
	case strings.TrimRight(text, " \t") == fence:
		d.fault(SpaceAfterFence, d.LineSpan(line)).Repair = rewrite
	default:
		d.fault(MisspelledFence, d.LineSpan(line)).Repair = rewrite
	}
}

// fenceComment is the comment on a fence's line, if any, as a line of its own.
func (d *Document) fenceComment(line int) []string {
	if _, comment, found := strings.Cut(d.Line(line), "#"); found {
		return []string{"#" + comment}
	}
	return nil
}

// closingFence returns the line after the last of the YAML, and the body's first line.
func (d *Document) closingFence(opening int) (closing, body int) {
	var nearMiss, prose int
	var indented []int
	for line := opening + 1; line <= d.lineCount(); line++ {
		text := d.Line(line)
		switch {
		case strings.TrimRight(text, " \t") == fence:
			if prose != 0 && !d.isYAML(opening+1, line) {
				// This is a horizontal rule in the body of a file that never closed its frontmatter.
				return d.unclosed(opening, nearMiss, prose)
			}
			for _, inner := range indented {
				d.fault(IndentedFence, d.LineSpan(inner))
			}
			return line, line + 1
		case strings.TrimSpace(text) == fence && !d.startsProse(line+1):
			indented = append(indented, line)
		case prose != 0:
		case (text == "..." || fenceLike.MatchString(text)) && d.startsProse(line+1):
			nearMiss, prose = line, line+1
		case d.Line(line-1) == "" && text != "" && d.startsProse(line):
			prose = line
		}
	}
	return d.unclosed(opening, nearMiss, prose)
}

// startsProse reports whether the first line with text, from line on, is neither a YAML key nor part of one.
func (d *Document) startsProse(line int) bool {
	for limit := line + displacedWithin; line < limit && strings.TrimSpace(d.Line(line)) == ""; {
		line++
	}
	text := d.Line(line)
	if strings.HasPrefix(text, "#") && keyLike.MatchString(d.Line(line+1)) {
		return false
	}
	return text != fence && !keyLike.MatchString(text) && !strings.HasPrefix(text, " ") && !strings.HasPrefix(text, "\t")
}

func (d *Document) isYAML(first, end int) bool {
	text := d.Text[d.LineSpan(first).Start:d.LineSpan(end).Start]
	if len(text) > MaxFrontmatterBytes {
		return false
	}
	_, err := decodeMapping(text)
	return err == nil
}

func (d *Document) unclosed(opening, nearMiss, prose int) (closing, body int) {
	if nearMiss != 0 {
		lines := append(d.fenceComment(nearMiss), fence)
		if strings.Contains(d.Line(nearMiss), "-#") {
			// With no space before it, this is the body's heading, which lost its line break.
			slices.Reverse(lines)
		}
		d.fault(MisspelledFence, d.LineSpan(nearMiss)).Repair = &Edit{Line: nearMiss, Remove: 1, Insert: lines}
		return nearMiss, nearMiss + 1
	}
	if prose == 0 {
		prose = d.lineCount() + 1
	}
	// The YAML ends where its keys and their indented lines do.
	closing = opening + 1
	for line := closing; line < prose; line++ {
		if text := d.Line(line); strings.TrimSpace(text) == "" {
			continue
		} else if d.startsProse(line) && !strings.HasPrefix(text, "- ") {
			break
		}
		closing = line + 1
	}
	fault := d.fault(UnclosedFence, d.LineSpan(opening))
	if closing > opening+1 && !d.resumesAfterBlank(opening+1, closing) && d.Line(closing) == "" && d.isYAML(opening+1, closing) {
		fault.Repair = &Edit{Line: closing - 1, Remove: 1, Insert: []string{d.Line(closing - 1), fence}}
	}
	return closing, closing
}

// resumesAfterBlank reports whether a line at the margin follows a blank one. Like "Note: …", it may open the body.
func (d *Document) resumesAfterBlank(first, end int) bool {
	for line := first + 1; line < end; line++ {
		if text := d.Line(line); d.Line(line-1) == "" && text != "" && indentOf(text) == 0 {
			return true
		}
	}
	return false
}
