package checks_test

import (
	"io/fs"
	"maps"
	"reflect"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

// guideCounter is a tree from git that counts how often the guide is opened.
type guideCounter struct {
	fstest.MapFS
	opened *atomic.Int32
}

func (g guideCounter) Open(name string) (fs.File, error) {
	if name == guidePath {
		g.opened.Add(1)
	}
	return g.MapFS.Open(name)
}

func (g guideCounter) Blob(name string) (id string, executable bool) {
	if file := g.MapFS[name]; file != nil {
		id = string(file.Data)
	}
	return id, false
}

func TestSoundPageIsSearchedAgainOnlyIfItMayHaveBroken(t *testing.T) {
	entry := func(name, extra string) string {
		return "---\nname: " + name + "\ndescription: Shows a thing.\n" + extra + "---\nSteps.\n"
	}
	const otherPath = "skills/demo/references/tenses.md"
	for name, test := range map[string]struct {
		guide  string
		change pages
		breaks bool
	}{
		"other text":  {"Read [more](tenses.md).", pages{otherPath: "# Else"}, false},
		"own text":    {"Read [more](tenses.md).", pages{guidePath: "Read [more](absent.md).\n\n# Tense"}, true},
		"file":        {"Read [more](tenses.md).", pages{otherPath: ""}, true},
		"heading":     {"Read [more](tenses.md#tense).", pages{otherPath: "# Else"}, true},
		"entry file":  {"Read on.", pages{guidePath: "# Else"}, true},
		"marketplace": {"Run `/plugin install ops@acme`.", pages{".claude-plugin/marketplace.json": `{"name": "acme", "owner": {"name": "Acme"}, "plugins": [{"name": "tools", "source": "./"}]}`}, true},
		"manual only": {`Call Skill("triage-alerts") now.`, pages{triagePath: entry("triage-alerts", "disable-model-invocation: true\n")}, true},
	} {
		t.Run(name, func(t *testing.T) {
			all := maps.Clone(crossrefBase)
			maps.Copy(all, pages{demoPath: entry("demo", "") + "See [the guide](references/guide.md#tense).\n", triagePath: entry("triage-alerts", ""), guidePath: test.guide + "\n\n# Tense", otherPath: "# Tense"})
			config := &checks.Config{}
			run := func(cache *checks.Cache) (findings []checks.Finding, opened int32) {
				tree := guideCounter{fstest.MapFS{}, new(atomic.Int32)}
				for name, text := range all {
					if text != "" {
						tree.MapFS[name] = &fstest.MapFile{Data: []byte(text)}
					}
				}
				result, err := checks.Run(t.Context(), tree, config, checks.Options{Cache: cache, Only: []string{"anchor-missing", "page-link-missing", "reference-manual-only", "reference-unknown"}})
				if err != nil {
					t.Fatal(err)
				}
				return result.Findings, tree.opened.Load()
			}
			cache := &checks.Cache{}
			if findings, _ := run(cache); len(findings) > 0 {
				t.Fatalf("before the change: %v", findings)
			}
			maps.Copy(all, test.change)
			got, opened := run(cache)
			if want, _ := run(nil); !reflect.DeepEqual(got, want) || len(got) > 0 != test.breaks {
				t.Errorf("with the cache: %v\nwithout: %v", got, want)
			}
			if !test.breaks && opened > 0 {
				t.Errorf("the guide was opened %d times", opened)
			}
		})
	}
}

func TestProblemOnAnUnchangedPageEndsWithItsCause(t *testing.T) {
	const otherPath = "skills/demo/references/tenses.md"
	tree := fstest.MapFS{
		demoPath:  {Data: []byte("---\nname: demo\ndescription: Shows a thing.\n---\nRead [the guide](references/guide.md).\n")},
		guidePath: {Data: []byte("Read [more](tenses.md#tense).")},
	}
	config, cache := &checks.Config{}, &checks.Cache{}
	for _, step := range []struct {
		heading  string
		findings int
	}{{"# Else", 1}, {"# Else", 1}, {"# Tense", 0}, {"# Other", 1}} {
		tree[otherPath] = &fstest.MapFile{Data: []byte(step.heading)}
		result, err := checks.Run(t.Context(), tree, config, checks.Options{Cache: cache, Only: []string{"anchor-missing"}})
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Findings) != step.findings {
			t.Errorf("with %q: %v", step.heading, result.Findings)
		}
	}
}
