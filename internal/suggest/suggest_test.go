package suggest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/words"
)

func TestScoreIgnoresTheRestOfTheLibrary(t *testing.T) {
	scoreAmong := func(others int) float64 {
		tree := fstest.MapFS{"skills/rotate/SKILL.md": {Data: []byte("---\nname: rotate\ndescription: Rotates database passwords.\n---\n")}}
		for i := range others {
			tree[fmt.Sprintf("skills/s%d/SKILL.md", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "---\nname: s%d\ndescription: Backs up a database.\n---\n", i)}
		}
		library, err := skill.Load(t.Context(), tree, skill.Options{})
		if err != nil {
			t.Fatal(err)
		}
		answer, err := Find(t.Context(), library, Request{Task: "rotate the database password", Limit: 1})
		if err != nil || answer.Status != Suggested {
			t.Fatalf("among %d others: %v, %v", others, answer, err)
		}
		return answer.Candidates[0].Score
	}
	if alone, crowded := scoreAmong(0), scoreAmong(200); alone != crowded {
		t.Errorf("the score is %v alone and %v in a crowd", alone, crowded)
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
