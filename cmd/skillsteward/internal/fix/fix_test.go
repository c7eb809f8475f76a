package fix_test

import (
	"cmp"
	"flag"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/fix"
	"github.com/skillsteward/skillsteward/internal/document"
)

const demoPath = "skills/demo/SKILL.md"

// sample is a skill with one mistake, and what its author meant.
type sample struct {
	// prefix comes before the opening fence, fields among the sound ones, and body after the sound text.
	prefix, opening, closing, fields, body string
	// key is the one field that the fix may change, and meant its value afterwards.
	key, meant string
	// written is text that the fixed file holds.
	written string
}

func oneOf(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }

func words(t *rapid.T) string {
	return rapid.StringMatching(`[a-z周报]{2,5}( (it's|a\\b|"q"|C#|50%|é|[a-z]{1,4})){0,3} end`).Draw(t, "words")
}

func remark(t *rapid.T) string { return oneOf(t, "", "  # remark") }

var mistakes = []struct {
	name, rule string
	draw       func(*rapid.T) sample
}{
	{"quoting", "frontmatter-syntax", func(t *rapid.T) sample {
		key, text := oneOf(t, "description", "argument-hint"), oneOf(t, "Use when: ", "`x` ", "@you ", "[a] [b] ", "*Bold* ", `"One" `)+words(t)
		return sample{fields: key + ": " + text + remark(t), key: key, meant: text}
	}},
	{"quoting a wrapped value", "frontmatter-syntax", func(t *rapid.T) sample {
		first, second := words(t), "and then: "+words(t)
		return sample{fields: "description: " + first + "\n  " + second + remark(t), key: "description", meant: first + " " + second}
	}},
	{"inner quotes", "frontmatter-syntax", func(t *rapid.T) sample {
		text := `Say "hi" ` + words(t)
		return sample{fields: `description: "` + text + `"` + remark(t), key: "description", meant: text}
	}},
	{"quoting a hash", "description-cut", func(t *rapid.T) sample {
		text := words(t) + " #4 " + words(t)
		return sample{fields: "description: " + text + remark(t), key: "description", meant: text}
	}},
	{"quoting a list", "frontmatter-type", func(t *rapid.T) sample {
		text := oneOf(t, "[file]", "[a, b]", "[文件]")
		return sample{fields: "argument-hint: " + text + remark(t), key: "argument-hint", meant: text}
	}},
	{"quoting an item", "frontmatter-syntax", func(t *rapid.T) sample {
		item := oneOf(t, "@acme/base", "*.go", "**/docs/*")
		list := strings.Replace(oneOf(t, " [a, |]", "\n  - a\n  - |", "\n- |"), "|", item, 1)
		return sample{fields: "paths:" + list + remark(t), key: "paths", written: `"` + item + `"`}
	}},
	{"byte-order mark", "frontmatter-encoding", func(*rapid.T) sample { return sample{prefix: "\uFEFF"} }},
	{"opening fence", "frontmatter-fence", func(t *rapid.T) sample {
		return sample{opening: oneOf(t, "\n---", " \n\n---", "--- ", "----", "——", " ---", "--- # remark")}
	}},
	{"closing fence", "frontmatter-fence", func(t *rapid.T) sample {
		return sample{closing: oneOf(t, "----", "...", "—", "--- # remark", "last: 1")}
	}},
	{"colon", "frontmatter-syntax", func(t *rapid.T) sample {
		text := oneOf(t, "", "Use when: ") + words(t)
		return sample{fields: "description" + oneOf(t, "：", "： ", " ：", ":", ":\u00a0", "：\u3000") + text + remark(t), key: "description", meant: text}
	}},
	{"tabs", "frontmatter-syntax", func(t *rapid.T) sample { return sample{fields: "extra:\n\tkey: " + words(t) + remark(t)} }},
	{"key spelling", "frontmatter-key-spelling", func(t *rapid.T) sample {
		key := oneOf(t, "disallowed_tools", "disallowedTools", "disallowed-tool")
		return sample{fields: key + ": Read" + remark(t), key: key, written: "disallowed-tools: Read"}
	}},
	{"undeclared reference", "reference-undeclared", func(t *rapid.T) sample {
		list := oneOf(t, "", "depends_on: []", "depends_on: other", "depends_on: 'other'", "depends_on: [other]", "depends_on:\n  - other", "depends-on:\n- other")
		if list != "" {
			list += remark(t)
		}
		return sample{fields: list, key: "depends_on", body: "First read [it](../base/SKILL.md).\n"}
	}},
	{"absolute reference", "reference-absolute", func(t *rapid.T) sample {
		around := strings.Split(oneOf(t, "See `|`.", "See [it](|)."), "|")
		return sample{
			body:    around[0] + oneOf(t, "~/.claude", "/opt/agent") + "/skills/base/SKILL.md" + around[1] + "\n",
			written: around[0] + "../base/SKILL.md" + around[1],
		}
	}},
	{"callers list", "meta-used-by", func(t *rapid.T) sample {
		list := oneOf(t, "", "\n", "\n\n- `other`: for this\n  and that\n", "\n\n- `other`\n<!-- remark -->\n")
		if list != "" {
			list = "\n## Used by" + list + oneOf(t, "", "\n## Notes\n\nLast.\n")
		}
		return sample{fields: "type: meta", body: "\n## Contract\n\nInput: a. Output: b.\n" + list, written: "- `caller`"}
	}},
}

