package similar

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/testkit/fakelibrary"
)

func TestAnEarlierIndexChangesNoMatch(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	generated, dir, files := fakelibrary.Library{Seed: 1, Skills: 40}, t.TempDir(), fstest.MapFS{}
	must(generated.Write(dir))
	for i := range generated.Skills {
		content, err := fs.ReadFile(os.DirFS(dir), generated.Path(i))
		must(err)
		files[generated.Path(i)] = &fstest.MapFile{Data: content}
	}
	var earlier *Index
	random, documents, settled := rand.New(rand.NewPCG(1, 0)), &cache.Cache{}, 0
	for step := range 30 {
		edited, other := files[generated.Path(random.IntN(generated.Skills))], files[generated.Path(random.IntN(generated.Skills))]
		from := random.IntN(len(other.Data) - 200)
		edited.Data = append(edited.Data, other.Data[from:from+[]int{1, 10, 200}[step%3]]...)
		lib, err := skill.Load(t.Context(), files, skill.Options{Cache: documents})
		must(err)
		fresh, err := New(t.Context(), lib.Skills, nil)
		must(err)
		earlier, err = New(t.Context(), lib.Skills, earlier)
		must(err)
		want, err := fresh.Matches(t.Context())
		must(err)
		got, err := earlier.Matches(t.Context())
		must(err)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Fatalf("after step %d the matches are %v, want %v", step, got, want)
		}
		if slices.ContainsFunc(earlier.entries, func(e entry) bool { return e.isSettled }) {
			settled++
		}
	}
	if settled == 0 {
		t.Error("nothing was reused")
	}
}
