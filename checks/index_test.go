package checks_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

// indexedTree has a skill in each of some folders, and other files as pairs of a path and a text.
func indexedTree(folders string, files ...string) fstest.MapFS {
	tree := fstest.MapFS{}
	for dir := range strings.FieldsSeq(folders) {
		tree[dir+"/SKILL.md"] = &fstest.MapFile{Data: fmt.Appendf(nil, "---\nname: %s\ndescription: Does %s.\n---\n", path.Base(dir), dir)}
	}
	for i := 0; i < len(files); i += 2 {
		tree[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return tree
}

// introducedBy lists what a change brings of some rules, as "rule path:line severity", with the line that a fix writes.
func introducedBy(t *testing.T, before, after fstest.MapFS, rules ...string) string {
	t.Helper()
	config, options := &checks.Config{}, checks.Options{Only: rules, Cache: &checks.Cache{}}
	for _, tree := range []fstest.MapFS{before, after} {
		var err error
		if options.Before, err = checks.Run(t.Context(), tree, config, options); err != nil {
			t.Fatal(err)
		}
	}
	introduced, _, _ := options.Before.SinceBefore()
	var list []string
	for _, f := range introduced {
		text := []string{fmt.Sprintf("%s %s:%d %s", f.Rule, f.Path, f.Line, f.Severity)}
		for _, edit := range f.Fix {
			text = append(text, strings.Join(edit.Insert, "\n"))
		}
		list = append(list, strings.Join(text, " → "))
	}
	return strings.Join(list, "; ")
}

const fiveSkills = "skills/a skills/b skills/c skills/d skills/e"

func eachOfFive(format string) string {
	var text strings.Builder
	for _, name := range "abcde" {
		fmt.Fprintf(&text, format, name)
	}
	return text.String()
}

func TestAnAddedSkillNeedsItsEntry(t *testing.T) {
	const missing = "index-omits README.md:5 warning"
	rows := eachOfFive("| [%[1]c](skills/%[1]c/SKILL.md) | Text |\n")
	for name, test := range map[string]struct {
		added string
		files []string
		want  string
	}{
		"links":            {"skills/f", []string{"README.md", rows}, missing},
		"CRLF":             {"skills/f", []string{"README.md", strings.ReplaceAll(rows, "\n", "\r\n")}, missing},
		"slash names":      {"skills/f", []string{"README.md", eachOfFive("- `/kit:%c` runs\n")}, missing},
		"headings":         {"skills/f", []string{"README.md", eachOfFive("### 1. %c - 说明\n")}, missing},
		"after the title":  {"skills/f", []string{"README.md", "# e\n" + rows}, "index-omits README.md:6 warning"},
		"a translation":    {"skills/f", []string{"README.zh-CN.md", rows}, "index-omits README.zh-CN.md:5 warning"},
		"a machine index":  {"skills/f", []string{"skills_index.json", eachOfFive("{\"name\": \"%c\"},\n")}, "index-omits skills_index.json:5 warning"},
		"selective":        {"skills/f", []string{"README.md", "- `a`\n- `b`\n- `c`\n"}, ""},
		"in sentences":     {"skills/f", []string{"README.md", eachOfFive("Try `%c`.\n")}, ""},
		"release notes":    {"skills/f", []string{"docs/skills-changelog.md", rows}, ""},
		"a host's own":     {".claude/skills/f", []string{"README.md", rows}, ""},
		"inside a skill":   {"skills/a/parts/f", []string{"README.md", rows}, ""},
		"named already":    {"skills/f", []string{"README.md", rows + "See also `f`.\n"}, ""},
		"written by a bot": {"skills/f", []string{"README.md", rows, ".github/workflows/x.yml", "run: git commit README.md"}, ""},
	} {
		got := introducedBy(t, indexedTree(fiveSkills, test.files...), indexedTree(fiveSkills+" "+test.added, test.files...), "index-omits")
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAnOldGapInAnIndexIsNotBlamed(t *testing.T) {
	rows, skills := eachOfFive("- `%c`\n"), fiveSkills+" skills/f skills/g"
	if got := introducedBy(t, indexedTree(skills, "README.md", rows), indexedTree(skills, "README.md", rows+"- `f`\n"), "index-omits"); got != "" {
		t.Errorf("adding an entry: got %q", got)
	}
	if got := introducedBy(t, indexedTree(skills, "README.md", rows+"- `f`\n"), indexedTree(skills, "README.md", rows), "index-omits"); got != "index-omits README.md:5 warning" {
		t.Errorf("dropping an entry: got %q", got)
	}
}

func TestACopyOfAnUnlistedSkillIsNoNewGap(t *testing.T) {
	const all = " kit/skills/a kit/skills/b kit/skills/c kit/skills/d kit/skills/e kit/skills/f kit/skills/g kit/skills/h"
	before, after := indexedTree(all, "README.md", eachOfFive("- `%c`\n")), indexedTree(all, "README.md", eachOfFive("- `%c`\n"))
	for name, file := range before {
		after[strings.TrimPrefix(name, "kit/")] = file
	}
	if got := introducedBy(t, before, after, "index-omits"); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestManyRowsDroppedAtOnce(t *testing.T) {
	const skills, more = fiveSkills + " skills/f skills/g skills/h", "- `f`\n- `g`\n- `h`\n"
	for _, rows := range []string{eachOfFive("- `%c`\n"), eachOfFive("%c\n")} {
		before := indexedTree(skills, "README.md", rows+more)
		for want, after := range map[string]fstest.MapFS{
			"index-omits README.md:5 warning": indexedTree(skills, "README.md", rows),
			"":                                indexedTree(skills, "README.md", rows, "docs/skills.md", more),
		} {
			if got := introducedBy(t, before, after, "index-omits"); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		if got := introducedBy(t, before, indexedTree(skills, "README.md", "See the site.\n"), "index-omits"); got != "" {
			t.Errorf("a list that is given up: got %q", got)
		}
	}
}

func TestALongListKeepsItsRows(t *testing.T) {
	var skills, rows string
	for i := range 40 {
		if skills += fmt.Sprintf(" skills/s%02d", i); i < 24 {
			rows += fmt.Sprintf("- `s%02d`\n", i)
		}
	}
	if got := introducedBy(t, indexedTree(skills, "README.md", rows+"- `s24`\n"), indexedTree(skills, "README.md", rows), "index-omits"); got != "index-omits README.md:24 warning" {
		t.Errorf("got %q", got)
	}
}

func TestARootManifestFollowsItsCatalogue(t *testing.T) {
	at := func(catalogue, manifest string) fstest.MapFS {
		return indexedTree("plugins/a/skills/x plugins/b/skills/y", "gemini-extension.json", `{"name": "kit", "version": "`+manifest+`"}`, ".claude-plugin/marketplace.json",
			`{"name": "kit", "version": "`+catalogue+`", "plugins": [{"name": "a", "source": "./plugins/a"}, {"name": "b", "source": "./plugins/b"}]}`)
	}
	const want = `catalogue-version gemini-extension.json:1 warning → {"name": "kit", "version": "1.1.0"}`
	if got := introducedBy(t, at("1.0.0", "1.0.0"), at("1.1.0", "1.0.0"), "catalogue-version"); got != want {
		t.Errorf("left behind: got %q", got)
	}
	if got := introducedBy(t, at("1.0.0", "0.2.0"), at("1.1.0", "0.2.0"), "catalogue-version"); got != "" {
		t.Errorf("numbered apart: got %q", got)
	}
}

func TestACountFollowsTheSkills(t *testing.T) {
	for text, fixed := range map[string]string{
		"We have 5 skills.":                    "We have 6 skills.",
		"**5** ready-made agent Skills":        "**6** ready-made agent Skills",
		"共收录 **5 个**中文技能":                      "共收录 **6 个**中文技能",
		"![](https://b.example/skills-5-blue)": "![](https://b.example/skills-6-blue)",
		"| Skills | 5 |":                       "| Skills | 6 |",
		"Five agent skills.":                   "Six agent skills.",
		"It has five skills.":                  "It has six skills.",
		"第五个技能":                                "",
		"The first five skills":                "",
		"Twenty-five skills":                   "",
		"共二十五个技能":                              "",
		"We have 4 skills.":                    "",
		"We have 5+ skills.":                   "",
		"Version 1.5 skills":                   "",
		"## v2.0\n\nNow 5 skills.":             "",
	} {
		var want string
		if fixed != "" {
			want = "index-count README.md:1 warning → " + fixed
		}
		if got := introducedBy(t, indexedTree(fiveSkills, "README.md", text+"\n"), indexedTree(fiveSkills+" skills/f", "README.md", text+"\n"), "index-count"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	// A fix would have to cut into a run of Chinese, so there is only advice.
	if got := introducedBy(t, indexedTree(fiveSkills, "README.md", "共五个技能"), indexedTree(fiveSkills+" skills/f", "README.md", "共五个技能"), "index-count"); got != "index-count README.md:1 warning" {
		t.Errorf("a Chinese numeral: got %q", got)
	}
	twice := []string{"README.md", "5 skills\n", "AGENTS.md", "All 5 skills\n"}
	if got := introducedBy(t, indexedTree(fiveSkills, twice...), indexedTree(fiveSkills+" skills/f", twice...), "index-count"); strings.Count(got, "index-count") != 1 {
		t.Errorf("one number in two files: got %q", got)
	}
	const manifest = "plugins/kit/.claude-plugin/plugin.json"
	says := func(folders string, n int) fstest.MapFS {
		return indexedTree(fiveSkills+" plugins/kit/skills/x plugins/kit/skills/y "+folders, manifest, fmt.Sprintf(`{"description": "%d skills"}`, n))
	}
	if got := introducedBy(t, says("", 2), says("skills/f", 2), "index-count"); got != "" {
		t.Errorf("a skill outside the plugin: got %q", got)
	}
	if got := introducedBy(t, says("", 2), says("", 3), "index-count"); !strings.HasSuffix(got, `"2 skills"}`) {
		t.Errorf("a wrong edit: got %q", got)
	}
}

func TestACountInATableFollowsItsFolder(t *testing.T) {
	const skills = "plugins/web/skills/a plugins/web/skills/b plugins/data/skills/c plugins/data/skills/d plugins/ops/skills/e"
	for header, want := range map[string]string{"Skills": "index-count README.md:4 warning → | data | **3** | 2 |", "Hooks": ""} {
		table := "| Plugin | " + header + " | Agents |\r\n| --- | --: | --- |\r\n| web | 2 | 2 |\r\n| data | **2** | 2 |\r\n"
		if got := introducedBy(t, indexedTree(skills, "README.md", table), indexedTree(skills+" plugins/data/skills/f", "README.md", table), "index-count"); got != want {
			t.Errorf("%s: got %q, want %q", header, got, want)
		}
	}
}

func TestARowForNoSkill(t *testing.T) {
	table := "| Skill | Use |\n| --- | --- |\n" + eachOfFive("| `%c` | Text |\n")
	others := []string{"commands/a-command.md", "Text.", marketplace, withEntries(`{"name": "a-plugin", "source": "./"}`), "README.md"}
	for rows, want := range map[string]string{
		"| **old-one** | Text |":                   "index-unknown README.md:8 warning",
		"| old-one | Planned |":                    "",
		"| old-one | See https://other.example |":  "",
		"| a-command | Text |":                     "",
		"| a-plugin | Text |":                      "",
		"| Total | 5 |":                            "",
		"| old-one | Text |\n| other-one | Text |": "",
	} {
		if got := introducedBy(t, indexedTree(fiveSkills, append(others, table)...), indexedTree(fiveSkills, append(others, table+rows)...), "index-unknown"); got != want {
			t.Errorf("%q: got %q, want %q", rows, got, want)
		}
	}
}
