package bot

import "strings"

// PublicHost is GitHub's own host.
const PublicHost = "github.com"

// APIAddress is the API's address for a server, given as a host or a URL. GitHub's own
// cloud has a host for it, and Enterprise Server a path.
func APIAddress(server string) string {
	scheme, rest, isURL := strings.Cut(strings.TrimSuffix(server, "/"), "://")
	if !isURL {
		scheme, rest = "https", scheme
	}
	if host := HostName(rest); IsCloudHost(host) {
		return "https://api." + host
	}
	return scheme + "://" + rest + "/api/v3"
}

// HostName is the host that a server or an API belongs to, given as a host or a URL, in the one spelling that can be compared.
func HostName(address string) string {
	host := strings.ToLower(address)
	if _, rest, isURL := strings.Cut(host, "://"); isURL {
		host = rest
	}
	host, _, _ = strings.Cut(host, "/")
	host = strings.TrimSuffix(host[strings.LastIndexByte(host, '@')+1:], ":443")
	switch {
	case strings.HasSuffix(host, "."+PublicHost):
		return PublicHost
	case IsCloudHost(host) && strings.Count(host, ".") > 2:
		return strings.TrimPrefix(host, "api.")
	}
	return host
}

// IsCloudHost reports whether GitHub runs the host with that [HostName]. Any other is an Enterprise Server.
func IsCloudHost(host string) bool { return host == PublicHost || strings.HasSuffix(host, ".ghe.com") }
