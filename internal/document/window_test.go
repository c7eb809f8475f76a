package document

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func mixedText(size int) string {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{"\r\n", "\n", "\n\n\n", "中", "a", strings.Repeat("文", 90)}
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestLinesAgreeWithSplit(t *testing.T) {
	for _, text := range []string{"", "\n", strings.Repeat("\n", 2*blockBytes), mixedText(20_000)} {
		d, at := ParseText("a", []byte(text)), 0
		lines := strings.Split(d.Text, "\n")
		for i, line := range lines {
			if got := d.LineSpan(i + 1); got != (Span{at, at + len(line)}) || d.LineAt(got.Start) != i+1 || d.LineAt(got.End) != i+1 {
				t.Fatalf("line %d is at %v", i+1, got)
			}
			at += len(line) + 1
		}
		if got := d.LineSpan(len(lines) + 1); got != (Span{len(d.Text), len(d.Text)}) {
			t.Errorf("past the end: %v", got)
		}
	}
}

func TestWindowsCoverTheFileOnce(t *testing.T) {
	for _, text := range []string{"", mixedText(3 * windowBytes), "a" + strings.Repeat("\r\n", windowBytes), strings.Repeat("a", windowBytes)} {
		whole := ParseText("a", []byte(text))
		var own strings.Builder
		for w, err := range Windows("a", strings.NewReader(text)) {
			if err != nil {
				t.Fatal(err)
			}
			own.WriteString(w.Slice(w.Own))
			last := w.LineSpan(w.LineAt(w.Own.End)).Start
			line, _ := w.Position(last)
			if want := whole.LineAt(own.Len()); line != want {
				t.Errorf("a window ends on line %d, want %d", line, want)
			}
		}
		if own.String() != whole.Text {
			t.Errorf("got %d bytes, want %d", own.Len(), len(whole.Text))
		}
	}
}
