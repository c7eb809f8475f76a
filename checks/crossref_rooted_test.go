package checks_test

import "testing"

func TestLinksFromTheTopOfTheRepository(t *testing.T) {
	expectCrossrefs(t, "anchor-missing README.md:1", pages{"README.md": "See [tense](/" + guidePath + "#mood)."})
	expectCrossrefs(t, "page-link-missing README.md:1", pages{"README.md": "See [it](/skills/demo/references/gone.md)."})
	expectCrossrefs(t, "", pages{"README.md": "See [tense](/" + guidePath + "#verb-tense) and [the site](/guide/start.md)."})
	expectCrossrefs(t, "", pages{guidePath: "See [the project's](/skills/gone.md)."})
}

func TestANameUnderTheWrongPlugin(t *testing.T) {
	for text, want := range map[string]string{"Run `/web:deploy`.": "reference-unknown start.md:1", "Run `/cloud:deploy`, then `/web:start`.": ""} {
		expectCrossrefs(t, want, pages{
			"web/" + claudeManifest: `{"name": "web"}`, "web/commands/start.md": text,
			"cloud/" + claudeManifest: `{"name": "cloud"}`, "cloud/commands/deploy.md": "Deploy it.",
		})
	}
}
