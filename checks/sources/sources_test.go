package sources

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
	"github.com/skillsteward/skillsteward/internal/testkit/testrun"
)

func TestMain(m *testing.M) {
	testrun.Oversubscribe()
	m.Run()
}

var vault = service.Source{Owner: "acme", Name: "vault"}

const loginPath = "skills/vault-login/SKILL.md"

// fixture is a source on a loopback server, and a cache for it.
type fixture struct {
	*testing.T
	server *fakegithub.Server
	repo   *fakegithub.Repo
	cache  string
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	server := fakegithub.New(t)
	return fixture{t, server, server.CreateSource(vault.Repository(), fakegithub.Settings{}), t.TempDir()}
}

// run gives a reader for one run, with the default limits unless others are given.
func (f fixture) run(l limits) *Reader {
	r := &Reader{Server: f.server.URL, Cache: f.cache, limits: l}
	r.Fetch = func(ctx context.Context, dir string, source service.Source) (*git.Repo, string, error) {
		repo, err := git.OpenRemote(ctx, dir, git.Remote{URL: f.server.URL + "/" + source.Repository() + ".git", Token: f.server.ActionsToken()})
		if err != nil {
			return nil, "", err
		}
		tip, err := repo.FetchTip(ctx, source.Ref)
		return repo, tip, err
	}
	f.Cleanup(r.Close)
	return r
}

// cached counts the objects of a type, such as "commit", in the cache's clones.
func (f fixture) cached(kind string) (count int) {
	f.Helper()
	clones, _ := filepath.Glob(filepath.Join(f.cache, "*", "objects"))
	for _, objects := range clones {
		out, err := exec.CommandContext(f.Context(), "git", "--git-dir", filepath.Dir(objects), "cat-file", "--batch-all-objects", "--batch-check=%(objecttype)").Output()
		if err != nil {
			f.Fatal(err)
		}
		count += strings.Count(string(out), kind)
	}
	return count
}

// packs counts the requests so far that download objects.
func (f fixture) packs() (count int) {
	for _, request := range f.server.GitRequests() {
		if isDownload(request) {
			count++
		}
	}
	return count
}

func isDownload(request fakegithub.Request) bool {
	return strings.Contains(string(request.Body), "command=fetch")
}

func (f fixture) wantError(err error, words string) {
	f.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		f.Fatalf("got the error %v, want one that says %q", err, words)
	}
}

// noise is text that does not compress below half its size.
func noise(seed byte, size int) string {
	raw := make([]byte, size/2)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(raw) // it never fails
	return fmt.Sprintf("%x", raw)
}

// largeSkills come to more than a MiB in a clone.
func largeSkills(seed byte) (changes []fakegithub.Change) {
	for i := range byte(6) {
		changes = append(changes, fakegithub.Write(fmt.Sprintf("skills/large-%d/SKILL.md", i), "---\ndescription: Large.\n---\n"+noise(seed+i, 400<<10)))
	}
	return changes
}

func TestOnlyTheTipAndItsSkillsAreFetched(t *testing.T) {
	f := newFixture(t)
	f.repo.Commit(fakegithub.DefaultBranch, "Add a video", fakegithub.Write("video.bin", noise(0, 3<<20)))
	lib, past, err := f.run(limits{1 << 20, time.Minute}).Read(t.Context(), vault)
	if err != nil {
		t.Fatal(err)
	}
	if len(lib.Skills) != 2 || f.cached("commit") != 1 || f.cached("blob") != 2 {
		t.Errorf("got %d skills, %d commits and %d blobs, want 2, 1 and 2", len(lib.Skills), f.cached("commit"), f.cached("blob"))
	}
	releases, whole, err := past.Releases(t.Context(), lib, lib.Find("vault-login"))
	if got := releases[lib.At(loginPath)]; err != nil || !whole || len(got) != 2 || f.cached("blob") != 3 {
		t.Errorf("the history gives %v, whole %t, %v, with %d blobs; want both versions for one more blob", got, whole, err, f.cached("blob"))
	}
}

