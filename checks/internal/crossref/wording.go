package crossref

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	readCue = lazy.Regexp(`(?i)\b(?:read|see|load|consult|follow|refer to|review|open|use|using|uses|check|per|(?:are|is|lives?|found|described|documented|defined|detailed|details|listed|available) (?:in|at)|references?|guide)\b|→|[读讀见見阅閱]|加载|載入|参[考照]|參[考照]|使用|查看`)
	seeCue  = lazy.Regexp("(?i)(?:\\b(?:see|consult|refer to)|[详詳参參][见見])[\\s:：*`]*$")
	runCue  = lazy.Regexp("(?i)(?:\\b(?:python[\\d.]*|node|bash|sh|zsh|ruby|tsx|bun|pwsh|source|cat|run|execute|-File)|运行|执行|執行)[\\s:：*]*(?:-\\S+\\s+)*[`\"']?$")
	// notShipped says that a file is made, is the user's, or may well be absent.
	notShipped = lazy.Regexp(`(?i)\b(?:creat|generat|writ|sav|produc|scaffold|output|stor|renam|mov|delet|remov|download)(?:e|es|ed|ing|ten|s)?\b|\b(?:add|put|place|touch|mkdir|tee|wrote|new file|planned|todo|future|not yet|coming soon|optional|upstream|checkout|clone|exists?|present|missing)\b|` +
		`\b(?:your|user['’]?s|their|target|project['’]s|repo['’]s|consumer|(?:project|repo|repository|workspace) root|if (?:\w+ ){0,3}(?:has|have|available)|in the (?:\S+ )?(?:repo|repository|project))\b|` +
		`(?:\s>>?|\s-o|--out\S*)[\s="']*\x00|创建|建立|生成|写入|寫入|保存|输出|輸出|新增|添加|存在|项目|專案|用户的|仓库`)
	opensItem     = lazy.Regexp("^\\s*(?:(?:[-*+]|\\d+[.)]|#+)\\s+|(?:\\|[^|]*)*\\|\\s*)?(?:\\*\\*[^*]+\\*\\*[\\s:：—–-]*)?[*`]*$")
	resourceTitle = lazy.Regexp(`(?i)resource|reference|bundled|script|asset|template|tool|supporting|further|see also|资源|資源|参考|參考|脚本|腳本|模板`)
	// teachesAuthoring marks a skill whose paths are those of the skills and plugins that its reader will write.
	teachesAuthoring = lazy.Regexp(`(?i)\b(?:creat|writ|author|build|develop|scaffold|mak|generat|improv|audit|review|validat)\w*[ -](?:(?:an?|new|or|and|agent|claude|code|codex|custom|slash|effective|existing|\w+ing),? )*(?:skill|plugin|hook|subagent|command)s?\b|` +
		`\b(?:skill|plugin|hook|command|agent)s?[ -](?:creat|writ|author|build|develop|structure|mak|generat|test|setting)|\bskills?[ -](?:optimi[sz]|improv|review)|(?:创建|编写|建立|撰寫|开发).{0,6}(?:技能|插件|[Ss]kill)`)
)

