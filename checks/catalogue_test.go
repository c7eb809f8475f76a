package checks_test

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

const (
	marketplace      = ".claude-plugin/marketplace.json"
	codexMarketplace = ".agents/plugins/marketplace.json"
	claudeManifest   = ".claude-plugin/plugin.json"
	codexManifest    = ".codex-plugin/plugin.json"
)

// pluginFiles maps paths to content. "-> PATH" is a link, and the key "skills" lists the folders of sound skills.
type pluginFiles map[string]string

func (files pluginFiles) tree() fstest.MapFS {
	tree := fstest.MapFS{}
	for name, text := range files {
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			tree[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		} else if name != "skills" {
			tree[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	for dir := range strings.FieldsSeq(files["skills"]) {
		name := strings.Replace(dir[strings.LastIndex(dir, "/")+1:], ".", "top", 1)
		tree[strings.TrimPrefix(dir+"/SKILL.md", "./")] = &fstest.MapFile{Data: []byte(fenced("name: " + name + "\ndescription: Does " + name + ".\n"))}
	}
	return tree
}

func (files pluginFiles) with(changes pluginFiles) pluginFiles {
	changed := maps.Clone(files)
	maps.Copy(changed, changes)
	return changed
}

func withEntries(entries string) string {
	return `{"name": "acme", "owner": {"name": "Acme"}, "plugins": [` + entries + `]}`
}

func checkPlugins(t *testing.T, files pluginFiles, before *checks.Result) *checks.Result {
	t.Helper()
	tree := files.tree()
	config, err := checks.ReadConfig(tree)
	if err != nil {
		t.Fatal(err)
	}
	result, err := checks.Run(t.Context(), tree, config, checks.Options{Before: before, Only: []string{"catalogue"}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func catalogueVerdicts(result *checks.Result, findings []checks.Finding) string {
	var verdicts []string
	for _, f := range result.Fold(findings) {
		if rule, ours := strings.CutPrefix(f.Rule, "catalogue-"); ours {
			verdicts = append(verdicts, fmt.Sprint(rule, " ", f.Severity))
		}
	}
	return strings.Join(verdicts, ", ")
}

func TestCatalogueRules(t *testing.T) {
	const named, kit = `{"name": "kit"}`, `{"name": "kit", "source": "./"}`
	const two = `{"name": "kit", "source": "./", "skills": ["./skills/a", "./skills/b"]}`
	const copilotManifest, listsA = ".github/plugin/plugin.json", `{"name": "p", "skills": ["./skills/a"]}`
	nested, gone := "tools/"+marketplace, withEntries(`{"name": "x", "source": "./gone"}`)
	loose := fenced("name: b\ndescription: Does b.\n")
	for name, test := range map[string]struct {
		files pluginFiles
		want  string
	}{
		"test data":                   {pluginFiles{"tests/bad/" + claudeManifest: "{", "templates/" + marketplace: "{", "skills/a/assets/" + claudeManifest: "{"}, ""},
		"a copied repository":         {pluginFiles{"other/" + marketplace: withEntries(`{"name": "x", "source": "./gone"}`), "other/" + claudeManifest: "{"}, ""},
		"nested, in the settings":     {pluginFiles{nested: gone, ".claude/settings.json": `{"extraKnownMarketplaces": {"acme": {"source": {"source": "directory", "path": "./tools/"}}}}`}, "path error"},
		"nested, by its file":         {pluginFiles{nested: gone, ".claude/settings.json": `{"extraKnownMarketplaces": {"acme": {"source": {"path": "` + nested + `"}}}}`}, "path error"},
		"nested, in the README":       {pluginFiles{nested: gone, "README.md": "Run `/plugin marketplace add ./tools`.\r\n"}, "path error"},
		"nested, and sound":           {pluginFiles{nested: withEntries(kit), "tools/" + claudeManifest: named, "skills": "tools/skills/a", "README.md": "marketplace add ./tools"}, ""},
		"nested, with its own README": {pluginFiles{nested: gone, "tools/README.md": "/plugin marketplace add ./\n/plugin marketplace add acme/tools\n"}, ""},
		"an unknown host's":           {pluginFiles{".other-plugin/plugin.json": "{"}, "syntax warning"},
		"a broken link":               {pluginFiles{marketplace: "-> .github/plugin/marketplace.json", ".github/plugin/marketplace.json": withEntries(kit)}, "syntax error"},
		"another program's":           {pluginFiles{"plugin.json": "{", "ui/marketplace.json": "{"}, ""},
		"a host that is ruled out":    {pluginFiles{claudeManifest: "{", ".skillsteward.yml": "hosts: [codex]"}, ""},
		"a mark, for Claude Code":     {pluginFiles{claudeManifest: "\uFEFF" + named}, ""},
		"a mark, for Codex":           {pluginFiles{codexManifest: "\uFEFF" + named}, "syntax error"},
		"entries run together":        {pluginFiles{marketplace: withEntries(`{"name": "x", "source": "./x", "name": "kit", "source": "./"}`)}, "syntax warning"},
		"one file for two hosts":      {pluginFiles{marketplace: withEntries(`{"name": "x", "source": "./gone"}`), ".github/plugin/marketplace.json": "-> ../../" + marketplace}, "path error"},

		"no owner":              {pluginFiles{marketplace: `{"name": "acme", "plugins": []}`}, "schema error"},
		"no owner, for Codex":   {pluginFiles{codexMarketplace: `{"name": "acme", "plugins": []}`}, ""},
		"an underscore":         {pluginFiles{marketplace: withEntries(`{"name": "a_b", "source": "./"}`)}, ""},
		"the same, for Copilot": {pluginFiles{".github/plugin/marketplace.json": withEntries(`{"name": "a_b", "source": "./"}`)}, "schema error"},
		"a root for bare names": {pluginFiles{marketplace: `{"name": "acme", "owner": {"name": "A"}, "metadata": {"pluginRoot": "./skills"}, "plugins": [{"name": "a", "source": "a"}]}`}, ""},
		"paths without a dot":   {pluginFiles{claudeManifest: `{"name": "kit", "skills": ["skills/a", "skills/b"]}`, "skills": "skills/a skills/b"}, "schema error"},
		"an author as text":     {pluginFiles{claudeManifest: `{"name": "kit", "author": "Acme", "future": 1}`}, "schema warning"},
		"two manifests at once": {pluginFiles{marketplace: withEntries(`{"name": "kit", "source": "./", "strict": false, "skills": "./skills"}`), claudeManifest: named}, "schema error"},
		"two names, for Codex":  {pluginFiles{codexMarketplace: withEntries(kit), codexManifest: `{"name": "other"}`}, "schema error"},
		"a remote plugin":       {pluginFiles{marketplace: withEntries(`{"name": "x", "source": {"source": "github", "repo": "acme/x"}}`)}, ""},

		"a name twice":         {pluginFiles{marketplace: withEntries(kit + `, {"name": "kit", "source": "./skills/a"}`)}, "name error"},
		"a range out of reach": {pluginFiles{marketplace: withEntries(`{"name": "kit", "source": "./", "version": "1.0.0"}, {"name": "a", "source": "./skills/a", "dependencies": [{"name": "kit", "version": "^2.0"}, {"name": "kit", "version": "~0.9"}, "x@other"]}`)}, "dependency error"},

		"a moved skill":            {pluginFiles{marketplace: withEntries(strings.Replace(two, `]`, `, "./old/c"]`, 1)), "skills": "skills/a skills/b skills/c"}, "path error"},
		"a folder of no skill":     {pluginFiles{marketplace: withEntries(two), "skills/b/notes.md": "Notes."}, "path error"},
		"build output":             {pluginFiles{marketplace: withEntries(`{"name": "kit", "source": "./dist/kit"}`)}, ""},
		"a generator's default":    {pluginFiles{"p/" + codexManifest: `{"name": "p", "skills": "./skills/"}`}, ""},
		"the file, not its folder": {pluginFiles{claudeManifest: `{"name": "kit", "skills": ["./skills/a/SKILL.md"]}`}, "path warning"},
		"filled at publishing":     {pluginFiles{"p/" + copilotManifest: listsA, "q/" + copilotManifest: listsA, "r/" + copilotManifest: listsA, "s/" + copilotManifest: listsA}, ""},
		"one that is not filled":   {pluginFiles{"p/" + copilotManifest: listsA}, "path error"},
		"a linked skill":           {pluginFiles{"p/" + claudeManifest: `{"name": "p", "skills": ["./skills/a"]}`, "p/skills/a": "-> ../../skills/a"}, ""},

		"one left out":     {pluginFiles{marketplace: withEntries(two), "skills": "skills/a skills/b skills/c"}, "unlisted warning"},
		"a retired plugin": {pluginFiles{marketplace: withEntries(`{"name": "a", "source": "./skills/a"}`), "skills/b/" + claudeManifest: named, "skills/b/README.md": "> **Deprecated**"}, ""},
		"a selective list": {pluginFiles{marketplace: withEntries(two), "skills": "skills/a skills/b skills/c skills/d"}, ""},
		"a template":       {pluginFiles{marketplace: withEntries(two), "skills": "skills/a skills/b skills/skill-template"}, ""},
		"a list that adds": {pluginFiles{claudeManifest: `{"name": "kit", "skills": ["./skills/a", "./skills/b"]}`, "skills": "skills/a skills/b skills/c"}, ""},

		"categories":            {pluginFiles{claudeManifest: named, "skills": "skills/x/a skills/y/b"}, "undiscovered error"},
		"categories, for Codex": {pluginFiles{codexManifest: named, "skills": "skills/x/a skills/y/b"}, ""},
		"categories, listed":    {pluginFiles{claudeManifest: `{"name": "kit", "skills": ["./skills/x"]}`, "skills": "skills/x/a skills/y/b"}, ""},
		"parts and drafts":      {pluginFiles{claudeManifest: named, "skills": "skills/a skills/a/b skills/deprecated/c"}, ""},
		"a loose file":          {pluginFiles{claudeManifest: named, "skills/b.md": loose}, "undiscovered warning"},
		"skills/ is a skill":    {pluginFiles{claudeManifest: named, "skills": "skills skills/a"}, "undiscovered error"},
		"skills at the top":     {pluginFiles{marketplace: withEntries(kit), "skills": "a b"}, "undiscovered error"},
		"a root skill":          {pluginFiles{claudeManifest: named, "skills": "."}, ""},
		"the same, for Codex":   {pluginFiles{codexManifest: named, "skills": "."}, "undiscovered error"},
		"hidden from npx":       {pluginFiles{"README.md": "npx skills add acme/kit", "skills": ". skills/deploy"}, "undiscovered warning"},
		"npx is not offered":    {pluginFiles{"README.md": "Copy it.", "skills": ". skills/deploy"}, ""},
		"no entry file":         {pluginFiles{"skills/b/README.md": loose, "skills/c/README.md": "# Shared notes"}, "undiscovered warning"},

		"hosts numbered apart":     {pluginFiles{claudeManifest: `{"name": "kit", "version": "2.0.0"}`, codexManifest: `{"name": "kit", "version": "0.1.0"}`}, "version notice"},
		"a version that is unread": {pluginFiles{claudeManifest: `{"name": "kit", "version": "2.0.0"}`, "plugin.json": `{"name": "kit", "version": "1.0.0"}`}, ""},
		"build metadata":           {pluginFiles{claudeManifest: `{"name": "kit", "version": "2.0.0"}`, codexManifest: `{"name": "kit", "version": "v2.0.0+codex"}`}, ""},
		"a marked version": {pluginFiles{
			"skills/b/SKILL.md":             fenced("name: b\ndescription: Does b.\nversion: 1.0.0 # x-release-please-version\n"),
			".release-please-manifest.json": `{".": "1.1.0"}`, "release-please-config.json": `{"extra-files": ["skills/b/SKILL.md"]}`,
		}, "version warning"},
	} {
		result := checkPlugins(t, pluginFiles{"skills": "skills/a"}.with(test.files), nil)
		if got := catalogueVerdicts(result, result.Findings); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestCatalogueReviews(t *testing.T) {
	listing := func(skills string) string {
		return withEntries(`{"name": "kit", "source": "./", "skills": ["./skills/` + strings.ReplaceAll(skills, " ", `", "./skills/`) + `"]}`)
	}
	at := func(version string) string { return `{"name": "kit", "version": "` + version + `"}` }
	versioned := pluginFiles{"skills": "skills/a", claudeManifest: at("1.0.0"), codexManifest: at("1.0.0")}
	edit := pluginFiles{"skills/a/notes.md": "More."}
	badge := func(version string) string { return "![](https://b.example/badge/version-" + version + "-green.svg)" }
	badged := pluginFiles{"skills": "skills/a", claudeManifest: at("1.0.0"), "README.md": badge("1.0.0")}
	const three = "kit/skills/a kit/skills/b kit/skills/c"
	packed := pluginFiles{marketplace: withEntries(`{"name": "kit", "source": "./kit"}`), "skills": three}
	for name, test := range map[string]struct {
		before, change pluginFiles
		want           string
	}{
		"many new skills":       {pluginFiles{marketplace: listing("a b"), "skills": "skills/a skills/b"}, pluginFiles{"skills": "skills/a skills/b skills/c skills/d skills/e skills/f"}, "unlisted warning"},
		"many delisted":         {pluginFiles{marketplace: listing("a b c d"), "skills": "skills/a skills/b skills/c skills/d"}, pluginFiles{marketplace: listing("a b")}, "unlisted notice"},
		"a deleted skill":       {pluginFiles{marketplace: listing("a b"), "skills": "skills/a skills/b"}, pluginFiles{"skills": "skills/a"}, "path error"},
		"a broken manifest":     {versioned, pluginFiles{claudeManifest: "{"}, "syntax error"},
		"one more too deep":     {pluginFiles{claudeManifest: `{"name": "kit"}`, "skills": "skills/x/a"}, pluginFiles{"skills": "skills/x/a skills/x/b"}, "undiscovered error"},
		"an old fault":          {pluginFiles{claudeManifest: `{"name": "kit"}`, "skills": "skills/x/a"}, pluginFiles{"README.md": "Hello."}, ""},
		"no new version":        {versioned, edit, "unbumped notice"},
		"a release tool":        {versioned.with(pluginFiles{".changeset/config.json": "{}"}), edit, ""},
		"one host raised":       {versioned, edit.with(pluginFiles{claudeManifest: at("1.1.0")}), "version warning"},
		"both hosts raised":     {versioned, edit.with(pluginFiles{claudeManifest: at("1.1.0"), codexManifest: at("1.1.0")}), ""},
		"a badge left behind":   {badged, pluginFiles{claudeManifest: at("1.1.0")}, "version warning"},
		"a badge raised":        {badged, pluginFiles{claudeManifest: at("1.1.0"), "README.md": badge("1.1.0")}, ""},
		"another thing's badge": {badged.with(pluginFiles{"README.md": badge("0.9.0")}), pluginFiles{claudeManifest: at("1.1.0")}, ""},
		"outside the plugin":    {packed, pluginFiles{"skills": three + " d"}, "unlisted warning"},
		"a new plugin, said once": {
			pluginFiles{".github/plugin/marketplace.json": packed[marketplace], "skills": three},
			pluginFiles{"new/plugin.json": `{"name": "new"}`, "skills": three + " new/skills/d"}, "unlisted warning",
		},
		"a project's own skill": {packed, pluginFiles{"skills": three + " .claude/skills/d"}, ""},
		"one more kept outside": {packed.with(pluginFiles{"skills": three + " extra/d"}), pluginFiles{"skills": three + " extra/d extra/e"}, ""},
		"a reserved new name":   {pluginFiles{"skills": "skills/a"}, pluginFiles{marketplace: withEntries(`{"name": "claude-kit", "source": "./"}`)}, "name notice"},
	} {
		result := checkPlugins(t, test.before.with(test.change), checkPlugins(t, test.before, nil))
		introduced, _, _ := result.SinceBefore()
		if got := catalogueVerdicts(result, introduced); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestACatalogueMovedBelowTheTop(t *testing.T) {
	text := withEntries(`{"name": "kit", "source": "./"}`)
	before := checkPlugins(t, pluginFiles{marketplace: text, "skills": "skills/a"}, nil)
	for readme, want := range map[string]string{"Hello.": "undiscovered warning", "/plugin marketplace add ./kit": ""} {
		result := checkPlugins(t, pluginFiles{"kit/" + marketplace: text, "skills": "kit/skills/a", "README.md": readme}, before)
		introduced, _, _ := result.SinceBefore()
		if got := catalogueVerdicts(result, introduced); got != want {
			t.Errorf("%q: got %q, want %q", readme, got, want)
		}
	}
}

func TestNewEntryIsWrittenLikeItsSiblings(t *testing.T) {
	entry := func(name, more string) string {
		return "\t\t{\n\t\t\t\"source\" : \"./p/" + name + "\",\n\t\t\t\"name\" : \"" + name + "\",\n\t\t\t\"license\" : \"MIT\"" + more + "\n\t\t}"
	}
	file := func(entries ...string) string {
		return "{\n\t\"plugins\": [\n" + strings.Join(entries, ",\n") + "\n\t],\n\t\"owner\": {\"name\": \"Acme\"},\n\t\"name\": \"acme\"\n}\n"
	}
	first, last := entry("a", ",\n\t\t\t\"category\" : \"x\""), entry("c", ",\n\t\t\t\"category\" : \"y\"")
	before, want := file(first, last), file(first, entry("b", ""), last)
	for name, saved := range map[string]string{"LF": before, "CRLF": strings.ReplaceAll(before, "\n", "\r\n"), "a mark": "\uFEFF" + before} {
		files := pluginFiles{marketplace: saved, "skills": "p/a/skills/a p/b/skills/b p/c/skills/c", "p/b/" + claudeManifest: `{"name": "b"}`}
		findings := checkPlugins(t, files, nil).Findings
		if len(findings) != 1 || len(findings[0].Fix) != 1 || findings[0].Line != 9 || !slices.Equal(findings[0].Disabled, []string{"p/b/skills/b/SKILL.md"}) {
			t.Fatalf("%s: got %+v", name, findings)
		}
		edit := findings[0].Fix[0]
		if got := strings.Join(slices.Replace(strings.Split(before, "\n"), edit.Line-1, edit.Line-1+edit.Remove, edit.Insert...), "\n"); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}
