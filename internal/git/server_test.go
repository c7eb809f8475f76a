package git

import "testing"

func TestServerOf(t *testing.T) {
	for address, want := range map[string]string{
		"https://user:secret@example.com/acme/skills.git": "https://example.com/",
		"https://example.com:8443/acme/skills#release/v1": "https://example.com:8443/",
		"git@example.com:acme/skills.git":                 "git@example.com:",
		"ssh://git@example.com:2222/acme/acme":            "ssh://git@example.com:2222/",
		"https://user:se#cret@example.com/acme/skills":    "",
		"https://example.com/acme/skills#--upload-pack":   "",
		"file:///srv/acme/skills":                         "",
	} {
		if got := ServerOf(address); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}
