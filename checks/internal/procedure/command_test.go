package procedure

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/document"
)

func commandsOf(script string) []command {
	return readCommands(document.Parse("SKILL.md", []byte("```sh\n"+script+"\n```\n```sh\nend one\nend two\n```\n")))
}

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"kit get ./a.json", "kit get <the file>", true},
		{"kit get https://example.com/a 5", `kit get "$URL" {count}`, true},
		{"kit get --out=a/b", "kit get --out FILE # where it goes", true},
		{"kit get", "ID=$(sudo kit get 2>/dev/null)", true},
		{"kit get", "if kit get; then", true},
		{"kit get", "cd x && DEBUG=1 kit get >log", true},
		{"kit get | jq .id", "kit get |\n  jq '.name'", true},
		{"kit say 'hi'", "kit say 'two\nlines'", true},
		{"kit get", "(venv) me@box:~/x$ kit get\nfetched it", true},
		{"python a/run.py", "python3 b/run.py", true},
		{"python a/run.py", "python a/stop.py", false},
		{"npm run test:unit", "npm run test:e2e", false},
		{"npx @a/one", "npx @a/two", false},
		{"kit get", "kit put", false},
		{"kit get", "kit get | kit put", false},
	} {
		a, b := commandsOf(c.a), commandsOf(c.b)
		if len(a) != 3 || len(b) != 3 || (a[0].shape == b[0].shape) != c.same {
			t.Errorf("%q and %q: %d and %d commands, want one each and same = %v", c.a, c.b, len(a)-2, len(b)-2, c.same)
		}
	}
}

func TestBrokenShellKeepsItsPlaces(t *testing.T) {
	pieces := []string{"kit", "a.sh", " ", " ", "\n", "\n", "\\", "'", `"`, "`", "<", "<<", ">", "|", "&&", "$", "$(", ")", "#", "=", "/", "if ", "; then", "文", "\r", "\t", "\u00a0", "[[", "{"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		var script strings.Builder
		for range random.IntN(14) {
			script.WriteString(pieces[random.IntN(len(pieces))])
		}
		doc := document.Parse("SKILL.md", []byte("```sh\na\nb\nc\n"+script.String()))
		for _, c := range readCommands(doc) {
			if c.at.Start >= c.at.End || c.at.End > len(doc.Text) {
				t.Fatalf("%q has a command at %v", script.String(), c.at)
			}
		}
	}
}
