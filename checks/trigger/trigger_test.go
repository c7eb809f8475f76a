package trigger_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/trigger"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
)

// files maps a path to its content. A path with no dot in its last part is a skill's folder, and has the description.
type files map[string]string

const (
	meals, dinners = "skills/plan-meals", "Plans a week of dinners and writes the shopping list."
	tasksFile      = meals + "/evals/triggers.json"
	tasks          = `[{"query": "plan a week of dinners", "should_trigger": true}, {"query": "book a restaurant table", "should_trigger": false}]`
)

var kitchen = files{meals: dinners, "skills/fix-bikes": "Repairs bicycles."}

func load(t *testing.T, layers ...files) *skill.Library {
	t.Helper()
	all, tree := files{}, fstest.MapFS{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	for name, content := range all {
		if slug := name[strings.LastIndex(name, "/")+1:]; !strings.Contains(slug, ".") {
			name, content = name+"/SKILL.md", "---\nname: "+slug+"\ndescription: "+content+"\n---\nPlan a week of dinners in "+name+".\n"
		}
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	lib, err := skill.Load(t.Context(), tree, skill.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return lib
}

func suiteOf(t *testing.T, lib *skill.Library) *trigger.Suite {
	t.Helper()
	suite, err := trigger.Load(t.Context(), lib)
	if err != nil {
		t.Fatal(err)
	}
	return suite
}

func TestFormats(t *testing.T) {
	for _, test := range []struct{ path, content, want string }{
		{tasksFile, "\ufeff[\r\n{\"query\": \"a\", \"should_trigger\": true}]", "2 plan-meals a true"},
		{meals + "/evals/any.json", `[{"prompt": "a", "should_trigger": false}]`, "1 plan-meals a false"},
		{meals + "/evals/evals.json", `{"evals": [{"prompt": "a", "expected_output": "b"}]}`, ""},
		{meals + "/evals/evals.json", `{"cases": [{"question": "a", "expected_skill": "fix-bikes"}, {"question": "b", "expected_skill": null}, {"question": "c", "expected_skill": "absent"}]}`,
			"1 fix-bikes a true; 1 plan-meals b false; 1 plan-meals c false"},
		{"tests/trigger-cases.yaml", "skills:\n  fix-bikes:\n    should_trigger: [a]\n    should_not_trigger:\n      - b\n  absent:\n    should_trigger: [c]\n",
			"3 fix-bikes a true; 5 fix-bikes b false; orphan"},
		{"tests/activation/x.jsonl", `{"prompt": "a", "expected_skill": "fix-bikes"}` + "\n\n" + `{"prompt": "b", "expected_skill": ""}` + "\n{", "1 fix-bikes a true; 3 any b false; fault on 4"},
		{"tests/fix-bikes/should-not-trigger.txt", "# Comment\n\na\n", "3 fix-bikes a false"},
		{"tests/fix-bikes/eval.yaml", "scenarios:\n- prompt: a\n- prompt: b\n  expect_activation: false\n", "3 fix-bikes b false"},
		{"tests/x.eval.yaml", "skill_path: skills/fix-bikes/SKILL.md\ntrigger_evals:\n- prompt: a\n  should_trigger: true\n", "3 fix-bikes a true"},
		{"evals/triggers.json", tasks, "orphan"},
		{"testdata/evals/triggers.json", "{", ""},
		{meals + "/evals/results.json", "{", ""},
		{tasksFile, "", "fault on 1"},
		{tasksFile, "[]", ""},
		{tasksFile, "{}", "fault on 1"},
		{tasksFile, "[\n{\"query\": \"a\"\n\"should_trigger\": true}]", "fault on 3"},
		{tasksFile, "[\n{\"query\": \"a\"},\n{\"query\": \"\", \"should_trigger\": true},\n{\"query\": \"a\", \"should_trigger\": \"no\"},\n7]", "fault on 2; fault on 3; fault on 4; fault on 5"},
	} {
		suite := suiteOf(t, load(t, kitchen, files{test.path: test.content}))
		var got []string
		for _, c := range suite.Cases {
			name := c.Skill.Slug
			if c.AnySkill {
				name = "any"
			}
			got = append(got, fmt.Sprint(c.In.LineAt(c.At.Start), " ", name, " ", c.Task, " ", c.Expected))
		}
		for _, f := range suite.Faults {
			got = append(got, fmt.Sprint("fault on ", f.In.LineAt(f.At.Start)))
		}
		if len(suite.Orphans) > 0 {
			got = append(got, "orphan")
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s with %q gives %q, want %q", test.path, test.content, got, test.want)
		}
	}
}

func TestWhatAHostLists(t *testing.T) {
	const rival, weak = "Plans a week of dinners.", "Chooses recipes for dinners."
	late := strings.Repeat("généralement ", 85) + "Handles sourdough starters."
	const sourdough = `[{"query": "sourdough starters", "should_trigger": true}]`
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"the description":              {files{meals: dinners, tasksFile: tasks}, "plan-meals"},
		"never the body or the tasks":  {files{meals: "Helps out.", tasksFile: tasks}, ""},
		"a neighbour":                  {files{meals: weak, tasksFile: tasks, "skills/plan-week": rival}, "plan-week"},
		"not a neighbour's referral":   {files{meals: "Writes shopping lists for dinners.", tasksFile: tasks, "skills/fill-calendar": "Schedules. To plan a week of dinners, use plan-meals."}, "plan-meals"},
		"no manual-only neighbour":     {files{meals: weak, tasksFile: tasks, "skills/plan-week": rival + "\ndisable-model-invocation: true"}, "plan-meals"},
		"no other plugin":              {files{meals: weak, tasksFile: tasks, "plugins/x/skills/plan-week": rival}, "plan-meals"},
		"no other host's folder":       {files{".claude/" + meals: weak, ".claude/" + tasksFile: tasks, ".gemini/skills/plan-week": rival}, "plan-meals"},
		"the host's other folders":     {files{".gemini/" + meals: weak, ".gemini/" + tasksFile: tasks, ".agents/skills/plan-week": rival}, "plan-week"},
		"as far as Codex shows":        {files{".codex/" + meals: late, ".codex/" + tasksFile: sourdough}, ""},
		"as far as Claude Code shows":  {files{".claude/" + meals: late, ".claude/" + tasksFile: sourdough}, "plan-meals"},
		"when_to_use in Claude Code":   {files{".claude/" + meals: "Helps.\nwhen_to_use: Sourdough starters.", ".claude/" + tasksFile: sourdough}, "plan-meals"},
		"a manual-only skill by /name": {files{meals: "Helps.\ndisable-model-invocation: true", tasksFile: `[{"query": "/plan-meals now", "should_trigger": true}]`}, "plan-meals"},
	} {
		lib := load(t, test.files)
		results, err := trigger.Run(t.Context(), lib, suiteOf(t, lib).Cases, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		var got string
		first := results.Outcomes[0]
		if first.Chosen != nil {
			got = first.Chosen.Slug
		}
		if got != test.want || first.Passed != (got == "plan-meals") || results.Judged {
			t.Errorf("%s: %q was chosen, want %q", name, got, test.want)
		}
	}
}

func compare(t *testing.T, before, change files, judge models.Judge) (flips []string, note string) {
	t.Helper()
	old := load(t, kitchen, before)
	found, err := trigger.Compare(t.Context(), trigger.Change{
		Before: old, After: load(t, kitchen, before, change), Judge: judge, Former: func(s *skill.Skill) *skill.Skill { return old.At(s.Path) },
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range found.List {
		flip := map[trigger.Kind]string{trigger.Lost: "lost", trigger.Stolen: "stolen", trigger.Unwanted: "unwanted"}[f.Kind] + ": " + f.Task
		if f.Judged {
			flip += ", judged"
		}
		flips = append(flips, flip)
	}
	return flips, found.Note.In(lang.English)
}

func TestFlips(t *testing.T) {
	saved := files{tasksFile: tasks}
	const starter, stew = `Use when asked for a "sourdough starter".`, "stew quince with saffron and cardamom for supper"
	long := files{meals: "Makes a stew for supper.", tasksFile: `[{"query": "` + stew + `", "should_trigger": true}]`}
	quoting := files{meals: `Cooks. Use when the user says "sourdough starter", 'what's for supper' or “晚餐菜单”. Do not use when asked to "poach quinces".`}
	const few, several = `Use when asked to "braise", "poach"`, `Use when asked to "braise", "poach", "roast"`
	pruned := files{meals: several + ` or for a "sourdough starter".`}
	converts := files{meals: "Cooks. " + strings.Repeat("Stirs. ", 60) + `Use when asked for "grams to ounces".`}
	for name, test := range map[string]struct {
		before, change files
		want           string
	}{
		"a list is pruned":    {pruned, files{meals: several}, ""},
		"and unquoted":        {pruned, files{meals: "Will braise, poach or roast."}, ""},
		"too few are left":    {pruned, files{meals: few}, "lost: roast; lost: sourdough starter"},
		"pruned, and astray":  {files{meals: pruned[meals], "skills/fix-bikes": "Starter motors. " + strings.Repeat("Repairs. ", 20) + "Sourdough."}, files{meals: several}, ""},
		"the name of a thing": {files{meals: `Use when following the "slow food" school.`}, files{meals: "Cooks."}, ""},
		"a phrase is taken":   {converts, files{"skills/weigh": "Grams into ounces."}, "stolen: grams to ounces"},
		"the other way round": {converts, files{"skills/weigh": "Ounces into grams."}, ""},
		"lost":                {saved, files{meals: "Helps in the kitchen."}, "lost: plan a week of dinners"},
		"reworded":            {saved, files{meals: "Writes the shopping list for a week of dinners."}, ""},
		"stolen":              {saved, files{"skills/plan-week": "Plans a week of dinners."}, "stolen: plan a week of dinners"},
		"only longer":         {files{tasksFile: tasks, "skills/plan-menus": "Chooses dinners for a week."}, files{meals: strings.Repeat("Cooks. ", 140) + dinners}, ""},
		"a near tie":          {saved, files{"skills/plan-menus": dinners}, ""},
		"unwanted":            {saved, files{meals: dinners + " Books a restaurant table."}, "unwanted: book a restaurant table"},
		"failing already":     {files{tasksFile: tasks, meals: "Helps."}, files{meals: "Assists."}, ""},
		"made manual-only":    {saved, files{meals: dinners + "\ndisable-model-invocation: true"}, ""},
		"the task goes too":   {saved, files{meals: "Helps.", tasksFile: "[]"}, ""},
		"quoted phrases":      {quoting, files{meals: "Cooks."}, "lost: sourdough starter; lost: what's for supper; lost: 晚餐菜单"},
		"a quotation, no cue": {files{meals: `Use when baking. Writes the "sourdough starter" page.`}, files{meals: "Cooks."}, ""},
		"a title":             {files{meals: `Use when baking (see "Sourdough Starter").`}, files{meals: "Cooks."}, ""},
		"a phrase reworded":   {files{meals: `Use when asked to "braise quinces".`}, files{meals: strings.Repeat("Cooks. ", 140) + "Poaches quinces."}, ""},
		"a phrase is kept":    {quoting, files{meals: "Cooks.\nwhen_to_use: Sourdough starter, what's for supper, 晚餐菜单."}, ""},
		"left to a neighbour": {files{meals: starter, "skills/bake": "Bakes. " + strings.Repeat("Kneads. ", 60) + starter}, files{meals: "Cooks."}, ""},
		"scattered words":     {long, files{"skills/fund-projects": "Quince loans, saffron farms, cardamom exports."}, ""},
		"words side by side":  {long, files{"skills/fund-projects": "Quince with saffron and cardamom."}, "stolen: " + stew},
		"a disclaimer":        {long, files{"skills/fill-diary": "Do not use for .txt recipes of quince with saffron and cardamom."}, ""},
		"a phrase is moved":   {files{meals: `Use when asked for a "sourdough starter".`}, files{meals: "Cooks.", "skills/bake": `Use when asked for a "sourdough starter".`}, ""},
	} {
		if got, _ := compare(t, test.before, test.change, nil); strings.Join(got, "; ") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

// wordJudge picks the option whose description has a word, for tasks about dinners. With no word it fails.
type wordJudge string

func (word wordJudge) Decide(_ context.Context, task string, options []models.Option, _ *int) (models.Ruling, error) {
	if word == "" {
		return models.Ruling{}, errors.New("it is down")
	}
	i := slices.IndexFunc(options, func(o models.Option) bool { return strings.Contains(o.Description, string(word)) })
	if i < 0 || !strings.Contains(task, "dinners") {
		return models.Ruling{Decision: models.NoMatch}, nil
	}
	return models.Ruling{Decision: models.Match, Ratings: []models.Rating{{Option: i, Fit: 1, Confidence: 1}}}, nil
}

func TestTheJudgeInAReview(t *testing.T) {
	for name, test := range map[string]struct {
		change           files
		judge            wordJudge
		want, wantInNote string
	}{
		"it clears a flip by words": {files{meals: "Does the shopping."}, "shopping", "", ""},
		"it sees what words miss":   {files{meals: "Plans a week of dinners."}, "shopping", "lost: plan a week of dinners, judged", ""},
		"it is down":                {files{meals: "Helps."}, "", "lost: plan a week of dinners", "it is down"},
		"no listing changes":        {files{meals + "/notes.md": "New."}, "", "", ""},
	} {
		got, note := compare(t, files{tasksFile: tasks}, test.change, test.judge)
		if strings.Join(got, "; ") != test.want || !strings.Contains(note, test.wantInNote) || (note == "") != (test.wantInNote == "") {
			t.Errorf("%s: got %q and the note %q", name, got, note)
		}
	}
}
