package lazy

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestPrefilterLosesNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	join := func(parts []string, most int) string {
		var text strings.Builder
		for range 1 + random.IntN(most) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		return text.String()
	}
	grammar := strings.Fields(`s k S sk é 技 \x{FFFD} | | ? * + {0,2} {2} ( ) (?:s|) (?:sk|ss) (?i) (?-i:K) [sk] [^s] \b \d . ^ $`)
	letters := []string{"s", "S", "k", "K", "\u017f", "\u212a", "é", "É", "技", " ", "1", "\xff", "\n"}
	var matched, refused int
	for range 5000 {
		expression := join(grammar, 6)
		want, err := regexp.Compile(expression)
		if err != nil {
			continue
		}
		filter := newPrefilter(expression)
		for range 30 {
			switch text := join(letters, 5); {
			case want.MatchString(text) && !filter.passes(text):
				t.Fatalf("%q matches %q, which the prefilter %q refuses", expression, text, filter)
			case want.MatchString(text):
				matched++
			case !filter.passes(text):
				refused++
			}
		}
	}
	if matched < 1000 || refused < 1000 {
		t.Errorf("%d texts matched and %d were refused; want many of each", matched, refused)
	}
}
