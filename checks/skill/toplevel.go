package skill

import (
	"path"
	"slices"
	"strings"
)

var (
	// programMarks at the top of a repository show that it is a program, which a SKILL.md there describes.
	programMarks = []string{"src", "package.json", "go.mod", "Cargo.toml", "pyproject.toml", "setup.py", "pom.xml", "build.gradle", "build.gradle.kts", "CMakeLists.txt", "Package.swift", "Gemfile", "composer.json"}
	// skillParts are a skill's own even there.
	skillParts = []string{"scripts", "references", "reference", "assets", "templates", "agents", "evals", contractName}
	ciParts    = []string{".github", ".gitlab", ".gitlab-ci.yml", ".circleci", ".buildkite", ".travis.yml", ".devcontainer", ".husky", ".pre-commit-config.yaml", "Jenkinsfile", "azure-pipelines.yml"}
)

// disown takes from a skill at the top of the tree what is the repository's: its CI files and, in a program,
// all but the usual folders of a skill. What the skill names stays its own.
func (l *Library) disown() {
	top := l.byDir["."]
	if top == nil {
		return
	}
	isProgram := slices.ContainsFunc(programMarks, func(name string) bool { return l.File(name) != nil || l.tree.dirs[name] })
	l.foreign = map[string]bool{}
	own := top.Files[:1:1]
	for _, file := range top.Files[1:] {
		part, _, _ := strings.Cut(file.Path, "/")
		foreign, known := l.foreign[part]
		if !known {
			foreign = (slices.Contains(ciParts, part) || isProgram && !slices.Contains(skillParts, part)) && !top.names(part, part != file.Path)
			l.foreign[part] = foreign
		}
		if foreign {
			top.Beside = append(top.Beside, file)
		} else {
			own = append(own, file)
		}
	}
	top.Files = own
}

// names reports whether the entry file names a file or folder at the top of the tree, by its path or as a Python module.
func (s *Skill) names(part string, isFolder bool) bool {
	if !isFolder {
		return strings.Contains(s.Text, part)
	}
	return slices.ContainsFunc([]string{part + "/", part + `\`, "-m " + part, "cd " + part}, func(form string) bool { return strings.Contains(s.Text, form) })
}

// isForeign reports whether a path lies in a part of the repository that the skill at its top does not own.
func (l *Library) isForeign(name string) bool {
	part, _, _ := strings.Cut(path.Clean(name), "/")
	return l.foreign[part]
}
