package skill

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Wording is judged at two levels. What plainly forbids a reference makes it a mention.
// What merely casts doubt leaves it a call, which is reported, but on which no fix is built.

const (
	negation = `\b(?:not|never|cannot|no longer|no need|avoid|instead of|rather than|unlike)\b|n['’]t\b|不要|不得|不[应應该該可能再用必需]|[无無][需须須]|勿|禁止|避免|不同于|(?:^|[^\p{Han}]|请|千万)别`
	obsolete = `\b(?:obsolete|deprecated|outdated|superseded|retired)\b|[废廢][弃棄]|[弃棄]用|[过過][时時]`
)

var (
	clauseEnd = lazy.Regexp(`[.;:!?,]\**\s|[。；：！？，—|]`)
	negated   = lazy.Regexp(`(?i)` + negation)
	// turnsRound makes a demand of a negation, as in "do not start until you have read".
	turnsRound = lazy.Regexp(`(?i)\b(?:until|unless|without|before|forget|skip|but)\b|忘|跳[过過]`)
	doubtful   = lazy.Regexp(`(?i)` + negation + `|` + obsolete +
		`|\b(?:if|unless|optional(?:ly)?|may|might|could|either|examples?|e\.g|used to|formerly|previously|skip|anti-?patterns?|wrong|bad|mistakes?|don['’]?ts)\b|~~|❌|如果|若|可[选選]|例如|示例|比如|反例|错误做法|以前|曾[经經]`)
	usesSkill = lazy.Regexp(`(?i)\b(?:use|using|call|run|invoke|follow|apply|read|load|require|need|depends? on|via|through)s?\b|用|执行|运行|读|加载|依赖|通过`)
	opensItem = lazy.Regexp(`^\s*(?:[-*+]|\d+[.)])\s`)
)

// isForbidden reports whether the clause that leads up to a span tells the reader not to do it.
func (s *Skill) isForbidden(at document.Span) bool {
	before, _ := s.wordsAround(at)
	if previous := s.LineAt(at.Start) - 1; previous > 0 && s.wrapsOn(previous) {
		before = s.wordsOfLine(previous) + " " + before
	}
	clauses := clauseEnd.Split(before, -1)
	parts := negated.Split(clauses[len(clauses)-1]+" ", -1)
	return len(parts) > 1 && !turnsRound.MatchString(parts[len(parts)-1])
}

// wrapsOn reports whether a line of the body goes on in the next.
func (s *Skill) wrapsOn(line int) bool {
	at, next := s.LineSpan(line), s.Line(line+1)
	return at.Start >= s.BodyStart && at.Start < at.End && s.InProse(at.Start) && s.Text[at.Start] != '#' &&
		next != "" && !strings.ContainsAny(next[:1], "#|") && !opensItem.MatchString(next)
}

// wordsOfLine is the end of a line, without its code and links.
func (s *Skill) wordsOfLine(line int) string {
	at := s.LineSpan(line)
	return pathsAndLabels.ReplaceAllString(s.Text[max(at.Start, at.End-contextBytes):at.End], "")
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
	// A skill that names a path with its own slug means itself, as installed.
	if r.Slug == s.Slug || r.Form == Pathname && !s.standsAlone(r.At) {
		return false
	}
	before, after := s.wordsAround(r.At)
	if !s.isPrerequisite(r.At) && !usesSkill.MatchString(before) || strings.Count(before, `"`)%2 == 1 || strings.Count(before, "“") > strings.Count(before, "”") {
		return false
	}
	return !doubtful.MatchString(before + " " + after + " " + s.surroundings(r.At))
}

// surroundings are the words that govern a line: its heading, what introduces its list, and the lines that it wraps over.
func (s *Skill) surroundings(at document.Span) string {
	const introWithin = 20
	var words []string
	line := s.LineAt(at.Start)
	if s.wrapsOn(line) {
		words = append(words, s.wordsOfLine(line+1))
	}
	if line > 1 && s.wrapsOn(line-1) {
		words = append(words, s.wordsOfLine(line-1))
	}
	top := s.LineAt(s.BodyStart)
	if i, _ := slices.BinarySearchFunc(s.Sections, at.Start, func(section document.Section, at int) int { return section.At.Start - at }); i > 0 {
		top = s.LineAt(s.Sections[i-1].At.Start)
		words = append(words, s.wordsOfLine(top))
	}
	for above := line - 1; above >= max(top, line-introWithin); above-- {
		text := strings.TrimRight(s.Line(above), " *_")
		if strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") {
			words = append(words, s.wordsOfLine(above))
		}
		if text != "" && text[0] != ' ' && !opensItem.MatchString(text) {
			break
		}
	}
	return strings.Join(words, " ")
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
	words, rest := s.wordsAround(r.At)
	return s.standsAlone(r.At) && tellsToRead.MatchString(before) && !doubtful.MatchString(words+" "+rest)
}

// standsAlone is false for a path that is part of a longer path, or of a longer piece of code.
func (s *Skill) standsAlone(at document.Span) bool {
	before, after := s.around(at)
	if s.InCode(at.Start) {
		return strings.HasSuffix(before, "`") && strings.HasPrefix(after, "`")
	}
	return endsPath.MatchString(after)
}
