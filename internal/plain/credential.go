package plain

import (
	"iter"
	"slices"
	"strings"
)

// Credential is a token in the format of a known issuer: sure enough for a finding. [Mask] hides much more.
type Credential struct {
	Issuer     string
	Start, End int
}

// tokenFormat is a prefix and a run of characters. Counting them costs far less than a pattern would.
type tokenFormat struct {
	issuer, prefix string
	allows         func(byte) bool
	// longest is 0 where the issuer sets no limit.
	shortest, longest int
}

var tokenFormats = []tokenFormat{
	{"GitHub", "ghp_", isAlphanumeric, 36, 0},
	{"GitHub", "gho_", isAlphanumeric, 36, 0},
	{"GitHub", "ghu_", isAlphanumeric, 36, 0},
	{"GitHub", "ghr_", isAlphanumeric, 36, 0},
	{"GitHub", "ghs_", isDotted, 36, 0},
	{"GitHub", "github_pat_", isWord, 60, 0},
	{"GitLab", "glpat-", isBase64URL, 20, 0},
	{"AWS", "AKIA", isBase32, 16, 16},
	{"Alibaba Cloud", "LTAI", isAlphanumeric, 12, 20},
	{"Tencent Cloud", "AKID", isAlphanumeric, 32, 32},
	{"Google", "AIza", isBase64URL, 35, 35},
	{"Slack", "xox", isBase64URL, 27, 0},
	{"Stripe", "sk_live_", isAlphanumeric, 24, 0},
	{"Hugging Face", "hf_", isAlphanumeric, 34, 0},
	{"npm", "npm_", isAlphanumeric, 36, 36},
	{"API", "sk-ant-", isBase64URL, 40, 0},
	{"API", "sk-proj-", isBase64URL, 40, 0},
	{"API", "sk-or-", isBase64URL, 40, 0},
	{"API", "sk-svcacct-", isBase64URL, 40, 0},
	{"API", "sk-", isAlphanumeric, 32, 0},
}

// length is that of the token that text starts with, or 0. A failure reads only a few characters.
func (f tokenFormat) length(text string) int {
	rest, found := strings.CutPrefix(text, f.prefix)
	if !found || f.prefix == "xox" && !opensSlackToken(rest) {
		return 0
	}
	if f.longest > 0 {
		rest = rest[:min(len(rest), f.longest+1)]
	}
	n := run(rest, f.allows)
	if n < f.shortest || f.longest > 0 && (n > f.longest || n < len(rest) && isWord(rest[n])) {
		return 0
	}
	return len(f.prefix) + n
}

// opensSlackToken wants the token's kind and a workspace's number.
func opensSlackToken(rest string) bool {
	return len(rest) >= 10 && strings.ContainsAny(rest[:1], "abprs") && rest[1] == '-' && run(rest[2:10], isDigit) == 8
}

// CredentialPrefixes are the strings that every token starts with.
func CredentialPrefixes() []string {
	var prefixes []string
	for _, f := range tokenFormats {
		if !strings.HasPrefix(f.prefix, "sk-") || f.prefix == "sk-" {
			prefixes = append(prefixes, f.prefix)
		}
	}
	return prefixes
}

// LeadingCredential finds the token that text starts with.
func LeadingCredential(text string) (Credential, bool) {
	for _, f := range tokenFormats {
		if n := f.length(text); n > 0 {
			return Credential{f.issuer, 0, n}, true
		}
	}
	return Credential{}, false
}

// Credentials finds the tokens in text, in order and in linear time.
func Credentials(text string) []Credential {
	var found []Credential
	for _, f := range tokenFormats {
		for start, end := range f.in(text, InsideWord) {
			found = append(found, Credential{f.issuer, start, end})
		}
	}
	slices.SortFunc(found, func(a, b Credential) int { return a.Start - b.Start })
	return found
}

// in yields the start and end of each token, but for those that start where skip says.
func (f tokenFormat) in(text string, skip func(text string, at int) bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; len(text)-at >= f.shortest; {
			next := strings.Index(text[at:], f.prefix)
			if next < 0 {
				return
			}
			start := at + next
			if at = start + len(f.prefix); skip(text, start) {
				continue
			}
			if n := f.length(text[start:]); n > 0 {
				if at = start + n; !yield(start, at) {
					return
				}
			}
		}
	}
}

// InsideWord reports whether a letter comes before the offset. The end of an
// escape, as in `\n` or `%3D`, is no letter, nor is a flag such as `-u`: a token may follow them.
func InsideWord(text string, at int) bool {
	if at == 0 || !isLetter(text[at-1]) {
		return false
	}
	before := text[:at-1]
	return !strings.HasSuffix(before, `\`) && !strings.HasSuffix(before, " -") && (at < 3 || text[at-3] != '%')
}
