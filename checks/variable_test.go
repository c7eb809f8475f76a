package checks_test

import "testing"

func TestAVariableThatNoHostSets(t *testing.T) {
	for body, isReported := range map[string]bool{
		"Run `sh \"$CLAUDE_SKILL_PATH\"/scripts/run.sh`.":                                   true,
		"Run ${CLAUDE_SKILL_DIR}/scripts/run.sh, then ${CLAUDE_SKILL_ROOT}/scripts/run.sh.": true,
		"Run ${CLAUDE_SKILLS_DIR}/other/run.sh.":                                            false,
		"CLAUDE_SKILL_ROOT=$PWD; sh ${CLAUDE_SKILL_ROOT}/scripts/run.sh":                    false,
		"Run ${CLAUDE_SKILL_ROOT:-.}/scripts/run.sh.":                                       false,
	} {
		after := indexedTree("", "skills/a/SKILL.md", fenced("name: a\ndescription: Does a.\n")+body, "skills/a/scripts/run.sh", "true")
		if got := introducedBy(t, indexedTree("skills/a"), after, "path-variable"); (got != "") != isReported {
			t.Errorf("%q: got %q", body, got)
		}
	}
}
