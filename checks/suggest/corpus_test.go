package suggest

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/words"
)

var (
	update   = flag.Bool("update", false, "rewrite rarity.txt")
	mistakes = flag.Bool("mistakes", false, "list the tasks that were not answered rightly and confidently")
)

// corpusLibrary loads a repository from the folder that SKILLSTEWARD_CORPUS names.
func corpusLibrary(t *testing.T, repository string) *skill.Library {
	t.Helper()
	corpus := os.Getenv("SKILLSTEWARD_CORPUS")
	if corpus == "" {
		t.Skip("SKILLSTEWARD_CORPUS does not name the unpacked corpus")
	}
	dir := filepath.Join(corpus, repository)
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("%s is not unpacked: %v", repository, err)
	}
	library, err := skill.Load(t.Context(), os.DirFS(dir), skill.Options{})
	if err != nil || len(library.Skills) == 0 {
		t.Fatalf("no skills in %s: %v", repository, err)
	}
	return library
}

type labelled struct {
	library *skill.Library
	task    string
	right   []string
}

func readTasks(t *testing.T, set string) (tasks []labelled) {
	t.Helper()
	content, err := os.ReadFile("../../testdata/suggest/" + set + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	libraries := map[string]*skill.Library{}
	for line := range strings.Lines(string(content)) {
		if line[0] == '#' {
			continue
		}
		columns := strings.Split(strings.TrimSpace(line), "\t")
		if libraries[columns[0]] == nil {
			libraries[columns[0]] = corpusLibrary(t, columns[0])
		}
		task := labelled{libraries[columns[0]], columns[2], strings.Fields(strings.TrimPrefix(columns[1], "-"))}
		for _, slug := range task.right {
			if len(task.library.Find(slug)) != 1 {
				t.Fatalf("%s is not one skill of %s", slug, columns[0])
			}
		}
		tasks = append(tasks, task)
	}
	return tasks
}

// tally counts as right an acceptable first candidate, or where no skill is acceptable anything but "suggested".
type tally struct{ tasks, right, answerable, suggested, wrong, none int }

// ask counts one answer in each tally.
func ask(t *testing.T, task labelled, among []string, tallies ...*tally) {
	t.Helper()
	answer, err := Find(t.Context(), task.library, Request{Task: task.task, Filter: Filter{Allow: among}, Limit: 2})
	if err != nil {
		t.Fatal(err)
	}
	found := len(answer.Candidates) > 0 && slices.Contains(task.right, answer.Candidates[0].Skill.Slug)
	confident, answerable := answer.Status == Suggested, len(task.right) > 0
	for _, y := range tallies {
		for count, applies := range map[*int]bool{
			&y.tasks: true, &y.right: found || !answerable && !confident, &y.answerable: answerable,
			&y.suggested: answerable && confident, &y.wrong: confident && !found, &y.none: !answerable && answer.Status == None,
		} {
			if applies {
				*count++
			}
		}
	}
	if *mistakes && among == nil && (confident != answerable || answerable && !found) {
		t.Log(answer.Status, found, task.task, task.right)
		for _, c := range answer.Candidates {
			t.Log("   ", c.Skill.Slug, c.Score, c.Matched)
		}
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

func (y *tally) String() string {
	share := func(part, whole int) string { return fmt.Sprintf("%d/%d (%.1f%%)", part, whole, percent(part, whole)) }
	return fmt.Sprintf("right %s, suggested %s, confidently wrong %s, none %s",
		share(y.right, y.tasks), share(y.suggested, y.answerable), share(y.wrong, y.tasks), share(y.none, y.tasks-y.answerable))
}

func othersThan(task labelled) (slugs []string) {
	for _, s := range task.library.Skills {
		if !s.IsMirror() && !slices.Contains(task.right, s.Slug) {
			slugs = append(slugs, s.Slug)
		}
	}
	return slugs
}

// smallLibrary draws three to ten skills, of which one is acceptable if any is.
func smallLibrary(random *rand.Rand, task labelled) (slugs []string) {
	if len(task.right) > 0 {
		slugs = append(slugs, task.right[random.IntN(len(task.right))])
	}
	others := othersThan(task)
	random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	return append(slugs, others...)[:3+random.IntN(8)]
}

func TestLabelledTasks(t *testing.T) {
	for _, set := range []string{"tuning", "held-out", "fresh"} {
		t.Run(set, func(t *testing.T) {
			var whole, small, same, other, without tally
			random := rand.New(rand.NewPCG(1, 1))
			for _, task := range readTasks(t, set) {
				byLanguage := &other
				if han.MatchString(task.task) == isMostlyChinese(task.library) {
					byLanguage = &same
				}
				ask(t, task, nil, &whole, byLanguage)
				for range 5 {
					ask(t, task, smallLibrary(random, task), &small)
				}
				if len(task.right) > 0 {
					ask(t, labelled{task.library, task.task, nil}, othersThan(task), &without)
				}
			}
			t.Logf("\nall: %v\nsame language: %v\nother language: %v\nsmall libraries: %v\nacceptable skills removed: %d/%d suggested",
				&whole, &same, &other, &small, without.wrong, without.tasks)
			// Holding the other tasks to a target would make them tuning tasks.
			if set == "tuning" && (percent(whole.right, whole.tasks) < 85 || percent(whole.suggested, whole.answerable) < 70 || percent(whole.wrong, whole.tasks) > 3) {
				t.Error("the targets are 85% right, 70% suggested and at most 3% confidently wrong")
			}
		})
	}
}

var han = regexp.MustCompile(`\p{Han}`)

func isMostlyChinese(library *skill.Library) bool {
	chinese := 0
	for _, s := range library.Skills {
		if han.MatchString(s.Description()) {
			chinese++
		}
	}
	return 2*chinese > len(library.Skills)
}

// TestRarityIsCurrent counts words in repositories on many subjects. Each has an equal say.
func TestRarityIsCurrent(t *testing.T) {
	repositories := []string{
		"GPTomics+bioSkills", "affaan-m+everything-claude-code", "github+awesome-copilot", "googleworkspace+cli",
		"mattpocock+skills", "nesnilnehc+ai-cortex", "synthesisengineering+synthesis-skills",
	}
	shares, spread, spellings := map[words.Term]float64{}, map[words.Term]int{}, map[words.Term]string{}
	english := regexp.MustCompile(`^[a-z]+$`)
	for _, repository := range repositories {
		skills := slices.DeleteFunc(corpusLibrary(t, repository).Skills, (*skill.Skill).IsMirror)
		having := map[words.Term]int{}
		for _, s := range skills {
			for term, spelling := range words.Spellings(strings.ToLower(s.Description() + "\n" + s.Text[s.BodyStart:])) {
				if having[term]++; english.MatchString(spelling) && (spellings[term] == "" || len(spelling) < len(spellings[term])) {
					spellings[term] = spelling
				}
			}
		}
		for term, n := range having {
			shares[term] += float64(n) / float64(len(skills)*len(repositories))
			spread[term]++
		}
	}
	var levels [rarest][]string
	for term, spelling := range spellings {
		// A word of one or two repositories is their subject, not common speech.
		if rarity := int(math.Round(-2 * math.Log2(shares[term]))); rarity < rarest && spread[term] > 2 && !term.IsFiller() {
			levels[rarity] = append(levels[rarity], spelling)
		}
	}
	table := []byte("# Written by TestRarityIsCurrent with -update. About one skill in 2^(n/2) has a word of level n.\n")
	for rarity, level := range levels {
		slices.Sort(level)
		for line := range slices.Chunk(level, 14) {
			table = fmt.Appendf(table, "%d: %s\n", rarity, strings.Join(line, " "))
		}
	}
	if *update {
		if err := os.WriteFile("rarity.txt", table, 0o600); err != nil {
			t.Fatal(err)
		}
	} else if string(table) != rarityFile {
		t.Error("rarity.txt is out of date; run this test with -update")
	}
}
