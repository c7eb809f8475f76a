package action_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

const linuxArchive = "skillsteward_1.2.3_linux_amd64.tar.gz"

// release is v1.2.3 of the Action's repository, served in front of the fake GitHub.
type release struct {
	assets    map[string][]byte
	private   bool
	withToken atomic.Int32
}

// newRelease packs a program as GoReleaser does.
func newRelease(t *testing.T, archive string, program []byte) *release {
	t.Helper()
	var packed bytes.Buffer
	file := &fstest.MapFile{Data: program, Mode: 0o755}
	if filepath.Ext(archive) == ".zip" {
		files := zip.NewWriter(&packed)
		check(t, files.AddFS(fstest.MapFS{"skillsteward.exe": file}))
		check(t, files.Close())
	} else {
		compressed, err := gzip.NewWriterLevel(&packed, gzip.NoCompression)
		check(t, err)
		files := tar.NewWriter(compressed)
		check(t, files.AddFS(fstest.MapFS{"skillsteward": file}))
		check(t, files.Close())
		check(t, compressed.Close())
	}
	sums := fmt.Appendf(nil, "%x  %s.sbom\n%x  %s\n", sha256.Sum256(nil), archive, sha256.Sum256(packed.Bytes()), archive)
	return &release{assets: map[string][]byte{archive: packed.Bytes(), "checksums.txt": sums}}
}

// publish points the runner at a host that has the release. As on GitHub, the files come from another.
func (r *runner) publish(rel *release) {
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Authorization") != "" {
			r.t.Error("the token followed a redirect to another host")
		}
		_, _ = w.Write(rel.assets[request.URL.Path[1:]])
	}))
	r.t.Cleanup(storage.Close)
	stored := func(name string) http.Handler {
		return http.RedirectHandler(strings.Replace(storage.URL, "127.0.0.1", "localhost", 1)+"/"+name, http.StatusFound)
	}
	type asset struct {
		ID   int    `json:"id"`
		Name string `json:"name"`
	}
	const web, api = "/tools/skillsteward/releases/", "/api/v3/repos/tools/skillsteward/releases/"
	var listed []asset
	routes := http.NewServeMux()
	for id, name := range slices.Sorted(maps.Keys(rel.assets)) {
		listed = append(listed, asset{id, name})
		routes.Handle(web+"download/v1.2.3/"+name, stored(name))
		routes.HandleFunc(api+"assets/"+strconv.Itoa(id), func(w http.ResponseWriter, request *http.Request) {
			// Otherwise GitHub describes the asset.
			if request.Header.Get("Accept") == "application/octet-stream" {
				stored(name).ServeHTTP(w, request)
			}
		})
	}
	routes.HandleFunc(api+"tags/v1.2.3", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string][]asset{"assets": listed})
	})
	authorization := "Bearer " + r.value("github.token")
	behind, err := url.Parse(r.github.URL)
	check(r.t, err)
	github := httputil.NewSingleHostReverseProxy(behind)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		switch {
		case !strings.Contains(request.URL.Path, web):
			github.ServeHTTP(w, request)
		case strings.HasPrefix(request.URL.Path, api) && request.Header.Get("Authorization") == authorization:
			rel.withToken.Add(1)
			routes.ServeHTTP(w, request)
		case rel.private:
			http.NotFound(w, request)
		default:
			routes.ServeHTTP(w, request)
		}
	}))
	r.t.Cleanup(host.Close)
	maps.Copy(r.env, variables{"GITHUB_SERVER_URL": host.URL, "GITHUB_API_URL": host.URL + "/api/v3", "GITHUB_GRAPHQL_URL": host.URL + "/api/graphql"})
}

func need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skip(err)
	}
	return path
}

