package plain

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Credential is a token in the format of a known issuer.
type Credential struct {
	Issuer     string
	Start, End int
}

type tokenFormat struct {
	issuer, prefix string
	rest           *lazy.Pattern
}

func format(issuer, prefix, rest string) tokenFormat {
	return tokenFormat{issuer, prefix, lazy.Regexp(`^(?:` + rest + `)`)}
}

// Each format has a literal prefix, so that a pattern runs only where one occurs.
var tokenFormats = []tokenFormat{
	format("GitHub", "ghp_", `[A-Za-z0-9]{36,}`),
	format("GitHub", "gho_", `[A-Za-z0-9]{36,}`),
	format("GitHub", "ghu_", `[A-Za-z0-9]{36,}`),
	format("GitHub", "ghr_", `[A-Za-z0-9]{36,}`),
	format("GitHub", "ghs_", `[\w.-]{36,}`),
	format("GitHub", "github_pat_", `\w{60,}`),
	format("GitLab", "glpat-", `[\w-]{20,}`),
	format("AWS", "AKIA", `[A-Z2-7]{16}\b`),
	format("Alibaba Cloud", "LTAI", `[A-Za-z0-9]{12,20}\b`),
	format("Tencent Cloud", "AKID", `[A-Za-z0-9]{32}\b`),
	format("Google", "AIza", `[\w-]{35}`),
	format("Slack", "xox", `[abprs]-\d{8,}-[A-Za-z0-9-]{16,}`),
	format("Stripe", "sk_live_", `[A-Za-z0-9]{24,}`),
	format("Hugging Face", "hf_", `[A-Za-z0-9]{34,}`),
	format("npm", "npm_", `[A-Za-z0-9]{36}\b`),
	format("API", "sk-", `(?:ant|proj|or|svcacct)-[\w-]{40,}|[A-Za-z0-9]{32,}`),
}

// CredentialPrefixes are the strings that every token starts with.
func CredentialPrefixes() []string {
	var prefixes []string
	for _, f := range tokenFormats {
		prefixes = append(prefixes, f.prefix)
	}
	return prefixes
}

// Credentials finds the tokens in text, in order.
func Credentials(text string) []Credential {
	const shortest = 16
	if len(text) < shortest {
		return nil
	}
	var found []Credential
	for _, f := range tokenFormats {
		for at := 0; ; {
			next := strings.Index(text[at:], f.prefix)
			if next < 0 {
				break
			}
			start := at + next
			at = start + len(f.prefix)
			if InsideWord(text, start) {
				continue
			}
			if rest := f.rest.FindString(text[at:]); rest != "" {
				at += len(rest)
				found = append(found, Credential{f.issuer, start, at})
			}
		}
	}
	slices.SortFunc(found, func(a, b Credential) int { return a.Start - b.Start })
	return found
}

// InsideWord reports whether a letter comes before the offset. The end of an
// escape, as in `\n` or `%3D`, is no letter: a token may follow it.
func InsideWord(text string, at int) bool {
	if at == 0 || text[at-1]|0x20 < 'a' || text[at-1]|0x20 > 'z' {
		return false
	}
	return (at < 2 || text[at-2] != '\\') && (at < 3 || text[at-3] != '%')
}

// escapedKey is the body of a PEM key that a string holds on one line.
var escapedKey = lazy.Regexp(`(?:\\n[A-Za-z0-9+/]{60,})+(?:\\n[A-Za-z0-9+/=]+)?`)

// Mask stars out all but the start of each credential. The length stays, so
// that offsets into the text still hold.
func Mask(text string) string {
	const kept = 4
	if strings.Contains(text, `\n`) {
		text = escapedKey.ReplaceAllStringFunc(text, func(key string) string { return strings.Repeat("*", len(key)) })
	}
	found := Credentials(text)
	if len(found) == 0 {
		return text
	}
	masked := []byte(text)
	for _, c := range found {
		copy(masked[c.Start+kept:], strings.Repeat("*", c.End-c.Start-kept))
	}
	return string(masked)
}
