package words_test

import (
	"testing"

	"github.com/skillsteward/skillsteward/internal/words"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]int{
		"": 0,
		"Use this skill when the user asks for release notes.": 11,
		"当用户需要发布说明时使用此技能。":                                     12,
		"one\r\n\r\ntwo":               3,
		"one\n\ntwo":                   3,
		"internationalisation 1234567": 5,
	} {
		if got := words.Tokens(text); got != want {
			t.Errorf("%q: got %d tokens, want %d", text, got, want)
		}
	}
}
