package hazard

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func token(s spot) (Hit, bool) {
	// Most triggers are the tail of a word, as in "task-".
	if plain.InsideWord(s.text, s.at) {
		return Hit{}, false
	}
	line := s.from()
	found, ok := plain.LeadingCredential(line)
	value := line[:found.End]
	if !ok || isPlaceholder(value) {
		return Hit{}, false
	}
	return Hit{
		Kind: Token, Start: s.at, End: s.at + found.End, Detail: found.Issuer,
		// Firebase and Maps keys are written into web pages by design.
		Secret: digest(value), MayBePublic: strings.HasPrefix(value, "AIza"),
	}, true
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// keyMaterial is two lines of a key, or the one line of an Ed25519 key. The line ends are real, or escaped as in a service account's JSON.
var keyMaterial = lazy.Regexp(`^PRIVATE KEY-----` + keyLineEnd + `([A-Za-z0-9+/]{60,})` + keyLineEnd + `(?:([A-Za-z0-9+/=]{20,})|-----END)`)

const keyLineEnd = `(?:\s*\n\s*|(?:\\r)?\\n)`

// privateKey marks only the header. The key is on other lines, or else plain.Mask hides it.
func privateKey(s spot) (Hit, bool) {
	if !strings.Contains(s.before(), "-----BEGIN") {
		return Hit{}, false
	}
	match := keyMaterial.FindStringSubmatch(s.ahead())
	if match == nil {
		return Hit{}, false
	}
	const ed25519 = "MC4CAQAwBQYDK2V"
	material := match[1] + match[2]
	rest, _, _ := strings.Cut(s.ahead(), "-----END")
	// An example is cut short.
	if match[2] == "" && !strings.HasPrefix(material, ed25519) || strings.Contains(rest, "...") || strings.Contains(rest, "…") || isPlaceholder(material) {
		return Hit{}, false
	}
	return Hit{Kind: PrivateKey, Start: s.at, End: s.at + len("PRIVATE KEY"), Detail: "key", Secret: digest(material)}, true
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:16])
}
