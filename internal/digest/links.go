package digest

import (
	"path"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// FoldLinks makes one entry of the many links that broke for one reason, as when a folder of skills moves.
func FoldLinks(entries []Entry) []Entry {
	const mostListed = 3
	type cause struct {
		severity checks.Severity
		message  string
	}
	groups := map[cause][]Entry{}
	for _, entry := range entries {
		if key := (cause{entry.Severity, entry.Message}); entry.Rule == checks.BrokenLinkRule {
			groups[key] = append(groups[key], entry)
		}
	}
	var kept []Entry
	for _, entry := range entries {
		group := groups[cause{entry.Severity, entry.Message}]
		if len(group) > mostListed {
			if entry.Path != group[0].Path || entry.Fingerprint != group[0].Fingerprint {
				continue
			}
			for _, other := range group[1:] {
				entry.Others = append(entry.Others, other.Skill)
			}
			entry.LinkFolders = linkFolders(group)
		}
		kept = append(kept, entry)
	}
	return kept
}

func linkFolders(links []Entry) (folders []string) {
	seen := map[string]bool{}
	for _, link := range links {
		folder := path.Dir(link.Path)
		if path.Base(link.Path) == skill.EntryName {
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
