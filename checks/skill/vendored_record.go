package skill

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// vendorReader returns the function that lists the folders which a file records as vendored, or nil for any other file.
func (l *Library) vendorReader(name string) func(l *Library, name, text string) []string {
	dir, base := path.Dir(name), path.Base(name)
	switch {
	case base == "skills-lock.json", base == ".skill-lock.json", base == "lock.json" && path.Base(dir) == ".clawhub":
		return lockedSkills
	case dir == ".github/workflows":
		if syncName.MatchString(base) {
			return workflowDestinations
		}
	case base == EntryName || dir != ".github" && !l.skillPaths[dir]:
	case dir != "." && dir != ".github" && stampName.MatchString(base):
		return stampedFolder
	case l.byDir[dir] == nil && syncConfigName.MatchString(base):
		return configuredDestinations
	}
	return nil
}

var (
	stampName = lazy.Regexp(`(?i)^[._]?(?:sync(?:ed)?|upstream|vendor(?:ed)?)(?:[-_](?:info|from|source|meta))?(?:\.(?:md|txt|json|ya?ml|toml))?$|^\.gitrepo$`)
	// stampText has a commit, or labels its source. A page about syncing has neither.
	stampText = lazy.Regexp(`(?im)\b[0-9a-f]{40}\b|^\W*(?:(?:git |upstream[-_ ])?(?:sha|commit)\W+[0-9a-f]{7,}\b|(?:last[-_ ])?synced(?:[-_ ]?(?:at|on))?\W+\d{4}|(?:synced|vendored|mirrored)[-_ ]?from\b)`)
)

// stampedFolder reads the note that a sync leaves in a skill, or in a folder of skills.
func stampedFolder(_ *Library, name, text string) []string {
	if stampText.MatchString(text) && !editedHere.MatchString(text) {
		return []string{path.Dir(name)}
	}
	return nil
}

// lockedSkills lists the copies that an installer put in hosts' folders. A skill of that name elsewhere may be their source.
func lockedSkills(l *Library, name, text string) (dirs []string) {
	var lock struct {
		Skills map[string]struct {
			SourceType string `json:"sourceType"`
		} `json:"skills"`
	}
	if json.Unmarshal([]byte(text), &lock) != nil {
		return nil
	}
	project, folders := path.Dir(name), []string{".agents/skills", ".claude/skills", ".codex/skills", ".cursor/skills", ".github/skills"}
	if path.Base(name) != "skills-lock.json" {
		if path.Base(project) == ".clawhub" {
			folders = []string{"skills"}
		}
		project = path.Dir(project)
	}
	for slug, entry := range lock.Skills {
		for _, folder := range folders {
			if dir := path.Join(project, folder, slug); entry.SourceType != "local" && l.byDir[dir] != nil {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

var (
	syncName       = lazy.Regexp(`(?i)sync|vendor|upstream|external`)
	syncConfigName = lazy.Regexp(`(?i)(?:vendor|upstream|external|third[-_]?party|sources|plugin\.lock).*\.(?:json|ya?ml|toml)$`)
	destinationKey = lazy.Regexp(`(?i)\b(?:dest(?:ination)?|target|local|vendored)(?:[-_]?(?:path|dir))?["']?\s*[:=]\s*["']?([\w./-]+)`)
	subtreePull    = lazy.Regexp(`\bgit subtree (?:pull|add)\b.*?(?:--prefix[= ]|-P )["']?([\w./-]+)`)
	copyCommand    = lazy.Regexp(`(?m)\b(?:rsync|cp)(?: +-\S+)+ +["']?([\w./*-]+)["']? +["']?([\w./-]+)["']?\s*$`)
)

// configuredDestinations reads a list of upstream sources that says where each one goes.
func configuredDestinations(l *Library, name, text string) (dirs []string) {
	for _, match := range destinationKey.FindAllStringSubmatch(text, -1) {
		dirs = append(dirs, path.Join(strings.TrimSuffix(path.Dir(name), ".github"), match[1]))
	}
	return l.someSkills(dirs)
}

// workflowDestinations finds where a workflow copies another repository to. A copy of this one's own files is a publication.
func workflowDestinations(l *Library, _, text string) (dirs []string) {
	clones := strings.Contains(text, "git clone") || strings.Contains(text, "repository:")
	// A generated workflow has thousands of lines, and both commands have a flag.
	for line := range strings.Lines(text) {
		if !strings.Contains(line, " -") {
			continue
		}
		for _, match := range subtreePull.FindAllStringSubmatch(line, -1) {
			dirs = append(dirs, path.Clean(match[1]))
		}
		if !clones {
			continue
		}
		if match := copyCommand.FindStringSubmatch(line); match != nil {
			if top, _, _ := strings.Cut(path.Clean(match[1]), "/"); !l.skillPaths[top] {
				dirs = append(dirs, path.Clean(match[2]))
			}
		}
	}
	return l.someSkills(dirs)
}

// someSkills keeps the folders that hold some skills but not all: a copy into the library's root does not say which it wrote.
func (l *Library) someSkills(dirs []string) []string {
	return slices.DeleteFunc(dirs, func(dir string) bool {
		return !l.skillPaths[dir] || dir == rootName || len(l.Skills) == 0 || IsBelow(l.Skills[0].Path, dir) && IsBelow(l.Skills[len(l.Skills)-1].Path, dir)
	})
}
