package lsp

import "testing"

func TestConfigFlagWithARelativePathAndASchemaFile(t *testing.T) {
	dir := writeFiles(t, t.TempDir(), map[string]string{
		"team.yml":               "house: [{id: team, frontmatter: schema.json}]\n",
		"schema.json":            `{"required": ["owner"]}`,
		"skills/deploy/SKILL.md": entry("deploy", "", "Ship it."),
	})
	t.Chdir(dir)
	c := connectWith(t, dir, Options{ConfigFile: "team.yml"})
	c.expect("skills/deploy/SKILL.md: house-team")
	c.replace("team.yml", "house", "huose")
	c.expect("skills/deploy/SKILL.md: house-team", "team.yml: config-invalid")
}
