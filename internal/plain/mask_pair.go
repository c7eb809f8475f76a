package plain

import "strings"

// The forms here name a secret without assigning to that name.

// isGap is what stands between two items of a list or map, in JSON, YAML or XML.
func isGap(c byte) bool { return isBlank(c) || c == ',' || c == '\r' || c == '\n' }

// listedFlags hides the item that follows a flag in a list of arguments.
func (m *masker) listedFlags() {
	const longestFlag, longestGap = 40, 80
	done := 0 // Reading a value again for each flag inside it would be quadratic.
	for at := range m.after("--") {
		flag := m.text[at : at+run(m.text[at:min(len(m.text), at+longestFlag)], isBase64URL)]
		if at < done || flag == "" || !isLetter(flag[0]) {
			continue
		}
		end := at + len(flag)
		rest := m.text[end:min(len(m.text), end+longestGap)]
		n := run(rest[:min(len(rest), 1)], isQuote)
		n += run(rest[n:], isGap)
		if strings.Contains(rest[:n], "\n") && strings.HasPrefix(rest[n:], "- ") {
			n += len("- ")
		} else if n == 0 || !isQuote(rest[0]) || !strings.Contains(rest[:n], ",") || run(rest[n:], isQuote) == 0 {
			continue
		}
		if kind := kindOfKey(flag); kind != notSecret && !strings.HasPrefix(strings.TrimLeft(rest[n:], `"'`), "-") {
			done = m.value(kind, end+n, false)
		}
	}
}

// namedValues hides a `value` that directly follows the name of a secret, as in a container's environment.
func (m *masker) namedValues() {
	const reach = 200
	done := 0
	for at := range m.after("value") {
		rest := m.text[at:min(len(m.text), at+reach)]
		sign := run(rest[:min(len(rest), 1)], isQuote)
		if at < done || !strings.HasPrefix(rest[sign:], ":") && !strings.HasPrefix(rest[sign:], "=") {
			continue
		}
		before := m.text[max(0, at-reach) : at-len("value")]
		before = before[:len(before)-runBack(before, func(c byte) bool { return isGap(c) || isQuote(c) })]
		start := len(before) - runBack(before, isDotted)
		label := strings.ToLower(strings.TrimRight(before[:start], `"' :=`))
		if kind := kindOfKey(before[start:]); kind != notSecret && (strings.HasSuffix(label, "name") || strings.HasSuffix(label, "key")) {
			done = m.value(kind, at+sign+1+run(rest[sign+1:], isBlank), false)
		}
	}
}

// elements hides the text of an XML element that is named for a secret.
func (m *masker) elements() {
	for at := range m.after("</") {
		name := m.text[at : at+run(m.text[at:], isDotted)]
		end := at - len("</")
		start := end - runBack(m.text[:end], func(c byte) bool { return c != '>' && c != '<' && c != '\n' })
		if strings.HasSuffix(m.text[:start], "<"+name+">") {
			if kind := kindOfKey(name); kind != notSecret && isSecret(kind, m.text[start:end], false) {
				m.hide(start, end)
			}
		}
	}
}

// dataSources hides the password of a MySQL address, which has no scheme.
func (m *masker) dataSources() {
	for _, marker := range []string{"@tcp(", "@unix("} {
		for at := range m.after(marker) {
			end := at - len(marker)
			login := m.text[end-runBack(m.text[:end], func(c byte) bool { return c > ' ' && c != '(' && !isQuote(c) }) : end]
			if _, password, _ := strings.Cut(login, ":"); !isPlaceholder(password) {
				m.hide(end-len(password), end)
			}
		}
	}
}
