package feedback

import (
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/internal/git"
)

// Nothing here makes a request.
func TestFeedbackAndTokensGoOnlyWhereTheyBelong(t *testing.T) {
	const refused = " "
	for _, c := range []struct{ source, repo, variables, want string }{
		{"github.com", "", "", "https://api.github.com cloud"},
		{"ssh.github.com", "", "GH_HOST=b.example", "https://api.github.com cloud"},
		{"github.com", "", "GITHUB_SERVER_URL=https://GitHub.com/", "https://api.github.com cloud"},
		{"github.com", "", "GITHUB_API_URL=https://api.github.com", "https://api.github.com cloud"},
		{"github.com", "", "GITHUB_API_URL=https://b.example/v3", refused},
		{"github.com", "", "GH_HOST=acme.ghe.com", refused},
		{"github.com.example", "", "", refused},
		{"acme.ghe.com", "", "", refused},
		{"acme.ghe.com", "", "GH_HOST=acme.ghe.com", "https://api.acme.ghe.com cloud"},
		{"a.example", "", "", refused},
		{"a.example", "", "GH_HOST=A.example", "https://A.example/api/v3 enterprise"},
		{"a.example:2222", "", "GH_HOST=a.example", "https://a.example/api/v3 enterprise"},
		{"a.example", "", "GH_HOST=a.example GH_ENTERPRISE_TOKEN=", refused},
		{"a.example", "", "GH_HOST=a.example GH_ENTERPRISE_TOKEN= GITHUB_ENTERPRISE_TOKEN=second", "https://a.example/api/v3 second"},
		{"a.example", "", "GH_HOST=a.example GITHUB_API_URL=https://api.github.com", "https://a.example/api/v3 enterprise"},
		{"a.example", "", "GH_HOST=b.example", refused},
		{"a.example", "", "GITHUB_SERVER_URL=https://b.example", refused},
		{"a.example", "", "GITHUB_SERVER_URL=https://a.example GITHUB_API_URL=https://api.a.example GH_ENTERPRISE_TOKEN=", "https://api.a.example cloud"},
		{"a.example", "acme/skills", "GH_HOST=b.example", refused},
		{"a.example", "acme/other", "GH_HOST=b.example", "https://b.example/api/v3 enterprise"},
		{"a.example", "github.com/acme/skills", "", "https://api.github.com cloud"},
		{"", "https://a.example/acme/skills", "", "https://a.example/api/v3 enterprise"},
		{"", "https://a.example/acme/skills", "GH_HOST=b.example", refused},
		{"", "https://a.example/acme/skills", "GITHUB_API_URL=https://b.example/v3", refused},
		{"", "https://a.example:1/acme/skills", "GH_HOST=a.example:2", refused},
		{"", "acme/skills", "GITHUB_API_URL=https://b.example/v3", "https://b.example/v3 enterprise"},
		{"", "", "GH_HOST=b.example", refused},
	} {
		env := map[string]string{"GH_TOKEN": "cloud", "GH_ENTERPRISE_TOKEN": "enterprise"}
		for variable := range strings.FieldsSeq(c.variables) {
			name, value, _ := strings.Cut(variable, "=")
			env[name] = value
		}
		to, err := readEnvironment(func(name string) string { return env[name] }).destination(git.ParseHosted("ssh://git@"+c.source+"/acme/skills"), c.repo)
		if got := to.api + " " + to.token; got != c.want || (err != nil) != (got == refused) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}
