package skill

import (
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	metaWord   = lazy.Regexp(`(?i)元技能|meta[- ]skill`)
	nameOnLine = lazy.Regexp("`([^`\\s/]+|[\\pL\\pN_-]+(?:/[\\pL\\pN_-]+)+)`|[「【“《]([^」】”》\\s]+)[」】”》]|([A-Za-z0-9][\\w-]*)")
	// chineseName has no spaces or hyphens to tell it from prose, so it counts only right after the marker.
	chineseName = lazy.Regexp(`(?i)(?:元技能|meta[- ]skill)[\s:：*"]*([\w-]*\p{Han}[\p{Han}\w-]*)`)
	usesMeta    = lazy.Regexp("(?i)(?:用|执行|运行|\\b(?:use|call|run|invoke|follow|apply)s?\\s+(?:the\\s+)?)(?:元技能|meta[- ]skill)[\\s:：*]*`$")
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
	add := func(form Form, from, to int) {
		at := document.Span{Start: start + from, End: start + to}
		name, _, _ := strings.Cut(s.Slice(at), "@")
		slug := name[strings.LastIndex(name, ":")+1:] // as in plugin:slug
		reference := Reference{Strength: Call, Form: form, Text: name, Slug: slug, At: at}
		if s.isForbidden(at) {
			reference.Strength = Mention
		}
		found = append(found, reference)
	}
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
				add(form, from, to)
			}
			for _, match := range chineseName.FindAllStringSubmatchIndex(line, -1) {
				add(MetaName, match[2], match[3])
			}
		}
		start += len(line)
	}
	return found
}