func TestAReleaseIsDownloaded(t *testing.T) {
	for name, private := range map[string]bool{"public": false, "private": true} {
		t.Run(name, func(t *testing.T) {
			if private {
				need(t, "jq")
			}
			r := newRunner(t, "v1.2.3")
			rel := newRelease(t, linuxArchive, read(t, binary))
			rel.private = private
			r.publish(rel)
			// The arguments reach the log, where no step may print the token.
			r.shadow("curl", `echo curl "$@"; exec '`+need(t, "curl")+`' "$@"`)

			pull := r.repo.OpenPull(misspell())
			r.play(pull).want(1, variables{"verdict": "fail", "errors": "1"})
			r.wantSteps(downloadStep, reviewStep)
			wantText(t, r.log, "curl --disable", "verified its checksum")
			wantText(t, only(t, pull.Comments()).Body, "fetch-log")
			if used := rel.withToken.Load() > 0; used != private {
				t.Errorf("the download used the token: %t", used)
			}
		})
	}
}

func TestEachRunnerGetsItsArchive(t *testing.T) {
	for _, c := range []struct{ os, arch, archive, program string }{
		{"Linux", "ARM64", "skillsteward_1.2.3_linux_arm64.tar.gz", "skillsteward"},
		{"macOS", "X64", "skillsteward_1.2.3_darwin_amd64.tar.gz", "skillsteward"},
		{"Windows", "ARM64", "skillsteward_1.2.3_windows_arm64.zip", "skillsteward.exe"},
	} {
		t.Run(c.os, func(t *testing.T) {
			need(t, "unzip")
			r := newRunner(t, "v1.2.3")
			r.env["RUNNER_OS"], r.env["RUNNER_ARCH"] = c.os, c.arch
			r.temp = `D:\a\_temp`
			if c.os == "Windows" {
				path := filepath.Join(t.TempDir(), `D:\a\_actions\tools\skillsteward\v1.2.3`)
				check(t, os.Symlink(r.env["GITHUB_ACTION_PATH"], path))
				r.env["GITHUB_ACTION_PATH"] = path
			}
			program := "#!/bin/sh\n# " + c.archive
			r.publish(newRelease(t, c.archive, []byte(program)))
			r.play(r.repo.OpenPull(misspell()))
			r.wantSteps(downloadStep, reviewStep)
			wantText(t, string(read(t, r.value("runner.temp"), "skillsteward-bin", c.program)), program)
		})
	}
}

func TestAnArchiveThatDiffersFromItsChecksumIsRefused(t *testing.T) {
	for name, sums := range map[string][]byte{
		"another checksum": newRelease(t, linuxArchive, []byte("other")).assets["checksums.txt"],
		"no checksum":      nil,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRunner(t, "v1.2.3")
			rel := newRelease(t, linuxArchive, []byte("#!/bin/sh\n"))
			rel.assets["checksums.txt"] = sums
			r.publish(rel)
			r.play(r.repo.OpenPull(misspell())).want(3, nil)
			r.wantSteps(downloadStep)
			wantText(t, r.log, "::error", linuxArchive, "was not run")
		})
	}
}

func TestWithoutAReleaseTheSourceIsBuilt(t *testing.T) {
	for name, c := range map[string]struct {
		ref, arch, lost string
		notice          bool
	}{
		"a major tag":           {ref: "v1", arch: "X64"},
		"a branch with a slash": {ref: "fix/v1.2.3", arch: "X64"},
		"a local action":        {ref: "", arch: "X64"},
		"another processor":     {ref: "v1.2.3", arch: "ARM"},
		"a tag with no release": {ref: "v1.2.4-rc.1", arch: "X64", notice: true},
		"no checksums":          {ref: "v1.2.3", arch: "X64", lost: "checksums.txt", notice: true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRunner(t, c.ref)
			r.env["RUNNER_ARCH"] = c.arch
			r.shadow("go", "exit 127") // that the build is tried is enough
			rel := newRelease(t, linuxArchive, nil)
			delete(rel.assets, c.lost)
			r.publish(rel)
			r.play(r.repo.OpenPull(misspell()))
			r.wantSteps(downloadStep, restoreStep, buildStep)
			if said := strings.Contains(r.log, "::notice"); said != c.notice {
				t.Errorf("there is a notice: %t", said)
			}
		})
	}
}
