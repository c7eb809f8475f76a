// Package index reads the files in which a repository lists and counts its skills: READMEs,
// pages of its docs and machine indexes. It tells a full list from a selective one.
package index

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	// listName matches the names of pages and data files that are made to list things.
	listName = lazy.Regexp(`(?i)skill|index|catalog|registry|manifest|inventory|技能|目录`)
	// recordName matches what tells of the past or the future, or is no list of this repository's skills.
	recordName = lazy.Regexp(`(?i)change-?log|changes|history|release|news|roadmap|todo|plans?\b|archive|audit|report|blog|lock\b|schema|template|example|fixture|\btests?\b|testdata|\bevals?\b|node_modules|\d{4}-\d\d|更新|日志`)
)

// guides are the pages that introduce a folder, by their name up to the first dot, hyphen or underscore.
var guides = []string{"readme", "claude", "agents", "gemini"}

// manifests describe a plugin or package, often with a count. The catalogue rules check their lists.
var manifests = []string{"marketplace.json", "plugin.json", "gemini-extension.json", "package.json"}

var (
	// siteFolders hold a repository's docs or web site, and introductions are the pages there that tell what it has today.
	siteFolders   = []string{"doc", "docs", "site", "website"}
	introductions = strings.Fields("index overview intro introduction about getting-started quickstart quick-start install installation usage plugins commands")
)

func isIntroduction(name string) bool {
	top, _, isBelow := strings.Cut(name, "/")
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	return slices.Contains(introductions, stem) && document.IsMarkdown(name) && (!isBelow || slices.Contains(siteFolders, top)) &&
		!recordName.MatchString(name) && !strings.Contains(name, "version")
}

// File is a file that may list or count the skills below Scope.
type File struct {
	*skill.File
	Scope string
	// OnlyCounts is set for a manifest or an introduction, which nobody expects to list every skill.
	OnlyCounts bool
}

// Files picks, by their paths alone, the files that may list or count skills.
func Files(lib *skill.Library) (files []File) {
	folders := countByFolder(lib, lib.Skills)
	for _, file := range lib.Files() {
		dir, name := path.Dir(file.Path), strings.ToLower(path.Base(file.Path))
		isData := slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(name))
		if !isData && !document.IsMarkdown(name) && name != "llms.txt" || !file.Mode.IsRegular() || lib.At(file.Path) != nil {
			continue
		}
		// A page in docs, or a manifest in its hidden folder, speaks for the folder above.
		scope, depth := dir, 0
		for ; folders[scope] == 0 && scope != "."; depth++ {
			scope = path.Dir(scope)
		}
		below := strings.TrimPrefix(file.Path, scope+"/")
		if folders[scope] < 2 {
			continue
		}
		isNear := depth == 0 || depth <= 2 && (strings.HasPrefix(below, ".") || strings.HasPrefix(below, "doc")) && !strings.HasPrefix(below, ".github/workflows/")
		isManifest, stem := slices.Contains(manifests, name), name[:strings.IndexAny(name, ".-_")]
		if isNear && (isManifest || !isData && slices.Contains(guides, stem) || name == "llms.txt" || listName.MatchString(name)) && !recordName.MatchString(below) {
			files = append(files, File{file, scope, isManifest})
		} else if isIntroduction(below) && lib.Owner(file.Path) == nil {
			files = append(files, File{file, scope, true})
		}
	}
	return files
}

// countByFolder counts the skills below each folder.
func countByFolder(lib *skill.Library, skills []*skill.Skill) map[string]int {
	counts := map[string]int{}
	for _, s := range skills {
		for _, dir := range foldersAbove(lib, s) {
			counts[dir]++
		}
	}
	return counts
}

// foldersAbove lists the folders that hold a skill, from the one that it shares with its siblings to the top.
// A skill inside another is a part of that one, so its folders end there.
func foldersAbove(lib *skill.Library, s *skill.Skill) (folders []string) {
	dir := s.Dir
	if s.Layout != skill.Flat {
		dir = path.Dir(dir)
	}
	for ; dir != "."; dir = path.Dir(dir) {
		if folders = append(folders, dir); lib.At(path.Join(dir, skill.EntryName)) != nil {
			return folders
		}
	}
	return append(folders, ".")
}
