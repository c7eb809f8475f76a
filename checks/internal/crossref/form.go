package crossref

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// form is the way in which a word is used as a name.
type form int

const (
	notName   form = iota
	bare           // a word in prose
	marked         // alone in inline code, in bold or in a table's cell
	labelled       // next to a word such as "skill" or "agent"
	slash          // /name, or $name in Codex
	qualified      // plugin:name
	installed      // --skill name
	called         // Skill(name), or the Skill tool's argument
	preloaded      // an item of `skills` in the frontmatter
)

var (
	callsTool      = lazy.Regexp("(?:\\bSkill\\(\\s*(?:(?:skill|name)\\s*[:=]\\s*|\\{\\s*skill:\\s*)?|\\bSkill`? tool (?:with|to (?:invoke|run|load|call)|on|for) (?:the )?(?:skill:? )?)[`\"']*/?(?:[\\w-]+:)?$")
	viaTool        = lazy.Regexp("^[`\"'*]*(?: skill)? (?:via|with|using|through) the `?Skill`? tool")
	installsSkill  = lazy.Regexp(`(?:--skills?[ =]|\bskills? (?:add|install) \S+(?:@| +))["']?$`)
	installsPlugin = lazy.Regexp(`\bplugins? (?:install|add|enable|update) +$`)
	labelAfter     = lazy.Regexp("^[`*\"']*(?: (?:sub-?)?(?:[Ss]kill|agent|command)\\b| ?技能)")
	labelBefore    = lazy.Regexp("(?:\\b[Ss]kill|技能|subagent_type)[:：=]? ?[`*\"']+$")
	httpMethod     = lazy.Regexp(`\b(?:GET|POST|PUT|PATCH|DELETE) $`)
)

// formAt says how the word at a span is used. qualifier is what stands before a colon.
func (r *reader) formAt(at document.Span) (f form, qualifier string) {
	before, after := around(r.text, at)
	// A folder in a drawn tree.
	if rest, isFolder := strings.CutPrefix(after, "/"); isFolder && strings.HasSuffix(before, "─ ") && (rest == "" || rest[0] == ' ') && strings.Contains(r.text[at.Start:at.End], "-") {
		return labelled, ""
	}
	if continuesName(after) {
		return notName, ""
	}
	if rest, found := strings.CutSuffix(before, ":"); found {
		qualifier = rest[wordAt(rest, len(rest)).Start:]
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case r.isPreload(at):
		return preloaded, qualifier
	case callsTool.MatchString(before) || viaTool.MatchString(after):
		return called, qualifier
	case qualifier != "":
		return qualified, qualifier
	case installsSkill.MatchString(before):
		return installed, ""
	case last == '/' || last == '$':
		if lead := before[:len(before)-1]; opensName(lead) && !strings.HasSuffix(lead, "](") && !httpMethod.MatchString(lead) {
			return slash, ""
		}
		return notName, ""
	case !opensName(before):
		return notName, ""
	}
	isMarked := slices.ContainsFunc([][2]string{{"`", "`"}, {"**", "**"}, {"| ", " |"}}, func(mark [2]string) bool {
		return strings.HasSuffix(before, mark[0]) && strings.HasPrefix(after, mark[1])
	})
	switch {
	case (isMarked || strings.Contains(r.text[at.Start:at.End], "-")) && (labelAfter.MatchString(after) || labelBefore.MatchString(before)):
		return labelled, ""
	case isMarked:
		return marked, ""
	case r.doc.InCode(at.Start):
		return notName, ""
	}
	return bare, ""
}

func opensName(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return before == "" || last > unicode.MaxASCII || strings.ContainsRune(" \t`\"'(*[|,", last)
}

// continuesName tells the start of a path, a file's name or a pattern from a name that ends here.
func continuesName(after string) bool {
	return after != "" && (strings.ContainsAny(after[:1], "/{<=") || after[0] == '*' && !strings.HasPrefix(after, "**") ||
		len(after) > 1 && (after[0] == '.' || after[0] == ':') && isWordByte(after[1]))
}

func (r *reader) isPreload(at document.Span) bool {
	field := r.doc.Front.Get("skills")
	if field == nil || r.Role != Entry && r.Role != Prompt || field.Kind == document.Map || at.Start < field.KeyAt.End {
		return false
	}
	before, _ := around(r.text, at)
	return r.doc.LineAt(at.Start) <= field.LastLine && !strings.Contains(before, "#")
}
