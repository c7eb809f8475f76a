package crossref

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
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

// searchNames finds the names that can only be this repository's, and that it lacks or forbids an agent to call.
func (r *reader) searchNames() {
	r.searchPreloads()
	if len(r.pluginNames) > 0 {
		for at := range r.wordsAfter(":") {
			r.checkQualified(at)
		}
		for at := range r.wordsAfter("@") {
			r.checkPluginInstall(at)
		}
	}
	if r.Role != Doc && len(r.manualOnly) > 0 && strings.Contains(r.text, "Skill") {
		r.searchCalls(r.manualOnly, false)
	}
	if r.Role == Entry {
		r.searchRelated()
	}
}

// wordsAfter yields each word that a mark joins to the word before it.
func (r *reader) wordsAfter(mark string) func(func(document.Span) bool) {
	return func(yield func(document.Span) bool) {
		for at := 0; ; {
			i := strings.Index(r.text[at:], mark)
			if i < 0 {
				return
			}
			at += i + 1
			if at > 1 && at < len(r.text) && isWordByte(r.text[at-2]) && isWordByte(r.text[at]) && !yield(wordAt(r.text, at)) {
				return
			}
		}
	}
}

func (r *reader) searchPreloads() {
	if r.Role != Entry && r.Role != Prompt || !strings.Contains(r.text, "\nskills:") || !r.isParsed() {
		return
	}
	field := r.doc.Front.Get("skills")
	names := field.Strings()
	// A project's agent may preload what its users install themselves. A plugin ships what it needs.
	isOurs := r.plugin != nil || slices.ContainsFunc(names, r.hasSkill)
	for word := range wordTokens(r.text[:r.doc.BodyStart]) {
		name := r.text[word.Start:word.End]
		if !slices.Contains(names, name) || !r.isPreload(word) {
			continue
		}
		if target := r.manualOnly[name]; target != nil && r.Role == Prompt {
			r.add(Problem{Cause: ManualOnly, At: word, Written: name, Target: target})
		} else if !r.hasName(name) && !r.folderNames[name] && !r.isDeclared(word) {
			r.add(Problem{Cause: UnknownName, At: word, Written: name, isDoubtful: !isOurs})
		}
	}
}

// isDeclared reports whether a span is a dependency of the skill, which the rules on dependencies judge.
func (r *reader) isDeclared(at document.Span) bool {
	return r.Role == Entry && slices.ContainsFunc(r.Skill.References, func(ref skill.Reference) bool {
		return ref.Strength == skill.Declaration && ref.At.Contains(at.Start)
	})
}

// checkQualified judges plugin:name.
func (r *reader) checkQualified(at document.Span) {
	whole := document.Span{Start: wordAt(r.text, at.Start-1).Start, End: at.End}
	qualifier, name := r.text[whole.Start:at.Start-1], r.text[at.Start:at.End]
	isOurs := r.pluginNames[qualifier]
	// Another plugin may well have a skill of the same name, so only a near miss of this plugin's name counts.
	own := r.plugin
	isNearMiss := !isOurs && r.Role != Doc && own != nil && (strings.Contains(qualifier, own.name) || strings.Contains(own.name, qualifier))
	if !isNearMiss && !r.shipped[qualifier] || isOurs == r.hasName(name) {
		return
	}
	before, after := around(r.text, whole)
	lead, isSlash := strings.CutSuffix(before, "/")
	isLabelled := labelAfter.MatchString(after) || labelBefore.MatchString(before) || callsTool.MatchString(before)
	if !opensName(lead) || continuesName(after) || !isSlash && !isLabelled || strings.HasSuffix(name, "-") || anyName.MatchString(name) || !r.isParsed() {
		return
	}
	if passage.At(r.doc, whole).Is(passage.Story|passage.Warning|passage.Comment) || r.tellsOfPast(whole) || r.isAboutAuthoring() || r.hasFileNamed(name) {
		return
	}
	p := Problem{Cause: UnknownName, At: whole, Written: r.doc.Slice(whole)}
	if !isOurs {
		p.Instead, p.Origin, p.isDoubtful = own.name+":"+name, qualifier, true
	}
	r.add(p)
}

