package suggest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/words"
)

// answerAmong puts a task to some skills, given by name and description, and to a crowd with one description.
func answerAmong(t *testing.T, task string, skills map[string]string, crowd int, ofCrowd string) *Answer {
	t.Helper()
	tree := fstest.MapFS{}
	add := func(name, description string) {
		tree["skills/"+name+"/SKILL.md"] = &fstest.MapFile{Data: fmt.Appendf(nil, "---\nname: %s\ndescription: %s\n---\n", name, description)}
	}
	for name, description := range skills {
		add(name, description)
	}
	for i := range crowd {
		add(fmt.Sprint("s", i), ofCrowd)
	}
	library, err := skill.Load(t.Context(), tree, skill.Options{})
	if err != nil {
		t.Fatal(err)
	}
	answer, err := Find(t.Context(), library, Request{Task: task, Limit: 2})
	if err != nil || len(answer.Candidates) == 0 {
		t.Fatalf("%q: %v, %v", task, answer, err)
	}
	return answer
}

func TestScoreDependsOnRivalsButNotOnTheLibrarysSize(t *testing.T) {
	scoreAmong := func(crowd int, ofCrowd string) float64 {
		answer := answerAmong(t, "rotate the database password", map[string]string{"rotate": "Rotates database passwords."}, crowd, ofCrowd)
		if answer.Status != Suggested {
			t.Errorf("%s among %d that say %q", answer.Status, crowd, ofCrowd)
		}
		return answer.Candidates[0].Score
	}
	alone := scoreAmong(0, "")
	if crowded := scoreAmong(200, "Draws posters."); crowded != alone {
		t.Errorf("the score is %v alone and %v among unrelated skills", alone, crowded)
	}
	if some, many := scoreAmong(rivals, "Backs up a database."), scoreAmong(200, "Backs up a database."); some != many || some >= alone {
		t.Errorf("the score is %v alone, %v among some rivals and %v among many", alone, some, many)
	}
}

func TestAWordThatRivalsShareSuggestsNothing(t *testing.T) {
	skills := map[string]string{"kubernetes": "Kubernetes upgrades."}
	if answer := answerAmong(t, "kubernetes quotas", skills, 0, ""); answer.Status != Suggested {
		t.Errorf("alone: %s", answer.Status)
	}
	if answer := answerAmong(t, "kubernetes quotas", skills, rivals, "Draws posters about Kubernetes."); answer.Status != Uncertain {
		t.Errorf("among rivals: %s", answer.Status)
	}
}

func TestWhatPutsASkillFirst(t *testing.T) {
	for reason, skills := range map[string]map[string]string{
		"the description opens with the task": {"a1": "Draws posters, prints labels and resizes photos.", "z1": "Resizes photos, draws posters and prints labels."},
		"the name has nothing else":           {"android-photos": "Resizes photos.", "z-photos": "Resizes photos."},
	} {
		if first := answerAmong(t, "resize photos", skills, 0, "").Candidates[0].Skill.Slug; first[0] != 'z' {
			t.Errorf("%s, but %s is first", reason, first)
		}
	}
}

func TestEachRelatedWordIsOneTerm(t *testing.T) {
	eachEntry(relatedFile, func(asked, offered string) {
		for word := range strings.FieldsSeq(asked + " " + offered) {
			if terms := words.Of(word); len(terms) != 1 || terms[0].IsFiller() {
				t.Errorf("%q can never match as written", word)
			}
		}
	})
}
