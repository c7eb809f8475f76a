package install

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestOnlyLineEndsOfTextAreUndone(t *testing.T) {
	long := strings.Repeat("x", 7999)
	for content, want := range map[string]string{
		"a\r\nb\rc\r":         "a\nb\rc\r",
		long + "\r\n":         long + "\n",
		"\x89PNG\r\n\x00\r\n": "\x89PNG\r\n\x00\r\n",
	} {
		var got strings.Builder
		must(t, copyAsLF(&got, fstest.MapFS{"f": {Data: []byte(content)}}, "f"))
		if got.String() != want {
			t.Errorf("%q became %q", content, got.String())
		}
	}
}
