package index

import (
	"iter"
	"strings"
)

// cell is a table's cell without the space around it. start is its offset in the text.
type cell struct {
	text  string
	start int
}

// row is a line of a Markdown table.
type row struct {
	line  int
	text  string
	cells []cell
}

// tables yields the rows of each table in a page, the header first. Tables in code blocks are samples, and left out.
func tables(text string) iter.Seq[[]row] {
	return func(yield func([]row) bool) {
		var rows []row
		flush := func() bool {
			table := rows
			rows = nil
			if len(table) < 3 || strings.Trim(table[1].text, "|-: \t\r\n") != "" {
				return true
			}
			return yield(append(table[:1], table[2:]...))
		}
		number, start, inCode := 0, 0, false
		for line := range strings.Lines(text) {
			number++
			trimmed := strings.TrimLeft(line, " \t")
			if strings.HasPrefix(trimmed, "```") {
				inCode = !inCode
			}
			if !inCode && strings.HasPrefix(trimmed, "|") {
				rows = append(rows, row{number, line, splitCells(trimmed[1:], start+len(line)-len(trimmed)+1)})
			} else if !flush() {
				return
			}
			start += len(line)
		}
		flush()
	}
}

func splitCells(line string, start int) (cells []cell) {
	const maxCells = 10
	for text := range strings.SplitSeq(line, "|") {
		if len(cells) == maxCells {
			break
		}
		cells = append(cells, cell{strings.TrimSpace(text), start + len(text) - len(strings.TrimLeft(text, " \t"))})
		start += len(text) + 1
	}
	return cells
}

// unmarked is the cell without the marks for bold and code around it.
func (c cell) unmarked() cell {
	text := strings.TrimLeft(c.text, "*`")
	return cell{strings.TrimRight(text, "*`"), c.start + len(c.text) - len(text)}
}
