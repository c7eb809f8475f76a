package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// isSetAside reports whether a skill's place below a folder, or its own words, say that it is not meant to ship.
func isSetAside(s *skill.Skill, top string) bool {
	// "email-templates" is a skill about templates, and not one itself.
	dir := strings.TrimSuffix(pathFrom(top, s.Dir)[len("./"):], "-templates")
	return s.Front.Get("metadata").Get("internal").IsTrue() || s.Field("deprecated").IsTrue() ||
		isDeprecated(s.Description()) || isSetAsideDir(dir)
}

func isDeprecated(description string) bool {
	description = strings.ToLower(strings.TrimLeft(description, "[(*【 "))
	return strings.HasPrefix(description, "deprecated") || strings.HasPrefix(description, "已弃用")
}

func isSetAsideDir(dir string) bool {
	for name := range strings.SplitSeq(strings.ToLower(dir), "/") {
		switch name {
		case "deprecated", "retired", "legacy", "old", "draft", "drafts", "wip", "in-progress", "experimental", "incubating", "incubator",
			"internal", "private", "personal", "disabled", "optional", "staging", "backup", "shared", "common":
			return true
		}
		if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") {
			return true
		}
	}
	return catalogue.IsSample(dir)
}

// isRetired reports whether a plugin's description, or the top of its README, says that it is no longer offered.
func (c *catalogues) isRetired(m *catalogue.File) bool {
	if isDeprecated(m.Get("description").String()) {
		return true
	}
	readme, err := c.lib.Document(path.Join(m.Dir, "README.md"))
	if err != nil {
		return false
	}
	const noticeBytes = 300
	top := strings.ToLower(readme.Text[:min(len(readme.Text), noticeBytes)])
	return slices.ContainsFunc([]string{"deprecated", "archived", "no longer", "superseded", "not published", "work in progress", "弃用", "不再维护"},
		func(notice string) bool { return strings.Contains(top, notice) })
}
