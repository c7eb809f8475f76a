package hazard

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var dummyWords = strings.Fields("example sample dummy fake your placeholder redacted replace xxxx 0000 12345 abcde abc123 a1b2c3 deadbeef")

func isDummy(value string) bool {
	value = strings.ToLower(value)
	return slices.ContainsFunc(dummyWords, func(word string) bool { return strings.Contains(value, word) })
}

func token(s spot) (Hit, bool) {
	// Most triggers are the tail of a word, as in "task-".
	if plain.InsideWord(s.text, s.at) {
		return Hit{}, false
	}
	line := s.from()
	found, ok := plain.LeadingCredential(line)
	if value := line[:found.End]; !ok || !looksRandom(value) || isDummy(value) {
		return Hit{}, false
	}
	return s.hit(Token, found.End, found.Issuer)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func looksRandom(value string) bool {
	const fewestDistinct = 12
	var seen [256]bool
	distinct := 0
	for _, c := range []byte(value) {
		if !seen[c] {
			seen[c] = true
			distinct++
		}
	}
	return distinct >= fewestDistinct && (strings.ContainsAny(value, "0123456789") || strings.ToLower(value) != value)
}

// The line ends are real, or escaped as in a service account's JSON.
var keyMaterial = lazy.Regexp(`^PRIVATE KEY-----(?:\s*\n\s*[A-Za-z0-9+/]{60,}\s*\n\s*|\\n[A-Za-z0-9+/]{60,}\\n)[A-Za-z0-9+/=]{20,}`)

// privateKey marks only the header. The key is on other lines, or else plain.Mask hides it.
func privateKey(s spot) (Hit, bool) {
	if !strings.Contains(s.before(), "-----BEGIN") || !keyMaterial.MatchString(s.ahead()) {
		return Hit{}, false
	}
	return s.hit(PrivateKey, len("PRIVATE KEY"), "key")
}
