// Package crossref finds the paths and names that a repository's pages use, and tells which lead nowhere.
//
// Pages are many and most are sound, so each is first searched as plain text. Only a page with a
// path or name that does not resolve is parsed, to see what the text around it says.
package crossref

import (
	"context"
	"crypto/sha256"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// Role says who reads a page.
type Role int

// The roles of a page.
const (
	Entry      Role = iota // a skill's entry file
	Supporting             // other Markdown in a skill
	Prompt                 // an agent or a command
	Doc                    // the repository's docs, for people
	Script                 // a script or a plugin's hooks, read only in a change
)

// Page is a file that may name others.
type Page struct {
	Path string
	Role Role
	// Skill is nil for a page that belongs to none.
	Skill *skill.Skill
}

// isTooling reports whether a page is a script that serves the repository. It is read only when a change edits it.
func (p Page) isTooling() bool {
	return p.Role == Script && isScript(p.Path) && (p.Skill == nil || p.Skill.Dir == ".")
}

var (
	// A record tells how things were or were planned, so its paths and names are not kept current.
	recordFolders = strings.Fields("changelog changelogs .changeset release-notes releases history archive archives archived _archive .archive deprecated legacy " +
		"plans plan specs adr adrs decisions rfcs proposals designs audit audits reports reviews research retros postmortems ideas drafts done completed blog posts _posts sessions")
	recordName = lazy.Regexp(`(?i)^(?:change-?log|changes|history|news|releases?|roadmap|todos?|backlog|upgrading|creation-log|sources|provenance)\b|release[-_]?notes|migrat|[-_](?:plan|report|audit|changelog|log)\.|20\d\d-?[01]\d|(?:^|[-_])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?[-_]20\d\d|更新日志|变更`)
	// versionName stands apart, since any name would pass its prefilter.
	versionName = lazy.Regexp(`(?i)^v?\d+\.\d+`)
	datedFolder = lazy.Regexp(`(?:20\d\d-[01]\d-[0-3]\d|[0-3]\d-[0-3]\d-20\d\d)[^/]*/`)
	// What lies in these is input, output or someone else's.
	sampleFolders = strings.Fields("test tests __tests__ testdata fixtures evals eval benchmarks node_modules vendor third_party template templates assets example examples samples ISSUE_TEMPLATE")
	sampleName    = lazy.Regexp(`(?i)template|(?:^|[-_.])(?:sample|example)[-_.]`)

	scriptExtensions = strings.Fields(".py .sh .bash .js .mjs .cjs .ts .ps1 .rb")
)

func isRecordName(base string) bool {
	return recordName.MatchString(base) || versionName.MatchString(base)
}

func inFolder(name string, folders []string) bool {
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		if slices.Contains(folders, part) {
			return true
		}
	}
	return false
}

// page says what a file is, if it is one whose paths and names should be current.
func (t *Tree) page(file *skill.File) (Page, bool) {
	name := file.Path
	if s := t.lib.At(name); s != nil {
		// What a link leads to is read where it really is.
		return Page{name, Entry, s}, !file.IsLink()
	}
	isMarkdown, isHooks := document.IsMarkdown(name), strings.HasSuffix(name, "hooks/hooks.json")
	if !file.Mode.IsRegular() || !isMarkdown && !isHooks && !slices.Contains(scriptExtensions, path.Ext(name)) {
		return Page{}, false
	}
	page, local := Page{Path: name, Role: Doc, Skill: t.lib.Owner(name)}, name
	if page.Skill != nil {
		local = page.Skill.Relative(name)
	} else if plugin := t.pluginAt(name); plugin != nil {
		local = strings.TrimPrefix(name, plugin.dir+"/")
	}
	base := path.Base(name)
	switch {
	case base == skill.EntryName && (page.Skill == nil || page.Skill.Dir == ".") || inFolder(local, sampleFolders) || t.isHidden(name):
		return page, false
	case !isMarkdown:
		page.Role = Script
		return page, page.Skill != nil && page.Skill.Dir != "." || isHooks
	case t.promptKind(name) != "":
		page.Role = Prompt
		return page, true
	case page.Skill != nil && (page.Skill.Dir != "." || strings.HasPrefix(name, "references/")):
		page.Role = Supporting
		return page, !sampleName.MatchString(base) && !isRecordName(base)
	}
	return page, !inFolder(local, recordFolders) && !datedFolder.MatchString(local) && !isRecordName(base) && !sampleName.MatchString(local) && t.isAboutSkills(name)
}

type fileRole struct {
	Role
	isPage bool
}

// roles says what each of the library's files is, in their order.
func (t *Tree) roles(ctx context.Context) ([]fileRole, error) {
	var key [sha256.Size]byte
	if t.cache != nil {
		key = t.indexKey()
	}
	if roles, found := cache.Get[[]fileRole](t.cache, key); found {
		return roles, nil
	}
	files := t.lib.Files()
	roles := make([]fileRole, len(files))
	err := parallel.Each(ctx, len(files), func(i int) {
		page, isPage := t.page(files[i])
		roles[i] = fileRole{page.Role, isPage}
	})
	if err == nil {
		cache.Put(t.cache, key, roles)
	}
	return roles, err
}

// isAboutSkills leaves out the docs of a product that merely ships some skills.
func (t *Tree) isAboutSkills(name string) bool {
	return t.isLibrary || t.lib.LeadsToSkill(path.Dir(name)) || strings.Contains(strings.ToLower(name), "skill")
}

// isHidden reports whether a file belongs to a skill that is excluded or is test data.
func (t *Tree) isHidden(name string) bool {
	for dir := path.Dir(name); dir != "." && len(t.hidden) > 0; dir = path.Dir(dir) {
		if t.hidden[dir] {
			return true
		}
	}
	return false
}

// promptKind is "agents" or "commands" for a file that a host loads as one, and otherwise empty.
func (t *Tree) promptKind(name string) string {
	if strings.EqualFold(path.Base(name), "README.md") {
		return ""
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		kind, parent := path.Base(dir), path.Dir(dir)
		if kind != "agents" && kind != "commands" {
			continue
		}
		if parent == "." || t.plugins[parent] != nil || path.Base(parent)[0] == '.' || t.lib.LeadsToSkill(path.Join(parent, "skills")) {
			return kind
		}
	}
	return ""
}
