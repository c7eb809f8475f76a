package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var descriptionMissingRule = engine.Rule{
	ID: "description-missing", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary:     lang.T("The frontmatter has no `description`", "frontmatter 没有 `description`"),
	Explanation: lang.T("An agent chooses a skill by its description. No host reads `description_en` or `description_zh` in its place.", "智能体根据描述来选择技能。没有宿主会用 `description_en` 或 `description_zh` 代替它。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		if _, cut := cutByComment(s, s.Front.Get("description")); lacksKey(s, "description") && !cut {
			help := lang.T("add one that says what the skill does and when to use it", "请添加描述，说明技能做什么、何时使用")
			reportForHosts(p, s, missingKeyTrait(s, "description", host.NoDescription, host.NullDescription, host.EmptyDescription), missingKey(s, "description", help))
		}
	},
}

var descriptionLengthRule = engine.Rule{
	ID: "description-length", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("`description` has more than 1,024 characters", "`description` 超过 1,024 个字符"),
	Explanation: lang.T("Past the limit hosts refuse the skill or cut off the end, which is usually the part that says when to use it. Characters count, not bytes, so Chinese has the same room as English. Claude Code allows 1,536, `when_to_use` included.",
		"超过上限后，宿主会拒绝技能或截掉结尾，而结尾通常正是说明何时使用的部分。按字符而不是字节计数，所以中文和英文的额度相同。Claude Code 允许 1,536 个字符（含 `when_to_use`）。"),
	CheckSkill: checkDescriptionLength,
}

func checkDescriptionLength(p *engine.Pass, s *skill.Skill) {
	field := s.Front.Get("description")
	description, when := field.String(), s.Front.Get("when_to_use").String()
	if description == "" || s.Layout != skill.Folder {
		return
	}
	over := exceededLimit(s, func(h *host.Host) host.Limit { return h.DescriptionLimit }, func(l host.Limit) int { return l.Length(description, when) })
	if over == nil {
		return
	}
	d := engine.Draft{At: field.At, Help: lang.T("cut at least %d, and move the detail into the body", "请至少删去 %d 个字符，把细节移到正文", over.length-over.Max)}
	switch {
	case over.WithWhenToUse && when != "":
		d.Message = lang.T("`description` and `when_to_use` have %d characters together, and the limit is %s", "`description` 与 `when_to_use` 共有 %d 个字符，上限是 %s", over.length, over.limit())
	case over.length != utf8.RuneCountInString(description):
		d.Message = lang.T("the description has %d UTF-16 units, as emoji count twice, and the limit is %s", "描述有 %d 个 UTF-16 单元（表情符号算两个），上限是 %s", over.length, over.limit())
	default:
		d.Message = lang.T("the description has %d characters, and the limit is %s", "描述有 %d 个字符，上限是 %s", over.length, over.limit())
	}
	reportOutcomes(p, s, over.outcomes, d)
}

var descriptionCutRule = engine.Rule{
	ID: "description-cut", Group: "frontmatter", Severity: finding.Error, Reads: engine.OneSkill, Reason: finding.Unloadable,
	Summary: lang.T("A `#` turns the rest of the description into a comment", "`#` 把描述的其余部分变成了注释"),
	Explanation: lang.T("In unquoted YAML a space and `#` start a comment, so every host silently loses what follows. A comment set off by two spaces, or after a finished sentence, is taken as meant.",
		"在不加引号的 YAML 中，空格加 `#` 表示注释开始，所有宿主都会悄悄丢掉后面的内容。用两个空格隔开的注释，或句子结束之后的注释，视为有意为之。"),
	CheckSkill: checkDescriptionCut,
}

func checkDescriptionCut(p *engine.Pass, s *skill.Skill) {
	for _, field := range []*document.Field{s.Front.Get("description"), s.Front.Get("when_to_use"), s.Field("description_en"), s.Field("description_zh")} {
		lost, cut := cutByComment(s, field)
		if !cut {
			continue
		}
		d := engine.Draft{
			At: lost, Subject: field.Key, Help: lang.T("put the whole value in quotes", "请给整个值加上引号"),
			Message: lang.T("the unquoted value of %s ends at ` #`, which starts a YAML comment", "%s 的值没有加引号，在 ` #` 处就结束了，后面被当成 YAML 注释", plain.Code(field.Key)),
		}
		if field.Line == field.LastLine && strings.HasPrefix(s.Text[field.KeyAt.End:], ": ") && len(s.Faults) == 0 {
			value := document.Span{Start: field.KeyAt.End + len(": "), End: lost.End}
			text, comment := document.CutComment(s.Slice(value))
			if !document.MayHoldComment(text) {
				d.Fix, d.FixTitle = replace(s.Document, value, document.Quote(strings.TrimSpace(text))+comment), quoteTitle
			}
		}
		switch field.Key {
		case "description":
			reportForHosts(p, s, host.CommentInDescription, d)
		case "when_to_use":
			reportForHosts(p, s, host.CommentInWhenToUse, d)
		default:
			p.Report(s, withSeverity(d, finding.Warning))
		}
	}
}

var meantAsComment = lazy.Regexp(`(?:[.。!?！？]\s|\s\s)#(?:\s|$)|#\s*(?i:todo|fixme|required|optional|skillsteward)\b`)

