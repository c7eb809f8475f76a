package crossref

import (
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// fallback opens what to do without the file that was just named.
var fallback = lazy.Regexp(`(?i)\b(?:if|when|should) (?:(?:it|this|that|the|script|file|helper|is|be|fails|or)\b\W*|['’]s ){0,6}(?:unavailable|missing|absent|(?:not|isn['’]t) (?:available|found|present|there|installed)|(?:does not|doesn['’]t) exist)\b|` +
	`\b(?:otherwise|or else),? (?:\w+ ){0,4}(?:manually|by hand)|(?:如果|若|如)(?:该|此)?(?:脚本|文件)?(?:不可用|不存在|缺失|找不到)`)

// hasFallback reports whether the rest of the line says what to do if the file is not there.
func (r *reader) hasFallback(at document.Span) bool {
	_, after := around(r.text, at)
	return fallback.MatchString(after)
}

var (
	trailingVariable = lazy.Regexp(`(?:\$\w+|\{\w+\}|<[\w-]+>)$`)
	ownVariable      = lazy.Regexp(`(?i)skill|plugin|base|^\W*(?:dir|root|path|here)\W*$`)
)

// isUnderOtherRoot reports whether the skill lacks a path's first folder, and the page puts that folder under another root, as in {DOCS_REPO}/references/.
func (r *reader) isUnderOtherRoot(written string) bool {
	first := firstFolder(written)
	if r.hasFolder(first) || !r.startsAtResources(written) {
		return false
	}
	isUnder, known := r.otherRoots[first]
	if known {
		return isUnder
	}
	for at := range indexes(r.text, "/"+first+"/") {
		const maxName = 60
		if name := trailingVariable.FindString(r.text[max(0, at-maxName):at]); name != "" && !ownVariable.MatchString(name) {
			isUnder = true
			break
		}
	}
	if r.otherRoots == nil {
		r.otherRoots = map[string]bool{}
	}
	r.otherRoots[first] = isUnder
	return isUnder
}

// listsUnshipped introduces a list of files to make, or of forms that a path may take.
var listsUnshipped = lazy.Regexp(`(?i)(?:\b(?:creates?|generates?|produces?|add|deliverables|outputs)(?: the following| these)?(?: files)?|(?:再补|补充|新增|创建|生成|产出|交付)(?:以下|如下)?(?:文件|物)?|` +
	`^\W*(?:allowed|valid|correct|good|accepted)(?: \(?\w+\)?)?)[\s*]*[:：][\s*]*$`)

// isInUnshippedList reports whether what stands at an offset opens an item of such a list.
func isInUnshippedList(text string, offset int) bool {
	const reach = 1000
	above := text[max(0, offset-reach):offset]
	for isOwn := true; above != ""; isOwn = false {
		start := strings.LastIndexByte(above, '\n')
		line := strings.TrimSpace(above[start+1:])
		isItem := strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
		if isOwn && (!isItem || !opensItem.MatchString(line)) {
			return false
		}
		if !isItem && line != "" {
			return listsUnshipped.MatchString(line)
		}
		above = above[:max(0, start)]
	}
	return false
}
