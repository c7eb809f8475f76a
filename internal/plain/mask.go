package plain

import (
	"iter"
	"strings"
)

// Mask stars out whatever may be a secret, in linear time. It is generous: a
// finding needs [Credentials]. Lengths and line ends stay, so offsets into the text still hold.
// Mask a text before cutting it, since part of a secret may not be recognised.
func Mask(text string) string { return maskFrom(text, 0) }

// maskFrom masks rightly from a word's start on, and reads what is before only for what may continue past it.
func maskFrom(text string, word int) string {
	m := masker{text: text}
	m.tokens(word)
	m.privateKeys()
	m.addresses(word)
	m.assignments()
	m.arguments()
	m.listedFlags()
	m.namedValues()
	m.elements()
	m.dataSources()
	return m.result()
}

// MaskValue is [Mask] for a value that is shown apart from its key.
func MaskValue(key, value string) string {
	if kind := kindOfKey(key); kind == notSecret || isPlaceholder(value) || kind == maybeSecret && !isOpaque(value) && !strings.Contains(value, "\n") {
		return Mask(value)
	}
	m := masker{text: value}
	m.hide(0, len(value))
	return m.result()
}

// MaskPart masks text[from:to] in the light of the text around it, of which it reads a bounded amount.
func MaskPart(text string, from, to int) string {
	const behind, ahead = 8 << 10, 1 << 10
	floor := max(0, from-behind)
	lineStart := func(at int) int { return floor + strings.LastIndexByte(text[floor:at], '\n') + 1 }
	start, end := lineStart(from), min(len(text), to+ahead)
	for start > floor && mayContinue(text[start:end]) {
		start = lineStart(start - 1)
	}
	// The last line of a key is known by the line that follows it.
	if rest, next, _ := strings.Cut(text[to:end], "\n"); !strings.Contains(firstLine(next), pemEnd) {
		end = to + len(rest)
	}
	word := strings.LastIndexAny(text[start:from], " \n") + 1
	return maskFrom(text[start:end], word)[from-start : to-start]
}

// mayContinue reports whether the first line of text may belong to a value that began above it.
func mayContinue(text string) bool {
	line := firstLine(text)
	return line == "" || isBlank(line[0]) || !strings.Contains(line, " ") || strings.HasPrefix(line, "DEK-Info:") || strings.HasPrefix(line, "Proc-Type:")
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimSuffix(line, "\r")
}

// masker always searches the original text, so the order of its steps does not matter.
type masker struct {
	text   string
	masked []byte
}

func (m *masker) hide(start, end int) {
	if m.masked == nil {
		m.masked = []byte(m.text)
	}
	for i := start; i < end; i++ {
		if c := m.masked[i]; c != '\n' && c != '\r' {
			m.masked[i] = '*'
		}
	}
}

func (m *masker) result() string {
	if m.masked == nil {
		return m.text
	}
	return string(m.masked)
}

// after yields the offset that follows each occurrence of a marker.
func (m *masker) after(marker string) iter.Seq[int] { return m.afterFrom(0, marker) }

func (m *masker) afterFrom(start int, marker string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := start; ; {
			next := strings.Index(m.text[at:], marker)
			if at += next + len(marker); next < 0 || !yield(at) {
				return
			}
		}
	}
}

const pemEnd = "-----END"

// privateKeys hides a PEM body, whether its line ends are real, escaped or folded into spaces.
func (m *masker) privateKeys() {
	const shortestLine = 16
	for _, header := range []string{"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"} {
		for at := range m.after(header) {
			if strings.Contains(m.text[max(0, at-len(header)-len(pemEnd+" ENCRYPTED ")):at], pemEnd) {
				continue
			}
			body, _, _ := strings.Cut(m.text[at:], "-----")
			closed := strings.HasPrefix(m.text[at+len(body):], pemEnd)
			// Without a long line, the header is only talked about.
			end := 0
			for start, line := range runsOf(body, isBase64, shortestLine) {
				if closed {
					end = len(body)
					break
				}
				if strings.ContainsFunc(strings.ReplaceAll(body[end:start], `\r`, ""), func(r rune) bool { return isLetter(byte(r)) }) {
					break
				}
				end = start + len(line)
			}
			for start, word := range runsOf(body[:end], func(c byte) bool { return !isBlank(c) }, 1) {
				m.hide(at+start, at+start+len(word))
			}
		}
	}
}

// webhooks are the addresses whose remaining path is a secret.
var webhooks = []string{
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/", "/open-apis/bot/v2/hook/", "/open-apis/bot/hook/",
	"discord.com/api/webhooks/", "discordapp.com/api/webhooks/", "webhook.office.com/", "api.telegram.org/bot", "hooks.zapier.com/hooks/",
}

// addresses hides the user's part of a URL, and the path of a webhook.
func (m *masker) addresses(start int) {
	if !strings.Contains(m.text[start:], "/") {
		return
	}
	for _, marker := range webhooks {
		end := 0
		for at := range m.afterFrom(start, marker) {
			if at > end {
				end = at + run(m.text[at:], func(c byte) bool { return isDotted(c) || c == '/' || c == ':' || c == '@' })
				m.hide(at, end)
			}
		}
	}
	for at := range m.afterFrom(start, "://") {
		address, _, _ := strings.Cut(m.text[at:], "://")
		address = address[:run(address, func(c byte) bool { return c > ' ' && c != '"' && c != '`' })]
		authority, _, _ := strings.Cut(address, "/")
		user, rest, hasColon := strings.Cut(authority, ":")
		end := strings.LastIndexByte(authority, '@')
		if end < 0 && hasColon && !strings.HasPrefix(user, "[") && run(rest, isDigit) < len(rest) {
			end = strings.IndexByte(address, '@') // What is no port is a password with a slash in it.
		}
		if end < 0 {
			continue
		}
		user, password, _ := strings.Cut(address[:end], ":")
		const shortestToken = 20
		if len(user) >= shortestToken && isOpaque(user) && !isPlaceholder(user) {
			m.hide(at, at+len(user))
		}
		if !isPlaceholder(password) {
			m.hide(at+len(user)+1, at+end)
		}
	}
}
