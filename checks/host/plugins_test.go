package host_test

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// pluginFixture is a plugin with skills at the places that tell hosts apart.
type pluginFixture struct {
	name string
	// manifest and entry are JSON members beside the name. With a manifest of "-" there is none.
	manifest, entry string
	// skills replaces the usual folders.
	skills string
	// file replaces Claude Code's manifest.
	file string
}

const usualSkills = "skills/flat skills/flat/part skills/group/deep more/other"

var pluginFixtures = []pluginFixture{
	{name: "plain"},
	{name: "bare", manifest: "-"},
	{name: "folder", manifest: `"skills": "./more"`},
	{name: "single", manifest: `"skills": ["./more/other"]`},
	{name: "absent", manifest: `"skills": "./gone"`},
	{name: "entry", manifest: "-", entry: `"strict": false, "skills": ["./more/other"]`},
	{name: "both", entry: `"skills": ["./more/other"]`},
	{name: "root", skills: "."},
	{name: "root-and-more", skills: ". skills/flat"},
	{name: "hiding", skills: "skills skills/flat"},
	{name: "children", skills: "first second"},
	{name: "self", manifest: `"skills": "./"`, skills: "first second skills/flat"},
	{name: "neutral", file: "plugin.json", manifest: `"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"`},
	{name: "codex", file: ".codex-plugin/plugin.json", manifest: `"skills": "./more"`},
	{name: "copilot", file: ".github/plugin/plugin.json", manifest: `"skills": "more"`},
	// This one's folder is the catalogue's own.
	{name: "top", manifest: "-", entry: `"strict": false, "skills": ["./skills/picked"]`, skills: "skills/picked skills/left"},
}

// refusedFixtures each have a fault for which Claude Code loads none of their skills.
var refusedFixtures = []pluginFixture{
	{name: "no-dot", manifest: `"skills": "more"`},
	{name: "agents", manifest: `"agents": "./more"`},
	{name: "number", manifest: `"version": 1`},
	{name: "author", entry: `"author": "Acme"`},
	{name: "conflict", entry: `"strict": false, "skills": ["./more/other"]`},
}

// pluginTree makes a catalogue. Each skill's description is a mark and its folder, by which listings are read.
func pluginTree(fixtures []pluginFixture) fstest.MapFS {
	tree := fstest.MapFS{}
	add := func(name, text string) { tree[name] = &fstest.MapFile{Data: []byte(text)} }
	object := func(members ...string) string {
		return "{" + strings.Join(slices.DeleteFunc(members, func(m string) bool { return m == "" }), ", ") + "}"
	}
	var entries []string
	for _, f := range fixtures {
		dir, name := strings.TrimPrefix(f.name, "top"), fmt.Sprintf(`"name": %q`, f.name)
		entries = append(entries, object(name, fmt.Sprintf(`"source": "./%s", "description": "A fixture."`, dir), f.entry))
		if f.file == "" {
			f.file = ".claude-plugin/plugin.json"
		}
		if f.manifest != "-" {
			add(path.Join(dir, f.file), object(name, f.manifest))
		}
		if f.skills == "" {
			f.skills = usualSkills
		}
		for folder := range strings.FieldsSeq(f.skills) {
			// Some hosts keep one skill of each name, and some want the name to be the folder's.
			if folder != "." && folder != "skills" && !strings.Contains(f.manifest+f.entry, folder) && !strings.HasPrefix(folder, "skills/flat/") {
				folder += "-" + f.name
			}
			folder = path.Join(dir, strings.Replace(folder, "flat/", "flat-"+f.name+"/", 1))
			add(path.Join(folder, "SKILL.md"), fmt.Sprintf("---\nname: %s\ndescription: zp %s\n---\nSteps.\n", fixtureName(f, folder), folder))
		}
	}
	add(".claude-plugin/marketplace.json", `{"name": "fixtures", "owner": {"name": "Acme"}, "plugins": [`+strings.Join(entries, ", ")+"]}")
	return tree
}

func fixtureName(f pluginFixture, folder string) string {
	return strings.TrimSuffix(path.Base(folder), "-"+f.name) + "-" + f.name
}

// TestRealPlugins installs a catalogue in each host, and fails where it lists other skills than checks/catalogue says.
func TestRealPlugins(t *testing.T) {
	modules := installHosts(t)
	for _, h := range []struct {
		id               host.ID
		format           catalogue.Format
		program, install string
		refused          []pluginFixture
	}{
		{host.ClaudeCode, catalogue.Claude, "@anthropic-ai/claude-code-linux-x64/claude", "install", refusedFixtures},
		{host.Codex, catalogue.Codex, "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex", "add", nil},
		{"copilot-cli", catalogue.Copilot, "@github/copilot-linux-x64/copilot", "install", nil},
	} {
		t.Run(string(h.id), func(t *testing.T) {
			t.Parallel()
			s, dir, tree := newSandbox(t, modules), t.TempDir(), pluginTree(slices.Concat(pluginFixtures, h.refused))
			if err := os.CopyFS(dir, tree); err != nil {
				t.Fatal(err)
			}
			library, err := skill.Load(t.Context(), tree, skill.Options{})
			if err != nil {
				t.Fatal(err)
			}
			set, err := library.Catalogues()
			if err != nil {
				t.Fatal(err)
			}
			s.output(s.command(h.program, "plugin", "marketplace", "add", dir))
			var ours, theirs []string
			for _, plugin := range set.Offered(h.format) {
				if cmd := s.command(h.program, "plugin", h.install, plugin.Name()+"@fixtures"); cmd.Run() != nil {
					t.Logf("%s is refused: %s", plugin.Name(), cmd.Stderr)
				}
				if !isRefused(plugin) {
					ours = append(ours, plugin.Skills...)
				}
			}
			for _, found := range listers[h.id](s) {
				if _, rest, isOurs := strings.Cut(found.Description, "zp "); isOurs {
					theirs = append(theirs, strings.Fields(rest)[0])
				}
			}
			t.Logf("%d skills are listed", len(theirs))
			for _, folder := range slices.Concat(ours, theirs) {
				if slices.Contains(ours, folder) != slices.Contains(theirs, folder) {
					t.Errorf("%s: we list it: %t; the host lists it: %t", folder, slices.Contains(ours, folder), slices.Contains(theirs, folder))
				}
			}
			if len(theirs) == 0 {
				t.Error("the host lists none of the skills")
			}
		})
	}
}

func isRefused(plugin *catalogue.Plugin) bool {
	problems := slices.Concat(plugin.Problems(), plugin.File().Problems())
	if plugin.Manifest != nil {
		problems = append(problems, plugin.Manifest.Problems()...)
	}
	return slices.ContainsFunc(problems, func(p catalogue.Problem) bool { return !p.Ignored && (p.Entry == nil || p.Entry.Name == plugin.Name()) })
}
