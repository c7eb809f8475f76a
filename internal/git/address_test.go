package git

import "testing"

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"https://me:secret@git.example/a/b.git": "https://git.example/a/b.git",
		"HTTPS://secret@git.example/a/b/":       "https://git.example/a/b",
		"ssh://git:secret@git.example:22/a/b":   "ssh://git@git.example:22/a/b",
		"git@git.example:a/b.git":               "git@git.example:a/b.git",
		"file:///srv/skills":                    "file:///srv/skills",

		"ext::true": "", "fd::3": "", "https::https://git.example/a": "", "helper://git.example/a": "",
		"--upload-pack=true": "", "-oProxyCommand=true:a": "", "ssh://-oProxyCommand=true/a": "", "git.example:-a": "",
		"me:secret@git.example:a/b": "", "https://git.example/a?token=secret": "", `C:\skills`: "", "a/b": "", "": "",
	} {
		if got, ok := ParseAddress(text); got.String() != want || ok != (want != "") {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
