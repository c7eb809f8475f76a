package lsp

import (
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
)

// fileOf is the path on this machine that a file URI names.
func fileOf(uri string) (string, bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Path == "" {
		return "", false
	}
	name := parsed.Path
	if runtime.GOOS == "windows" && parsed.Host != "" {
		name = "//" + parsed.Host + name
	} else if runtime.GOOS == "windows" {
		name = strings.TrimPrefix(name, "/")
	}
	return filepath.Clean(filepath.FromSlash(name)), true
}

func uriOf(file string) string {
	uri := url.URL{Scheme: "file", Path: filepath.ToSlash(file)}
	if share, isShare := strings.CutPrefix(uri.Path, "//"); isShare {
		uri.Host, uri.Path, _ = strings.Cut(share, "/")
	}
	uri.Path = "/" + strings.TrimPrefix(uri.Path, "/")
	return uri.String()
}
