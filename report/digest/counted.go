package digest

import (
	"path"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// FoldCounted makes one entry of many findings that have a plural and one message, such as the links that a move breaks.
func FoldCounted(entries []Entry) []Entry {
	const maxListed = 3
	type cause struct {
		severity checks.Severity
		message  string
	}
	groups := map[cause][]Entry{}
	for _, entry := range entries {
		if key := (cause{entry.Severity, entry.Message}); entry.Plural != "" {
			groups[key] = append(groups[key], entry)
		}
	}
	var kept []Entry
	for _, entry := range entries {
		group := groups[cause{entry.Severity, entry.Message}]
		if len(group) > maxListed {
			if entry.Path != group[0].Path || entry.Fingerprint != group[0].Fingerprint {
				continue
			}
			for _, other := range group[1:] {
				entry.Others = append(entry.Others, other.Name())
			}
			entry.Folders = foldersOf(group)
		}
		kept = append(kept, entry)
	}
	return kept
}

func foldersOf(entries []Entry) (folders []string) {
	seen := map[string]bool{}
	for _, entry := range entries {
		folder := path.Dir(entry.Path)
		if path.Base(entry.Path) == skill.EntryName {
			folder = path.Dir(folder)
		}
		if !seen[folder] {
			seen[folder], folders = true, append(folders, folder)
		}
	}
	return folders
}

// HeldBy names the skills that share the file of a finding.
func HeldBy(e Entry) lang.Text {
	return lang.T("the file is part of %s", "该文件属于 %s", lang.Names(plain.InCode(append([]string{e.Skill}, e.Holders...)...), 5))
}
