package fakelibrary

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const vocabularySize = 60_000

var (
	commonWords = strings.Fields("the to and a of for in with is use when that or it on if not as this from file code test user run")
	syllables   = strings.Fields("ba ce di fo gu han jel kim lor mun nap pet quil ros sut tav ven wix yor zan bri clo dra fle gro pla sto tri")
	programs    = strings.Fields("git npm go docker kubectl python3 make cargo gh curl jq terraform")
)

// writer draws words as prose does: a few very often, most rarely, and those of its topic again and again.
type writer struct {
	*rand.Rand
	zipf    *rand.Zipf
	chinese bool
	topic   []int
}

func newWriter(seed, stream uint64) *writer {
	const topicWords, chineseOneIn = 30, 8
	w := &writer{Rand: rand.New(rand.NewPCG(seed, stream))}
	w.zipf, w.chinese = rand.NewZipf(w.Rand, 1.1, 2, vocabularySize), w.IntN(chineseOneIn) == 0
	for range topicWords {
		w.topic = append(w.topic, len(commonWords)+int(w.zipf.Uint64())*w.IntN(8)+w.IntN(2000))
	}
	return w
}

func (w *writer) rank() int {
	if w.IntN(4) == 0 {
		return w.topic[w.IntN(len(w.topic))]
	}
	return int(w.zipf.Uint64())
}

func latin(rank int) string {
	if rank < len(commonWords) {
		return commonWords[rank]
	}
	var word strings.Builder
	for ; rank > 0; rank /= len(syllables) {
		word.WriteString(syllables[rank%len(syllables)])
	}
	return word.String()
}

func han(rank int) string {
	const first, inUse = '一', 3000
	return string([]rune{first + rune(rank%inUse), first + rune((rank*7+rank/inUse+1)%inUse)})
}

func (w *writer) name() string { return latin(w.rank()) }

// phrase has at least n words, and under twice as many.
func (w *writer) phrase(n int) string {
	spell, gap := latin, " "
	if w.chinese {
		spell, gap = han, ""
	}
	words := make([]string, n+w.IntN(n))
	for i := range words {
		words[i] = spell(w.rank())
	}
	return strings.Join(words, gap)
}

func (w *writer) sentence() string {
	if w.chinese {
		return w.phrase(6) + "。"
	}
	return "Then " + w.phrase(7) + "."
}

func (w *writer) command() string {
	return fmt.Sprintf("%s %s --%s ./%s/%s.json", programs[w.IntN(len(programs))], w.name(), w.name(), w.name(), w.name())
}

// lines makes three to six lines, numbered from 1.
func (w *writer) lines(line func(n int) string) string {
	var text strings.Builder
	for i := range 3 + w.IntN(4) {
		text.WriteString(line(i+1) + "\n")
	}
	return text.String()
}

func (w *writer) section() string {
	var content string
	switch w.IntN(6) {
	case 0:
		content = "```bash\n" + w.lines(func(int) string { return w.command() }) + "```\n"
	case 1:
		content = w.lines(func(n int) string { return fmt.Sprintf("%d. %s", n, w.sentence()) })
	case 2, 3:
		content = w.lines(func(int) string { return "- `" + w.name() + "`: " + w.phrase(5) })
	default:
		content = w.lines(func(int) string { return w.sentence() })
	}
	return "\n## " + w.phrase(2) + "\n\n" + content
}

// page is Markdown of at least size bytes.
func (w *writer) page(size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(w.section())
	}
	return text.String()
}
