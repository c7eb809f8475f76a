package skill

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// TranslationDoubt says why a changed translation does not read as one, or is zero.
// It judges language, length and what is added to the source, not meaning.
func (c Change) TranslationDoubt() lang.Text {
	if c.Kind != TranslationOnly {
		return lang.Text{}
	}
	for _, field := range c.Fields {
		if doubt := newTranslation(c.Before, field).doubt(); !doubt.IsZero() {
			return lang.T("%s of %s %s", "%s（%s）%s", plain.Code(field.Key), plain.Code(c.After.Label), doubt)
		}
	}
	return lang.Text{}
}

// translation is a new value, with the text that it should render.
type translation struct {
	text, source       string
	isTitle, isChinese bool
	// known is all that the skill said of itself before, in lower case, and tokens its words and addresses.
	known  string
	tokens map[string]bool
}

// newTranslation reads only the state before, so that two new values cannot vouch for each other.
func newTranslation(before *Skill, field FieldChange) translation {
	key := strings.TrimPrefix(field.Key, metadataPrefix)
	t := translation{
		text: normalize(field.New), source: normalize(before.Description()), tokens: map[string]bool{},
		isTitle: strings.HasPrefix(key, "title"), isChinese: strings.HasSuffix(key, "zh"),
	}
	titles := []string{strings.NewReplacer("-", " ", "_", " ").Replace(before.Slug)}
	for _, key := range []string{"title", "title_en", "title_zh"} {
		titles = append(titles, before.Field(key).String())
	}
	known := slices.Concat(titles, []string{before.Slug, before.Description(), before.Field("description_en").String(), before.Field("description_zh").String()})
	t.known = strings.ToLower(normalize(strings.Join(known, "\n")))
	for _, token := range tokensOf(t.known) {
		t.tokens[token] = true
		for _, word := range letterRun.FindAllString(token, -1) {
			t.tokens[word] = true
			// Translating half of "Web/mobile" leaves the slash with the other half.
			if alternatives.MatchString(token) {
				t.tokens[word+"/"], t.tokens["/"+word] = true, true
			}
		}
	}
	if t.isTitle {
		t.source = slices.MaxFunc(titles, func(a, b string) int { return lengthOf(a) - lengthOf(b) })
	}
	return t
}

func (t translation) doubt() lang.Text {
	const titleSlack, descriptionSlack = 24, 20
	length, sourceLength := lengthOf(t.text), lengthOf(t.source)
	switch {
	case strings.TrimSpace(t.text) == "":
		return lang.T("is removed or empty", "被删除或为空")
	case t.isChinese && !t.readsAsChinese():
		return lang.T("is not Chinese", "不是中文")
	case !t.isChinese && !t.readsAsEnglish():
		return lang.T("is not English", "不是英文")
	case t.isTitle && length > sourceLength*3/2+titleSlack, !t.isTitle && length > sourceLength*2+descriptionSlack:
		return lang.T("is too long for its source", "与原文相比过长")
	case !t.isTitle && length*5 < sourceLength:
		return lang.T("is too short for its source", "与原文相比过短")
	}
	if added := t.addition(); added != "" {
		return lang.T("adds %s, which its source lacks", "加入了原文没有的 %s", plain.Code(added))
	}
	if !t.isTitle && !t.followsSource() {
		return lang.T("does not follow its source, which is in the same language", "与同一语言的原文不符")
	}
	return lang.Text{}
}

// readsAsChinese allows the source's own terms and a few more, such as "AI", but no English of its own.
func (t translation) readsAsChinese() bool {
	const maxNewWords = 3
	var newWords int
	for _, token := range tokensOf(t.text) {
		if !t.isLiteral(token) && letterRun.MatchString(token) && !t.knowsWords(token) {
			newWords++
		}
	}
	return hanRun.MatchString(t.text) && !t.addsScript() && newWords <= maxNewWords+lengthOf(t.text)/100
}

// readsAsEnglish asks a sentence for a small word that other languages in Latin letters lack.
func (t translation) readsAsEnglish() bool {
	const sentenceWords = 8
	words := strings.Fields(strings.ToLower(t.text))
	isEnglish := func(word string) bool { return len(word) > 1 && slices.Contains(functionWords, word) }
	isNew := func(run string) bool { return !strings.Contains(t.known, run) }
	return LanguagesOf(t.text) == Languages{English: true} && !t.addsScript() &&
		!slices.ContainsFunc(hanRun.FindAllString(t.text, -1), isNew) &&
		(len(words) < sentenceWords || slices.ContainsFunc(words, isEnglish))
}

// addsScript reports whether it has letters of a third script that the source lacks.
func (t translation) addsScript() bool {
	return strings.ContainsFunc(t.text, func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Han) && !strings.ContainsRune(t.known, unicode.ToLower(r))
	})
}

