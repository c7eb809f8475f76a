package usage

import (
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/markdown"
)

const (
	prefix      = "/skillsteward"
	revisionKey = "revision:"
)

// Command is a line of a comment that starts with /skillsteward.
type Command struct {
	// Verb is in lower case, such as "feedback".
	Verb                string
	arguments, revision string
}

// Commands finds those that a comment gives. Quoted text and code only talk about one.
func Commands(body string) (commands []Command) {
	var fence string
	for line := range strings.Lines(body) {
		word, rest := cutWord(line)
		word = strings.ToLower(word)
		switch {
		case fence != "":
			if strings.HasPrefix(word, fence) {
				fence = ""
			}
		case strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t"):
		case strings.HasPrefix(word, "```") || strings.HasPrefix(word, "~~~"):
			fence = word[:len(word)-len(strings.TrimLeft(word, word[:1]))]
		case word == prefix:
			verb, arguments := cutWord(rest)
			commands = append(commands, Command{Verb: strings.ToLower(verb), arguments: arguments})
		case word == revisionKey && len(commands) > 0:
			commands[len(commands)-1].revision = strings.ToLower(unquote(rest))
		}
	}
	return commands
}

// Feedback reads the arguments of the verb "feedback". The event lacks its time and actor.
func (c Command) Feedback() (Event, error) {
	slug, rest := cutWord(c.arguments)
	outcome, reason := cutWord(rest)
	if strings.HasPrefix(c.arguments, "`") {
		// A slug with a space or a mention in it is written as code.
		slug, rest, _ = strings.Cut(c.arguments[1:], "`")
		outcome, reason = cutWord(rest)
	}
	event := Event{Skill: unquote(slug), Kind: Kind(strings.ToLower(strings.TrimRight(outcome, ":：,，.。"))), Revision: c.revision, Reason: Shorten(unquote(reason))}
	if c.Verb != "feedback" || !event.Kind.IsFeedback() {
		return event, lang.Errorf("write `/skillsteward feedback SLUG ok` or `/skillsteward feedback SLUG fail REASON`",
			"请写成 `/skillsteward feedback SLUG ok` 或 `/skillsteward feedback SLUG fail 原因`")
	}
	return event, nil
}

// Comment writes feedback as a person would type it. The reason is code, so that it mentions nobody.
func Comment(event Event) string {
	slug := event.Skill
	if strings.ContainsFunc(slug, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/-", r)
	}) {
		slug = markdown.Code(slug)
	}
	body := prefix + " feedback " + slug + " " + string(event.Kind)
	if reason := Shorten(event.Reason); reason != "" {
		body += " " + markdown.Code(reason)
	}
	if event.Revision != "" {
		body += "\n" + revisionKey + " " + markdown.Code(event.Revision)
	}
	return body
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

func unquote(text string) string {
	backticks := text[:len(text)-len(strings.TrimLeft(text, "`"))]
	for _, pair := range [][2]string{{backticks, backticks}, {`"`, `"`}, {"“", "”"}} {
		inner, opens := strings.CutPrefix(text, pair[0])
		if inner, closes := strings.CutSuffix(inner, pair[1]); pair[0] != "" && opens && closes && !strings.Contains(inner, pair[1]) {
			return strings.TrimSpace(inner)
		}
	}
	return text
}
