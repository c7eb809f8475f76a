package crossref

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	invokes    = lazy.Regexp("(?i)(?:\\b(?:invoke|call|run|use|load|trigger|delegate to|hand off to)(?: the)?(?: skill)?|调用|使用|运行|执行)[\\s:：`*]*[/$]?(?:[\\w-]+:)?$")
	asksPerson = lazy.Regexp(`(?i)\b(?:users?|human|suggest|recommend|tell|offer|remind|manually|you can)\b|用户|建议|提示|手动`)
)

// searchCalls finds where an agent is told to invoke one of some manual-only skills. inProse adds calls that do not name the Skill tool.
func (r *reader) searchCalls(targets map[string]*skill.Skill, inProse bool) {
	for at := range wordTokens(r.text) {
		target := targets[r.text[at.Start:at.End]]
		if target == nil {
			continue
		}
		// Whether a mention is a call depends on its target too.
		r.consult(target.Path)
		if r.Skill != nil && (r.Skill.Slug == target.Slug || r.Role == Entry && slices.Contains(target.Callers, r.Skill)) || !r.isParsed() {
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
