package plain

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// keyKind is what the name of a setting says about its value.
type keyKind int

const (
	notSecret keyKind = iota
	// maybeSecret also names harmless things, so the value has to look the part.
	maybeSecret
	// tokenKey holds a secret that a machine made.
	tokenKey
	// passwordKey holds one that may be short, or made of words.
	passwordKey
)

var (
	passwordEndings = strings.Fields("password passwords passwd passphrase passcode 密码 密碼 口令")
	tokenEndings    = strings.Fields(`token secret apikey accesskey secretkey privatekey signingkey encryptionkey masterkey accountkey
		appkey authkey sshkey deploykey licensekey secretkeybase authorization cookie 密钥 秘钥 密鑰 令牌`)
	maybeEndings = strings.Fields("key keys auth credential credentials secrets tokens signature sig sessionid webhook")
)

func kindOfKey(key string) keyKind {
	lower := strings.ToLower(key)
	last := lower[strings.LastIndexAny(lower, "_-.")+1:]
	joined := strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.TrimRight(lower, "0123456789"))
	if joined == "" {
		return notSecret
	}
	endsWith := func(endings []string) bool {
		for _, ending := range endings {
			if ending[len(ending)-1] == joined[len(joined)-1] && strings.HasSuffix(joined, ending) {
				return true
			}
		}
		return false
	}
	switch {
	case endsWith(passwordEndings) || last == "pwd" && key != "PWD" || last == "pass" && strings.Contains(key, "_"):
		return passwordKey
	case endsWith(tokenEndings):
		return tokenKey
	case endsWith(maybeEndings) || last == "pass" || last == "pat":
		return maybeSecret
	}
	return notSecret
}

var harmlessValues = strings.Fields("true false yes no none null nil required optional string str")

// isPlaceholder reports whether a value only says where the secret comes from.
func isPlaceholder(value string) bool {
	if value == "" || slices.Contains(harmlessValues, strings.ToLower(value)) || strings.Trim(value, "*.…xX") == "" {
		return true
	}
	for _, opening := range []string{"${", "$(", "{{", "***", "os.environ", "os.getenv", "process.env", "$env:"} {
		if strings.HasPrefix(value, opening) {
			return true
		}
	}
	name := strings.TrimPrefix(value, "$")
	if run(name, isWord) == len(name) && (name != value && (name == strings.ToUpper(name) || !isOpaque(name)) || name == strings.ToUpper(name) && strings.Contains(name, "_") && !hasOpaquePart(name)) {
		return true
	}
	return len(value) > 2 && slices.Contains([]string{"<>", "{}", "%%"}, value[:1]+value[len(value)-1:]) && !strings.ContainsAny(value, `":`)
}

// isOpaque reports whether a value is no word, name, path or version.
func isOpaque(value string) bool {
	const shortest = 8
	return len(value) >= shortest && !strings.Contains(value, " ") && changes(value) >= 3
}

