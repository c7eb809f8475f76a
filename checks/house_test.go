package checks_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks"
)

func houseTree(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			tree[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return tree
}

func houseSkill(front, body string) string {
	return "---\nname: pdf\ndescription: Fills in forms.\n" + front + "---\n" + body
}

func runHouse(t *testing.T, settings string, files map[string]string, before *checks.Result) *checks.Result {
	t.Helper()
	tree := houseTree(files)
	config, err := checks.ParseConfigFor(tree, checks.ConfigName, []byte(settings))
	if err != nil {
		t.Fatal(err)
	}
	result, err := checks.Run(t.Context(), tree, config, checks.Options{Only: []string{"house"}, Before: before})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func houseLines(findings []checks.Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s:%d:%d %s", strings.TrimPrefix(f.Path, "skills/pdf/"), f.Line, f.Column, f.Message))
	}
	return strings.Join(lines, "\n")
}

const pdfEntry = "skills/pdf/SKILL.md"

func TestHouseChecks(t *testing.T) {
	type files = map[string]string
	entry := func(front, body string) files { return files{pdfEntry: houseSkill(front, body)} }
	and := func(more files) files {
		more[pdfEntry] = houseSkill("", "Fill it.\n")
		return more
	}
	for _, c := range []struct {
		rule  string
		files files
		want  string
	}{
		{"frontmatter: {required: [owner]}, message: see CONTRIBUTING.md", entry("", ""), "SKILL.md:1:1 `owner` is missing; see CONTRIBUTING.md"},
		{"frontmatter: {properties: {metadata: {required: [team], properties: {tier: {enum: [a, b]}}}}}", entry("metadata:\n  tier: c\n", ""),
			"SKILL.md:4:1 `metadata.team` is missing\nSKILL.md:5:3 `metadata.tier` is `c`, but must be one of `a` and `b`"},
		{"frontmatter: {properties: {name: {}, description: {maxLength: 5}}, additionalProperties: false}", entry("x: 1\n", ""),
			"SKILL.md:3:1 `description` is too long: its length is 15, and the limit is 5\nSKILL.md:4:1 the key `x` is not allowed"},
		{"frontmatter: {properties: {tags: {items: {type: string}}, day: {format: date}}}", entry("tags: [a, 2]\nday: 2026-01-02\n", ""), "SKILL.md:4:11 `tags[1]` must be text, but is a number"},
		{`frontmatter: {properties: {description: {pattern: '[\u4e00-\u9fff]'}}}`, entry("", ""), "SKILL.md:3:1 `description` must match `[\\x{4e00}-\\x{9fff}]`"},
		{"frontmatter: s/a.json", and(files{"s/a.json": `{"$ref": "b.yml#/$defs/x"}`, "s/b.yml": "$defs: {x: {required: [owner]}}"}), "SKILL.md:1:1 `owner` is missing"},
		{"paths: p.json, frontmatter: {properties: {n: {minimum: 2}}}", and(files{"p.json": "{\n \"n\": 1}"}), "p.json:2:2 `n` is `1`, but must be at least 2"},
		{"paths: agents, frontmatter: {required: [model]}", and(files{"agents/a.md": "# A\n", "agents/.gitkeep": "", "agents/b.md": "---\nmodel: a\nmodel: b\n---\n"}),
			"agents/a.md:1:1 `model` is missing\nagents/b.md:3:1 `model` is set twice"},
		{"sections: [Overview, [When to Use, 何时使用], 'Inputs, outputs', '## Notes']", entry("", "# PDF\n```\n# Overview\n```\n## 二、何时使用\n## 3. **inputs, outputs** (x)\n### Notes\n"),
			"SKILL.md:5:3 the section `## Notes` is missing\nSKILL.md:5:3 the section `Overview` is missing"},
		{"section-order: [A, B, C]", entry("", "## C\n## A\n"), "SKILL.md:5:4 the section `C` must come after `A`"},
		{"require: [{pattern: '^- ', section: Steps}, {pattern: x, section: Absent}], forbid: [{pattern: x, section: Steps, in: prose}]", entry("", "- x\n## Steps\nx\n## Next\n- x\n"),
			"SKILL.md:7:1 nothing in the section `Steps` matches `^- `\nSKILL.md:7:1 `x` is not allowed in the section `Steps`"},
		{"refers: {files: [docs.*], skills: related}", entry("docs: {a: SKILL.md, b: skills/pdf, c: ../x}\nrelated: pdf, csv\n", ""),
			"SKILL.md:4:39 `docs.*` names `../x`, and there is no such file or folder\nSKILL.md:5:10 `related` names `csv`, and there is no such skill"},
		{"paths: i.json, unique: groups.skills", and(files{"i.json": `{"groups": [{"skills": ["a"]}, {"skills": ["b", "a"]}]}`}), "i.json:1:49 `groups.skills` must be unique, and `a` is used already"},
		{`paths: README.md, counts: [{pattern: '(\d+) skills'}, {pattern: '(\d+) folders', of: skills/*}]`, and(files{"README.md": "2 skills, 2 folders", "skills/x/a": "", "skills/x/b": ""}),
			"README.md:1:1 this says 2, but there are 1"},
		{"forbid: [{pattern: TODO, in: files}]", and(files{"skills/pdf/big.py": strings.Repeat("x = 1\n", 500000) + "# TODO\n"}), "big.py:500001:3 `TODO` is not allowed in any file"},
		{"limits: {lines: 5}", entry("", "a\n"), ""},
		{"limits: {lines: 5, words: 3}", entry("", "a b\n填表\n"), "SKILL.md:6:1 the file has 6 lines, and the limit is 5\nSKILL.md:6:1 the body has 4 words, and the limit is 3"},
		{"limits: {file-bytes: 99}", and(files{"skills/pdf/a.bin": strings.Repeat("\x00", 3<<20)}), "a.bin:1:1 `a.bin` has 3145728 bytes, and the limit is 99"},
		{"forbid: [{pattern: '(?i)todo', in: prose}]", entry("", "`TODO`\n说明 ToDo\n"), "SKILL.md:6:4 `ToDo` is not allowed in the prose"},
		{"forbid: [{pattern: forms, in: description}]", entry("", "forms\n"), "SKILL.md:3:23 `forms` is not allowed in the description"},
		{`forbid: [{pattern: '/Users/\w+', unless: /me$, in: files}]`, and(files{"skills/pdf/x.py": "/Users/me\r\n/Users/kim\r\n", "skills/pdf/y.png": "\x00/Users/kim"}),
			"x.py:2:1 `/Users/kim` is not allowed in any file"},
		{"require: [{pattern: Use when, in: description}, {pattern: '^Fill', in: body}]", and(files{}), "SKILL.md:3:14 nothing in the description matches `Use when`"},
		{"files: {require: [LICENSE*], forbid: ['**/*.exe']}", and(files{"skills/pdf/bin/a.exe": ""}),
			"SKILL.md:1:1 `pdf` has no file that matches `LICENSE*`\nbin/a.exe:1:1 the file `bin/a.exe` is not allowed"},
		{"paths: 'skills/*', each: folder, files: {require: SKILL.md}", and(files{"skills/x/a.md": "", "skills/README.md": ""}), "skills/x/a.md:1:1 `skills/x` has no file that matches `SKILL.md`"},
		{"listed-in: [README.md, CODEOWNERS, INDEX.md]", and(files{"README.md": "pdf-tools <!-- pdf -->", "CODEOWNERS": "/skills/pdf/ @docs"}),
			".skillsteward.yml:1:1 there is no file `INDEX.md` to be listed in\nSKILL.md:2:7 `pdf` is not listed in `README.md`"},
		{"paths: skills, require: [{pattern: Fill}]", and(files{"skills/README.md": "", "skills/pdf/a.md": ""}), ""},
		{"paths: '**/*.md', exclude: docs, require: [{pattern: Fill}]", and(files{"docs/a.md": "", "skills/pdf/a.md": ""}), "a.md:1:1 nothing in the file matches `Fill`"},
		{"paths: prompts, variables: [user]", and(files{"prompts/a.txt": "{{ user.name | x }} ${{ env.X }} {{#if user}}{{/if}}\n{{usr}}"}), "prompts/a.txt:2:1 `usr` is not one of the listed variables"},
		{"paths: skils, limits: {lines: 1}", and(files{}), ".skillsteward.yml:1:1 the `paths` of `house-x` match nothing, so it checks nothing"},
		{"limits: {lines: 1}", entry("", "<!-- skillsteward-ignore house-x: it is a table -->\n"), ""},
	} {
		result := runHouse(t, "house: [{id: x, "+c.rule+"}]", c.files, nil)
		got, want := strings.Split(houseLines(result.Findings), "\n"), strings.Split(c.want, "\n")
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) || len(result.Skipped) > 0 {
			t.Errorf("%s\ngot:\n%s\nwant:\n%s\nskipped: %v", c.rule, houseLines(result.Findings), c.want, result.Skipped)
		}
	}
}

