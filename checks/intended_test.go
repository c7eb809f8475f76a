package checks_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

func runRules(t *testing.T, rules string, files habitFiles, before *checks.Result) *checks.Result {
	t.Helper()
	tree := fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	config, err := checks.ReadConfig(tree)
	if err != nil {
		t.Fatal(err)
	}
	result, err := checks.Run(t.Context(), tree, config, checks.Options{Before: before, Only: strings.Fields(rules)})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

type foldedCases map[string]struct {
	files habitFiles
	want  string
}

func (cases foldedCases) run(t *testing.T, rules string) {
	t.Helper()
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			result := runRules(t, rules, test.files, nil)
			if got := foldedPlaces(result.Fold(result.Findings)); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func skillWithBody(body string) habitFiles { return habitSkills("a", "skills/*", "*", body) }

func TestNestedEntryAsPage(t *testing.T) {
	const (
		rules  = "frontmatter-fence name-missing page-link-missing path-missing catalogue-undiscovered code-fence-unclosed"
		nested = "skills/a/rules/R1/SKILL.md"
		broken = "error frontmatter-fence skills/a/rules/R1+0"
	)
	parent := skillWithBody("Read `rules/Rxxx/SKILL.md`.")
	foldedCases{
		"no frontmatter":        {parent.with(habitFiles{nested: "# Rule\n"}), ""},
		"keys of its own":       {parent.with(habitFiles{nested: "---\nrule: R1\n---\n# Rule\n"}), ""},
		"checked as a page":     {parent.with(habitFiles{nested: lostLink}), "warning page-link-missing skills/a/rules/R1+0"},
		"its fences count":      {parent.with(habitFiles{nested: openFence}), "warning code-fence-unclosed skills/a/rules/R1+0"},
		"never read by path":    {skillWithBody("Steps.").with(habitFiles{nested: "# Rule\n"}), broken},
		"misplaced frontmatter": {parent.with(habitFiles{nested: "# Rule\n\nname: r1\n"}), broken},
		"among real skills":     {parent.with(habitSkills("b c", "skills/a/rules/*", "*", "")).with(habitFiles{nested: "# Rule\n"}), broken},
		"in a skills folder":    {skillWithBody("See skills/.").with(habitFiles{"skills/a/skills/b/SKILL.md": "# B\n"}), "error frontmatter-fence skills/a/skills/b+0"},
		"agent in a folder":     {skillWithBody("").with(habitFiles{"skills/b/b.md": "---\nname: b\ndescription: Plans.\nmode: primary\n---\n"}), ""},
		"skill in a folder":     {skillWithBody("").with(habitFiles{"skills/b/b.md": habitEntry("b", "")}), "warning catalogue-undiscovered skills/b/b.md+0"},
	}.run(t, rules)

	before := runRules(t, rules, parent.with(habitFiles{nested: habitEntry("r1", "")}), nil)
	if got := foldedPlaces(runRules(t, rules, parent.with(habitFiles{nested: "# Rule\n"}), before).Findings); got != broken {
		t.Errorf("a skill that loses its frontmatter: got %q, want %q", got, broken)
	}
}

func TestCopiedPages(t *testing.T) {
	pagesOf := func(names, text string) habitFiles {
		files := skillWithBody("")
		for name := range strings.FieldsSeq(names) {
			files["skills/a/references/"+name+".md"] = strings.ReplaceAll(text, "*", name)
		}
		return files
	}
	const chapter = "# *\n\nAs [one rule](#*-first) says, and [another](#*-second).\n"
	readme := skillWithBody("").with(habitFiles{"kit/README.md": lostLink, "docs/kit/guide.md": "# Guide"})
	foldedCases{
		"stated source":          {pagesOf("p", "> Source: https://example.com/essay\n\n"+lostLink), ""},
		"Chinese source":         {pagesOf("p", "来源：https://example.com/essay\n\n"+lostLink), ""},
		"copy with a moved file": {pagesOf("p", "Source: https://example.com/essay\n\n[Guide](old/guide.md)").with(habitFiles{"skills/a/more/guide.md": "# Guide"}), "warning page-link-missing skills/a/references/p.md+0"},
		"own page":               {pagesOf("p", lostLink), "warning page-link-missing skills/a/references/p.md+0"},
		"chapters":               {pagesOf("p q r", chapter), ""},
		"one such page":          {pagesOf("p", chapter), "notice anchor-missing skills/a/references/p.md+0"},
		"mostly dead links":      {pagesOf("p q r", "- [One](#*-first)\n- [Two](#*-second)\n- [Three](#*-third)\n"), "notice anchor-missing skills/a/references/p.md+2"},
		"identical copy":         {readme.with(habitFiles{"docs/kit/README.md": lostLink}), ""},
		"different namesake":     {readme.with(habitFiles{"docs/kit/README.md": "# Kit"}), "warning page-link-missing kit/README.md+0"},
		"top of a site":          {skillWithBody("").with(habitFiles{"docs/.nojekyll": "", "docs/guide.md": "# Guide", "docs/use/skills.md": lostLink}), ""},
	}.run(t, "page-link-missing anchor-missing")
}

func TestFilesThatNeedNotShip(t *testing.T) {
	const read, missing = "Read `references/tone.md`.", "warning path-missing skills/a+0"
	foldedCases{
		"fallback":           {skillWithBody(read + " If it is not available, ask."), ""},
		"Chinese fallback":   {skillWithBody(read + " 若不可用，请询问。"), ""},
		"other condition":    {skillWithBody(read + " If the date is missing, ask."), missing},
		"another root":       {skillWithBody("Pages are in {DOCS_REPO}/references/.\n\n" + read), ""},
		"the skill's root":   {skillWithBody("Pages are in {SKILL_HOME}/references/.\n\n" + read), missing},
		"deliverable":        {skillWithBody(read + "\n\nCreate these files:\n\n- `notes.md`\n- `references/tone.md`"), ""},
		"allowed form":       {skillWithBody("**Allowed:**\n\n- `references/tone.md`"), ""},
		"list of resources":  {skillWithBody("To create a page, read:\n\n- `references/tone.md`"), missing},
		"project's folder":   {skillWithBody("Fill in [the form](.github/form.md)."), ""},
		"one file, 2 pages":  {skillWithBody(read).with(habitFiles{"skills/a/references/p.md": read}), "warning path-missing skills/a+1"},
		"stale index":        {skillWithBody("[b](../b/SKILL.md)\n[c](../c/SKILL.md)\n[d](../d/SKILL.md)"), "warning reference-dangling skills/a+2"},
		"approximate prices": {skillWithBody("It costs $0.15-0.18 a call."), ""},
		"listed companion": {habitFiles{
			"skills/a/SKILL.md": "---\nname: a\ndescription: Plans.\nmetadata:\n  relatedSkills: [b]\n---\nRead [this](../b/guide.md).\n", "skills/b/guide.md": "# Guide",
		}.with(habitSkills("b", "skills/*", "*", "")), ""},
		"made-up plugin": {skillWithBody("").with(habitFiles{
			".claude-plugin/marketplace.json": `{"name": "acme", "owner": {"name": "Acme"}, "plugins": [{"name": "ops", "source": "./"}]}`,
			"README.md":                       "```json\n{\"name\": \"billing\"}\n```\n\nRun `claude plugin install billing@acme`.\n",
		}), ""},
	}.run(t, "path-missing link-missing link-outside reference-dangling reference-unknown body-argument")
}

func TestFrontmatterHabits(t *testing.T) {
	others := habitSkills("p q r s t u", "skills/*", "*", "")
	withKey := func(slugs, line string) habitFiles {
		return others.with(habitSkills(slugs, "skills/*", "*\n"+line, ""))
	}
	described := func(dir, text string) habitFiles {
		return habitFiles{dir + "/a/SKILL.md": "---\nname: a\ndescription: " + text + "\n---\n"}
	}
	const tag = "warning description-tag skills/a+0"
	foldedCases{
		"the library's own key": {withKey("a b c", "descriptionZH: 起草"), ""},
		"a slip in our key":     {withKey("a", "descriptionZH: 起草"), "warning frontmatter-key-spelling skills/a+0"},
		"a slip in a host's":    {withKey("a b c", "allowed_tools: Read"), "warning frontmatter-key-spelling skills/a+2"},
		"irregular names":       {others.with(habitSkills("a b", "skills/*", "Do *", "")).with(habitSkills("c_d", "skills/*", "*", "")), "warning name-format skills/a+2"},
		"a plugin's folder":     {habitSkills("a", "iOS-Kit", "*", "").with(habitFiles{"iOS-Kit/.claude-plugin/plugin.json": `{"name": "iOS-Kit"}`}), ""},
		"no plugin's folder":    {habitSkills("a", "iOS-Kit", "*", ""), "warning name-mismatch iOS-Kit+0"},
		"blank in a path":       {described("skills", "Reads out/<product>/build.log and <repo>/notes."), ""},
		"blank in a command":    {described("skills", "Reviews. Usage - /review <number> [--fix]"), ""},
		"blank for VS Code":     {described(".github/skills", "Reads out/<product>/build.log.").with(habitFiles{".skillsteward.yml": "hosts: [vscode]\n"}), "warning description-tag .github/skills/a+0"},
		"markup":                {described("skills", "Drafts notes in a <details> block."), tag},
		"blank in a request":    {described("skills", `Use when told "send it to <owner>/<repo>".`), tag},
	}.run(t, "frontmatter-key-spelling name-format name-mismatch description-tag")
}
