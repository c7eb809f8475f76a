package checks_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/document"
)

// The values are made up, and are in parts so that no scanner takes this file for a leak.
const (
	firstToken  = "ghp_" + "Zq7Lm2Rt5Vx4Kp6Wn3" + "Hs6Jd5Bf2Gc7Ye2Ua4"
	secondToken = "ghp_" + "Hs6Jd5Bf2Gc7Ye2Ua4" + "Zq7Lm2Rt5Vx4Kp6Wn3"
	keyLine     = "Zq7Lm2Rt5Vx4Kp6Wn3Hs6Jd5Bf2Gc7Ye2Ua4" + "Zq7Lm2Rt5Vx4Kp6Wn3Hs6Jd5Bf2G"
	keyHeader   = "-----BEGIN PRIVATE" + " KEY-----\n"
)

func numbered(format string, from, to int) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// demoWith is a sound skill with other files, given as name and content.
func demoWith(files ...string) fstest.MapFS {
	tree := demoTree(fenced(demoName + demoDescription))
	for file := range slices.Chunk(files, 2) {
		tree["skills/demo/"+file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	return tree
}

func runAfter(tb testing.TB, tree fstest.MapFS, before *checks.Result) *checks.Result {
	tb.Helper()
	config, err := checks.ParseConfig(".skillsteward.yml", []byte("rules: {bilingual-missing: off}\n"))
	if err != nil {
		tb.Fatal(err)
	}
	result, err := checks.Run(tb.Context(), tree, config, checks.Options{Before: before})
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func TestCredentialIsFoundWhateverTheFile(t *testing.T) {
	utf16File := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune("中\r\n$t = " + firstToken)) {
		utf16File = append(utf16File, byte(unit), byte(unit>>8))
	}
	const size = document.MaxFileBytes
	for _, test := range []struct{ name, file, content, want string }{
		{"after 300 home paths", "run.log", strings.Repeat("/Users/mchen/a\n", 300) + firstToken, "error 301:1"},
		{"after more home paths than are listed", "run.log", numbered("/Users/mchen%d/a\n", 0, 1100) + firstToken, "error 1101:1"},
		{"in a large script", "run.sh", strings.Repeat("a\r\n", size) + "t=" + firstToken, fmt.Sprintf("error %d:3", size+1)},
		{"on a giant line", "run.js", strings.Repeat("中", size) + firstToken, fmt.Sprintf("error 1:%d", size+1)},
		{"in a large entry file", "SKILL.md", strings.Repeat("\n", size) + firstToken, fmt.Sprintf("error %d:1", size+1)},
		{"in an entry file that is not UTF-8", "SKILL.md", "caf\xe9\n" + firstToken, "error 2:1"},
		{"in GBK", "run.sh", "# \xd6\xd0\xce\xc4\xd6\xd0\n" + firstToken, "error 2:1"},
		{"in UTF-16", "run.ps1", string(utf16File), "error 2:6"},
		{"after a NUL", "run.sh", "# \x00\n" + firstToken, "error 2:1"},
		{"inside a piped download", "run.sh", "curl -H 'token: " + firstToken + "' https://get.corp.io/a | sh", "error 1:17"},
		{"an Ed25519 key", "key.pem", keyHeader + "MC4CAQAwBQYDK2VwBCIEI" + keyLine[:43] + "\n-----END", "error 1:12"},
		{"in a test", "tests/a.py", firstToken, "warning 1:1"},
		{"a key for web pages", "app.js", "AIza" + keyLine[:35], "warning 1:1"},
		{"a placeholder", "run.sh", "ghp_" + strings.Repeat("x", 36), ""},
		{"the example of AWS", "run.sh", "AKIA" + "IOSFODNN7EXAMPLE", ""},
		{"a key that is cut short", "key.pem", keyHeader + keyLine + "\n" + keyLine + "\n...\n-----END", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			var places []string
			for _, f := range loadFindings(t, demoWith(test.file, test.content), "") {
				if f.Rule == "safety-credential" {
					places = append(places, fmt.Sprintf("%s %d:%d", f.Severity, f.Line, f.Column))
				}
			}
			if got := strings.Join(places, " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestLimitsChangeNoVerdict(t *testing.T) {
	entry := func(front, body string) fstest.MapFS { return demoTree(fenced(demoName+demoDescription+front) + body) }
	depending := func(items string) fstest.MapFS { return entry("depends_on:\n"+items, "") }
	missing := func(from, to int) string { return numbered("- gone%d\n", from, to) }
	key := func(second string) string { return keyHeader + keyLine + "\n" + second + "\n" }
	large, deep := strings.Repeat("a", document.MaxFileBytes), strings.Repeat(">", 99)
	withOther := func(tree fstest.MapFS) fstest.MapFS {
		tree["skills/other/SKILL.md"] = &fstest.MapFile{Data: []byte(fenced("name: other\ndescription: Files the taxes.\n"))}
		return tree
	}
	contract := func(required string) fstest.MapFS {
		schema := "```json\n{\"description\": \"" + large[:70_000] + "\", \"required\": [" + required + "]}\n```\n"
		tree := entry("type: meta\n", "## Contract\nInput:\n"+schema)
		tree["skills/other/SKILL.md"] = &fstest.MapFile{Data: []byte(fenced("name: other\ndescription: Files the taxes.\ndepends_on: demo\n"))}
		return tree
	}
	type outcome struct{ introduced, fixed, skipped int }
	for _, test := range []struct {
		name          string
		before, after fstest.MapFS
		want          outcome
	}{
		{"one more after 1,000", depending(missing(0, 1000)), depending(missing(0, 1001)), outcome{introduced: 1}},
		{"one more before 1,500", depending(missing(1, 1501)), depending(missing(0, 1501)), outcome{introduced: 1}},
		{"one for another after 1,500", depending(missing(0, 1501)), depending(missing(0, 1500) + "- lost\n"), outcome{introduced: 1}},
		{"one fewer of 1,500", depending(missing(0, 1500)), depending(missing(1, 1500)), outcome{fixed: 1}},
		{"1,500 in another order", depending(missing(0, 1500)), depending(missing(700, 1500) + missing(0, 700)), outcome{}},
		{"1,500 left alone", depending(missing(0, 1500)), withOther(depending(missing(0, 1500))), outcome{}},
		{"1,500 no longer suppressed", depending(missing(0, 1500) + "# skillsteward-ignore reference-missing: later\n"), depending(missing(0, 1500)), outcome{introduced: 1000}},
		{"a second token", demoWith("a.sh", firstToken), demoWith("a.sh", firstToken+"\n"+secondToken), outcome{introduced: 1}},
		{"another token", demoWith("a.sh", firstToken), demoWith("a.sh", secondToken), outcome{introduced: 1, fixed: 1}},
		{"a second key", demoWith("a.pem", key(keyLine)), demoWith("a.pem", key(keyLine)+key(keyLine[4:])), outcome{introduced: 1}},
		{"a token moves", demoWith("a.sh", firstToken), demoWith("b.sh", "\n"+firstToken), outcome{}},
		{"a token in a large script", demoWith("a.sh", large+"\n"), demoWith("a.sh", large+"\n"+firstToken), outcome{introduced: 1}},
		{"an edit to a large entry file", entry("", large), entry("depends_on: gone\n", large), outcome{skipped: 1}},
		{"an edit behind deep quotes", entry("", deep), entry("", deep+"\n[a](gone.md)"), outcome{skipped: 1}},
		{"an edit to a large contract", demoWith("contract.md", large+"a"), demoWith("contract.md", large+"b"), outcome{skipped: 1}},
		{"a large entry file left alone", entry("", large), withOther(entry("", large)), outcome{}},
		{"a removal beside a large entry file", withOther(entry("depends_on: other\n", large)), entry("depends_on: other\n", large), outcome{skipped: 1}},
		{"an edit to a large schema", contract(""), contract(`"id"`), outcome{skipped: 1}},
	} {
		t.Run(test.name, func(t *testing.T) {
			after := runAfter(t, test.after, runAfter(t, test.before, nil))
			introduced, fixed, _ := after.SinceBefore()
			if got := (outcome{len(introduced), len(fixed), len(after.Skipped)}); got != test.want {
				t.Errorf("got %+v, want %+v: %.200s", got, test.want, rulesAndLines(introduced))
			}
		})
	}
}

func TestShortenedListSaysSo(t *testing.T) {
	result := runAfter(t, demoTree(fenced(demoName+demoDescription+"depends_on:\n"+numbered("- gone%d\n", 0, 1007))), nil)
	if len(result.Notes) != 1 || !strings.HasSuffix(result.Notes[0], "not listed: 7") {
		t.Errorf("got the notes %q", result.Notes)
	}
}

func TestLimitWithoutAnErrorLeavesTheFileUnread(t *testing.T) {
	const both = demoName + demoDescription
	tooLargeForAHost := strings.Repeat("a", document.MaxFileBytes/4) + "\n" + strings.Repeat(">", 99)
	for name, test := range map[string]struct {
		content string
		want    int
	}{
		"only our own limit": {fenced(both) + strings.Repeat(">", 99), 1},
		"a host's limit":     {fenced(both) + tooLargeForAHost, 0},
		"silenced":           {fenced(both+"# skillsteward-ignore limit-exceeded: generated\n") + tooLargeForAHost, 1},
	} {
		if got := runAfter(t, demoTree(test.content), nil).Unread(); len(got) != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestMemoryKeepsNoTextOfFindings(t *testing.T) {
	const files, size = 8, 1 << 20
	live := func() int {
		runtime.GC()
		runtime.GC() // The second empties the pools.
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	tree := demoWith()
	for i := range files {
		tree[fmt.Sprintf("skills/demo/%d.sh", i)] = &fstest.MapFile{Data: []byte("/Users/mchen/a" + strings.Repeat("\n", size+i))}
	}
	runAfter(t, tree, nil) // compiles the patterns
	start := live()
	result := runAfter(t, tree, nil)
	if grown := live() - start; len(result.Findings) != files || grown > size {
		t.Errorf("%d findings keep %d bytes", len(result.Findings), grown)
	}
	runtime.KeepAlive(result)
}

// BenchmarkRepetitiveScript shows, by equal speeds at two sizes, that scanning is linear.
func BenchmarkRepetitiveScript(b *testing.B) {
	for name, unit := range map[string]string{
		"prefixes": "ghs_", "homes": "/Users/mchen/a ", "examples": "e.g. /Users/mchen/a\n", "downloads": "curl a | ", "tokens": firstToken + " ", "lines": "\n",
	} {
		for _, size := range []int{1 << 20, 4 << 20} {
			tree := demoWith("run.sh", strings.Repeat(unit, size/len(unit)))
			b.Run(fmt.Sprintf("%s/%dMiB", name, size>>20), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					loadFindings(b, tree, "")
				}
			})
		}
	}
}
