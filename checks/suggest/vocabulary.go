package suggest

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/internal/words"
)

var (
	//go:embed rarity.txt
	rarityFile string
	//go:embed related.txt
	relatedFile string
)

// rarest is the rarity of a word that rarity.txt lacks. Rarity n means that one skill in 2^(n/2) has the word.
const rarest = 11

// rarities stand in for the library's own document frequencies, which say nothing in a library of five.
var rarities = sync.OnceValue(func() map[words.Term]int {
	table := map[words.Term]int{}
	eachEntry(rarityFile, func(level, list string) {
		rarity, _ := strconv.Atoi(level) // a test writes the file
		for _, term := range words.Of(list) {
			table[term] = rarity
		}
	})
	return table
})

// relatedWord is a word that a skill may use for what a task calls by another.
type relatedWord struct {
	term     words.Term
	spelling string
}

var relatedWords = sync.OnceValue(func() map[words.Term][]relatedWord {
	table := map[words.Term][]relatedWord{}
	eachEntry(relatedFile, func(asked, offered string) {
		if strings.TrimSpace(offered) == "" {
			offered = asked
		}
		for _, from := range words.Of(asked) {
			for word := range strings.FieldsSeq(offered) {
				if to := words.Of(word)[0]; to != from {
					table[from] = append(table[from], relatedWord{to, word})
				}
			}
		}
	})
	return table
})

func eachEntry(file string, read func(before, after string)) {
	for line := range strings.Lines(file) {
		if line[0] != '#' {
			before, after, _ := strings.Cut(line, ":")
			read(before, after)
		}
	}
}

// Words of asking and of everyday talk, which are rare in skills and yet name no subject.
const stopWords = `please thanks hi hello hey kindly wanna gonna im ive id d m doesn didn isn aren won wasn couldn shouldn wouldn
haven hasn cannot am him mine ours myself somebody someone something somehow anybody anyone anything nobody nothing everybody
everyone everything stuff thing bit lot lots really quite pretty maybe actually basically just kind sort got getting gets going
goes went gone come came tell give look see know think try able whole entire away around again already ago
one two three four five six seven eight nine ten hundred thousand twice last night morning afternoon evening tonight
monday tuesday wednesday thursday friday saturday sunday`

var stopTerms = sync.OnceValue(func() map[words.Term]string { return words.Spellings(stopWords) })

func isStopWord(term words.Term) bool { return term.IsFiller() || stopTerms()[term] != "" }

// symbols spells out the names that differ only in their punctuation, which terms leave out.
var symbols = strings.NewReplacer("C++", "cpp", "c++", "cpp", "C#", "csharp", "c#", "csharp", "F#", "fsharp", ".NET", " dotnet")
