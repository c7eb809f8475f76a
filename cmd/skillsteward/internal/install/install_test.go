package install

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o750))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func text(name, field, body string) string {
	return "---\nname: " + name + "\ndescription: Does it.\n" + field + "\n---\n" + body
}

func pair(body string) map[string]string {
	return map[string]string{"skills/deploy/SKILL.md": text("deploy", "depends_on: login", body), "skills/login/SKILL.md": text("login", "", body)}
}

func run(ctx context.Context, from, to string, skills ...string) error {
	_, err := Install(ctx, Request{Skills: skills, From: from, Targets: []string{to}})
	return err
}

func stateOf(t *testing.T, dir string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, recordFile))
	must(t, err)
	for _, name := range []string{"deploy", "login", "extra"} {
		digest, err := digestOnDisk(filepath.Join(dir, name))
		must(t, err)
		content = append(content, name+digest...)
	}
	return string(content)
}

func TestCopiesKeepTheirRevision(t *testing.T) {
	files := map[string]string{
		"skills/crlf/SKILL.md":        strings.ReplaceAll(text("crlf", "depends_on: flat", "Steps.\n"), "\n", "\r\n"),
		"skills/crlf/run.bat":         "echo\r\n",
		"skills/bom/SKILL.md":         "\uFEFF" + text("bom", "", "No line end."),
		"skills/empty/SKILL.md":       strings.TrimSpace(text("empty", "", "")),
		"skills/lower/skill.md":       text("lower", "", "- a list\n"),
		"skills/fence/SKILL.md":       text("fence", "", "```\nopen\n"),
		"skills/comment/SKILL.md":     text("comment", "", "<!-- open\n"),
		"skills/footed/SKILL.md":      text("footed", "", "Before.\n\n"+document.FooterStart+"\nOld.\n"+document.FooterEnd+"\nAfter.\n"),
		"skills/flat.md":              text("flat", "", "Steps.\n"),
		"skills/contract/contract.md": "## purpose\nNone.\n",
	}
	from, to := put(t, t.TempDir(), files), t.TempDir()
	must(t, os.Symlink("run.bat", filepath.Join(from, "skills/crlf/alias")))
	source, err := skill.Load(t.Context(), os.DirFS(from), skill.Options{})
	must(t, err)
	if len(source.Skills) != len(files)-1 {
		t.Fatalf("found %d skills", len(source.Skills))
	}
	for _, original := range source.Skills {
		must(t, run(t.Context(), from, to, original.Slug))
		copies, err := skill.Load(t.Context(), os.DirFS(to), skill.Options{FolderName: "skills"})
		must(t, err)
		installed := copies.Find(original.Slug)[0]
		if !interchangeable(original, installed) || len(installed.Dependencies) != len(original.Dependencies) {
			t.Errorf("%s changed its revision or dependencies:\n%s", original.Slug, installed.Text)
		}
	}
}

// The process is made to vanish after each rename in turn, with no chance to tidy up.
func TestInterruptedInstallLeavesTheOldCopy(t *testing.T) {
	for done := range 6 {
		from, to := put(t, t.TempDir(), pair("Old.\n")), t.TempDir()
		must(t, run(t.Context(), from, to, "deploy"))
		before := stateOf(t, to)
		tx, err := begin(t.Context(), to)
		must(t, err)
		for _, name := range []string{"deploy", "login", "extra"} {
			_, err := tx.stage(t.Context(), name, nil, []file{{name: skill.EntryName}}, []byte("New.\n"))
			must(t, err)
		}
		moves, err := tx.moves(map[string]Entry{})
		must(t, err)
		if len(moves) != 6 {
			t.Fatalf("%d moves, so not every moment is tried", len(moves))
		}
		for _, move := range moves[:done] {
			must(t, tx.Rename(move[0], move[1]))
		}
		must(t, tx.lock.Close())
		must(t, tx.Close())

		doctor := &Doctor{}
		if d := doctor.Examine(t.Context(), to); len(d.Findings) != 1 || d.Findings[0].Kind != Interrupted {
			t.Errorf("after %d moves the doctor found %v", done, d.Findings)
		}
		doctor.Fix = true
		if d := doctor.Examine(t.Context(), to); len(d.Fixed) > 0 || stateOf(t, to) != before {
			t.Errorf("after %d moves the old copy did not come back: %v", done, d)
		}
		doctor.Close()
	}
}

// stopsWhenStaging ends as a signal would, once the first new file is on disk.
type stopsWhenStaging struct {
	context.Context
	target string
}

func (c stopsWhenStaging) Err() error {
	if _, err := os.Stat(filepath.Join(c.target, newFolder)); err == nil {
		return context.Canceled
	}
	return nil
}