// hasFileNamed allows for the other things that a plugin may offer by name, such as workflows and output styles.
func (t *Tree) hasFileNamed(name string) bool {
	return slices.ContainsFunc([]string{".md", ".js", ".mjs", ".toml"}, func(extension string) bool {
		return slices.ContainsFunc(t.byBase()[name+extension], func(file string) bool {
			return t.promptKind(file) == "" && !strings.Contains(file, "docs/") && !t.hasSkill(name)
		})
	})
}

var anyName = lazy.Regexp(`(?i)^(?:\d|[a-z]$|x+$|(?:my|your|some|other|new|old)-|(?:foo|bar|baz|name|skills?|(?:skill|command)name|commands?|agents?|cmd|example)(?:$|[-_](?:name|[a-z])$))|-(?:name|skill)$`)

// checkPluginInstall judges plugin@marketplace.
func (r *reader) checkPluginInstall(market document.Span) {
	offered, isOurs := r.markets[r.text[market.Start:market.End]]
	at := wordAt(r.text, market.Start-1)
	name := r.text[at.Start:at.End]
	if !isOurs || slices.Contains(offered, name) || anyName.MatchString(name) {
		return
	}
	if before, _ := around(r.text, at); installsPlugin.MatchString(before) && r.isParsed() && !r.tellsOfPast(at) {
		r.add(Problem{Cause: UnknownName, At: at, Written: name + "@" + r.doc.Slice(market)})
	}
}

var installCommand = lazy.Regexp(`\b(?:add|install|cp|ln|copy)\b`)

// checkSkillFolder judges a path to a skill's folder in a command that installs it.
func (r *reader) checkSkillFolder(at document.Span) {
	written := strings.TrimSuffix(r.text[at.Start:at.End], "/")
	name := path.Base(written)
	if strings.Contains(name, ".") || !isLiteral(name) || !r.endsAmongSkills(path.Dir(written), name) || r.hasName(name) {
		return
	}
	before, after := around(r.text, at)
	// The last argument of a copy is where it goes.
	if isCopy := strings.Contains(before, "cp ") || strings.Contains(before, "ln "); isCopy && strings.Trim(after, " `\r") == "" {
		return
	}
	if !installCommand.MatchString(before) || anyName.MatchString(name) || standIn.MatchString(name) || !r.isParsed() || !r.doc.InCode(at.Start) {
		return
	}
	if r.installsOthersFrom(path.Dir(written)) && !r.tellsOfPast(at) {
		r.add(Problem{Cause: MissingPath, At: at, Written: written})
	}
}

// endsAmongSkills reports whether a path ends in a folder of skills that lacks a name.
func (t *Tree) endsAmongSkills(dir, name string) bool {
	if dir == "." || strings.ContainsAny(dir[:1], "~$/") || dir[0] == '.' && !strings.HasPrefix(dir, "./") {
		return false
	}
	for rest, found := dir, true; found; _, rest, found = strings.Cut(rest, "/") {
		if t.skillParents[rest] {
			return !t.exists(rest + "/" + name)
		}
	}
	return false
}

// installsOthersFrom reports whether the page reaches a real skill or folder in the same way, which shows that the path is into this repository.
func (r *reader) installsOthersFrom(dir string) bool {
	if r.skillParents[path.Clean(dir)] {
		return true
	}
	if r.provenPrefixes == nil {
		r.provenPrefixes = map[string]bool{}
		for at := range pathTokens(r.text, "/") {
			if written := r.doc.Slice(at); r.hasSkill(path.Base(written)) {
				r.provenPrefixes[path.Dir(written)], r.provenPrefixes[path.Dir(path.Dir(written))] = true, true
			}
		}
	}
	return r.provenPrefixes[dir] || strings.Count(dir, "/") > 1 && r.provenPrefixes[path.Dir(dir)]
}

var (
	relatedTitle = lazy.Regexp(`(?i)\b(?:related|companion|sibling|other)\b.*\bskills\b|相[关關]技能`)
	leadingName  = lazy.Regexp("^\\s*(?:[-*+]|\\|)\\s+(?:\\*\\*`?|`)/?([a-z0-9]+(?:[-/][a-z0-9]+)*)[`*]")
	otherSource  = lazy.Regexp(`(?i)external|dependency|third.party|planned|future|coming|if (?:installed|available)|plugin|built-?in|upstream|https?:|外部`)
)

