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
			if bad := checkStage(t, stages, "bad"); !slices.ContainsFunc(bad, func(f Finding) bool { return f.Rule == rule.ID }) {
				t.Error("the bad example is not reported")
			}
			for _, f := range checkStage(t, stages, "good") {
				if f.Rule == rule.ID || f.Severity == Error {
					t.Errorf("the good example is reported: %s:%d: %s: %s", f.Path, f.Line, f.Rule, f.Message)
				}
			}
		})
	}
}

func TestExamplesBelongToRules(t *testing.T) {
	entries, err := filepath.Glob("examples/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if _, err := new(Config).Rules().Find(strings.TrimSuffix(filepath.Base(entry), ".txtar")); err != nil {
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
		result, err := Run(t.Context(), tree, config, Options{Before: before})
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
