package skilldiff

import (
	"strings"

	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	serverEntry  = lazy.Regexp(`"command":\s*"(npx|uvx|bunx|docker)",\s*"args":\s*\[([^\]]*)\]`)
	dependencies = lazy.Regexp(`(?m)^(?:# )?dependencies = \[((?:"[^"]*"|[^\]"])*)\]`)
	nugetEntry   = lazy.Regexp(`\bPackageReference\s+Include="([^"]+)"`)
	quoted       = lazy.Regexp(`"([^"]*)"`)
)

// scanDeclaredPackages reads the settings of an MCP server, and the dependencies of a Python or .NET project.
func (s *scanner) scanDeclaredPackages(text string, start int) {
	items := func(list string) (words []string) {
		for _, match := range quoted.FindAllStringSubmatch(list, -1) {
			words = append(words, match[1])
		}
		return words
	}
	if strings.Contains(text, `"args"`) {
		for _, at := range serverEntry.FindAllStringSubmatchIndex(text, -1) {
			s.scanInstall(append([]string{text[at[2]:at[3]]}, items(text[at[4]:at[5]])...), start+at[0])
		}
	}
	if strings.Contains(text, "PackageReference") {
		for _, at := range nugetEntry.FindAllStringSubmatchIndex(text, -1) {
			s.addPackage(text[at[2]:at[3]], start+at[0])
		}
	}
	if strings.Contains(text, "dependencies = [") {
		for _, at := range dependencies.FindAllStringSubmatchIndex(text, -1) {
			for _, item := range items(text[at[2]:at[3]]) {
				name, _, _ := strings.Cut(item, " ")
				s.addPackage(name, start+at[0])
			}
		}
	}
}

func (s *scanner) scanRequirements(text string) {
	start := 0
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			s.addPackage(strings.TrimSuffix(words[0], ";"), start)
		}
		start += len(line)
	}
}

func (s *scanner) scanPackageJSON() {
	root, _ := jsondoc.Parse(s.doc) // A file that does not parse installs nothing.
	for _, key := range []string{"dependencies", "devDependencies", "optionalDependencies"} {
		for _, member := range root.Get(key).Members() {
			s.addPackage(member.Key, member.KeyAt.Start)
		}
	}
}
