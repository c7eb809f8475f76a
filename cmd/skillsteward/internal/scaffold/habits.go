package scaffold

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const (
	// minSkills is the fewest skills that can show a habit.
	minSkills = 5
	// maxOfKind bounds the keys, the sections and the files that are proposed.
	maxOfKind = 8
)

// habit is a house rule that nearly all skills already keep.
type habit struct {
	id, check string
	breaking  int
}

// findHabits tries likely rules, so that each count is what `check` will report.
func findHabits(ctx context.Context, w *workspace.Workspace, library *skill.Library) ([]habit, error) {
	_, skills := splitSamples(library.Skills)
	if len(slices.DeleteFunc(slices.Clone(skills), (*skill.Skill).IsMirror)) < minSkills {
		return nil, nil
	}
	candidates := likelyHabits(library, skills)
	settings := []byte("house:\n")
	for _, h := range candidates {
		settings = fmt.Appendf(settings, "  - id: %s\n    %s\n", h.id, h.check)
	}
	config, err := checks.ParseConfig(checks.ConfigName, settings)
	if err != nil || len(candidates) == 0 {
		return nil, err
	}
	result, err := checks.Run(ctx, w.FS, config, checks.Options{Library: w.Options(ctx), Only: []string{"house"}})
	if err != nil {
		return nil, err
	}
	broken := map[[2]string]bool{}
	for _, f := range result.Findings {
		broken[[2]string{f.Rule, f.Owner}] = true
	}
	var kept []habit
	for _, h := range candidates {
		for _, s := range skills {
			if broken[[2]string{"house-" + h.id, s.Path}] {
				h.breaking++
			}
		}
		if nearlyAll(len(skills)-h.breaking, len(skills)) {
			kept = append(kept, h)
		}
	}
	return kept, nil
}

func nearlyAll(count, total int) bool { return 10*count >= 9*total }

func likelyHabits(library *skill.Library, skills []*skill.Skill) (habits []habit) {
	add := func(kind, name, check string) {
		id := strings.Join(strings.FieldsFunc(strings.ToLower(kind+" "+name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "-")
		if len(id) > 40 || slices.ContainsFunc(habits, func(h habit) bool { return h.id == id }) {
			id = kind + "-" + strconv.Itoa(len(habits)+1)
		}
		habits = append(habits, habit{id: id, check: check})
	}
	for _, key := range common(skills, func(s *skill.Skill) []string { return keys(s.Front) }) {
		if key != "name" && key != "description" && key != "metadata" {
			add("key", key, "frontmatter: {required: ["+quote(key)+"]}")
		}
	}
	for _, key := range common(skills, func(s *skill.Skill) []string { return keys(s.Front.Get("metadata")) }) {
		add("metadata", key, "frontmatter: {required: [metadata], properties: {metadata: {required: ["+quote(key)+"]}}}")
	}
	for _, title := range common(skills, titles) {
		add("section", title, "sections: ["+quote(title)+"]")
	}
	for _, name := range common(skills, supportingFiles) {
		add("file", name, "files: {require: ["+quote(patternSyntax.Replace(name))+"]}")
	}
	for _, phrase := range []string{"Use when", "Use this skill when"} {
		if nearlyAll(count(skills, func(s *skill.Skill) bool {
			return strings.Contains(strings.ToLower(s.Description()), strings.ToLower(phrase))
		}), len(skills)) {
			add("description", phrase, "require: [{pattern: '(?i)"+phrase+"', in: description}]")
		}
	}
	for _, lines := range []int{200, 300, 500} {
		if nearlyAll(count(skills, func(s *skill.Skill) bool { return s.LineAt(len(s.Text)-1) <= lines }), len(skills)) {
			add("length", "", "limits: {lines: "+strconv.Itoa(lines)+"}")
			break
		}
	}
	for _, name := range []string{"README.md", "CODEOWNERS", ".github/CODEOWNERS"} {
		if file := library.File(name); file != nil && file.Mode.IsRegular() {
			add("listed", name, "listed-in: ["+name+"]")
		}
	}
	return habits
}

func count(skills []*skill.Skill, has func(*skill.Skill) bool) (n int) {
	for _, s := range skills {
		if has(s) {
			n++
		}
	}
	return n
}

// common lists the names that most skills have, commonest first. A majority is enough here, since the rule may accept other spellings too.
func common(skills []*skill.Skill, namesOf func(*skill.Skill) []string) []string {
	counts := map[string]int{}
	for _, s := range skills {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(namesOf(s)))) {
			counts[name]++
		}
	}
	maps.DeleteFunc(counts, func(name string, n int) bool {
		return 2*n <= len(skills) || strings.TrimSpace(name) == "" || plain.Clip(plain.Line(name), 80) != name
	})
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return names[:min(len(names), maxOfKind)]
}

func keys(field *document.Field) (names []string) {
	for _, entry := range field.Entries() {
		names = append(names, entry.Key)
	}
	return names
}

func titles(s *skill.Skill) (names []string) {
	for _, section := range s.Sections {
		names = append(names, section.Title)
	}
	return names
}

func supportingFiles(s *skill.Skill) (names []string) {
	for _, file := range s.Files[1:] {
		names = append(names, s.Relative(file.Path))
	}
	return names
}

// quote leaves a plain word or phrase as it is.
func quote(text string) string {
	if text == strings.TrimSpace(text) && !strings.EqualFold(text, "null") && text[0] != '-' &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" _-./", r) }) &&
		!slices.Contains([]string{"true", "false"}, strings.ToLower(text)) {
		return text
	}
	return strconv.Quote(text)
}

func (c *config) addHabits(habits []habit) {
	if len(habits) == 0 {
		return
	}
	lines := []string{"# house:"}
	for _, h := range habits {
		tally := lang.T("exceptions today: %d", "目前的例外：%d 个", h.breaking)
		lines = append(lines, "#   - id: "+h.id+"  # "+tally.In(c.locale), "#     "+h.check)
	}
	c.add(lang.T("Nearly all skills keep these habits. Uncomment one to make it a rule; only new breaches count in a review.",
		"几乎所有技能都遵循这些惯例。取消注释即可把它变成规则；评审只计入新出现的违规。"), strings.Join(lines, "\n"))
}
