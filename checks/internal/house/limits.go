package house

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

// checkLength points at the line on which a budget runs out.
func (s *subject) checkLength() {
	doc, limits := s.doc, s.rule.Limits
	help := lang.T("shorten it, or move detail to another file", "请精简，或把细节移到别的文件")
	if lines, limit := doc.LineAt(len(doc.Text)-1), int(limits.Lines); limit > 0 && lines > limit {
		s.report(engine.Draft{
			At: doc.LineSpan(limit + 1), Subject: "lines", Help: help,
			Message: lang.T("the file has %d lines, and the limit is %d", "文件有 %d 行，上限是 %d 行", lines, limit),
		})
	}
	if count, at := s.measure(countWords, maxWords, int(limits.Words)); at != nil {
		s.report(engine.Draft{
			At: *at, Subject: "words", Help: help,
			Message: lang.T("the body has %d words, and the limit is %d", "正文有 %d 个词，上限是 %d 个", count, limits.Words),
		})
	}
	if count, at := s.measure(words.Tokens, maxTokens, int(limits.Tokens)); at != nil {
		s.report(engine.Draft{
			At: *at, Subject: "tokens", Help: help,
			Message: lang.T("the body has about %d tokens, and the limit is %d", "正文约有 %d 个 token，上限是 %d 个", count, limits.Tokens),
		})
	}
}

// measure gives the body's size and the line that passes a limit, if one does. atMost is a bound that is quick to find.
func (s *subject) measure(size, atMost func(string) int, limit int) (int, *document.Span) {
	body := s.doc.Text[s.doc.BodyStart:]
	if limit == 0 || atMost(body) <= limit {
		return 0, nil
	}
	total := size(body)
	if total <= limit {
		return 0, nil
	}
	at, sum := s.doc.BodyStart, 0
	for line := range strings.Lines(body) {
		if sum += size(line); sum > limit || at+len(line) == len(s.doc.Text) {
			break
		}
		at += len(line)
	}
	return total, new(s.doc.LineSpan(s.doc.LineAt(at)))
}

// maxTokens relies on no byte counting for more than 1.31 tokens.
func maxTokens(text string) int { return len(text)*4/3 + 1 }

// maxWords relies on each word following a space or a character outside ASCII, or being one.
func maxWords(text string) int {
	bound := 1 + 2*(len(text)-utf8.RuneCountInString(text))
	for _, space := range " \t\n\v\f\r" {
		bound += strings.Count(text, string(space))
	}
	return bound
}

// wordBytes is 1 for each ASCII character that is no space. Counting with it takes no branch.
var wordBytes = func() (table [utf8.RuneSelf]uint8) {
	for c := range table {
		if !unicode.IsSpace(rune(c)) {
			table[c] = 1
		}
	}
	return table
}()

func countWords(text string) (count int) {
	var inWord uint8
	for at := 0; at < len(text); at++ {
		if c := text[at]; c < utf8.RuneSelf {
			count, inWord = count+int(wordBytes[c]&^inWord), wordBytes[c]
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		switch at += size - 1; {
		case unicode.Is(unicode.Han, r):
			count, inWord = count+1, 0
		case unicode.IsSpace(r):
			inWord = 0
		case inWord == 0 && !unicode.IsPunct(r):
			count, inWord = count+1, 1
		}
	}
	return count
}

func (s *subject) checkFileSizes() {
	limit := int64(s.rule.Limits.FileBytes)
	if limit == 0 {
		return
	}
	for _, file := range s.files {
		if !file.Mode.IsRegular() || s.rule.Exclude.Match(file.Path) {
			continue
		}
		if size, err := file.Size(); err != nil {
			s.Skip(file.Path, err)
		} else if name := s.relative(file.Path); size > limit {
			s.report(engine.Draft{
				In: wholeFile(file.Path), Subject: "bytes " + name, Help: lang.T("make it smaller, or keep it elsewhere", "请缩小它，或存放在别处"),
				Message: lang.T("%s has %d bytes, and the limit is %d", "%s 有 %d 字节，上限是 %d 字节", plain.Code(name), size, limit),
			})
		}
	}
}

// checkListingBudget puts one finding on a description that the change touches, or else on the longest.
func (pl *plan) checkListingBudget(p *engine.Pass, r *rule) {
	if r.Limits.ListingTokens == 0 {
		return
	}
	var members []*skill.Skill
	var longest *skill.Skill
	var total, longestTokens int
	for _, s := range p.Lib.Skills {
		// A host lists one copy of a skill, and none that only a person may start.
		if !slices.Contains(pl.skills[s], r) || s.ManualOnly() != nil || s.IsMirror() && slices.Contains(pl.skills[s.Main], r) {
			continue
		}
		tokens := words.Tokens(s.Name() + ": " + s.Description())
		if members, total = append(members, s), total+tokens; tokens > longestTokens {
			longest, longestTokens = s, tokens
		}
	}
	if total <= int(r.Limits.ListingTokens) {
		return
	}
	s := p.Change.Newest(members, longest)
	d := engine.Draft{
		Subject: "listing-tokens", LibraryWide: true, Help: lang.T("shorten the longest descriptions", "请精简最长的几条描述"),
		Message: lang.T("the names and descriptions of all skills have about %d tokens, and the limit is %d", "全部技能的名称和描述共约 %d 个 token，上限是 %d 个", total, r.Limits.ListingTokens),
	}
	if field := s.Front.Get("description"); field != nil {
		d.At = field.At
	}
	r.report(p, s, d)
}
