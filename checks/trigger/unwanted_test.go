package trigger_test

import (
	"strings"
	"testing"
)

// A deliberate near miss shares words with its skill, so by words it fails all along. Only an edit can flip it.
func TestNearMissesThatDoNotFlip(t *testing.T) {
	const nearMiss = `[{"query": "plan a week of dinners for my dog", "should_trigger": false}]`
	const marketplace = `{"name": "home", "owner": {"name": "home"}, "plugins": [{"name": "pets", "source": "./plugins/pets"}]}`
	for name, test := range map[string]struct{ before, change files }{
		"a new skill": {nil, files{"skills/plan-week": dinners, "skills/plan-week/evals/triggers.json": nearMiss}},
		"a new host": {
			files{
				"plugins/pets/" + meals: dinners, "plugins/pets/" + tasksFile: nearMiss,
				"plugins/pets/plugin.json": `{"name": "pets", "skills": "./skills/"}`, ".github/plugin/marketplace.json": marketplace,
			},
			files{".claude-plugin/marketplace.json": marketplace},
		},
		"no longer manual-only": {files{tasksFile: nearMiss, meals: dinners + "\ndisable-model-invocation: true"}, files{meals: dinners}},
		"a first description":   {files{tasksFile: nearMiss, meals: ""}, files{meals: dinners}},
		"one word by chance":    {files{tasksFile: tasks}, files{meals: "Restaurant-style dinners for a week."}},
	} {
		if got, _ := compare(t, test.before, test.change, nil); strings.Contains(strings.Join(got, "; "), "unwanted") {
			t.Errorf("%s: got %q, want no unwanted task", name, got)
		}
	}
}
