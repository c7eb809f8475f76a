package plain

import "strings"

// likelyPrefixes open tokens whose formats are too loose for a finding.
var likelyPrefixes = strings.Fields(`
	ghp_ gho_ ghu_ ghr_ ghs_ github_pat_ glpat- gldt- glrt- glptt- glsa_ glc_ ATATT ATBB
	AKIA ASIA LTAI AKID AKLT AIza GOCSPX- ya29. dop_v1_ doo_v1_ hvs. hvb. dapi dckr_pat_ pypi- rubygems_ npm_
	xoxa- xoxb- xoxc- xoxd- xoxe xoxp- xoxr- xoxs- xapp- SG. xkeysib- key- re_ lin_api_ ntn_ secret_ figd_ PMAK- NRAK- sntrys_ sntryu_
	sk- sk_ rk_live_ rk_test_ whsec_ shpat_ shpss_ shpca_ sq0atp- sq0csp- sbp_ sb_secret_ pscale_ nfp_ tskey- dp.pt. dp.st. pul-
	hf_ gsk_ xai- pplx- r8_ nvapi- tvly- fc- jina_ pcsk_ lsv2_ apify_api_ AGE-SECRET-KEY- eyJ`)

// tokens hides what looks like a secret by itself, wherever it stands after an offset between words.
func (m *masker) tokens(start int) {
	const shortest, kept = 16, 4
	for at, word := range runsOf(m.text[start:], isDotted, shortest) {
		at += start
		from := max(0, at-1) // An escape may begin before the word.
		for _, c := range Credentials(m.text[from : at+len(word)]) {
			m.hide(from+c.Start+kept, from+c.End)
		}
		if !hasOpaquePart(word) {
			continue
		}
		for _, prefix := range likelyPrefixes {
			if i := indexOfPrefix(word, prefix); i >= 0 && hasOpaquePart(word[i:]) {
				m.hide(at+i+kept, at+len(strings.TrimRight(word, ".")))
			}
		}
	}
	// Keys with no prefix, such as AWS's secret ones, and lines of a PEM body out of their context.
	const shortestBare = 32
	for _, alphabet := range []func(byte) bool{isBase64, isBase64URL, isAlphanumeric} {
		for at, word := range runsOf(m.text[start:], alphabet, shortestBare) {
			if isRandom(word) {
				m.hide(start+at+kept, start+at+len(word))
			}
		}
	}
}

// indexOfPrefix finds a short prefix only where a word starts, since "sk-" also ends "task-".
func indexOfPrefix(word, prefix string) int {
	const distinctive = 4
	for at := 0; ; at++ {
		next := strings.Index(word[at:], prefix)
		if at += next; next < 0 {
			return -1
		}
		// One letter may be a flag or the end of an escape.
		if at == 0 || !isLetter(word[at-1]) || at == 1 || at == 2 && !isLetter(word[0]) || len(prefix) >= distinctive && prefix != "key-" && prefix != "dapi" {
			return at
		}
	}
}

// hasOpaquePart tells a token from a long name made of words.
func hasOpaquePart(word string) bool {
	const shortest = 12
	for _, part := range runsOf(word, isAlphanumeric, shortest) {
		if changes(part)*4 >= len(part) && strings.ContainsAny(part, "0123456789") || changes(part)*2 >= len(part) {
			return true
		}
	}
	return false
}

// isRandom wants both cases, so hashes and commit ids stay. In random Base64 three neighbours in five differ in class.
func isRandom(word string) bool {
	var upper, lower int
	for i := range len(word) {
		if isUpper(word[i]) {
			upper++
		} else if isLetter(word[i]) {
			lower++
		}
	}
	return min(upper, lower)*6 >= len(word) && changes(word)*3 >= len(word)
}

// changes counts the steps between digits, capitals and small letters. A capital that opens a word is no step.
func changes(word string) int {
	n := 0
	for i := 1; i < len(word); i++ {
		a, b := word[i-1], word[i]
		opensWord := isUpper(a) && isLetter(b) && run(word[i:min(len(word), i+3)], func(c byte) bool { return isLetter(c) && !isUpper(c) }) == 3
		if isAlphanumeric(a) && isAlphanumeric(b) && !opensWord && (isDigit(a) != isDigit(b) || isUpper(a) != isUpper(b)) {
			n++
		}
	}
	return n
}
