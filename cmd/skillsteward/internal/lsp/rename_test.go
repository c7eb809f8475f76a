package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// In these libraries @ stands for the slug that changes.
func TestRename(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"references": {
			"skills/@/SKILL.md":      "---\nname: \"@\" # as the folder\ndescription_zh: 登录云平台\ndescription: Signs in. Use before a deployment.\n---\n\nRun `skills/@/run.sh`, and see [more](more.md).\n",
			"skills/@/run.sh":        "echo\n",
			"skills/@/more.md":       "More.\n",
			"skills/deploy/SKILL.md": entry("deploy", "depends_on:\n  - @\n", "先读🚀 [登录](../@/SKILL.md) 和 [again](../@/SKILL.md#top), [more](../@/more.md).\nCall /@ but not `cloud-login-cli`. See [notes](notes.md)."),
			"skills/deploy/notes.md": "Use the `@` skill.\r\nSee [it](../@/).",
			"README.md":              "| [@](skills/@/SKILL.md) | Signs in |\n| [deploy](skills/deploy/SKILL.md) | Ships |\n",
			"CHANGELOG.md":           "- Added the `cloud-login` skill.\n",
		},
		"catalogue": {
			"skills/@/SKILL.md": "---\nname: @\ndescription_zh: 登录云平台\ndescription: Signs in. Use before a deployment.\n---\n\nSign in.\n",
			".claude-plugin/marketplace.json": `{"name": "tools", "owner": {"name": "Team"}, "plugins": [
				{"name": "@", "source": "./", "strict": false, "skills": ["./skills/@"]}]}`,
		},
		"plugin with the skill's name": {
			"cloud-login/skills/@/SKILL.md":          "---\nname: @\ndescription_zh: 登录云平台\ndescription: Signs in. Use before a deployment.\n---\n\nSign in.\n",
			"cloud-login/.claude-plugin/plugin.json": `{"name": "cloud-login", "skills": ["./skills/@"]}`,
			"README.md":                              "See [the skill](cloud-login/skills/@/SKILL.md).\n",
		},
		"mirror": {
			"skills/@/SKILL.md":         "---\nname: @\ndescription_zh: 登录云平台\ndescription: Signs in. Use before a deployment.\n---\n\nSign in.\n",
			".gemini/skills/@/SKILL.md": "---\nname: @\ndescription_zh: 登录云平台\ndescription: Signs in. Use before a deployment.\n---\n\nSign in.\n",
		},
		"flat": {
			"skills/@.md":      "---\nname: @\ndescription_zh: 登录云平台\ndescription: Signs in. Use before a deployment.\n---\n\nSign in.\n",
			"skills/deploy.md": entry("deploy", "depends_on: [@]\n", "See [how](@.md)."),
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, start := map[string]string{}, ""
			for name, content := range files {
				name, content = strings.ReplaceAll(name, "@", "cloud-login"), strings.ReplaceAll(content, "@", "cloud-login")
				if before[name] = content; strings.Contains(content, "description: Signs in") {
					start = max(start, name)
				}
			}
			c := connect(t, writeFiles(t, t.TempDir(), before))
			c.expect()
			var edit workspaceEdit
			must(t, c.ask("rename", start, "cloud", "sign-in", &edit))
			c.apply(edit)
			for name, content := range files {
				if got, want := c.text(strings.ReplaceAll(name, "@", "sign-in")), strings.ReplaceAll(content, "@", "sign-in"); got != want {
					t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
				}
			}
			c.expect()
		})
	}
}

func TestRenameRefuses(t *testing.T) {
	c := connect(t, writeFiles(t, twoSkills(t), map[string]string{"skills/assets/logo.txt": "x"}))
	refuses := func(name, reason string) {
		t.Helper()
		if err := c.ask("rename", deployPath, "[cloud", name, nil); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("renaming to %q gives %v, want %q", name, err, reason)
		}
	}
	refuses("deploy", "is taken")
	refuses("assets", "is taken")
	refuses("../out", "cannot be a skill's name")
	refuses("", "cannot be a skill's name")
	if err := os.Symlink("skills/cloud-login", filepath.Join(c.dir, "shortcut")); err != nil {
		t.Skip(err)
	}
	refuses("sign-in", "`shortcut` would break")
}
