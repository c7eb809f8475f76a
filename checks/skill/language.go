package skill

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Languages says which of the two languages a text really uses.
type Languages struct{ English, Chinese bool }

// Has takes a language's code, such as [lang.Chinese].
func (l Languages) Has(code string) bool {
	return code == lang.English && l.English || code == lang.Chinese && l.Chinese
}

// IsTranslation reports whether a key only translates the description or title.
func IsTranslation(key string) bool {
	return slices.ContainsFunc([]string{"description_en", "description_zh", "title_en", "title_zh"},
		func(known string) bool { return document.SameKey(key, known) })
}

// Words that a sentence has and a list of product names lacks.
var functionWords = strings.Fields("a an the to for and or of in on with when from by into that this is are use it your as")

// LanguagesOf tells English from Chinese. A Chinese sentence that names English
// products is only Chinese, and an English one that quotes Chinese trigger words only English.
func LanguagesOf(text string) Languages {
	var c scriptCount
	c.read(text)
	switch {
	case c.otherCJK*5 > c.han:
		return Languages{}
	case c.han == 0:
		// Accents on more than a loan word or two mean another language in Latin letters.
		return Languages{English: c.words > 0 && (c.accented*30 < c.letters+30 || c.accented*5 < c.letters && onlyEnglish.MatchString(text))}
	case c.prose == 0:
		chinese := (c.han*3 >= c.words || c.maxHanLength >= 6) && (c.unquotedHan > 0 || c.words < 2) && !leadsToName.MatchString(text)
		return Languages{English: !chinese, Chinese: chinese}
	}
	english := c.prose*5 >= c.unquotedHan
	return Languages{English: english, Chinese: !english || (c.maxHanLength >= 5 || c.maxHanLength == 4 && chineseHalf.MatchString(text)) && c.unquotedHan*5 >= c.prose*2}
}

type scriptCount struct {
	han, unquotedHan, maxHanLength, otherCJK int
	letters, accented, words                 int
	// prose counts the words that stand in English sentences.
	prose int
}

func (c *scriptCount) read(text string) {
	var quoted bool
	var run int
	for _, r := range text {
		isHan := r > unicode.MaxASCII && unicode.Is(unicode.Han, r)
		switch {
		case 'a' <= r && r <= 'z':
			c.letters++
		case isHan && quoted:
			c.han++
		case isHan:
			c.han++
			c.unquotedHan++
			run++
			c.maxHanLength = max(c.maxHanLength, run)
		case r == '"' || r == '`':
			quoted = !quoted
		case r <= unicode.MaxASCII && !unicode.IsLetter(r):
		case strings.ContainsRune("“「‘”」", r):
			quoted = r != '”' && r != '」'
		case r == '’':
			quoted = false
		case unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			c.otherCJK++
		case unicode.IsLetter(r):
			if c.letters++; r > unicode.MaxASCII {
				c.accented++
			}
		}
		if run > 0 && !isHan && unicode.IsPunct(r) {
			run = 0
		}
	}
	if c.han == 0 {
		c.words = len(wordsOf(text))
		return
	}
	c.words = len(wordsOf(hanRun.ReplaceAllString(text, " ")))
	// Quoted words are examples of what a user says, in whatever language.
	stretches := hanRun.Split(quotation.ReplaceAllString(text, " "), -1)
	for i, stretch := range stretches {
		standsAlone := (i == 0 || opensSentence.MatchString(stretch)) && (i == len(stretches)-1 || closesSentence.MatchString(stretch))
		if words := wordsOf(stretch); isSentence(words, standsAlone && !strings.ContainsAny(stretch, "、，：")) {
			c.prose += len(words)
		}
	}
}

var (
	hanRun         = lazy.Regexp(`\p{Han}+`)
	quotation      = lazy.Regexp("\"[^\"]*\"|`[^`]*`|“[^”]*”|「[^」]*」")
	opensSentence  = lazy.Regexp(`^(?:[。！？]|\s+[|/—]\s|\s*\n)`)
	closesSentence = lazy.Regexp(`(?:[.!?]\s*|\s[|/—]\s+|\n\s*)$`)
	// leadsToName is English too short to count as prose, such as "Posts to 微信 and 微博".
	leadsToName   = lazy.Regexp(`^[A-Z][a-z]+ (?:[^\p{Han}]* |\p{Han}+ )?(?:to|from|for|in|on|into|with|and) \p{Han}[^，。、]*$`)
	chineseHalf   = lazy.Regexp(`^\p{Han}+(?:。|\s[|/—]\s)|(?:\.|\s[|/—])\s\p{Han}+。?$`)
	lowerCaseWord = lazy.Regexp(`^[a-z]+[.,;:!?]?$`)
	onlyEnglish   = lazy.Regexp(`(?i)(?:^|\s)(?:the|for|and|with|when)\s`)
)

func wordsOf(text string) []string {
	return slices.DeleteFunc(strings.Fields(text), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
}

// isSentence tells English from the names of products, which are capitalised. Inside
// a Chinese sentence it takes a function word too, since terms of art are not.
func isSentence(words []string, standsAlone bool) bool {
	var lowerCase int
	for _, word := range words {
		if lowerCaseWord.MatchString(word) {
			lowerCase++
		}
	}
	joined := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(functionWords, strings.ToLower(word)) })
	return lowerCase >= 2 && (len(words) >= 4 && joined || len(words) >= 3 && standsAlone)
}

var languageFolder = lazy.Regexp(`(?i)^(?:(en|zh|cn|ja|ko|tr|de|es|fr|pt|ru|vi|it|ar|th|pl|nl|uk|hi)(?:[-_][a-z]{2,4})?|(english|chinese|中文|英文))$`)

// FolderLanguage is the code of the language folder that the skill is in, such as "zh" for docs/zh-CN, or empty.
func (s *Skill) FolderLanguage() string {
	for segment := range strings.SplitSeq(path.Dir(s.location()), "/") {
		if len(segment) > len("english") {
			continue
		}
		if match := languageFolder.FindStringSubmatch(segment); match != nil {
			switch code := strings.ToLower(match[1] + match[2]); code {
			case "cn", "chinese", "中文":
				return "zh"
			case "english", "英文":
				return "en"
			default:
				return code
			}
		}
	}
	return ""
}

// Described says in which languages the skill has a description, its own or a mirror's.
func (s *Skill) Described() Languages {
	has := LanguagesOf(s.Description())
	has.English = has.English || s.Field("description_en").String() != ""
	has.Chinese = has.Chinese || s.Field("description_zh").String() != ""
	for _, mirror := range s.Main.Mirrors {
		has.English = has.English || mirror.FolderLanguage() == "en"
		has.Chinese = has.Chinese || mirror.FolderLanguage() == "zh"
	}
	return has
}
