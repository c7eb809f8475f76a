package skill

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// findMentions lists what in the body may refer to a skill. Which of them do depends on the library.
func (s *Skill) findMentions() []Reference {
	if s.Unreadable() || s.BodyIsSkipped() {
		return nil
	}
	found := slices.Concat(s.pathReferences(), s.metaNames(), s.commands())
	slices.SortStableFunc(found, func(a, b Reference) int { return a.At.Start - b.At.Start })
	if slices.ContainsFunc(found, func(r Reference) bool { return r.Strength == Call }) {
		// A list of callers points the other way, whatever its wording.
		if callers := s.UsedBySection(); callers != nil {
			for i := range found {
				if callers.Content.Contains(found[i].At.Start) {
					found[i].Strength = Mention
				}
			}
		}
	}
	return found
}

func (s *Skill) listsCallersAt(at document.Span) bool {
	callers := s.UsedBySection()
	return callers != nil && callers.Content.Contains(at.Start)
}

// contextBytes bounds the text read around a reference, so that a giant line costs no more than a long one.
const contextBytes = 400

// around returns the text before and after a span, on its line.
func (s *Skill) around(at document.Span) (before, after string) {
	line := s.LineSpan(s.LineAt(at.Start))
	end := min(at.End, line.End)
	return s.Text[max(line.Start, at.Start-contextBytes):at.Start], s.Text[end:min(line.End, end+contextBytes)]
}

var hostVariable = lazy.Regexp(`^(?:\$\{?CLAUDE_SKILL_DIR\}?|\{baseDir\})/`)

// LinkPath is the file that a link target names, as a reader would take it: without
// its anchor, escapes or a variable for the skill's folder. It is empty for an
// address, a bare anchor or a placeholder.
func LinkPath(target string) string {
	target = strings.TrimPrefix(target, hostVariable.FindString(target))
	if i := strings.IndexAny(target, "#?"); i >= 0 {
		target = target[:i]
	}
	if decoded, err := url.PathUnescape(target); err == nil {
		target = decoded
	}
	target = strings.ReplaceAll(target, `\`, "/")
	checked := strings.TrimPrefix(target, absolutePath.FindString(target))
	if strings.ContainsAny(strings.TrimPrefix(checked, "}"), ":{}<>$*[]|…") || strings.HasPrefix(target, "//") || strings.Contains(target, "...") {
		return ""
	}
	return target
}

func (s *Skill) pathReferences() []Reference {
	var found []Reference
	type lineSlug struct {
		line int
		slug string
	}
	seen := map[lineSlug]bool{}
	add := func(form Form, text string, at document.Span) {
		file := LinkPath(strings.Replace(text, "${CLAUDE_PLUGIN_ROOT}/", "", 1))
		slug := path.Base(path.Dir(file))
		key := lineSlug{s.LineAt(at.Start), slug}
		if !strings.EqualFold(path.Base(file), EntryName) || slug == "." || slug == "/" || seen[key] {
			return
		}
		reference := Reference{Form: form, Text: text, At: at, Slug: slug}
		if s.saysReadFirst(at) {
			kind := passage.At(s.Document, at)
			if reference.ReadFirst = !kind.Is(passage.Mention); reference.ReadFirst && !kind.Is(passage.Conditional) {
				reference.Strength = Call
			}
		}
		if form == Linked || reference.ReadFirst || reference.IsAbsolute() || s.InCode(at.Start) {
			seen[key] = true
			found = append(found, reference)
		}
	}
	for _, link := range s.Links {
		if strings.Contains(strings.ToLower(link.Target), "skill.md") {
			add(Linked, link.Target, link.At)
		}
	}
	for end := s.BodyStart; ; {
		i := strings.Index(s.Text[end:], EntryName)
		if i < 0 {
			return found
		}
		end += i + len(EntryName)
		if s.InProse(end - 1) {
			at := s.pathEndingAt(end)
			add(Pathname, s.Slice(at), at)
		}
	}
}

func (s *Skill) pathEndingAt(end int) document.Span {
	before, after := s.around(document.Span{Start: end, End: end})
	inCode := s.InCode(end - 1)
	boundary := strings.LastIndexFunc(before, func(r rune) bool {
		// Chinese prose runs into a path with no space, so only code may hold Chinese folder names.
		return unicode.IsSpace(r) || strings.ContainsRune("`'\"([@=,|", r) || r > unicode.MaxASCII && (!inCode || !unicode.IsLetter(r))
	})
	if boundary >= 0 {
		_, size := utf8.DecodeRuneInString(before[boundary:])
		before = before[boundary+size:]
	}
	// Stars before a path are emphasis, unless they are a glob's.
	if bare := strings.TrimLeft(before, "*"); !inCode && (!strings.HasPrefix(bare, "/") || strings.HasPrefix(after, "*")) {
		before = bare
	}
	return document.Span{Start: end - len(before), End: end}
}

var (
	prerequisite = lazy.Regexp(`(?i)\bprerequisites?\b|\bmust\W+(?:\w+\W+){0,2}(?:read|load)\b|\brequired\W+(?:reading|sub-?skill|background)|前置(?:条件|條件|技能|依赖|依賴|要求|步骤|阅读|[^\p{Han}])|先(?:[^，。；]{0,12})?(?:阅读|读取|閱讀|讀取|加载|載入)|先[读讀]|必[读讀]|必[须須](?:阅读|读取|閱讀|讀取|加载)`)
	readFirst    = lazy.Regexp(`(?i)\b(?:read|load|run|follow|use|invoke|apply|complete|see|do)\b.{0,40}\x00.{0,20}(?:^|[\s*(])(?:first|before (?:you |starting|anything|doing|using|proceeding|continuing))(?:[^\w-]|$)|(?:^|[\s*])(?:first|before (?:you \w+|starting|anything else))[\s,:*]+(?:\w+[\s,]+){0,3}(?:read|load|run|follow|use|invoke|apply|see)\b.{0,40}\x00`)
	notNeeded    = lazy.Regexp(`(?i)\b(?:no|not an?|without)\s+prerequisite|\b(?:need not|no need to|do not|don't)\s+(?:read|load)|prerequisite (?:for|of)\b|无需|不必|不需要|的前置`)
)

// saysReadFirst reports whether the sentence says that the skill at a span is to be read first.
func (s *Skill) saysReadFirst(at document.Span) bool {
	before, after := passage.Sentence(s.Document, at)
	sentence := strings.Join(strings.Fields(before+"\x00"+after), " ")
	return (prerequisite.MatchString(sentence) || readFirst.MatchString(sentence)) && !notNeeded.MatchString(sentence)
}

// isPrerequisite reports whether the skill at a span must always be read first. One that is read only in some cases is a hand-off.
func (s *Skill) isPrerequisite(at document.Span) bool {
	return s.saysReadFirst(at) && !passage.At(s.Document, at).Is(passage.Mention|passage.Conditional)
}