// cutByComment finds the end of a bare value that YAML takes for a comment.
func cutByComment(s *skill.Skill, field *document.Field) (document.Span, bool) {
	if field == nil || field.Style != document.Bare || field.Kind >= document.List {
		return document.Span{}, false
	}
	line := s.LineSpan(field.LastLine)
	text := s.Slice(line)
	hash := strings.Index(text, " #")
	if hash < 0 || strings.Contains(field.Text, " #") {
		return document.Span{}, false
	}
	if meant := meantAsComment.FindStringIndex(text); meant != nil && meant[0] <= hash+1 {
		return document.Span{}, false
	}
	return document.Span{Start: line.Start + hash + 1, End: line.End}, true
}

var (
	angled  = lazy.Regexp(`<[^>]*>`)
	tagLike = lazy.Regexp(`</?\pL[^<>]*>`)
)

var descriptionTagRule = engine.Rule{
	ID: "description-tag", Group: "frontmatter", Severity: finding.Error, Reads: engine.Library, Reason: finding.Unloadable,
	Summary: lang.T("The description holds text in angle brackets", "描述中含有尖括号括起来的内容"),
	Explanation: lang.T("VS Code deletes everything from `<` to the next `>`, and Claude upload refuses what looks like a tag, a placeholder included. It is an error if a host drops the skill or loses a phrase, and a warning if only a placeholder is lost: a notice in a repository that shows that it is made for other hosts. A placeholder in a path or a usage hint is left alone, unless the skill is evidently for VS Code. A lone `<` or `>` is fine, and so is an arrow.",
		"VS Code 会删掉从 `<` 到下一个 `>` 之间的全部内容；Claude 上传则会拒绝任何像标签的文字，包括占位符。宿主丢弃技能或丢掉成句的内容时是错误，只丢掉占位符时是警告；若仓库明显只面向其他宿主，则是提示。路径或用法提示中的占位符不作报告，除非技能明显面向 VS Code。单独的 `<` 或 `>` 以及箭头没有问题。"),
	CheckSkill: checkDescriptionTag,
}

var (
	// usagePlaceholder is a placeholder by its place or its form: in a path, after a command or flag, or named in several words.
	usagePlaceholder = lazy.Regexp("(?:[/=:@#_.-]|(?:^|[\\s`'(])(?:/|--?)\\pL[\\w:-]*(?: [a-z-]+)? )<[^<>]*>(?:[ /]?<[^<>]*>)*|(?:<[^<>]*>[/._-])+(?:<[^<>]*>|\\w)|<\\pL+(?:[-_|]\\pL+)+>")
	quotedPhrase     = lazy.Regexp(`["“][^"“”]*["”]`)
	// placeholderInRequest is a word of what a user would say, which the description is matched by.
	placeholderInRequest = lazy.Regexp(`^[^/]*\s<`)
)

// holdsOnlyUsage reports whether a description says when to use the skill just as well without its angle brackets.
func holdsOnlyUsage(description string) bool {
	return !slices.ContainsFunc(quotedPhrase.FindAllString(description, -1), placeholderInRequest.MatchString) &&
		!angled.MatchString(usagePlaceholder.ReplaceAllString(description, ""))
}

// isMeantForVSCode is false where VS Code is only one of the hosts that could load the skill.
func isMeantForVSCode(s *skill.Skill) bool {
	return s.Hosts.Targets(host.VSCode) && (s.Hosts.Configured || !s.Hosts.Targets(host.ClaudeCode))
}

func checkDescriptionTag(p *engine.Pass, s *skill.Skill) {
	const maxPlaceholder = 40 // in bytes, which weighs a Chinese character much like a word
	field := s.Front.Get("description")
	if !strings.Contains(field.String(), "<") || s.Layout != skill.Folder {
		return
	}
	var text string
	for _, span := range angled.FindAllString(field.String(), -1) {
		holdsWords := strings.ContainsFunc(span, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
		if holdsWords && (text == "" || len(text) <= maxPlaceholder && len(span) > maxPlaceholder) {
			text = span
		}
	}
	outcome := outcomesOf(host.AnglesInDescription)
	if tagLike.MatchString(field.String()) {
		outcome = outcomesOf(host.TagInDescription)
	}
	isSlight := len(text) <= maxPlaceholder && len(outcome.hostsWith(host.Drops, &s.Hosts)) == 0
	if text == "" || isSlight && (outcome.affectsOnlyGuests(s) || !isMeantForVSCode(s) && holdsOnlyUsage(field.String())) {
		return
	}
	d := engine.Draft{
		At: field.At, Message: lang.T("the description holds %s, which is taken for a tag", "描述中的 %s 会被当成标签", plain.Code(text)),
		Help: lang.T("say it without angle brackets", "请改用不带尖括号的写法"),
	}
	if isSlight {
		if d.Severity = finding.Warning; !isOfferedTo(p, s, host.VSCode, "VS Code", "VSCode", "Copilot") {
			d.Severity = finding.Notice
		}
	}
	if i := strings.Index(s.Text[field.At.Start:max(field.At.End, s.LineSpan(field.LastLine).End)], text); i >= 0 {
		d.At = document.Span{Start: field.At.Start + i, End: field.At.Start + i + len(text)}
	}
	reportOutcomes(p, s, outcome, d)
}