func TestTheCacheSparesDownloadsAndNeverStandsIn(t *testing.T) {
	f := newFixture(t)
	read := func() (description string, packs int, err error) {
		r, before := f.run(limits{}), f.packs()
		defer r.Close()
		lib, _, err := r.Read(t.Context(), vault)
		if err == nil {
			description = lib.At(loginPath).Description()
		}
		return description, f.packs() - before, err
	}
	_, cold, err := read()
	if err != nil {
		t.Fatal(err)
	}
	f.server.InterceptGit(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Status(502) })
	_, _, err = read()
	f.wantError(err, "502")
	f.server.InterceptGit(nil)
	if _, warm, err := read(); err != nil || warm >= cold {
		t.Errorf("got %d downloads with a warm cache and %d with none, and the error %v", warm, cold, err)
	}
	f.repo.Commit(fakegithub.DefaultBranch, "Reword", fakegithub.SkillDescribed("vault-login", "Opens the vault."))
	if description, _, err := read(); description != "Opens the vault." {
		t.Errorf("after a push, got %q and the error %v", description, err)
	}
}

func TestALargeSourceIsRefusedAndNotKept(t *testing.T) {
	f := newFixture(t)
	f.repo.Commit(fakegithub.DefaultBranch, "Grow", largeSkills(0)...)
	r := f.run(limits{1 << 20, time.Minute})
	lib, _, err := r.Read(t.Context(), vault)
	f.wantError(err, "larger than 1 MiB")
	if r.Close(); lib != nil || f.cached("commit") != 0 {
		t.Error("the source was given out or kept")
	}
}

func TestEarlierRunsDoNotCountTowardsTheSize(t *testing.T) {
	f := newFixture(t)
	for _, seed := range []byte{0, 100} {
		f.repo.Commit(fakegithub.DefaultBranch, "Rewrite", largeSkills(seed)...)
		r := f.run(limits{2 << 20, time.Minute})
		if _, _, err := r.Read(t.Context(), vault); err != nil {
			t.Fatal(err)
		}
		r.Close()
	}
	if f.cached("commit") != 0 {
		t.Error("a clone past the limit stays in the cache")
	}
}

func TestASilentServerIsGivenUp(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		answered int32
		changes  []fakegithub.Change
	}{
		"for the commit": {0, nil},
		"for the skills": {1, nil},
		// This file is fetched as it is read, not beforehand.
		"for a schema": {2, []fakegithub.Change{
			fakegithub.Write(checks.ConfigName, "house:\n- id: shape\n  frontmatter: shape.json\n"), fakegithub.Write("shape.json", "{}"),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			if test.changes != nil {
				f.repo.Commit(fakegithub.DefaultBranch, "Configure", test.changes...)
			}
			var downloads atomic.Int32
			f.server.InterceptGit(func(request fakegithub.Request) (fault fakegithub.Fault) {
				if isDownload(request) && downloads.Add(1) > test.answered {
					fault = fakegithub.Hang()
				}
				return fault
			})
			// Git itself gives up after two minutes.
			ctx, stop := context.WithTimeout(t.Context(), 40*time.Second)
			defer stop()
			_, _, err := f.run(limits{1 << 20, 2 * time.Second}).Read(ctx, vault)
			f.wantError(err, "not fetched within 2s")
			if ctx.Err() != nil {
				t.Error("only the caller's deadline ended the fetch")
			}
		})
	}
}

func TestHistoryHasItsOwnLimit(t *testing.T) {
	f := newFixture(t)
	r := f.run(limits{})
	lib, past, err := r.Read(t.Context(), vault)
	if err != nil {
		t.Fatal(err)
	}
	r.clones[vault].limits.time = 100 * time.Millisecond
	f.server.InterceptGit(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Hang() })
	_, _, err = past.Releases(t.Context(), lib, lib.Skills)
	f.wantError(err, "not fetched within 100ms")
	if _, err := lib.Document(loginPath); err != nil {
		t.Errorf("the skills are lost with the history: %v", err)
	}
}

func TestEachSourceIsAskedOnceAndOnlySoMany(t *testing.T) {
	f := newFixture(t)
	r := f.run(limits{})
	if _, _, err := r.Read(t.Context(), vault); err != nil {
		t.Fatal(err)
	}
	for i := 1; i < Max; i++ {
		_, _, err := r.Read(t.Context(), service.Source{Owner: "acme", Name: fmt.Sprint("absent-", i)})
		f.wantError(err, "not found")
	}
	asked := len(f.server.GitRequests())
	_, _, err := r.Read(t.Context(), service.Source{Owner: "acme", Name: "one-more"})
	f.wantError(err, "at most 20 sources")
	if _, _, err := r.Read(t.Context(), vault); err != nil || len(f.server.GitRequests()) != asked {
		t.Errorf("a source that was read gives %v, after %d more requests", err, len(f.server.GitRequests())-asked)
	}
}