func TestHouseRulesFailOnlyWhatIsNew(t *testing.T) {
	for _, c := range []struct{ rule, before, after, want string }{
		{"forbid: [{pattern: TODO}]", houseSkill("", "TODO old\n"), houseSkill("", "TODO new\nTODO old\n"), "SKILL.md:5:1 `TODO` is not allowed in the file"},
		{"forbid: [{pattern: TODO}]", houseSkill("", "TODO old\n"), houseSkill("", "\nTODO reworded\n"), ""},
		{"limits: {lines: 4, listing-tokens: 1}", houseSkill("", "a\n"), houseSkill("", "a\nb\n"), ""},
		{"frontmatter: {required: [a, b]}", houseSkill("b: 1\n", ""), houseSkill("", ""), "SKILL.md:1:1 `b` is missing"},
		{"frontmatter: {properties: {tags: {items: {enum: [a]}}}}", houseSkill("tags: [z]\n", ""), houseSkill("tags: [a, z]\n", ""), ""},
		{"raise-version: true", houseSkill("version: 1.9\n", "a"), houseSkill("version: 1.10\n", "b"), ""},
		{"raise-version: true", houseSkill("version: 1.0.0-rc.1\n", "a"), houseSkill("version: 1.0.0\n", "b"), ""},
		{"raise-version: true", houseSkill("", "a"), houseSkill("", "a"), ""},
		{"raise-version: true", houseSkill("version: 1.0\n", "a"), houseSkill("version: 1.0.0\n", "b"), "SKILL.md:4:10 `pdf` changed, but its version is still `1.0.0`"},
		{"raise-version: true", houseSkill("version: 2\n", "a"), houseSkill("version: 1\n", "a"), "SKILL.md:4:10 the version of `pdf` went down from `2` to `1`"},
	} {
		settings := "house: [{id: x, " + c.rule + "}]"
		before := runHouse(t, settings, map[string]string{pdfEntry: c.before}, nil)
		if introduced, _, _ := runHouse(t, settings, map[string]string{pdfEntry: c.after}, before).SinceBefore(); houseLines(introduced) != c.want {
			t.Errorf("%s on %q: got %q, want %q", c.rule, c.after, houseLines(introduced), c.want)
		}
	}
}

