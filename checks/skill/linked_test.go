package skill

import (
	"context"
	"fmt"
	"io/fs"
	"testing"
	"testing/fstest"
)

func textFile(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func linkTo(target string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
}

func TestALinkedSkillHasTheRevisionOfItsInstalledCopy(t *testing.T) {
	lib, err := Load(t.Context(), fstest.MapFS{
		"skills/weekly/SKILL.md": textFile(revisedEntry),
		"skills/weekly/scripts":  linkTo("../../shared/scripts"),
		// ".." climbs from where "alias" leads.
		"skills/weekly/logo.bin": linkTo("../../alias/../logo.bin"),
		"alias":                  linkTo("shared/scripts"),
		"shared/scripts/run.sh":  textFile("#!/bin/sh\necho 周报\n"),
		"shared/logo.bin":        textFile("\x00\x01\x02"),
	}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := lib.Skills[0].Revision(); got != goldenRevision {
		t.Errorf("revision %s (%v), want %s", got, err, goldenRevision)
	}
}

func TestLinksThatMultiplyAreIncomplete(t *testing.T) {
	tree := fstest.MapFS{"skills/a/SKILL.md": textFile(revisedEntry), "skills/a/data": linkTo("../../d0"), "d30/leaf": textFile("x")}
	for i := range 30 {
		tree[fmt.Sprintf("d%d/left", i)], tree[fmt.Sprintf("d%d/right", i)] = linkTo(fmt.Sprintf("../d%d", i+1)), linkTo(fmt.Sprintf("../d%d", i+1))
	}
	lib, err := Load(t.Context(), tree, Options{})
	if err != nil || len(lib.Skipped) != 1 {
		t.Fatalf("got %v and %+v, want one skill skipped", err, lib)
	}
}

// partialClone fails a test that reads a file which was not fetched beforehand.
type partialClone struct {
	fstest.MapFS
	t       *testing.T
	fetched map[string]bool
}

func (c partialClone) Prefetch(_ context.Context, names []string) error {
	for _, name := range names {
		c.fetched[name] = true
	}
	return nil
}

func (c partialClone) need(name string) {
	if c.MapFS[name] != nil && !c.fetched[name] {
		c.t.Errorf("%s was fetched by itself", name)
	}
}

func (c partialClone) Open(name string) (fs.File, error) {
	c.need(name)
	return c.MapFS.Open(name)
}

func (c partialClone) ReadLink(name string) (string, error) {
	c.need(name)
	return c.MapFS.ReadLink(name)
}

func TestLinksAndTheirTargetsAreFetchedInBulk(t *testing.T) {
	lib, err := Load(t.Context(), partialClone{fstest.MapFS{
		"skills/a/SKILL.md":    linkTo("../../agents/a.md"),
		"skills/a/contract.md": linkTo("../../agents/terms.md"),
		"skills/a/tools":       linkTo("../../shared"),
		".claude/skills/a":     linkTo("../../skills/a"),
		"agents/a.md":          textFile(revisedEntry),
		"agents/terms.md":      textFile("# Terms\n"),
		"shared/run.sh":        textFile("echo\n"),
	}, t, map[string]bool{}}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lib.Skills[0].Revision(); err != nil || len(lib.Skills[0].Files) != 3 {
		t.Errorf("got %v and %d files, want 3", err, len(lib.Skills[0].Files))
	}
}

func TestAMovedSkillIsNotPairedWithItsOldLink(t *testing.T) {
	before, errBefore := Load(t.Context(), fstest.MapFS{
		".gemini/skills/bundle/SKILL.md": linkTo("../../../team/SKILL.md"),
		"team/SKILL.md":                  textFile(revisedEntry),
	}, Options{})
	after, errAfter := Load(t.Context(), fstest.MapFS{"team/skills/weekly/SKILL.md": textFile(revisedEntry)}, Options{})
	if errBefore != nil || errAfter != nil {
		t.Fatal(errBefore, errAfter)
	}
	for _, change := range Diff(before, after, nil) {
		if moved := change.Before.Path == "team/SKILL.md"; moved != (change.Kind == Renamed) {
			t.Errorf("%s is %s", change.Before.Path, change.Kind)
		}
	}
}
