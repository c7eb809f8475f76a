package checks

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/rules"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

func checkBodies(tb testing.TB, bodies map[string]string) *Result {
	tb.Helper()
	tree := fstest.MapFS{}
	for slug, body := range bodies {
		tree["skills/"+slug+"/SKILL.md"] = &fstest.MapFile{Data: []byte("---\nname: " + slug + "\ndescription: Does it.\n---\n" + body)}
	}
	config, err := ReadConfig(tree)
	if err != nil {
		tb.Fatal(err)
	}
	result, err := Run(tb.Context(), tree, config, Options{Only: []string{"meta-extractable"}})
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func TestSharedRuns(t *testing.T) {
	const (
		commands = "```sh\nvault login\nhelm repo update\nhelm lint chart\nhelm package chart\n```\n"
		steps    = "1. Freeze the branch\n2. Draft the changelog\n3. Announce the date\n"
	)
	result := checkBodies(t, map[string]string{"new": steps + commands, "a-steps": "Intro.\n\n" + steps, "both": commands + steps, "other": "Nothing."})
	var got []string
	for _, run := range result.SharedRuns(result.Library.Find("new")[0]) {
		got = append(got, fmt.Sprint(run.Slug, " ", run.Of, " ", run.Length, run.Line))
	}
	if want := []string{"both commands 4 9", "a-steps steps 3 5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if runs := result.SharedRuns(result.Library.Find("other")[0]); runs != nil {
		t.Errorf("a skill without procedures shares %v", runs)
	}
}

// seriesBodies makes varied skills, every third of which opens with the preamble of one of two series.
func seriesBodies(n int) map[string]string {
	random, bodies := rand.New(rand.NewPCG(1, 2)), map[string]string{}
	phrase := func(words int) (text string) {
		for range words {
			text += fmt.Sprintf(" w%dx", random.IntN(1+random.IntN(3000)))
		}
		return text
	}
	for i := range n {
		var body strings.Builder
		if i%3 == 0 {
			fmt.Fprintf(&body, "```sh\nkit%[1]d login --user u%[2]d@example.com\nkit%[1]d sync\nkit%[1]d verify\n```\n", i%2, i)
			body.WriteString("1. Read the shared guide\n2. Confirm the account\n3. Pick a workspace\n")
		}
		for range 10 {
			fmt.Fprintf(&body, "1.%s\n", phrase(7))
		}
		fmt.Fprintf(&body, "```sh\ntool%s\ntool%s | jq '.id'\ntool%s\n```\n", phrase(2), phrase(2), phrase(2))
		bodies[fmt.Sprint("s", i)] = body.String()
	}
	return bodies
}

func TestRepeatsInSeries(t *testing.T) {
	var sizes []int
	for _, f := range checkBodies(t, seriesBodies(600)).Findings {
		sizes = append(sizes, len(f.Group))
	}
	slices.Sort(sizes)
	if want := []int{100, 100, 200}; !slices.Equal(sizes, want) {
		t.Errorf("groups of %v skills, want %v", sizes, want)
	}
}

func BenchmarkRepeats(b *testing.B) {
	for _, n := range []int{2500, 25000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			// Loading from an fstest.MapFS would take time with the square of n.
			lib := &skill.Library{}
			for _, body := range seriesBodies(n) {
				s := &skill.Skill{Document: document.Parse("SKILL.md", []byte(body))}
				s.Main, lib.Skills = s, append(lib.Skills, s)
			}
			for b.Loop() {
				rules.SharedRuns(&engine.Run{Context: b.Context(), Lib: lib}, lib.Skills[0])
			}
		})
	}
}

func TestFiftySkillsWithOnePreamble(t *testing.T) {
	bodies := map[string]string{}
	for i := range 50 {
		body := "```sh\nkit login\nkit sync\nkit verify\n"
		if i%5 == 0 {
			body += "kit report\n"
		}
		if body += fmt.Sprintf("kit job%c\n```\n", 'a'+i%7); i%2 == 0 {
			body = strings.ReplaceAll(body, "\n", "\r\n")
		}
		bodies[fmt.Sprint("s", i)] = body
	}
	if findings := checkBodies(t, bodies).Findings; len(findings) != 1 || len(findings[0].Related) != 49 {
		t.Errorf("want one finding about all fifty, got %v", findings)
	}
}
