package skilldiff

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// Successors maps each removed skill to the added one that may replace it, though too little
// text is left for a rename. It takes a like description, a second sign, and no rival on either side.
func (c Comparer) Successors(removed, added []*skill.Skill) map[*skill.Skill]*skill.Skill {
	found := map[*skill.Skill]*skill.Skill{}
	if max(len(removed), len(added)) > maxCompared {
		return found
	}
	matches := map[*skill.Skill][]*skill.Skill{}
	for _, old := range removed {
		for _, s := range added {
			if likeness(topicWords(old), topicWords(s)) >= half && (likeness(plainWords(old.Slug), plainWords(s.Slug)) >= half || c.keepsAThird(old, s)) {
				matches[old], matches[s] = append(matches[old], s), append(matches[s], old)
			}
		}
	}
	for _, old := range removed {
		if heirs := matches[old]; len(heirs) == 1 && len(matches[heirs[0]]) == 1 {
			found[old] = heirs[0]
		}
	}
	return found
}

// topicWords are those of the description, but for the short ones that any two have in common.
func topicWords(s *skill.Skill) []string {
	const shortest = 4
	return slices.DeleteFunc(plainWords(s.Description()), func(word string) bool { return len(word) < shortest && !strings.ContainsFunc(word, isHan) })
}

// keepsAThird counts the lines of the body and of the supporting files.
func (c Comparer) keepsAThird(old, s *skill.Skill) bool {
	whole := func(st *state) string {
		texts := []string{st.body()}
		for _, name := range st.names() {
			texts = append(texts, st.content(name).Text)
		}
		return strings.Join(texts, "\n")
	}
	arrivals := map[string]string{}
	noteLines(arrivals, whole(newState(s, c.after)), s.Path)
	_, percent := receiver(whole(newState(old, c.before)), arrivals)
	return 3*percent >= 100
}
