package checks

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/examples"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
)

func TestExamples(t *testing.T) {
	for _, rule := range new(Config).Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			stages := map[string][]examples.File{}
			for _, state := range examples.States(rule.ID, "en") {
				stages[state.Name] = state.Files
			}
			if stages["bad"] == nil || stages["good"] == nil {
				t.Fatalf("examples/%s.txtar needs files under bad/ and good/", rule.ID)
			}
			keepCurrent(t, filepath.Join("testdata", rule.ID+".golden"), describe(t, rule, checkStage(t, stages, "bad")))
			for _, f := range checkStage(t, stages, "good") {
				if f.Rule == rule.ID || f.Severity == Error {
					t.Errorf("the good example is reported: %s:%d: %s: %s", f.Path, f.Line, f.Rule, f.Message)
				}
			}
		})
	}
}

// describe writes down all that a user sees of a rule's findings.
func describe(t *testing.T, rule *Rule, findings []Finding) string {
	t.Helper()
	var text strings.Builder
	for _, f := range findings {
		if f.Rule != rule.ID {
			continue
		}
		fmt.Fprintf(&text, "%s:%d:%d-%d:%d: %s: %s\n", f.Path, f.Line, f.Column, f.EndLine, f.EndColumn, f.Severity, f.Message)
		fmt.Fprintf(&text, "  help: %s\n  skill: %q, reason: %q, fingerprint: %s\n", f.Help, f.Skill, f.Reason, f.Fingerprint)
		for _, related := range f.Related {
			fmt.Fprintf(&text, "  related: %s:%d: %s\n", related.Path, related.Line, related.Note)
		}
		for _, edit := range f.Fix {
			fmt.Fprintf(&text, "  fix: %s: replace %d from line %d with %q\n", f.FixTitle, edit.Remove, edit.Line, edit.Insert)
		}
		if (len(f.Fix) > 0) != (f.FixTitle != "") {
			t.Errorf("%s:%d: a fix needs a title", f.Path, f.Line)
		}
	}
	if text.Len() == 0 {
		t.Fatal("the bad example is not reported")
	}
	return text.String()
}

func TestRulesDeclareWhatTheyAre(t *testing.T) {
	for _, rule := range new(Config).Rules() {
		readsFile, readsSkill := rule.Reads&engine.OneFile != 0, rule.Reads&engine.OneSkill != 0
		if rule.Reads == 0 || readsFile && rule.CheckFile == nil || readsSkill && rule.CheckSkill == nil || (rule.CheckFile == nil) != (rule.Files == nil) {
			t.Errorf("%s: Reads, Files and the rule's function do not agree", rule.ID)
		}
		if rule.Summary.IsZero() || rule.Explanation.IsZero() {
			t.Errorf("%s needs a summary and an explanation", rule.ID)
		}
	}
}

func TestExamplesBelongToRules(t *testing.T) {
	entries, err := filepath.Glob("examples/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	goldens, _ := filepath.Glob("testdata/*.golden") // The pattern is valid.
	for _, entry := range append(entries, goldens...) {
		if _, err := new(Config).Rules().Find(strings.TrimSuffix(filepath.Base(entry), filepath.Ext(entry))); err != nil {
			t.Errorf("%s: %v", entry, err)
		}
	}
}

// checkStage checks one stage of an example: as a change, if the example has a state before.
func checkStage(t *testing.T, stages map[string][]examples.File, stage string) []Finding {
	t.Helper()
	var config *Config
	check := func(name string, before *Result) *Result {
		tree := exampleTree(t, slices.Concat(stages["all"], stages[name]))
		if before == nil {
			var err error
			if config, err = ReadConfig(tree); err != nil {
				t.Fatal(err)
			}
		}
		result, err := Run(t.Context(), tree, config, Options{Before: before, Services: exampleServices(t, stages)})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return result
	}
	var before *Result
	if stages["before"] != nil {
		before = check("before", nil)
	}
	result := check(stage, before)
	if stage == "good" && len(result.Skipped) > 0 {
		t.Errorf("the good example was not checked whole: %v", result.Skipped)
	}
	return result.Findings
}

var (
	exampleSeries   = regexp.MustCompile(`«1 to (\d+)»`)
	exampleLink     = regexp.MustCompile(`^«link to (.+)»\n$`)
	exampleNotation = regexp.MustCompile(`«[^»]*»`)
)

// exampleTree expands the notation of examples. «1 to 65» in a path makes that many files, in
// which «n» is the number, and a file that holds «link to PATH» is a symbolic link.
func exampleTree(t *testing.T, files []examples.File) fstest.MapFS {
	t.Helper()
	tree := fstest.MapFS{}
	for _, file := range files {
		if link := exampleLink.FindStringSubmatch(file.Text); link != nil {
			tree[file.Path] = &fstest.MapFile{Data: []byte(link[1]), Mode: fs.ModeSymlink}
			continue
		}
		if file.Text == "«submodule»\n" {
			tree[file.Path] = &fstest.MapFile{Mode: fs.ModeIrregular}
			continue
		}
		count := 1
		if series := exampleSeries.FindStringSubmatch(file.Path); series != nil {
			count, _ = strconv.Atoi(series[1]) // it is all digits
		}
		for i := range count {
			n := strconv.Itoa(i + 1)
			text := exampleNotation.ReplaceAllStringFunc(strings.ReplaceAll(file.Text, "«n»", n), func(notation string) string { return expandNotation(t, notation) })
			tree[exampleSeries.ReplaceAllString(file.Path, n)] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return tree
}

// expandNotation knows «U+FEFF», «60 × "text"» and «36 random characters».
func expandNotation(t *testing.T, notation string) string {
	t.Helper()
	is := func(form string, values ...any) bool {
		_, err := fmt.Sscanf(notation, form, values...)
		return err == nil
	}
	var (
		character rune
		count     int
		text      string
	)
	switch {
	case is("«%U»", &character):
		return string(character)
	case is("«%d × %q»", &count, &text):
		return strings.Repeat(text, count)
	case is("«%d random characters»", &count):
		const alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789"
		random, token := rand.New(rand.NewPCG(1, 2)), make([]byte, count)
		for i := range token {
			token[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(token)
	}
	t.Fatalf("unknown notation %s", notation)
	return ""
}
