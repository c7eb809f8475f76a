package skill

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	target = hostVariable.ReplaceAllString(target, "")
	if i := strings.IndexAny(target, "#?"); i >= 0 {
		target = target[:i]
	}
	if decoded, err := url.PathUnescape(target); err == nil {
		target = decoded
	}
	target = strings.ReplaceAll(target, `\`, "/")
	checked := absolutePath.ReplaceAllString(target, "")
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
		if s.isPrerequisite(at) {
			reference.Strength = Call
		}
		if form == Linked || reference.Strength == Call || reference.IsAbsolute() || s.InCode(at.Start) {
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
	before, _ := s.around(document.Span{Start: end, End: end})
	inCode := s.InCode(end - 1)
	boundary := strings.LastIndexFunc(before, func(r rune) bool {
		// Chinese prose runs into a path with no space, so only code may hold Chinese folder names.
		return unicode.IsSpace(r) || strings.ContainsRune("`'\"([@=,|", r) || r > unicode.MaxASCII && (!inCode || !unicode.IsLetter(r))
	})
	if boundary >= 0 {
		_, size := utf8.DecodeRuneInString(before[boundary:])
		before = before[boundary+size:]
	}
	return document.Span{Start: end - len(strings.TrimLeft(before, "*")), End: end}
}

var (
	pathsAndLabels = lazy.Regexp("`[^`]*`|\\[[^\\]]*\\]\\([^)]*\\)?|\\S*SKILL\\.md")
	prerequisite   = lazy.Regexp(`(?i)\bprerequisites?\b|\bmust\W+(?:\w+\W+){0,2}(?:read|load)\b|\brequired\W+(?:reading|sub-?skill|background)|前置(?:条件|條件|技能|依赖|依賴|要求|步骤|阅读|[^\p{Han}])|先(?:[^，。；]{0,12})?(?:阅读|读取|閱讀|讀取|加载|載入)|先[读讀]|必[读讀]|必[须須](?:阅读|读取|閱讀|讀取|加载)`)
	readFirst      = lazy.Regexp(`(?i)\b(?:read|load|run|follow|use|invoke|apply|complete|see|do)\b.{0,40}\x00.{0,20}(?:^|[\s*(])(?:first|before (?:you |starting|anything|doing|using|proceeding|continuing))(?:[^\w-]|$)|(?:^|[\s*])(?:first|before (?:you \w+|starting|anything else))[\s,:*]+(?:\w+[\s,]+){0,3}(?:read|load|run|follow|use|invoke|apply|see)\b.{0,40}\x00`)
	notNeeded      = lazy.Regexp(`(?i)\b(?:no|not an?|without)\s+prerequisite|\b(?:need not|no need to|do not|don't)\s+(?:read|load)|prerequisite (?:for|of)\b|无需|不必|不需要|的前置`)
)

// isPrerequisite reports whether the line says that the skill at a span must be read first.
func (s *Skill) isPrerequisite(at document.Span) bool {
	before, after := s.around(at)
	if open := strings.LastIndex(before, "["); open >= 0 && strings.HasSuffix(before, "](") {
		before = before[:open]
	}
	before, after = strings.TrimSuffix(before, "`"), strings.TrimPrefix(after, "`")
	line := pathsAndLabels.ReplaceAllString(before, "") + "\x00" + pathsAndLabels.ReplaceAllString(after, "")
	return (prerequisite.MatchString(line) || readFirst.MatchString(line)) && !notNeeded.MatchString(line)
}

var (
	metaWord   = lazy.Regexp(`(?i)元技能|meta[- ]skill`)
	nameOnLine = lazy.Regexp("`([^`\\s/]+)`|[「【]([^」】\\s]+)[」】]|([A-Za-z0-9][\\w-]*)")
	usesMeta   = lazy.Regexp("(?i)(?:用|执行|运行|\\b(?:use|call|run|invoke|follow|apply)s?\\s+(?:the\\s+)?)(?:元技能|meta[- ]skill)[\\s:：*]*`$")
)

