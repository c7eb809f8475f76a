package skill

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Wording is judged at two levels. What plainly is no instruction makes a reference a mention.
// What merely casts doubt leaves it a call, which is reported, but on which no fix is built.

// isForbidden reports whether the text warns against what is at a span, or only shows or recalls it.
func (s *Skill) isForbidden(at document.Span) bool {
	return passage.At(s.Document, at).Is(passage.Mention)
}

// SurelyNeeds reports whether the skill declares a copy of target, or calls it in words that leave no doubt.
func (s *Skill) SurelyNeeds(target *Skill) bool {
	return slices.ContainsFunc(s.References, func(r Reference) bool {
		return r.Target != nil && r.Target.Main == target.Main && s.isSure(r)
	})
}

// isSure reports whether one of the skill's references is a declaration, or a call in words that leave no doubt.
func (s *Skill) isSure(r Reference) bool {
	if r.Strength != Call {
		return r.Strength == Declaration
	}
	if r.Slug == s.Slug || r.Form == Pathname && !s.standsAlone(r.At) {
		return false
	}
	return (s.saysReadFirst(r.At) || passage.IsOrder(s.Document, r.At)) && passage.IsCertain(s.Document, r.At)
}

var (
	tellsToRead = lazy.Regexp("(?i)(?:\\b(?:read|see|load|follow|consult|refer to)|[读讀]取?|加载|参[见考阅]|详见)[\\s:：*]*`?$")
	endsPath    = lazy.Regexp(`^(?:$|[\s,;:)*\p{Han}，。；）]|\.(?:\s|$))`)
)

// IsForReading reports whether a path only says what to read, so that any other path to that file means
// the same. One in a command, or in a sentence about where files are, means that very place.
func (s *Skill) IsForReading(r Reference) bool {
	if r.Form == Linked {
		return true
	}
	before, _ := s.around(r.At)
	return s.standsAlone(r.At) && tellsToRead.MatchString(before) && passage.IsCertain(s.Document, r.At)
}

// standsAlone is false for a path that is part of a longer path, or of a longer piece of code.
func (s *Skill) standsAlone(at document.Span) bool {
	before, after := s.around(at)
	if s.InCode(at.Start) {
		return strings.HasSuffix(before, "`") && strings.HasPrefix(after, "`")
	}
	return endsPath.MatchString(after)
}
