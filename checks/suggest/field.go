package suggest

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// field is a part of a skill, as BM25F weighs it.
type field struct {
	text   func(*skill.Skill) string
	weight float64
	// usual is the length in terms above which each use of a word counts for less. It is fixed, not the library's mean.
	usual float64
	// isSummary is set for what the author wrote to say what the skill is for.
	isSummary bool
	// opening is the bonus of the first word.
	opening float64
}

// The name and the description come first, since a Listing reads only those two.
var fields = []field{
	{namesOf, 3, 6, true, 0},
	{descriptionsOf, 1.6, 40, true, openingBonus},
	{tagsOf, 1.2, 15, true, 0},
	{headingsOf, 0.4, 60, false, 0},
	{func(s *skill.Skill) string { return document.AuthoredBody(s.Document) }, 0.2, 800, false, 0},
}

func namesOf(s *skill.Skill) string {
	return s.Name() + "\n" + valuesOf(s, "title_en", "title_zh")
}

func descriptionsOf(s *skill.Skill) string {
	return withoutDisclaimers(s.Description() + "\n" + valuesOf(s, "description_en", "description_zh", "when_to_use"))
}

func tagsOf(s *skill.Skill) string {
	return strings.Join(slices.Concat(s.Tags(), s.Field("keywords").Strings(), s.Field("triggers").Strings()), "\n")
}

func headingsOf(s *skill.Skill) string {
	titles := make([]string, len(s.Sections))
	for i, section := range s.Sections {
		titles[i] = section.Title
	}
	return strings.Join(titles, "\n")
}

func valuesOf(s *skill.Skill, keys ...string) string {
	values := make([]string, len(keys))
	for i, key := range keys {
		values[i] = s.Field(key).String()
	}
	return strings.Join(values, "\n")
}
