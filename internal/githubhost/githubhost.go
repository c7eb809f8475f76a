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
	if host := strings.ToLower(place); host == Public || strings.HasSuffix(host, ".ghe.com") {
		return "https://api." + host
	}
	return scheme + "://" + place + "/api/v3"
}
