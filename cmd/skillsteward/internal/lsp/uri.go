package lsp

import (
	"io/fs"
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

// realPath follows the links in a path, whose last parts need not exist.
func realPath(file string) string {
	resolved, err := filepath.EvalSymlinks(file)
	if err == nil {
		return resolved
	}
	if dir := filepath.Dir(file); dir != file {
		return filepath.Join(realPath(dir), filepath.Base(file))
	}
	return file
}

// nameIn is a file's path from a folder, with forward slashes, if it lies in that folder.
func nameIn(dir, file string) (string, bool) {
	name, err := filepath.Rel(dir, file)
	name = filepath.ToSlash(name)
	return name, err == nil && fs.ValidPath(name)
}
