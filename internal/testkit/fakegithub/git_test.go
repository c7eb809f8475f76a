package fakegithub

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-github/v60/github"
)

// scratch returns an empty repository whose origin is f.repo.
func (f fixture) scratch(t *testing.T, token string) func(args ...string) (string, error) {
	t.Helper()
	dir := gitDir(t.TempDir())
	f.server.must(dir.create(""))
	_, err := dir.run("remote", "add", "origin", f.repo.URL+".git")
	f.server.must(err)
	header := "http.extraHeader=Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("x-access-token:"+token))
	return func(args ...string) (string, error) {
		cmd := dir.command(t.Context(), append([]string{"-c", header, "-c", "http.proxy="}, args...)...)
		cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=")
		out, err := output(cmd)
		return strings.TrimSpace(string(out)), err
	}
}

func TestFetch(t *testing.T) {
	f := newFixture(t)
	// Enough files for git to compress its request for them.
	var many []Change
	for n := range 60 {
		many = append(many, Write(fmt.Sprintf("技能/%d.md", n), fmt.Sprint("内容 ", n)))
	}
	pull := f.repo.OpenPullWith(PullOptions{Fork: true}, many...)
	replaced := pull.HeadSHA()
	pull.ForcePush(Write("other.md", "other"))

	for _, version := range []string{"0", "2"} {
		t.Run("protocol "+version, func(t *testing.T) {
			run := f.scratch(t, f.server.ForkToken())
			git := func(args ...string) string {
				t.Helper()
				out, err := run(append([]string{"-c", "protocol.version=" + version}, args...)...)
				if err != nil {
					t.Fatal(err)
				}
				return out
			}
			git("fetch", "--depth=1", "--filter=blob:none", "origin", replaced)
			equal(t, "commits fetched", git("rev-list", "--count", replaced), "1")
			equal(t, "blobs left out", strings.Count(git("rev-list", "--objects", "--missing=print", replaced), "?"), 61)
			git(append([]string{"fetch", "origin"}, strings.Fields(git("ls-tree", "-r", "--object-only", replaced))...)...)
			equal(t, "content", git("cat-file", "blob", replaced+":技能/7.md"), "内容 7")
			equal(t, "pull ref", git("ls-remote", "origin", "refs/pull/2/head"), pull.HeadSHA()+"\trefs/pull/2/head")
		})
	}
}

func TestFetchIsRefused(t *testing.T) {
	f := newFixture(t)
	tests := []struct{ name, token, rev, want string }{
		{"unknown token", "wrong", DefaultBranch, "could not read Username"},
		{"no contents permission", f.server.Token(Actions(), Permissions{}), DefaultBranch, "not found"},
		{"unknown commit", f.server.ActionsToken(), strings.Repeat("1", 40), "not our ref"},
	}
	for _, tt := range tests {
		if _, err := f.scratch(t, tt.token)("fetch", "origin", tt.rev); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.name, err, tt.want)
		}
	}
}

func TestChanges(t *testing.T) {
	f := newFixture(t)
	dir := t.TempDir()
	f.server.must(os.WriteFile(filepath.Join(dir, "copied.md"), []byte("copied\n"), 0o600))
	f.repo.Commit(DefaultBranch, "More", Write("gone/a", "a\n"), Write("link", "b\n"), Write("run.sh", "c\n"))
	pull := f.repo.OpenPull(
		Dir(dir), Delete("gone"), SetMode("link", Symlink), SetMode("run.sh", Executable),
		Move("skills/deploy", "skills/ship"), Write("z \"odd\"\n\\name", "z\n"),
	)

	var got []string
	for _, file := range result(f.client.PullRequests.ListFiles(t.Context(), owner, repoName, pull.Number, nil)) {
		got = append(got, fmt.Sprintf("%s %s>%s +%d", file.GetStatus(), file.GetPreviousFilename(), file.GetFilename(), file.GetAdditions()))
	}
	equal(t, "files", strings.Join(got, "; "), "added >copied.md +1; removed >gone/a +0; changed >link +1; modified >run.sh +0; "+
		"renamed skills/deploy/SKILL.md>skills/ship/SKILL.md +0; added >z \"odd\"\n\\name +1")
}

func TestGitFindsNoFaultInWhatTheServerWrites(t *testing.T) {
	f := newFixture(t)
	// Git sorts the folder a between these two files.
	f.repo.OpenPullWith(PullOptions{Fork: true}, Write("a.b", ""), Write("a/b/c", "c"), Write("a0", "0"), SetMode("a0", Executable)).Merge()
	f.repo.Commit(DefaultBranch, "Empty", Delete("."))
	_, err := f.repo.dir.run("fsck", "--strict")
	f.server.must(err)

	git := f.scratch(t, f.server.ActionsToken())
	for _, options := range [][]string{{"--symref"}, {"--heads"}} {
		list := func(version string) string {
			out, err := git(slices.Concat([]string{"-c", "protocol.version=" + version, "ls-remote"}, options, []string{"origin"})...)
			f.server.must(err)
			return out
		}
		equal(t, "our list of refs, against git's", list("2"), list("0"))
	}
}

func TestARepeatedFetchNeedsItsObjects(t *testing.T) {
	holder, other := newFixture(t), newFixture(t)
	commit := holder.pull.Push(Write("only.md", "here"))
	_, err := holder.scratch(t, holder.server.ActionsToken())("fetch", "origin", commit)
	holder.server.must(err)
	if _, err := other.scratch(t, other.server.ActionsToken())("fetch", "origin", commit); err == nil {
		t.Error("a server gave out a commit that it lacks")
	}
}

func TestPullFollowsItsBranches(t *testing.T) {
	f := newFixture(t)
	start, first := f.repo.SHA(DefaultBranch), f.pull.HeadSHA()
	event := func() *github.PullRequestEvent {
		var e github.PullRequestEvent
		f.server.must(json.Unmarshal(f.pull.Event("synchronize"), &e))
		return &e
	}

	moved := f.repo.Commit(DefaultBranch, "Meanwhile", Write("README.md", "hello"))
	equal(t, "base.sha before a push", event().PullRequest.Base.GetSHA(), start)

	second := f.pull.Push(Write("notes.md", "notes"))
	e := event()
	equal(t, "base.sha after a push", e.PullRequest.Base.GetSHA(), moved)
	equal(t, "push", e.GetBefore()+e.GetAfter(), first+second)
	equal(t, "changed files", e.PullRequest.GetChangedFiles(), 2)
	equal(t, "test merge's second parent", f.repo.SHA("refs/pull/1/merge^2"), second)

	f.repo.SetBranch("release/1", moved)
	comparison := result(f.client.Repositories.CompareCommits(t.Context(), owner, repoName, "release/1", second, nil))
	equal(t, "merge base", comparison.MergeBaseCommit.GetSHA(), start)
	equal(t, "distance", fmt.Sprint(comparison.GetStatus(), comparison.GetAheadBy(), comparison.GetBehindBy()), "diverged2 1")

	rival := f.repo.OpenPull(Delete(skillPath))
	equal(t, "merged commit", f.pull.Merge(), f.repo.SHA(DefaultBranch))
	rival.Push()
	equal(t, "test merge of a conflict", rival.MergeSHA(), "")
	open := result(f.client.PullRequests.List(t.Context(), owner, repoName, nil))
	if len(open) != 1 || open[0].GetNumber() != rival.Number {
		t.Errorf("open pull requests = %v, want only number %d", open, rival.Number)
	}
}
