package feedback

import (
	"testing"

	"github.com/skillsteward/skillsteward/internal/git"
)

func TestOnlyTheUserChoosesWhereTheTokenGoes(t *testing.T) {
	for _, c := range []struct{ origin, variable, value, want string }{
		{"github.com", "", "", "https://api.github.com"},
		{"git.example", "", "", ""},
		{"github.com.example", "", "", ""},
		{"git.example", "GH_HOST", "own.example", "https://own.example/api/v3"},
		{"git.example", "GH_HOST", "acme.ghe.com", "https://api.acme.ghe.com"},
		{"git.example", "GITHUB_SERVER_URL", "https://GitHub.com/", "https://api.github.com"},
		{"github.com", "GITHUB_API_URL", "https://own.example/v3", "https://own.example/v3"},
	} {
		env := map[string]string{"GH_TOKEN": "token", c.variable: c.value}
		var got string
		if poster, err := posterFor(git.Hosted{Host: c.origin, Owner: "acme", Name: "skills"}, func(name string) string { return env[name] }); err == nil {
			got = poster.APIURL
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
