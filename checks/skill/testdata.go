package skill

import (
	"path"
	"slices"
	"strings"
)

func isTestName(name string) bool {
	switch strings.Trim(name, "_.") {
	case "testdata", "test-data", "test_data", "fixtures", "fixture", "test", "tests", "e2e", "evals", "snapshots":
		return true
	}
	return strings.HasSuffix(name, "-fixtures") || strings.HasSuffix(name, "_fixtures")
}

// sampleFolders hold, inside a skill, what the skill shows, copies or is tried on.
var sampleFolders = []string{"assets", "example", "examples", "sample", "samples", "template", "templates"}

// isSample reports whether a folder lies among another skill's supporting files. A sample keeps a folder of its
// own there, since skill/examples/SKILL.md may as well be a nested skill about examples.
func (f *finder) isSample(skillDir string) bool {
	for dir := path.Dir(skillDir); dir != "."; dir = path.Dir(dir) {
		if slices.Contains(sampleFolders, path.Base(dir)) && f.entries[dir] == nil && f.insideSkill(path.Dir(dir)) {
			return !f.asked(dir)
		}
	}
	return false
}

// outOfSight reports whether a skill's folder is a package's, a sample or test data. A folder's name is
// only a suspicion, since a library may well have a category or a plugin called "test".
func (f *finder) outOfSight(skillDir string) bool {
	if f.isSample(skillDir) {
		// Even with a link to it, as scripts that link every SKILL.md make one.
		return true
	}
	if f.isLinkedIn(skillDir) {
		return false
	}
	for dir := skillDir; dir != "."; dir = path.Dir(dir) {
		switch name := path.Base(dir); {
		case name != "node_modules" && !isTestName(name):
		case f.asked(dir), name != "node_modules" && (f.holdsSkill(dir) || f.isCategory(dir, skillDir)):
		default:
			return true
		}
	}
	return false
}

// isLinkedIn reports whether a link among the skills leads to a folder or above it, so that hosts load what is there.
func (f *finder) isLinkedIn(skillDir string) bool {
	for dir := skillDir; dir != "."; dir = path.Dir(dir) {
		if f.linkedIn[dir] {
			return true
		} else if name := path.Base(dir); isTestName(name) || name == "node_modules" {
			break
		}
	}
	return false
}

// isCategory reports whether a folder with a name for tests groups real skills.
func (f *finder) isCategory(dir, skillDir string) bool {
	parent := path.Dir(dir)
	if path.Base(dir) == "testdata" || isTestName(path.Base(parent)) || f.insideSkill(parent) || f.hasCode[dir] {
		return false
	}
	const minPeers = 2
	return f.isUnderRoot(parent) || path.Base(parent) == "plugins" && f.tree.dirs[dir+"/.claude-plugin"] || len(f.peers()[shape(dir, skillDir)]) >= minPeers
}

func (f *finder) isUnderRoot(dir string) bool {
	for !f.isRoot(dir) {
		if dir == "." {
			return false
		}
		dir = path.Dir(dir)
	}
	return true
}

// shape is a skill's path without its own name and that of one folder above it.
func shape(dir, skillDir string) [2]string {
	return [2]string{path.Dir(dir), strings.TrimPrefix(path.Dir(skillDir), dir)}
}

// findPeers lists, for each shape, the folders with ordinary names that hold skills in that way.
func (f *finder) findPeers() map[[2]string]map[string]bool {
	peers := map[[2]string]map[string]bool{}
	for skillDir := range f.entries {
		for dir := path.Dir(skillDir); dir != "."; dir = path.Dir(dir) {
			if name, key := path.Base(dir), shape(dir, skillDir); !isTestName(name) && name != rootName && name[0] != '.' {
				if peers[key] == nil {
					peers[key] = map[string]bool{}
				}
				peers[key][name] = true
			}
		}
	}
	return peers
}

var codeExtensions = []string{".py", ".go", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".sh", ".bats", ".ps1", ".rs", ".rb", ".java", ".kt", ".cs", ".php", ".swift"}

// noteCode remembers a folder for tests that has programs of its own, which a category has not.
func (f *finder) noteCode(name string) {
	if dir := path.Dir(name); isTestName(path.Base(dir)) && slices.Contains(codeExtensions, strings.ToLower(path.Ext(name))) {
		f.hasCode[dir] = true
	}
}