// searchRelated judges a list of related skills. It may name another library's, so only the author of a change is asked.
func (r *reader) searchRelated() {
	for _, section := range r.doc.Sections {
		if !strings.Contains(section.Title, "kills") && !strings.Contains(section.Title, "技能") || !relatedTitle.MatchString(section.Title) {
			continue
		}
		var unknown []Problem
		var known int
		start := section.Content.Start
		for line := range strings.Lines(r.doc.Slice(section.Content)) {
			if match := leadingName.FindStringSubmatchIndex(line); match != nil && r.doc.InProse(start) {
				name := line[match[2]:match[3]]
				if r.hasName(path.Base(name)) {
					known++
				}
				if strings.Contains(name, "-") && !r.answersTo(name) && !otherSource.MatchString(line) {
					at := document.Span{Start: start + match[2], End: start + match[3]}
					unknown = append(unknown, Problem{Cause: UnknownName, At: at, Written: name, isDoubtful: true})
				}
			}
			start += len(line)
		}
		if known >= len(unknown) {
			r.problems = append(r.problems, unknown...)
		}
		return
	}
}

// answersTo reports whether a name, perhaps with its category, is that of anything here.
func (r *reader) answersTo(name string) bool {
	if category, slug := path.Split(name); category != "" {
		return !r.hasName(slug) || r.folderNames[path.Base(category)]
	}
	return r.hasName(name) || r.pluginNames[name] || r.folderNames[name] || strings.HasSuffix(r.Skill.Slug, name)
}

var (
	invokes    = lazy.Regexp("(?i)(?:\\b(?:invoke|call|run|use|load|trigger|delegate to|hand off to)(?: the)?(?: skill)?|调用|使用|运行|执行)[\\s:：`*]*[/$]?(?:[\\w-]+:)?$")
	asksPerson = lazy.Regexp(`(?i)\b(?:users?|human|suggest|recommend|tell|offer|remind|manually|you can)\b|用户|建议|提示|手动`)
)

// searchCalls finds where an agent is told to invoke one of some manual-only skills. inProse adds calls that do not name the Skill tool.
func (r *reader) searchCalls(targets map[string]*skill.Skill, inProse bool) {
	for at := range wordTokens(r.text) {
		target := targets[r.text[at.Start:at.End]]
		if target == nil || r.Skill != nil && (r.Skill.Slug == target.Slug || r.Role == Entry && slices.Contains(target.Callers, r.Skill)) || !r.isParsed() {
			continue
		}
		f, qualifier := r.formAt(at)
		before, _ := around(r.text, at)
		isCall := f == called || inProse && f >= marked && f <= qualified && invokes.MatchString(before) && !asksPerson.MatchString(before)
		if isCall && at.Start >= r.doc.BodyStart && (qualifier == "" || r.pluginNames[qualifier]) && !passage.At(r.doc, at).Is(passage.Mention) {
			r.add(Problem{Cause: ManualOnly, At: at, Written: r.doc.Slice(at), Target: target})
		}
	}
}

var pastWording = lazy.Regexp(`(?i)\b(?:former(?:ly)?|previous(?:ly)?|renamed|replace[sd]|supersede[sd]|deprecated|removed|retired|legacy|old name|no longer|used to|merged (?:into|from)|absorb(?:s|ed)|uninstall|was|planned|tracked in)\b|~~|原名|更名|改名|重命名|已[删刪移废廢弃]|取代|替代|旧|舊`)

var pastTitle = lazy.Regexp(`(?i)change ?log|what['’]s new|release|history|migrat|upgrad|deprecat|removed|renamed|breaking|\bv?\d+\.\d+\.\d|20\d\d-\d\d|更新日志|迁移|变更`)

// tellsOfPast reports whether the text uses an old name or path on purpose.
func (r *reader) tellsOfPast(at document.Span) bool {
	before, after := around(r.text, at)
	if r.Role != Script && r.doc.InProse(at.Start) {
		// A sentence may start on the line above.
		wrapped, _ := passage.Sentence(r.doc, at)
		before = wrapped + " " + before
	}
	return pastWording.MatchString(before+" "+after) || r.isUnderTitle(at, pastTitle)
}
