package skilldiff_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillsteward/skillsteward/checks/skilldiff"
)

func told(sections []skilldiff.Section) string {
	var all []string
	for _, s := range sections {
		words := []string{string(s.Kind), s.Heading}
		for _, note := range [][2]string{{"was", s.Was}, {"to", s.To + s.Into}, {"some to", s.SomeIn + s.SomeUnder}} {
			if note[1] != "" {
				words = append(words, note[0], note[1])
			}
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, ", ")
}

func TestHeadingsInASampleAreNoSections(t *testing.T) {
	for name, c := range map[string]struct{ sample, want string }{
		"a block in the sample":   {"```markdown\n# Title\n```bash\n# comment\n```\n## Inner\n```\n", "edited Last"},
		"an indented block in it": {"```\nRun:\n  ```\n  # comment\n  ```\n```\n", "edited Last"},
		"a longer outer fence":    {"````md\n```bash\n```\n## Inner\n````\n", "edited Last"},
		"an indented end":         {"```bash\nls\n  ```\n", "edited Last"},
		"a block with no end":     {"```bash\nls\n", ""},
		"a block that runs on":    {"```bash\nls\n\n## Hidden\n\n```bash\npwd\n```\n", ""},
	} {
		page := "## First\n\nBegin.\n\n" + c.sample + "\n## Last\n\nEnd.\n"
		if got := told(delta(t, files{"body": page}, files{"body": page + "Then rest.\n"}).Sections); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if got := told(delta(t, files{"body": page}, files{"body": strings.Replace(page, "Begin", "Start", 1)}).Sections); got != "edited First" {
			t.Errorf("%s, edited above it: got %q", name, got)
		}
	}
}

func TestTextIsFollowedWhereverItGoes(t *testing.T) {
	const (
		keep  = "## Keep\n\nStay.\n\n"
		text  = "Sign the build with the release key, then upload it to the staging server and wait until the health check passes.\n"
		han   = "先用发布密钥给构建产物签名，再上传到预发服务器，并等待健康检查通过。\n"
		other = "Tell everyone on the team what was shipped, who asked for it and how they can undo it if anything goes wrong.\n"
	)
	reworded := strings.Replace(text, "passes", "is green", 1)
	for want, c := range map[string][2]files{
		"moved Ship to ship.md":        {{"body": keep + "## Ship\n\n" + text}, {"body": keep, "ship.md": reworded}},
		"moved 发布 to ship.md":          {{"body": keep + "## 发布\n\n" + han}, {"body": keep, "ship.md": strings.Replace(han, "先", "请", 1)}},
		"removed Ship some to ship.md": {{"body": keep + "## Ship\n\n" + text + other}, {"body": keep, "ship.md": reworded}},
		"edited Ship some to ship.md":  {{"body": "## Ship\n\nGo.\n" + text + "a\nb\nc\nd\n"}, {"body": "## Ship\n\nGo.\n", "ship.md": text}},
		"removed Ship":                 {{"body": keep + "## Ship\n\n" + text}, {"body": keep, "ship.md": other}},
		"moved Ship to b.md":           {{"a.md": keep + "## Ship\n\n" + text}, {"a.md": keep, "b.md": text}},
		"moved Ship to SKILL.md":       {{"a.md": keep + "## Ship\n\n" + text}, {"a.md": keep, "body": text}},

		"edited 2. Tell was 2. Ship":             {{"body": keep + "## 2. Ship\n\n" + text}, {"body": keep + "## 2. Tell\n\n" + other}},
		"edited 保留 was Keep, edited 发布 was Ship": {{"body": keep + "## Ship\n\n" + text}, {"body": "## 保留\n\n不动。\n\n## 发布\n\n" + han}},
		"edited 1. Sign a new build was 2. Sign the new build, added 2. Tell, removed 1. Pick, removed 3. Wait": {
			{"body": "## 1. Pick\n\nChoose.\n\n## 2. Sign the new build\n\nUse the key.\n\n## 3. Wait\n\nRest.\n"}, {"body": "## 1. Sign a new build\n\nSeal it.\n\n## 2. Tell\n\nWrite.\n"}},
		"edited 1. Sign was 2. Sign, added 3. Tell, removed 3. Wait": {{"body": "## 2. Sign\n\nSeal.\n\n## 3. Wait\n\nRest.\n"}, {"body": "## 1. Sign\n\nSeal.\n\n## 3. Tell\n\nWrite.\n"}},
		"added Tell, removed Ship":                                   {{"body": keep + "## Ship\n\nGo.\n\n<!--\n" + text + "-->\n"}, {"body": keep + "### Tell\n\n" + other + "\n<!--\n" + reworded + "-->\n"}},
		"edited 1. 宣告 was 阶段 0：宣告, moved Keep":                       {{"body": keep + "## 阶段 0：宣告\n\nGo.\n"}, {"body": "## 1. 宣告\n\nRun.\n\n" + keep}},
		"edited Tools was Habits":                                    {{"body": keep + "## Habits\n\n### A\n\nOne.\n\n### B\n\nTwo.\n"}, {"body": keep + "## Tools\n\n### A\n\nOne.\n\n### B\n\nTwo.\n"}},
		"edited ship was ship(), moved Keep":                         {{"body": keep + "## ship()\n\n" + text}, {"body": "## ship\n\n" + other + "\n" + keep}},
		"edited Ship was Ship a build, moved Keep":                   {{"body": keep + "## Ship a build\n\n" + text}, {"body": "## Ship\n\n" + other + "\n" + keep}},
	} {
		d := delta(t, c[0], c[1])
		if c[0]["a.md"] != "" {
			d.Sections = d.Files[0].Sections
		}
		if got := told(d.Sections); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatManyPlacesShareTracesNothing(t *testing.T) {
	const keep, frame = "## Keep\n\nStay.\n\n", "import the kit and then set up the page with all its usual parts\n"
	old := files{"body": keep + "## Ship\n\n" + frame + "Sign the build with the release key, then upload it to the staging server.\n"}
	for want, after := range map[string]files{
		"removed Ship":              {"body": keep, "a.md": frame + "One.\n", "b.md": frame + "Two.\n"},
		"removed Ship some to a.md": {"body": keep, "a.md": frame + "One.\n"},
	} {
		if got := told(delta(t, old, after).Sections); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPaddingATableIsSpacing(t *testing.T) {
	const tight, padded = "| A | B |\n|---|---|\n| one | two |\n", "| A   | B     |\n| --- | ----- |\n| one | two   |\n"
	if !delta(t, files{"body": tight}, files{"body": padded}).Body.SpacingOnly {
		t.Error("padding is called an edit")
	}
	if got := skilldiff.Phrases(tight, strings.Replace(padded, "| one", "| new | row |\n| one", 1)); len(got) != 1 || got[0].New != "| new | row |" {
		t.Errorf("got %+v", got)
	}
}

func TestEverySectionStandsOnItsHeading(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom(strings.Split("```,```md,  ```,````,~~~,- ```sh,> ```,## A,## B,### C,text,,", ",")), 1, 25)
	for seed := range 300 {
		before, after := strings.Join(lines.Example(2*seed), "\n"), strings.Join(lines.Example(2*seed+1), "\n")
		for _, s := range delta(t, files{"body": before, "a": "1"}, files{"body": after, "a": "2"}).Sections {
			const frontLines = 3
			text := map[bool]string{true: before, false: after}[s.IsGone()]
			if s.Heading != "" && !strings.HasSuffix(strings.Split(text, "\n")[s.Line-frontLines-1], "# "+s.Heading) {
				t.Fatalf("%q to %q: got %+v", before, after, s)
			}
		}
	}
}
