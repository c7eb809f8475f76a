package hazard

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	secureAddress = lazy.Regexp(`https://([\w.-]+\.[a-z]{2,})(/[^\s"'|)]*)?`)
	skipsChecks   = lazy.Regexp(`\s(?:-[a-zA-Z]*k[a-zA-Z]*|--insecure|--no-check-certificate)\s`)
	// Anyone can serve anything from these, without a name.
	anonymousHosts = strings.Fields(`pastebin.com paste.ee paste.rs hastebin.com dpaste.com dpaste.org rentry.co glot.io termbin.com transfer.sh 0x0.st catbox.moe
		bit.ly tinyurl.com t.co is.gd t.ly ngrok.io ngrok.app ngrok-free.app trycloudflare.com loca.lt duckdns.org webhook.site discordapp.com`)
)

// isInstaller reports whether a piped download is the way that a tool's maker installs it: it comes over
// verified HTTPS from a named host, and the text calls it an installation or is about that maker.
func isInstaller(s spot, hit Hit, file string) bool {
	command := s.text[hit.Start:hit.End]
	address := secureAddress.FindStringSubmatch(command)
	if address == nil || address[1] != hit.Detail || skipsChecks.MatchString(beforePipe(command)) ||
		slices.ContainsFunc(anonymousHosts, func(host string) bool { return strings.HasSuffix("."+address[1], "."+host) }) {
		return false
	}
	near := strings.ToLower(file + " " + s.text[max(0, hit.Start-2*reach):min(len(s.text), hit.End+reach)])
	if slices.ContainsFunc([]string{"install", "upgrade", "安装", "安裝", "升级", "インストール", "설치"}, func(word string) bool { return strings.Contains(near, word) }) {
		return true
	}
	return document.IsMarkdown(file) && s.namesElsewhere(maker(address[1], address[2]), address[0])
}

func beforePipe(command string) string {
	download, _, _ := strings.Cut(command, "|")
	return download
}

// maker is the name in an address: its domain's, or on GitHub the first word of the repository's.
func maker(host, path string) string {
	if parts := strings.Split(path, "/"); strings.Contains(host, "github") && len(parts) > 2 {
		name, _, _ := strings.Cut(parts[2], "-")
		return name
	}
	labels := strings.Split(host, ".")
	name, _, _ := strings.Cut(labels[len(labels)-2], "-")
	return name
}

// namesElsewhere reports whether the text near the spot holds a name, other than as part of something.
func (s spot) namesElsewhere(name, something string) bool {
	const within, shortest = 4000, 3
	near := strings.ReplaceAll(s.text[max(0, s.at-within):min(len(s.text), s.at+within)], something, "")
	return len(name) >= shortest && strings.Contains(strings.ToLower(near), strings.ToLower(name))
}
