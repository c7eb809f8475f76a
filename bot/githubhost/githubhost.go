// Package githubhost knows where a GitHub host keeps its API.
package githubhost

import "strings"

// Public is GitHub's own host.
const Public = "github.com"

// API is the API's address for a server, given as a host or a URL. GitHub's own
// cloud has a host for it, and Enterprise Server a path.
func API(server string) string {
	scheme, place, isURL := strings.Cut(strings.TrimSuffix(server, "/"), "://")
	if !isURL {
		scheme, place = "https", scheme
	}
	if host := Name(place); IsCloud(host) {
		return "https://api." + host
	}
	return scheme + "://" + place + "/api/v3"
}

// Name is the host that a server or an API belongs to, given as a host or a URL, in the one spelling that can be compared.
func Name(address string) string {
	host := strings.ToLower(address)
	if _, place, isURL := strings.Cut(host, "://"); isURL {
		host = place
	}
	host, _, _ = strings.Cut(host, "/")
	host = strings.TrimSuffix(host[strings.LastIndexByte(host, '@')+1:], ":443")
	switch {
	case strings.HasSuffix(host, "."+Public):
		return Public
	case IsCloud(host) && strings.Count(host, ".") > 2:
		return strings.TrimPrefix(host, "api.")
	}
	return host
}

// IsCloud reports whether GitHub runs the host with that [Name]. Any other is an Enterprise Server.
func IsCloud(host string) bool { return host == Public || strings.HasSuffix(host, ".ghe.com") }
