package checks_test

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestLinksFromTheTopOfTheRepository(t *testing.T) {
	expectCrossrefs(t, "anchor-missing README.md:1", pages{"README.md": "See [tense](/" + guidePath + "#mood)."})
	expectCrossrefs(t, "page-link-missing README.md:1", pages{"README.md": "See [it](/skills/demo/references/gone.md)."})
	expectCrossrefs(t, "", pages{"README.md": "See [tense](/" + guidePath + "#verb-tense) and [the site](/guide/start.md)."})
	expectCrossrefs(t, "", pages{guidePath: "See [the project's](/skills/gone.md)."})
}

func TestLinksToFolders(t *testing.T) {
	expectCrossrefs(t, "page-link-missing README.md:1", pages{"README.md": "See [the notes](notes/)."})
	expectCrossrefs(t, "", pages{"README.md": "See [the skills](skills/), [this](./) and [the tracker](../../issues/)."})
	expectCrossrefs(t, "", pages{"README.md": "See [the build](out/).", ".gitignore": "out/"})
}

func TestLinksToFoldersOfASubmodule(t *testing.T) {
	before, after := indexedTree("skills/a"), indexedTree("skills/a", "README.md", "See [it](lib/) and [its docs](lib/docs/).")
	after["lib"] = &fstest.MapFile{Mode: fs.ModeIrregular}
	if got := introducedBy(t, before, after, "page-link-missing"); got != "" {
		t.Errorf("got %q, want nothing", got)
	}
}

func TestANameUnderTheWrongPlugin(t *testing.T) {
	for text, want := range map[string]string{"Run `/web:deploy`.": "reference-unknown start.md:1", "Run `/cloud:deploy`, then `/web:start`.": ""} {
		expectCrossrefs(t, want, pages{
			"web/" + claudeManifest: `{"name": "web"}`, "web/commands/start.md": text,
			"cloud/" + claudeManifest: `{"name": "cloud"}`, "cloud/commands/deploy.md": "Deploy it.",
		})
	}
}