func TestCancelledInstallLeavesTheOldCopy(t *testing.T) {
	from, to := put(t, t.TempDir(), pair("Old.\n")), t.TempDir()
	must(t, run(t.Context(), from, to, "deploy"))
	before := stateOf(t, to)
	err := run(stopsWhenStaging{t.Context(), to}, put(t, from, pair("New.\n")), to, "deploy")
	if _, left := os.Stat(filepath.Join(to, workFolder)); err == nil || left == nil || stateOf(t, to) != before {
		t.Errorf("the install returned %v, and left the target changed or littered", err)
	}
}

func TestInstallsAtOnce(t *testing.T) {
	const count = 6
	files := pair("Steps.\n")
	for i := range count {
		files[fmt.Sprintf("skills/s%d/SKILL.md", i)] = text(fmt.Sprint("s", i), "depends_on: deploy", "")
	}
	from, to := put(t, t.TempDir(), files), t.TempDir()
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() {
			if err := run(t.Context(), from, to, fmt.Sprint("s", i)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if r, err := readRecord(to); err != nil || len(r.Skills) != count+2 {
		t.Errorf("the record has %d skills: %v", len(r.Skills), err)
	}
}

func TestCredentialsAreUsedAndNeverKept(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_ASKPASS", "")
	root, to := t.TempDir(), t.TempDir()
	from := put(t, filepath.Join(root, "acme", "skills"), pair("Steps.\n"))
	for _, args := range []string{"init", "add .", "config uploadpack.allowFilter true", "-c user.name=T -c user.email=t@example.com commit -m start"} {
		must(t, exec.CommandContext(t.Context(), "git", append([]string{"-C", from}, strings.Fields(args)...)...).Run())
	}
	program, err := exec.LookPath("git")
	must(t, err)
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "secret-right" {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	defer server.Close()
	as := func(user string) string { return strings.Replace(server.URL, "://", "://"+user, 1) + "/acme/skills" }

	for _, address := range []string{as("me:secret-wrong@"), as("secret-token@"), as("me:1/secret@"), as("") + "?token=secret"} {
		if err := run(t.Context(), address, to, "deploy"); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gave %v", address, err)
		}
	}
	must(t, run(t.Context(), as("me:secret-right@"), to, "deploy"))
	if state := stateOf(t, to); strings.Contains(state, "secret") || !strings.Contains(state, as("")) {
		t.Errorf("the record is %s", state)
	}
	// Later the user's own credential helper serves.
	store := put(t, t.TempDir(), map[string]string{"credentials": strings.TrimSuffix(as("me:secret-right@"), "/acme/skills") + "\n"})
	for _, want := range []Kind{Unchecked, Notice} {
		doctor := &Doctor{}
		if d := doctor.Examine(t.Context(), to); d.Findings[0].Kind != want {
			t.Errorf("want %s, found %v", want, d.Findings)
		}
		doctor.Close()
		put(t, store, map[string]string{"config": "[credential]\nhelper = store --file " + filepath.ToSlash(store) + "/credentials\n"})
		t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(store, "config"))
	}
}

// testdata/schema-1.json is what users have on disk. Never regenerate it.
func TestFrozenRecord(t *testing.T) {
	frozen, err := os.ReadFile("testdata/schema-1.json")
	must(t, err)
	dir := put(t, t.TempDir(), map[string]string{recordFile: string(frozen), "deploy/SKILL.md": "Steps.\n", "deploy/a/b.txt": "b"})
	entry, edited, err := Recorded(dir, "deploy")
	if err != nil || edited || entry.Skill != "ops/deploy" || entry.Dependencies[0].Pin != "1.0.0" {
		t.Errorf("read %+v, edited %t: %v", entry, edited, err)
	}
	r, err := readRecord(dir)
	must(t, err)
	if again, _ := json.MarshalIndent(r, "", "  "); string(again)+"\n" != strings.ReplaceAll(string(frozen), "\r", "") {
		t.Errorf("it is now written as\n%s", again)
	}
	for change, want := range map[[2]string]string{{`"schema": 1`, `"schema": 2`}: "newer", {`"deploy": {`, `"../deploy": {`}: "no skill's folder", {"{", ""}: "restore it"} {
		put(t, dir, map[string]string{recordFile: strings.Replace(string(frozen), change[0], change[1], 1)})
		if _, err := readRecord(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v", change, err)
		}
	}
}

// The process vanishes after the last rename, before the old folder is put away.
func TestInterruptedInstallKeepsWhatItReplaced(t *testing.T) {
	to := put(t, t.TempDir(), map[string]string{"notes/diary.md": "Mine."})
	tx, err := begin(t.Context(), to)
	must(t, err)
	place := tx.backUp("notes")
	_, err = tx.stage(t.Context(), "notes", nil, []file{{name: skill.EntryName}}, []byte("New.\n"))
	must(t, err)
	must(t, tx.commit(map[string]Entry{}))
	must(t, tx.lock.Close())
	must(t, tx.Close())

	must(t, run(t.Context(), put(t, t.TempDir(), pair("Steps.\n")), to, "deploy"))
	if content, err := os.ReadFile(filepath.Join(to, place, "diary.md")); string(content) != "Mine." {
		t.Errorf("the backup holds %q: %v", content, err)
	}
}