// file surrounds the mistake with sound fields and comments, in any order.
func (s sample) file(t *rapid.T) string {
	fields := []string{"name: demo", "# remark", "version: 1.10  # remark", "tags: [a, 'b c']", "notes: |\n  one: two\n\n  # three", "pasted: one\u2028two", "owner: &o me\nteam: *o"}
	fields = append(fields, oneOf(t, "license: MIT", "metadata:\n    # remark\n    author: \"李\""))
	if s.key != "description" {
		fields = append(fields, "description: >-\n  Shows: a\n  thing.")
	}
	if s.fields != "" {
		fields = append(fields, s.fields)
	}
	header := strings.Join(rapid.Permutation(fields).Draw(t, "order"), "\n")
	text := s.prefix + cmp.Or(s.opening, "---") + "\n" + header + "\n" + cmp.Or(s.closing, "---") + "\n\nSteps. <!-- remark -->\n\n" + s.body
	if rapid.Bool().Draw(t, "no last line end") {
		text = strings.TrimRight(text, "\n")
	}
	return strings.ReplaceAll(text, "\n", oneOf(t, "\n", "\r\n"))
}

func library(demo string, called bool) fstest.MapFS {
	tree := fstest.MapFS{demoPath: {Data: []byte(demo)}}
	for name, rest := range map[string]string{"base": "Lays a floor.", "other": "Paints walls.", "caller": "Builds houses."} {
		if called && name != "base" {
			rest += "\ndepends_on: demo"
		}
		tree["skills/"+name+"/SKILL.md"] = &fstest.MapFile{Data: []byte("---\nname: " + name + "\ndescription: " + rest + "\n---\n")}
	}
	return tree
}

// values are the fields of a file but one, with those under metadata brought to the top.
func values(content, except string) []string {
	front := document.Parse(demoPath, []byte(content)).Front
	var all []string
	for _, field := range slices.Concat(front.Entries(), front.Get("metadata").Entries()) {
		if !slices.Contains([]string{"metadata", "disallowed-tools", except, strings.ReplaceAll(except, "_", "-")}, field.Key) {
			all = append(all, field.Key+"="+field.Canonical())
		}
	}
	return all
}

func seed(t *testing.T) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFixMendsItsFindingAndNothingElse(t *testing.T) {
	seed(t)
	ctx := t.Context()
	config, err := checks.ParseConfig(".skillsteward.yml", []byte("rules: {bilingual-missing: off}"))
	if err != nil {
		t.Fatal(err)
	}
	check := func(tree fs.FS) ([]checks.Finding, error) {
		result, err := checks.Run(ctx, tree, config, checks.Options{})
		if err != nil {
			return nil, err
		}
		return result.Findings, nil
	}
	for _, mistake := range mistakes {
		t.Run(mistake.name, rapid.MakeCheck(func(t *rapid.T) {
			// applyFixes gives the rules that fire on a file, and the file with their fixes made.
			applyFixes := func(content string) (rules []string, fixed string) {
				findings, err := check(library(content, mistake.rule == "meta-used-by"))
				if err != nil {
					t.Fatal(err)
				}
				var edits []skill.Edit
				for _, f := range findings {
					rules, edits = append(rules, f.Rule), append(edits, f.Fix...)
				}
				return rules, fix.Apply(content, edits)
			}
			s := mistake.draw(t)
			before := s.file(t)
			rules, after := applyFixes(before)
			left, again := applyFixes(after)
			doc := document.Parse(demoPath, []byte(after))
			for promise, kept := range map[string]bool{
				"the mistake is found":          slices.Contains(rules, mistake.rule),
				"only its finding goes":         slices.Equal(left, slices.DeleteFunc(slices.Clone(rules), func(rule string) bool { return rule == mistake.rule })),
				"a second run changes nothing":  again == after,
				"other fields keep their value": slices.Equal(values(before, s.key), values(after, s.key)),
				"the value is what was meant":   (s.meant == "" || doc.Front.Get(s.key).String() == s.meant) && strings.Contains(after, s.written),
				"dependencies stay":             s.key != "depends_on" || strings.Count(after, "other") == strings.Count(before, "other"),
				"comments stay":                 strings.Count(after, " remark") == strings.Count(before, " remark"),
				"line ends stay":                strings.Count(after, "\r\n") == min(strings.Count(before, "\r\n"), 1)*strings.Count(after, "\n"),
				"the file ends as it did":       strings.HasSuffix(after, "\n") == strings.HasSuffix(before, "\n"),
			} {
				if !kept {
					t.Errorf("not so: %s\nbefore %v: %q\nafter %v: %q", promise, rules, before, left, after)
				}
			}
		}))
	}
}

func TestApplyTakesNoBareCarriageReturnForALineEnd(t *testing.T) {
	got := fix.Apply("a\nb\r", []skill.Edit{{Line: 2, Remove: 1, Insert: []string{"b\r", "c"}}})
	if want := "a\nb\r\nc"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