func TestWrongHouseRulesAreNamed(t *testing.T) {
	tree := houseTree(map[string]string{"link.json": "-> real.json", "real.json": "{}", "up.json": `{"$ref": "../x.json"}`, "typo.json": "{\n\"requird\": []}"})
	var definitions strings.Builder
	for i := range 30 {
		fmt.Fprintf(&definitions, ", d%d: {allOf: [{$ref: '#/$defs/d%[2]d'}, {$ref: '#/$defs/d%[2]d'}]}", i, i+1)
	}
	doubling := "frontmatter: {$ref: '#/$defs/d0', $defs: {d30: {}" + definitions.String()
	for rest, want := range map[string]string{
		"":                                 ":2: this rule checks nothing",
		"section: [A]":                     ":3: unknown key `section`; did you mean `sections`?",
		"forbid: [{pattern: a, in: bodi}]": "did you mean `body`?",
		"forbid: [{pattern: 'a(?!b)'}]":    ":3: `a(?!b)` is not a valid regular expression",
		"limits: {lines: 5k}":              ":3: expected a whole number",
		"frontmatter:\n      requird: [a]": ":4: JSON Schema has no keyword `requird`; did you mean `required`?",
		"frontmatter: {type: strng}":       "did you mean `string`?",
		"frontmatter:\n      title: a\n      required: a":       ":5: the schema is not valid: `required` must be a list, but is text",
		"frontmatter: typo.json":                                "typo.json:2: JSON Schema has no keyword",
		"frontmatter: none.json":                                ":3: there is no schema file `none.json`",
		"frontmatter: link.json":                                "no link",
		"frontmatter: ../x.json":                                "outside the repository",
		"frontmatter: up.json":                                  "outside the repository",
		"frontmatter: {$ref: 'file:///x.json'}":                 "outside the repository",
		"frontmatter: {$ref: 'https://schemas.invalid/x.json'}": "outside the repository",
		"frontmatter: {$ref: '#'}":                              "refers to itself",
		doubling + "}}":                                         "over 10000 parts",
		"sections: A\n  - {id: Team, sections: B}":              ":4: the id `team` is already used on line 2",
		"sections: A\nrules: {house-taem: off}":                 ":4: there is no rule `house-taem`; did you mean `house-team`?",
	} {
		_, err := checks.ParseConfigFor(tree, checks.ConfigName, []byte("house:\n  - id: team\n    "+rest))
		if !errors.Is(err, checks.ErrConfig) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rest, err, want)
		}
	}
}
