package skill

import (
	"path"
	"slices"
	"strings"
)

type metaMark int

const (
	notMeta metaMark = iota
	metaByTag
	metaDeclared
)

// IsMeta reports whether the skill is marked as a meta-skill: a shared procedure that other skills call.
func (s *Skill) IsMeta() bool { return s.meta != notMeta }

// IsDeclaredMeta is IsMeta for a mark other than a tag, which people also use for skills about skills.
func (s *Skill) IsDeclaredMeta() bool { return s.meta == metaDeclared }

func (s *Skill) findMetaMark() metaMark {
	isMeta := func(key string) bool { return strings.EqualFold(s.Field(key).String(), "meta") }
	switch {
	case isMeta("type"), isMeta("kind"), s.Field("is_meta").IsTrue(),
		strings.HasPrefix(s.Description(), "【元技能】"),
		slices.Contains(strings.Split(path.Dir(s.location()), "/"), "元技能"):
		return metaDeclared
	case slices.ContainsFunc(s.Tags(), func(tag string) bool { return strings.EqualFold(tag, "meta-skill") || tag == "元技能" }):
		return metaByTag
	}
	return notMeta
}
