package skill_test

import (
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/skill"
)

func TestAMirrorNeedsMoreThanItsName(t *testing.T) {
	const steps = "Check that the tests pass, and that the branch is up to date with its remote.\n"
	entry := func(description, body string) string {
		return "---\nname: deploy\ndescription: " + description + "\n---\n" + body
	}
	aws, k8s, chinese := entry("Deploys to AWS.", "Run cdk.\n"), entry("Rolls out a chart.", "Run helm.\n"), entry("把服务部署到云上。", "运行命令。\n")
	for _, row := range []struct {
		name, mainRoot, main, otherRoot, other string
		mirror                                 bool
	}{
		{"two plugins", "plugins/aws/skills", aws, "plugins/k8s/skills", k8s, false},
		{"a plugin and the library", "skills", aws, "plugins/k8s/skills", k8s, false},
		{"a plugin and the project's own", "plugins/aws/skills", aws, ".claude/skills", k8s, false},
		{"one template", "plugins/aws/skills", entry("Deploys to AWS.", steps), "plugins/k8s/skills", entry("Rolls out a chart.", steps), false},
		{"one description", "plugins/aws/skills", aws, "plugins/k8s/skills", entry("Deploys to AWS.", "Run helm.\n"), false},
		{"a bundle", "plugins/aws/skills", aws, "plugins/bundle/skills", aws, true},
		{"a bundle that lags", "skills", entry("Deploys to AWS.", steps), "plugins/bundle/skills", entry("Deploys.", steps), true},
		{"a stub for a host", "plugins/aws/skills", aws, ".codex/skills", entry("Deploys to AWS.", "See the plugin.\n"), true},
		{"a host's copy, rewritten", "skills", aws, ".claude/skills", entry("Deploys the stack.", "Use cdk.\n"), true},
		{"a host's stub that points to it", "skills", aws, ".claude/skills", entry("A stub.", "Read skills/deploy/SKILL.md.\n"), true},
		{"the project's own, of the same name", "skills", aws, ".claude/skills", k8s, false},
		{"a translation", "skills", aws, "docs/zh-CN/skills", chinese, true},
		{"a plugin's translation", "plugins/aws/skills", aws, "zh/skills", chinese, true},
	} {
		t.Run(row.name, func(t *testing.T) {
			main, other := row.mainRoot+"/deploy/SKILL.md", row.otherRoot+"/deploy/SKILL.md"
			library, err := skill.Load(t.Context(), fstest.MapFS{main: {Data: []byte(row.main)}, other: {Data: []byte(row.other)}}, skill.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := library.At(other).Main == library.At(main); got != row.mirror || library.At(main).IsMirror() {
				t.Errorf("mirror is %t, want %t", got, row.mirror)
			}
		})
	}
}
