package setup

import "testing"

func TestTheAPIFollowsTheHost(t *testing.T) {
	for server, want := range map[string]string{
		"":                             "https://api.github.com",
		"HTTPS://GitHub.com/":          "https://api.github.com",
		"https://acme.ghe.com":         "https://api.acme.ghe.com",
		"https://git.example.com:8443": "https://git.example.com:8443/api/v3",
	} {
		options := Options{WebhookURL: "https://skills.example.com", ServerURL: server, Locale: "en"}
		if err := options.Resolve(); err != nil || options.APIURL != want {
			t.Errorf("%q gave %q, %v, want %q", server, options.APIURL, err, want)
		}
	}
}
