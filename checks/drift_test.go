package checks_test

import (
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

func TestAnExtensionIsNoSkillsName(t *testing.T) {
	readme := eachOfFive("- `%c`\n") + "- Pages end in `.md`.\n"
	got := introducedBy(t, indexedTree(fiveSkills, "README.md", readme), indexedTree(fiveSkills+" skills/f", "README.md", readme), "index-omits")
	if want := "index-omits README.md:5 warning"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhereSkillsAreCounted(t *testing.T) {
	for name, isReported := range map[string]bool{
		"site/src/content/docs/index.mdx": true, "docs/start/overview.md": true, "INSTALLATION.md": true,
		"docs/design/storage.md": false, "website/versioned_docs/v1/intro.md": false, "docs/blog/index.md": false, "skills/a/usage.md": false,
	} {
		const text = "It has 5 handy [skills](/skills).\n"
		got := introducedBy(t, indexedTree(fiveSkills, name, text), indexedTree(fiveSkills+" skills/f", name, text), "index-count")
		if (got != "") != isReported {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestACountBetweenAGeneratorsMarkers(t *testing.T) {
	const text = "<!-- COUNT -->5<!-- /COUNT --> handy skills\n"
	got := introducedBy(t, indexedTree(fiveSkills, "README.md", text), indexedTree(fiveSkills+" skills/f", "README.md", text), "index-count")
	if !strings.Contains(got, "-->6<!--") {
		t.Errorf("got %q", got)
	}
}

func TestCountsOfWhatShipsWithSkills(t *testing.T) {
	library := func(parts int, readme string) fstest.MapFS {
		var files, entries []string
		for i := range parts {
			files = append(files, fmt.Sprintf("agents/a%d.md", i), "Acts.", fmt.Sprintf("commands/c%d.md", i), "Runs.")
			entries = append(entries, fmt.Sprintf(`{"name": "p%d", "source": {"source": "github", "repo": "acme/p"}}`, i))
		}
		return indexedTree(fiveSkills, append(files, "README.md", readme, "agents/README.md", "Agents.", marketplace, withEntries(strings.Join(entries, ",")))...)
	}
	for _, test := range []struct {
		parts        int
		readme, want string
	}{
		{7, "**7 focused plugins**", "**8 focused plugins**"},
		{7, "5 skills, 7 subagents", "5 skills, 8 subagents"},
		{7, "<b>7</b> agents", "<b>8</b> agents"},
		{7, "共 7 个斜杠命令", "共 8 个斜杠命令"},
		{7, "7 hooks and agents", ""},
		{7, "9 agents, and over 7 commands", ""},
		{3, "Start 3 agents.", ""},
	} {
		_, got, _ := strings.Cut(introducedBy(t, library(test.parts, test.readme), library(test.parts+1, test.readme), "index-count"), " → ")
		if got != test.want {
			t.Errorf("%q: got %q, want %q", test.readme, got, test.want)
		}
	}
}

func TestAFoldersOwnSkillInItsCount(t *testing.T) {
	const inner = "kit/a kit/b kit/c other/d "
	before := indexedTree(inner+"kit", "README.md", "kit has 3 skills")
	for name, after := range map[string]fstest.MapFS{
		"counted in": indexedTree(inner+"kit", "README.md", "kit has 4 skills"),
		"moved down": indexedTree(inner+"kit/kit", "README.md", "kit has 3 skills"),
	} {
		if got := introducedBy(t, before, after, "index-count"); got != "" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAManifestFallsBehindItsRelease(t *testing.T) {
	const behind = "catalogue-version .claude-plugin/plugin.json:1 "
	versioned := func(version string) string { return `{"name": "kit", "version": "` + version + `"}` }
	for name, test := range map[string]struct{ path, before, after, want string }{
		"the package":    {"package.json", versioned("1.0.0"), versioned("1.1.0"), behind + "warning → " + versioned("1.1.0")},
		"numbered apart": {"package.json", versioned("2.0.0"), versioned("2.1.0"), ""},
		"the changelog":  {"CHANGELOG.md", "## [1.0.0]\n", "## [1.1.0] - 2026-01-02\n## [1.0.0]\n", behind + "notice"},
		"not yet out":    {"CHANGELOG.md", "## 1.0.0\n", "## 1.1.0 (unreleased)\n## 1.0.0\n", ""},
	} {
		tree := func(text string) fstest.MapFS {
			return indexedTree("skills/a", claudeManifest, versioned("1.0.0"), test.path, text)
		}
		if got := introducedBy(t, tree(test.before), tree(test.after), "catalogue-version"); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestEachUnlistedSkillIsNamed(t *testing.T) {
	const listed = "a b c d e f g h"
	result := checkPlugins(t, pluginFiles{
		marketplace: withEntries(`{"name": "kit", "source": "./", "skills": ["./skills/` + strings.ReplaceAll(listed, " ", `", "./skills/`) + `"]}`),
		"skills":    "skills/" + strings.ReplaceAll(listed+" mail-templates news skill-template", " ", " skills/"),
	}, nil)
	if got, want := catalogueVerdicts(result, result.Findings), "unlisted warning, unlisted warning"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMostPluginsLoseTheirEntries(t *testing.T) {
	plugins := func(listed string) pluginFiles {
		files := pluginFiles{}
		var entries []string
		for _, name := range "abcd" {
			if files[fmt.Sprintf("plugins/%c/%s", name, claudeManifest)] = fmt.Sprintf(`{"name": "%c"}`, name); strings.ContainsRune(listed, name) {
				entries = append(entries, fmt.Sprintf(`{"name": "%[1]c", "source": "./plugins/%[1]c"}`, name))
			}
		}
		return files.with(pluginFiles{marketplace: withEntries(strings.Join(entries, ","))})
	}
	for before, want := range map[string]string{"abcd": "unlisted notice", "a": ""} {
		result := checkPlugins(t, plugins("a"), checkPlugins(t, plugins(before), nil))
		if got := catalogueVerdicts(result, result.Findings); got != want {
			t.Errorf("from %s: got %q, want %q", before, got, want)
		}
	}
}

func TestALinkCommittedAsAPlainFile(t *testing.T) {
	for _, test := range []struct {
		path, text string
		isReported bool
	}{
		{"kit/skills/a", "../../skills/a", true}, {".claude/skills", "../skills\n", true},
		{"bin/skills", "#!/bin/sh\nls ../skills\n", false}, {"kit/skills/a", "../../gone", false},
	} {
		got := introducedBy(t, indexedTree("skills/a"), indexedTree("skills/a", test.path, test.text), "file-broken-link")
		if (got != "") != (test.isReported && runtime.GOOS != "windows") {
			t.Errorf("%s with %q: got %q", test.path, test.text, got)
		}
	}
}

func TestALinkToAnotherSkillIsNoEdit(t *testing.T) {
	linked := func(plugin string) fstest.MapFS {
		tree := indexedTree("", "mail/skills/init/SKILL.md", fenced("name: init\ndescription: Sets up mail.\n")+"Add an account.\n",
			"web/skills/init/SKILL.md", fenced("name: init\ndescription: Starts a site.\n")+"Pick a theme.\n")
		tree[".gemini/skills/init/SKILL.md"] = &fstest.MapFile{Data: []byte("../../../" + plugin + "/skills/init/SKILL.md"), Mode: fs.ModeSymlink}
		return tree
	}
	if got := introducedBy(t, linked("mail"), linked("web"), "mirror-stale"); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestASampleProjectsPathIsNotRemoved(t *testing.T) {
	for folder, isReported := range map[string]bool{"example-site": false, "shared": true} {
		entry := fenced("name: a\ndescription: Does a.\n") + "Read `pages/home.md`.\n"
		before := indexedTree("", "skills/a/SKILL.md", entry, "skills/a/"+folder+"/pages/home.md", "Home.")
		if got := introducedBy(t, before, indexedTree("", "skills/a/SKILL.md", entry), "path-removed"); (got != "") != isReported {
			t.Errorf("%s: got %q", folder, got)
		}
	}
}

func TestASkillCalledUnderAForksUpstreamName(t *testing.T) {
	tree := func(qualifier string) fstest.MapFS {
		return indexedTree("skills/write-plan", claudeManifest, `{"name": "kit-plus"}`,
			"skills/a/SKILL.md", fenced("name: a\ndescription: Does a.\n")+"Then use "+qualifier+":write-plan.\n")
	}
	for qualifier, want := range map[string]string{"kit": "reference-unknown skills/a/SKILL.md:7 warning", "other": ""} {
		if got := introducedBy(t, tree("kit-plus"), tree(qualifier), "reference-unknown"); got != want {
			t.Errorf("%s: got %q, want %q", qualifier, got, want)
		}
	}
}

func TestABlockOfLoadTimeCommands(t *testing.T) {
	const block = "```!\nnpm ls --depth 0\n```\n"
	for _, test := range []struct {
		tools, body string
		want        int
	}{
		{"Bash(npm ls)", block, 1}, {"Bash(npm ls:*)", block, 0}, {"Bash(npm ls --depth 0)", block, 0},
		{"Bash(git *)", "````markdown\n" + block + "````\n", 0},
	} {
		if got := countOf(t, "body-command-denied", "allowed-tools: "+test.tools+"\n", test.body); got != test.want {
			t.Errorf("%s on %q: got %d findings, want %d", test.tools, test.body, got, test.want)
		}
	}
}

func TestADatedPageIsARecord(t *testing.T) {
	for name, isReported := range map[string]bool{"docs/sprint-11-05-2025/goals.md": false, "docs/goals-november-2025.md": false, "docs/market-2025.md": true} {
		const text = "Read `skills/b/SKILL.md`.\n"
		got := introducedBy(t, indexedTree("skills/a skills/b", name, text), indexedTree("skills/a", name, text), "path-removed")
		if (got != "") != isReported {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestASweepThatLeavesItsMirrorsIsOneFinding(t *testing.T) {
	library := func(body string) fstest.MapFS {
		tree := fstest.MapFS{}
		for _, name := range []string{"build", "deploy", "revert"} {
			front := fmt.Sprintf("---\nname: %[1]s\ndescription: Runs the %[1]s step.\n---\n", name)
			tree["skills/"+name+"/SKILL.md"] = &fstest.MapFile{Data: []byte(front + body)}
			tree[".claude/skills/"+name+"/SKILL.md"] = &fstest.MapFile{Data: []byte(front + "Ask first.\n")}
		}
		return tree
	}
	options := checks.Options{Only: []string{"mirror-stale"}}
	for _, body := range []string{"Ask first.\n", "Never ask.\n"} {
		var err error
		if options.Before, err = checks.Run(t.Context(), library(body), &checks.Config{}, options); err != nil {
			t.Fatal(err)
		}
	}
	if all := options.Before.Findings; len(all) != 3 || len(options.Before.Fold(all)) != 1 {
		t.Errorf("%d findings fold into %d", len(all), len(options.Before.Fold(all)))
	}
}
