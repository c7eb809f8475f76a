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
	quotation = lazy.Regexp(`"([^"\n]{2,120})"|“([^”\n]{2,120})”|「([^」\n]{2,120})」|‘([^’\n]{2,120})’|(?:^|[\s(:：，、])'((?:[^'\n]|\b'\b){2,120}?)'\B`)
	// The last cue before a quotation tells whether it is a trigger. The first group has the cues that deny it.
	cue = lazy.Regexp(`(?i)(\b(?:(?:do not|don't|never|not) (?:use|trigger|invoke|activate|load|for)|skip|anti-triggers?)\b|不适用|不適用|不要|不用于|不用於|不触发|不觸發)|` +
		`\b(?:when|whenever|trigger\w*|says?|asks?|mentions?|phrases?|keywords?|requests?|activat\w+|use (?:for|on|if))\b|触发|觸發|当|當|用户|用戶|使用者|提到|关键词|關鍵詞`)
)

func purposeOf(s *skill.Skill) string {
	return s.Description() + "\n" + s.Front.Get("when_to_use").String()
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
		if cues := cue.FindAllStringSubmatch(text[from:at[0]], -1); len(cues) > 0 {
			// "Do not use when…" has both kinds in one sentence.
			lead := text[from:at[0]]
			sentence := lead[strings.LastIndexAny(lead, ".\n")+1:]
			isTrigger = cues[len(cues)-1][1] == "" && !slices.ContainsFunc(cue.FindAllStringSubmatch(sentence, -1), func(c []string) bool { return c[1] != "" })
		}
		from = at[1]
		var phrase string
		for group := 2; group < len(at); group += 2 {
			if at[group] >= 0 {
				phrase = cmp.Or(phrase, strings.Trim(text[at[group]:at[group+1]], " ,.;，。"))
			}
		}
		if isTrigger && phrase != "" && !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}