// isSecret judges a value by its key. In a sentence, "token: expired" assigns nothing.
func isSecret(kind keyKind, value string, inSentence bool) bool {
	const shortestToken = 6
	switch {
	case isPlaceholder(value):
		return false
	case kind == maybeSecret:
		return isOpaque(value)
	case kind == tokenKey && len(value) < shortestToken:
		return false
	}
	return !inSentence || changes(value) > 0 || kind == passwordKey && strings.ContainsAny(value, "0123456789!@#$%")
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// assignments hides the values of keys that name secrets: in YAML, JSON, code, shells, headers and query strings.
func (m *masker) assignments() {
	for at := 0; ; {
		sign := nextSign(m.text, at)
		if sign < 0 {
			return
		}
		_, width := utf8.DecodeRuneInString(m.text[sign:])
		before := m.text[at:sign]
		at = sign + width
		before = before[:len(before)-runBack(before, func(c byte) bool { return isBlank(c) || isQuote(c) || c == '*' || c == '\\' || c == ']' })]
		key := before[len(before)-runBack(before, func(c byte) bool { return isDotted(c) || c >= utf8.RuneSelf }):]
		kind := kindOfKey(key)
		if kind == maybeSecret {
			kind = max(kind, kindOfKey(before[max(0, len(before)-len("encryption key")):]))
		}
		if kind != notSecret && !strings.HasPrefix(m.text[sign:], "://") {
			at = m.assigned(kind, key, sign, at)
		}
	}
}

// nextSign finds a colon or an equals sign. With a Chinese colon in its set, strings.IndexAny would decode every character.
func nextSign(text string, from int) int {
	const wide = "："
	for at := from; at < len(text); at++ {
		if c := text[at]; c == ':' || c == '=' || c == wide[0] && strings.HasPrefix(text[at:], wide) {
			return at
		}
	}
	return -1
}

// assigned hides the value that starts at an offset, and returns where the search goes on.
func (m *masker) assigned(kind keyKind, key string, sign, at int) int {
	const maxIndent = 200
	head := m.text[max(0, sign-len(key)-maxIndent):sign]
	head = head[strings.LastIndexByte(head, '\n')+1:]
	indent := run(head, func(c byte) bool { return isBlank(c) || c == '-' || c == '+' })
	opensLine := strings.Trim(head[indent:], `"' `) == key

	for _, tail := range []string{"=", "> ", "** "} { // as in `:=`, `=>` and `**Token:** `
		if strings.HasPrefix(m.text[at:], tail) {
			at += len(tail)
		}
	}
	if strings.HasPrefix(m.text[at:], ">'") || strings.HasPrefix(m.text[at:], `>"`) {
		at++
	}
	spaces := run(m.text[at:], isBlank)
	if spaces > 0 && m.text[sign] == '=' && !strings.HasSuffix(head, " ") && at == sign+1 {
		return at // A shell's empty value.
	}
	at += spaces
	const maxOfLine = 300
	line := firstLine(m.text[at:min(len(m.text), at+maxOfLine)])
	if m.text[sign] == '=' && isNamesake(key, line) {
		return at
	}
	indicator, _, _ := strings.Cut(line, " #")
	if m.text[sign] == ':' && opensLine && strings.Trim(indicator, "|>+-123456789 ") == "" && len(indicator) <= len("|+2 ") {
		return m.block(kind, at+len(line), indent, indicator != "")
	}
	// The output of this program starts lines with a skill's name, such as "reset-password: ".
	isSetting := opensLine && !strings.Contains(key, "-")
	lower := strings.ToLower(key)
	firstWord, _, _ := strings.Cut(line, " ")
	if strings.HasSuffix(lower, "cookie") && strings.Contains(firstWord, "=") || kind == passwordKey && isSetting && m.text[sign] == ':' && line != "" && !isQuote(line[0]) {
		end := at + run(m.text[at:], func(c byte) bool { return c != '\n' && c != '\r' && (isSetting || !isQuote(c)) })
		if !isPlaceholder(strings.TrimSpace(indicator)) {
			m.hide(at, end)
			return end
		}
		return at
	}
	if strings.HasSuffix(lower, "authorization") {
		quotes := run(line, isQuote)
		if scheme := run(line[quotes:], isLetter); scheme > 0 && strings.HasPrefix(line[quotes+scheme:], " ") {
			return m.value(kind, at+quotes+scheme+1, !slices.Contains([]string{"basic", "bearer", "token"}, strings.ToLower(line[quotes:quotes+scheme])))
		}
	}
	return m.value(kind, at, m.text[sign] != '=' && (!isSetting || strings.Contains(indicator, " ")))
}

// value hides one quoted or bare value if it is a secret, and returns where the search goes on.
func (m *masker) value(kind keyKind, at int, inSentence bool) int {
	rest := m.text[at:]
	if isExpression(rest) || isWordsInAngles(rest) {
		return at
	}
	if opening := run(rest[:min(len(rest), 1)], func(c byte) bool { return c == '\\' }); len(rest) > opening && isQuote(rest[opening]) {
		quote := rest[:opening+1]
		if n, closed := quotedLength(rest[len(quote):], quote); closed {
			at += len(quote)
			// Backticks mark any code in a sentence.
			if isSecret(kind, m.text[at:at+n], inSentence && quote == "`") {
				m.hide(at, at+n)
				return at + n
			}
			return at
		}
		at += len(quote)
		rest = m.text[at:]
	}
	n := strings.IndexFunc(rest, func(r rune) bool {
		return r <= ' ' || r >= '\u2000' && r != utf8.RuneError || strings.ContainsRune("\"'`", r) || kind != passwordKey && strings.ContainsRune("&,;()[]=:", r)
	})
	if n < 0 {
		n = len(rest)
	}
	if isCall := kind != passwordKey && strings.HasPrefix(rest[n:], "("); !isCall && isSecret(kind, strings.TrimRight(rest[:n], ",;)"), inSentence) {
		m.hide(at, at+n)
	}
	return at + n
}

// isExpression reports whether text starts with code that fetches a value, as in env("X") or settings["x"].
func isExpression(text string) bool {
	const longestName = 80
	n := run(text[:min(len(text), longestName)], func(c byte) bool { return isLetter(c) || c == '_' || c == '.' })
	if n == 0 || n+1 >= len(text) || text[n] != '(' && text[n] != '[' {
		return false
	}
	return text[n+1] == '"' || text[n+1] == '\'' || text[n] == '(' && (text[n+1] == ')' || strings.Contains(text[:n], "."))
}

// isNamesake reports whether text starts with a variable of the key's own name, as in `self.token = args.token`.
// Any other bare word may be the secret itself, as in an INI file.
func isNamesake(key, text string) bool {
	n := run(text, func(c byte) bool { return isLetter(c) || c == '_' || c == '.' })
	lastPart := func(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
	rest := strings.TrimLeft(text[n:], ",;)")
	return lastPart(text[:n]) == lastPart(key) && (rest == "" || rest != text[n:] && isBlank(rest[0]))
}

// isWordsInAngles reports whether text starts with a placeholder such as <your access token>.
func isWordsInAngles(text string) bool {
	const longest = 60
	rest, found := strings.CutPrefix(text[:min(len(text), longest)], "<")
	n := run(rest, func(c byte) bool { return isLetter(c) || c == ' ' })
	return found && strings.Contains(rest[:n], " ") && strings.HasPrefix(rest[n:], ">")
}

// quotedLength finds the closing quote, which may be on a later line if that is indented.
func quotedLength(text, quote string) (n int, closed bool) {
	for ; n < len(text); n++ {
		switch {
		case strings.HasPrefix(text[n:], quote):
			return n, true
		case text[n] == '\\' && n+1 < len(text) && text[n+1] != '\n':
			n++
		case text[n] == '\n' && run(text[n+1:min(len(text), n+2)], isBlank) == 0:
			return 0, false
		}
	}
	return 0, false
}

// block hides the lines below a key that are indented further. Unless they are one scalar, it stops at a nested key.
func (m *masker) block(kind keyKind, at, indent int, isScalar bool) int {
	for line := range strings.Lines(m.text[at:]) {
		depth := run(line, func(c byte) bool { return isBlank(c) || c == '-' || c == '+' })
		content := strings.TrimRight(line[depth:], " \r\n")
		if content != "" {
			if depth <= indent || !isScalar && (strings.Contains(content, ": ") || strings.HasSuffix(content, ":")) {
				break
			}
			if isScalar && !isPlaceholder(content) || isSecret(kind, content, kind != passwordKey) {
				m.hide(at+depth, at+depth+len(content))
			}
		}
		at += len(line)
	}
	return at
}

// arguments hides secrets that follow a flag or an authentication scheme with no sign between.
func (m *masker) arguments() {
	for _, scheme := range []string{"Bearer ", "bearer ", "Basic "} {
		for at := range m.after(scheme) {
			m.value(maybeSecret, at, true)
		}
	}
	for at := range m.after(" -") {
		flag := m.text[at : at+run(m.text[at:], isBase64URL)]
		end := at + len(flag)
		switch {
		case flag == "-user" || flag == "-proxy-user":
			m.login(min(end+1, len(m.text)))
		case strings.HasPrefix(flag, "u"):
			m.login(at + 1)
		case flag == "a" && strings.Contains(m.lineBefore(at), "redis-cli"):
			m.value(passwordKey, end+run(m.text[end:], isBlank), false)
		case strings.HasPrefix(flag, "p"):
			if command := m.lineBefore(at); strings.Contains(command, "mysql") {
				m.value(passwordKey, at+1, false)
			} else if strings.Contains(command, "sshpass") || strings.Contains(command, " login ") {
				m.value(passwordKey, at+1+run(m.text[at+1:], isBlank), false)
			}
		case strings.HasPrefix(flag, "-") && strings.HasPrefix(m.text[end:], " ") && !strings.HasPrefix(m.text[end:], " -"):
			if kind := kindOfKey(flag); kind != notSecret {
				m.value(kind, end+1, kind != passwordKey)
			}
		}
	}
}

// lineBefore is the line up to an offset, or the end of it.
func (m *masker) lineBefore(at int) string {
	const longest = 200
	text := m.text[max(0, at-longest):at]
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// login hides the password of USER:PASSWORD, or the token that stands for the user.
func (m *masker) login(at int) {
	at += run(m.text[at:], func(c byte) bool { return isBlank(c) || isQuote(c) })
	word := m.text[at : at+run(m.text[at:], func(c byte) bool { return c > ' ' && !isQuote(c) })]
	if strings.HasPrefix(word, "+%") {
		return // The format of `date -u`.
	}
	user, password, found := strings.Cut(word, ":")
	if found && hasOpaquePart(user) {
		m.hide(at, at+len(user))
	}
	// Two numbers are a user and a group.
	if !isPlaceholder(password) && !strings.HasPrefix(password, "//") && (user == "" || run(user, isDigit) < len(user)) {
		m.hide(at+len(user)+1, at+len(word))
	}
}
