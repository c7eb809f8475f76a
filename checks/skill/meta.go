package skill

import (
	"path"
	"slices"
	"strings"
)

// MetaMark says how a skill is marked as a meta-skill: a shared procedure that other skills call.
type MetaMark int

// A tag is the weaker mark, because people also use it for skills about skills.
const (
	NotMeta MetaMark = iota
	MetaByTag
	MetaDeclared
)

// Meta says how the skill is marked as a meta-skill.
func (s *Skill) Meta() MetaMark { return s.meta }

func (s *Skill) findMetaMark() MetaMark {
	isMeta := func(key string) bool { return strings.EqualFold(s.Field(key).String(), "meta") }
	switch {
	case isMeta("type"), isMeta("kind"), s.Field("is_meta").IsTrue(),
		strings.HasPrefix(s.Description(), "【元技能】"),
		slices.Contains(strings.Split(path.Dir(s.place()), "/"), "元技能"):
		return MetaDeclared
	case slices.ContainsFunc(s.Tags(), func(tag string) bool { return strings.EqualFold(tag, "meta-skill") || tag == "元技能" }):
		return MetaByTag
	}
	return NotMeta
}