// isShipped says whether the text takes a file to come with the skill: surely, or only likely.
func (r *reader) isShipped(at document.Span, from origin) (sure, likely bool) {
	written := r.text[at.Start:at.End]
	before, after := around(r.text, at)
	language, inBlock := r.doc.CodeLanguageAt(at.Start)
	// In another language, a command with a plain path is a string of the sample program.
	isRun := isScript(written) && (runCue.MatchString(before) && (!inBlock || isShell(language) || from != unstated) || inBlock && isShell(language) && strings.Trim(before, " \t$") == "")
	excuses := passage.Mention
	if isRun && r.Role == Entry {
		// A skill's "Examples" show how to run its own scripts.
		excuses &^= passage.Sample
	}
	if at.Start < r.doc.BodyStart && from == unstated || r.isAboutAuthoring() || r.followsBrokenFence(at) || passage.At(r.doc, at).Is(excuses) ||
		r.isSaidNotShipped(at) || r.tellsOfPast(at) || r.isInNamedSkill(at) || r.isMadeBySkill(at) || r.hasSample(written) || r.setsVariable(at) ||
		r.hasFallback(at) || from == unstated && r.isUnderOtherRoot(written) {
		return false, false
	}
	isListed := !inBlock && opensItem.MatchString(before) && r.isUnderTitle(at, resourceTitle)
	isAlone := !r.doc.InCode(at.Start) || !inBlock && strings.HasSuffix(strings.TrimSuffix(before, "@"), "`")
	isRead := isAlone && readCue.MatchString(before+" "+after) || strings.HasSuffix(before, `Read("`)
	first, isPage := firstFolder(written), document.IsMarkdown(written)
	switch {
	case r.Role == Doc:
		return isRun, isRun
	case from == skillName:
		// It may as well be a folder of the tool that the skill is named after.
		_, inside, _ := strings.Cut(withoutDots(written), "/")
		sure = slices.Contains(resourceFolders, firstFolder(inside)) && (isRun || isRead || isListed)
		return sure, sure || isRun && r.Role == Entry
	case from != unstated:
		return isRun || isListed || isPage && (isRead || !inBlock), isRun || isListed || isPage
	case strings.HasPrefix(first, "reference") && isPage:
		return !inBlock || isRun, true
	case r.hasFolder(first):
		isOwn := slices.Contains(resourceFolders, first) || isPage
		sure = isOwn && (isListed || r.Role == Entry && (isRun || isRead) || isPage && isRead)
		// A supporting page often shows the scripts of a sample project.
		return sure, sure || isRun && isOwn && len(r.byBase()[path.Base(written)]) > 0
	}
	// With no such folder in the skill, it may be one of the user's project.
	sure = r.Role == Entry && isListed && r.isUnderTitle(at, bundleTitle)
	return sure, sure || r.Role == Entry && (isListed || isRead && isPage)
}

var bundleTitle = lazy.Regexp(`(?i)resources|bundled|supporting|^\W*(?:references?|assets|scripts)(?: files)?\W*$|资源|資源`)

func isShell(language string) bool {
	return slices.Contains([]string{"", "sh", "bash", "shell", "zsh", "console", "powershell"}, language)
}

func (r *reader) isSaidNotShipped(at document.Span) bool {
	before, after := around(r.text, at)
	if _, inBlock := r.doc.CodeLanguageAt(at.Start); inBlock {
		return notShipped.MatchString(before + "\x00")
	}
	if !opensItem.MatchString(before) || strings.Contains(before, "|") {
		before, after = passage.Sentence(r.doc, at)
	}
	return notShipped.MatchString(before+"\x00") || mayBeAbsent.MatchString(after)
}

var mayBeAbsent = lazy.Regexp(`(?i)\b(?:if|when|where) (?:\w+ ){0,2}(?:exists?|present|available)|\b(?:planned|todo|not yet|coming soon|to be (?:added|created|written)|(?:is|are) (?:created|generated|written)|(?:auto-?)?generated\)|(?:in|from|of) (?:the |your |a |that )?(?:\S+ )?(?:checkout|repo|repository|project|workspace))\b|存在|待补充|计划中`)

func (r *reader) isAboutAuthoring() bool {
	if r.Skill == nil {
		return false
	}
	stored, _ := r.authoring.Load(r.Skill)
	teaches, known := stored.(bool)
	if !known {
		teaches = teachesAuthoring.MatchString(r.Skill.Slug + ". " + r.Skill.Description())
		r.authoring.Store(r.Skill, teaches)
	}
	return teaches
}

