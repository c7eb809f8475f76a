package catalogue_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/internal/document"
)

func TestHosts(t *testing.T) {
	const claude, codex = ".claude-plugin/plugin.json", ".codex-plugin/plugin.json"
	skills := []string{"skills/a", "skills/group/b", "more/c", "tests/kit/skills/d"}
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"no manifest":         {nil, "[] [] [] []"},
		"depth":               {map[string]string{claude: `{}`, codex: `{}`}, "[claude-code codex] [codex] [] []"},
		"adds or replaces":    {map[string]string{claude: `{"skills": "./more"}`, codex: `{"skills": ["./more/c"]}`}, "[claude-code] [] [claude-code codex] []"},
		"an entry selects":    {map[string]string{".claude-plugin/marketplace.json": `{"plugins": [{"source": "./", "skills": ["./more/c"]}]}`}, "[] [] [claude-code] []"},
		"broken, as meant":    {map[string]string{"gemini-extension.json": `{`}, "[gemini] [] [] []"},
		"test data":           {map[string]string{"tests/kit/" + claude: `{}`}, "[] [] [] []"},
		"listed all the same": {map[string]string{".cursor-plugin/marketplace.json": `{"metadata": {"pluginRoot": "tests"}, "plugins": [{"source": "kit"}]}`}, "[] [] [] [cursor]"},
		"another program's":   {map[string]string{"plugin.json": `{"name": "panel"}`}, "[] [] [] []"},
		"vendor-neutral":      {map[string]string{"plugin.json": `{"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"}`}, "[codex copilot-cli cursor] [] [] []"},
	} {
		paths := slices.Sorted(maps.Keys(test.files))
		for _, dir := range skills {
			paths = append(paths, dir+"/SKILL.md")
		}
		set, err := catalogue.Read(catalogue.Source{Paths: paths, Open: func(name string) (*document.Document, error) {
			return document.ParseText(name, []byte(test.files[name])), nil
		}})
		if err != nil {
			t.Fatal(err)
		}
		var hosts []string
		for _, dir := range skills {
			hosts = append(hosts, fmt.Sprint(set.Hosts(dir)))
		}
		if got := strings.Join(hosts, " "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
