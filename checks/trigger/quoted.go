package trigger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	// A single quote opens only after a space or a bracket, and may hold an apostrophe.
	quotation   = lazy.Regexp(`"([^"\n]{2,120})"|“([^”\n]{2,120})”|「([^」\n]{2,120})」|‘([^’\n]{2,120})’|(?:^|[\s(:：，、])'((?:[^'\n]|\b'\b){2,120}?)'\B`)
	sentenceEnd = lazy.Regexp(`[^.\s]{2}\.\s|。`)
	// A cue in a quotation's sentence tells whether it is a trigger. The first group has the cues that deny it.
	cue = lazy.Regexp(`(?i)(\b(?:(?:do not|don't|never|not) (?:use|trigger|invoke|activate|load|for)|skip|anti-triggers?)\b|不适用|不適用|不要|不用于|不用於|不触发|不觸發)|` +
		`\b(?:when|whenever|trigger\w*|says?|asks?|mentions?|phrases?|keywords?|examples?|requests?|activat\w+|use (?:for|on|if))\b|触发|觸發|当|當|用户|用戶|使用者|提到|关键词|關鍵詞`)
	// After these words, a quotation is the title or name of something, and no user's words.
	beforeTitle = lazy.Regexp(`(?i)(?:\b(?:the|see|under|section|called|named|titled|labell?ed)|[参參详詳][见見]|[名称稱][为為])[\s:：]*$`)
)

func purposeOf(s *skill.Skill) string {
	return s.Description() + "\n" + s.Front.Get("when_to_use").String()
}

func hasFold(phrases []string, phrase string) bool {
	return slices.ContainsFunc(phrases, func(other string) bool { return strings.EqualFold(other, phrase) })
}

// quotedTriggers lists the phrases that a description gives as things that a user would say.
func quotedTriggers(s *skill.Skill) (phrases []string) {
	text := purposeOf(s)
	if !strings.ContainsAny(text, `"“「‘'`) {
		return nil
	}
	const maxPhrases = 50
	var from int
	var isTrigger bool
	for _, at := range quotation.FindAllStringSubmatchIndex(text, maxPhrases) {
		sentences := sentenceEnd.Split(text[from:at[0]], -1)
		// With no cue of its own, a quotation goes on the list that the one before it is in.
		if cues := cue.FindAllStringSubmatch(sentences[len(sentences)-1], -1); len(cues) > 0 || len(sentences) > 1 {
			isTrigger = len(cues) > 0 && !slices.ContainsFunc(cues, func(c []string) bool { return c[1] != "" })
		}
		isTitle := beforeTitle.MatchString(text[from:at[0]])
		from = at[1]
		var phrase string
		for group := 2; group < len(at); group += 2 {
			if at[group] >= 0 {
				phrase = cmp.Or(phrase, strings.Trim(text[at[group]:at[group+1]], " ,.;，。"))
			}
		}
		if isTrigger && !isTitle && phrase != "" && !hasFold(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}