// isUnderTitle looks at the two nearest headings above a span, other than the page's title.
func (r *reader) isUnderTitle(at document.Span, title *lazy.Pattern) bool {
	const reach = 30
	sections := r.doc.Sections
	i, _ := slices.BinarySearchFunc(sections, at.Start, func(s document.Section, at int) int { return s.At.Start - at })
	for j, seen := i-1, 0; j >= max(0, i-reach) && seen < 2 && sections[j].Level > 1; j-- {
		if sections[j].Content.Contains(at.Start) {
			if seen++; title.MatchString(sections[j].Title) {
				return true
			}
		}
	}
	return false
}

var ownedByOther = lazy.Regexp("(?:`([\\w-]+)` |([\\w]+-[\\w-]+)[`*]* skill['’]s\\s+`?|\\b[Ii]ts\\s+`?)$")

// isInNamedSkill reports whether the file is in another skill that the text names just before, or on the same line.
func (r *reader) isInNamedSkill(at document.Span) bool {
	const reach, ownerReach = 600, 100
	written := r.text[at.Start:at.End]
	if first, rest, _ := strings.Cut(written, "/"); variableOrigin(first) != unstated && !strings.Contains(first, "CLAUDE") {
		written = rest
	}
	_, after := around(r.text, at)
	above := r.text[max(0, at.Start-reach):at.Start]
	if owner := ownedByOther.FindStringSubmatch(above[max(0, len(above)-ownerReach):]); owner != nil && !r.hasSkill(owner[1]+owner[2]) {
		return true
	}
	near := above + " " + after
	return slices.ContainsFunc(r.elsewhere(r.Page, written), func(name string) bool {
		owner := r.lib.Owner(name)
		if owner == nil || owner == r.Skill || !strings.HasSuffix(name, strings.TrimLeft(written, ".")) {
			return false
		}
		for word := range wordTokens(near) {
			if near[word.Start:word.End] == owner.Slug {
				return true
			}
		}
		return false
	})
}

// setsVariable reports whether the page gives a path's variable its own value, and the skill has a file of that name.
func (r *reader) setsVariable(at document.Span) bool {
	const reach = 2000
	written := r.text[at.Start:at.End]
	first, _, _ := strings.Cut(written, "/")
	if !strings.HasPrefix(first, "$") || !strings.Contains(r.text[max(0, at.Start-reach):at.Start], strings.Trim(first, "${}")+"=") {
		return false
	}
	_, found := r.locate(r.Page, path.Base(written))
	return found
}

// hasSample reports whether the skill ships a sample from which the user makes the file.
func (r *reader) hasSample(written string) bool {
	stem, extension := strings.TrimSuffix(written, path.Ext(written)), path.Ext(written)
	return slices.ContainsFunc([]string{".example", ".sample", ".template", ".tmpl"}, func(mark string) bool {
		_, isAfter := r.locate(r.Page, written+mark)
		_, isBefore := r.locate(r.Page, stem+mark+extension)
		return isAfter || isBefore
	})
}

// isMadeBySkill reports whether the page says, here or not far off, that the file at a span is written.
func (r *reader) isMadeBySkill(at document.Span) bool {
	const reach, maxUses = 20 << 10, 20
	near := r.text[max(0, at.Start-reach):min(len(r.text), at.End+reach)]
	var uses int
	for start := range indexes(near, r.text[at.Start:at.End]) {
		if before, _ := around(near, document.Span{Start: start, End: start}); makesFile.MatchString(before) || isInUnshippedList(near, start) {
			return true
		}
		if uses++; uses == maxUses {
			break
		}
	}
	return false
}

var makesFile = lazy.Regexp("(?i)(?:\\b(?:creates?|generates?|writes?|saves?)(?: (?:\\w+ ){0,4}(?:to|as|in|at))?|\\s>>?|\\b(?:cp|mv) +(?:-\\S+ +)*[^-\\s]\\S* |^\\s*(?:#|//)|创建|生成|写入|保存[到为]?)[\\s:：*`\"']*$")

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