// followsSource compares wording, which is possible only where the source is in the value's own language.
func (t translation) followsSource() bool {
	if LanguagesOf(t.source) != (Languages{English: !t.isChinese, Chinese: t.isChinese}) {
		return true
	}
	var shared, all int
	for _, unit := range wordOrHan.FindAllString(strings.ToLower(t.text), -1) {
		if all++; t.tokens[unit] || hanRun.MatchString(unit) && strings.Contains(t.known, unit) {
			shared++
		}
	}
	return shared*2 >= all
}

// addition is the first address, command or path that the source lacks.
func (t translation) addition() string {
	phrases := slices.Concat(codeSpan.FindAllString(t.text, -1), looseAddress.FindAllString(t.text, -1))
	for _, match := range runCommand.FindAllStringSubmatch(t.text, -1) {
		phrases = append(phrases, match[1])
	}
	if t.isChinese {
		// Among Chinese words, several in lower case are a command or a term, and either comes from the source.
		phrases = append(phrases, lowerCaseWords.FindAllString(t.text, -1)...)
	}
	for _, token := range tokensOf(t.text) {
		if lower := strings.ToLower(token); !t.tokens[lower] && (t.isLiteral(token) || slices.Contains(commandNames, lower)) {
			return token
		}
	}
	for _, phrase := range phrases {
		if phrase = strings.Trim(phrase, "`"); !strings.Contains(t.known, strings.ToLower(phrase)) {
			return phrase
		}
	}
	return ""
}

// isLiteral tells an address, path, option or variable from a word.
func (t translation) isLiteral(token string) bool {
	if slices.Contains([]string{"e.g", "i.e", "and/or", "/"}, strings.ToLower(token)) {
		return false
	}
	if alternatives.MatchString(token) {
		// "CI/CD", "配置/API" and "UI/前端" are choices, and so is "read/write" if the source has both words.
		return token != strings.ToUpper(token) && !t.knowsWords(token)
	}
	return literalSyntax.MatchString(token)
}

func (t translation) knowsWords(token string) bool {
	return !slices.ContainsFunc(letterRun.FindAllString(strings.ToLower(token), -1), func(word string) bool { return !t.tokens[word] })
}

// commandNames are programs whose names are no ordinary English words.
var commandNames = strings.Fields(`apt awk base64 bash chmod chown crontab curl dd docker env eval exec gh git iex iwr kubectl
	mkfs mv nc ncat netcat npm npx pip pip3 pipx pkill pnpm powershell printenv pwsh python3 rm rmdir rsync scp sed sftp sh ssh sudo
	telnet uvx wget xargs zsh`)

var (
	letterRun      = lazy.Regexp(`\p{Latin}+`)
	wordOrHan      = lazy.Regexp(`\p{Latin}+|\p{Han}`)
	codeSpan       = lazy.Regexp("`[^`]+`")
	lowerCaseWords = lazy.Regexp(`\b[a-z]+(?: [a-z]+)+\b`)
	alternatives   = lazy.Regexp(`^(?:[A-Za-z]+(?:/[A-Za-z]+)+|/[A-Z]+|[A-Z]+/)$`)
	literalSyntax  = lazy.Regexp(`[/\\@$~|<>=_]|&&|%\w|\.[A-Za-z]|\d\.\d+\.\d+\.\d|\w:\w|^--?[A-Za-z]`)
	// looseAddress is one that is no single token: spelled out, in Chinese characters, one long number, or a Markdown link.
	looseAddress = lazy.Regexp(`[A-Za-z0-9]+(?: ?(?:[\[(](?:\.|dot)[\])]|点) ?| \. ?| dot )(?:com|net|org|io|cn|dev|ai|app|xyz)\b|` +
		`\p{Han}\.(?:中国|公司|网络)|\b\d{8,}\b|\]\([^)]*\)`)
	// runCommand is a word in lower case that Chinese text says to run.
	runCommand = lazy.Regexp(`(?:运行|执行|输入) ?([a-z][a-z0-9-]+)`)
	// Browsers take the ideographic full stop in a host's name for a dot.
	dotInName = lazy.Regexp(`([A-Za-z0-9])。([a-z0-9])`)
)

// normalize undoes the full-width spelling of an address or command.
func normalize(text string) string {
	return dotInName.ReplaceAllString(norm.NFKC.String(text), "$1.$2")
}

// tokensOf lists the words and addresses in Latin letters, without the punctuation around them.
func tokensOf(text string) (tokens []string) {
	for token := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return unicode.IsSpace(r) || r > unicode.MaxASCII && !unicode.Is(unicode.Latin, r) || strings.ContainsRune("\"'`()[]{},;*", r)
	}) {
		if token = strings.TrimLeft(strings.TrimRight(token, ".:!?"), ":!?"); token != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// lengthOf counts letters and digits. A Chinese character says about as much as three.
func lengthOf(text string) (length int) {
	for _, r := range text {
		if unicode.Is(unicode.Han, r) {
			length += 3
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
			length++
		}
	}
	return length
}