// callBytes is room for the longest wording that usesMeta knows.
const callBytes = 48

// namesMeta looks for the rare "k" first: a search that starts with "e" stops at every other word.
func namesMeta(body string) bool {
	for at := 0; ; {
		next := strings.Index(body[at:], "kill")
		if next < 0 {
			return strings.Contains(body, "元技能") || strings.Contains(body, "ETA-SKILL")
		}
		at += next + len("kill")
		switch body[max(0, at-len("eta-skill")):at] {
		case "eta-skill", "eta-Skill", "eta skill", "eta Skill":
			return true
		}
	}
}

func (s *Skill) metaNames() []Reference {
	body := s.Text[s.BodyStart:]
	if !namesMeta(body) {
		return nil
	}
	var found []Reference
	start := s.BodyStart
	for line := range strings.Lines(body) {
		if marker := metaWord.FindStringIndex(line); marker != nil && s.InProse(start) {
			for _, match := range nameOnLine.FindAllStringSubmatchIndex(line, -1) {
				from, to := max(match[2], match[4], match[6]), max(match[3], match[5], match[7])
				name := line[from:to]
				// A bare word counts only if it could not be ordinary prose.
				beside := from >= marker[1] && from-marker[1] <= 3 || to <= marker[0] && marker[0]-to <= 3
				if match[6] >= 0 && !beside && !strings.Contains(name, "-") || metaWord.MatchString(name) && match[6] >= 0 {
					continue
				}
				form := MetaName
				if match[2] >= 0 && usesMeta.MatchString(line[max(0, from-callBytes):from]) && entryForm.MatchString(name) {
					form = MetaCall
				}
				name, _, _ = strings.Cut(name, "@")
				found = append(found, Reference{Strength: Call, Form: form, Text: name, Slug: name, At: document.Span{Start: start + from, End: start + to}})
			}
		}
		start += len(line)
	}
	return found
}

// commands finds /slug, plugin:slug and /plugin:slug.
func (s *Skill) commands() []Reference {
	var found []Reference
	text := s.Text
	for at := s.BodyStart; at < len(text)-1; at++ {
		if text[at] != '/' && text[at] != ':' || !isLowerOrDigit(text[at+1]) {
			continue
		}
		start, end := at, at+1
		for end < len(text) && isSlugByte(text[end]) {
			end++
		}
		if text[at] == ':' {
			for start > s.BodyStart && isSlugByte(text[start-1]) {
				start--
			}
			if start > s.BodyStart && text[start-1] == '/' {
				start--
			}
		}
		named := text[at] == '/' || start < at
		if named && opensCommand(text[s.BodyStart:start]) && closesCommand(text[end:]) && s.InProse(at) {
			found = append(found, Reference{Form: Command, Text: text[start:end], Slug: text[at+1 : end], At: document.Span{Start: start, End: end}})
		}
		at = end - 1
	}
	return found
}

func isLowerOrDigit(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }

func isSlugByte(c byte) bool { return isLowerOrDigit(c) || c == '-' || c == '_' }

func opensCommand(before string) bool {
	if strings.HasSuffix(before, "](") || slices.ContainsFunc([]string{"GET ", "POST ", "PUT ", "PATCH ", "DELETE "},
		func(method string) bool { return strings.HasSuffix(before, method) }) {
		return false
	}
	r, _ := utf8.DecodeLastRuneInString(before)
	return before == "" || r > unicode.MaxASCII || strings.ContainsRune(" \t\n`\"'(*[|", r)
}

// closesCommand tells a name that ends here from the start of a path or file name.
func closesCommand(after string) bool {
	if after == "" {
		return true
	}
	goesOn := len(after) > 1 && isLowerOrDigit(after[1])
	return after[0] != '/' && (after[0] != '.' && after[0] != ':' || !goesOn) && (after[0] < 'A' || after[0] > 'Z')
}
