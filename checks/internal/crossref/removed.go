package crossref

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// search finds what worked on a page before the change and no longer does.
func (c *change) search(r *reader, former Page) {
	if r.Role != Script {
		c.searchLinks(r, former)
	}
	// A script of the repository may well clean up what a change removes.
	if c.removesFiles() && !r.isTooling() {
		c.searchPaths(r, former)
	}
	if r.Role != Script && len(c.names)+len(c.plugins) > 0 {
		c.searchNames(r)
	}
	if r.Role != Script && r.Role != Doc && len(c.madeManual) > 0 {
		r.searchCalls(c.madeManual, true)
	}
}

func (c *change) searchLinks(r *reader, former Page) {
	for link := range r.links {
		written, fragment, ok := linkPath(link.Target)
		if !ok {
			continue
		}
		target, old := r.Path, former.Path
		if written != "" {
			was, worked := c.before.locateLink(former, written)
			is, works := r.locateLink(r.Page, written)
			// The rules on links and references judge an entry file's.
			if worked && !works && (r.Role != Entry || r.isReference(link.At)) && r.isParsed() {
				r.addRemoved(c.removedPath(r, former, link.At, written, was))
			}
			if !worked || !works {
				continue
			}
			target, old = is.target(), was.target()
		}
		if fragment != "" {
			c.checkFragment(r, link, fragment, old, target)
		}
	}
}

func (c *change) checkFragment(r *reader, link document.Link, fragment, old, target string) {
	if !document.IsMarkdown(target) || c.before.lib.File(old).Same(r.lib.File(target)) {
		return
	}
	was, is := c.before.headingsOf(old), r.headingsAt(target)
	if was == nil || is == nil || is.has(fragment) || !was.has(fragment) || !r.isParsed() {
		return
	}
	p := Problem{Cause: RemovedAnchor, At: link.At, Written: link.Target}
	// A reworded heading is a new one over the same text.
	if i := slices.IndexFunc(was.list[:min(len(was.list), maxSearched)], func(a document.Anchor) bool { return document.AnchorKey(a.Fragment) == document.AnchorKey(fragment) }); i >= 0 && len(is.list) <= maxSearched {
		reworded := slices.DeleteFunc(slices.Clone(is.list), func(a document.Anchor) bool {
			return a.Next == "" || a.Next != was.list[i].Next || was.has(a.Fragment)
		})
		if len(reworded) == 1 {
			p.Instead, p.IsCertain = strings.TrimSuffix(link.Target, fragment)+reworded[0].Fragment, r.doc.Slice(link.At) == link.Target
		}
	}
	r.add(p)
}

func (c *change) removedPath(r *reader, former Page, at document.Span, written string, was location) Problem {
	p := Problem{Cause: RemovedPath, At: at, Written: written, Origin: c.goneFolder(was.target())}
	target := c.successor(was.target())
	if target == "" {
		return p
	}
	// The folder that the path starts from may have moved too.
	switch {
	case was.base == path.Dir(former.Path):
		was.base = path.Dir(r.Path)
	case former.Skill != nil && r.Skill != nil && was.base == former.Skill.Dir:
		was.base = r.Skill.Dir
	}
	if p.Instead = was.leadingTo(target); was.prefix != "" && strings.Contains(p.Instead, "/../") {
		p.Instead = target
	} else if strings.HasPrefix(r.doc.Slice(at), written) && isPlain(strings.TrimPrefix(p.Instead, was.prefix)) {
		p.At.End, p.IsCertain = at.Start+len(written), true
	}
	return p
}

// goneFolder is the outermost folder that went with a path, or else the path.
func (c *change) goneFolder(name string) string {
	for path.Dir(name) != "." && !c.now.exists(path.Dir(name)) {
		name = path.Dir(name)
	}
	return name
}

// isPlain reports whether a name stays one word wherever it is put: in a link, a command or YAML.
func isPlain(name string) bool {
	return isLiteral(name) && !strings.ContainsFunc(name, func(r rune) bool { return !isPathRune(r) })
}

func (c *change) searchPaths(r *reader, former Page) {
	hasMoved := former.Path != r.Path
	for _, mark := range []string{"/", "."} {
		for at := range pathTokens(r.text, mark) {
			written := r.text[at.Start:at.End]
			if mark == "." && strings.Contains(written, "/") || !hasMoved && !c.goneParts[path.Base(written)] || strings.HasPrefix(r.text[at.End:], "..") {
				continue
			}
			was, worked := c.before.locate(former, written)
			if !worked || !c.before.isDistinctive(former, written, was) {
				continue
			}
			if _, works := r.locate(r.Page, written); works || !r.isParsed() || r.isLinkTarget(at) || r.tellsOfPast(at) || r.isMadeBySkill(at) {
				continue
			}
			// A bare name still serves for a file that only moved.
			if p := c.removedPath(r, former, at, written, was); mark == "/" || path.Base(p.Instead) != written {
				r.addRemoved(p)
			}
		}
	}
}

// isDistinctive is false for a path that may as well mean a file of the user's project, and resolved here by chance.
func (t *Tree) isDistinctive(page Page, written string, at location) bool {
	name := strings.Trim(strings.TrimPrefix(written, "./"), "/")
	isNear := at.base == path.Dir(page.Path) || page.Skill != nil && strings.HasPrefix(at.target(), page.Skill.Dir+"/")
	switch {
	case at.prefix != "":
		return true
	case page.Skill != nil && !skill.IsWithin(page.Path, at.base) && catalogue.IsSample(page.Skill.Relative(at.base)):
		return false // It is a path of the user's project, of which the skill keeps a sample.
	case strings.HasPrefix(name, ".") && path.Base(name) == "skills":
		return false // It is where a host looks, in any project.
	case !strings.Contains(name, "/"):
		return isNear && hasFileExtension(name) && !isCommonName(name)
	}
	if isNear || page.Role == Doc || t.lib.LeadsToSkill(at.target()) || t.lib.Owner(at.target()) != nil {
		return true
	}
	// A skill that tells its users to keep "docs/adr/" is often in a repository that does so too.
	return t.lib.File(at.target()) != nil && !isCommonName(path.Base(name)) && (firstFolder(name) != "docs" || page.Path[0] == '.')
}

func (r *reader) isLinkTarget(at document.Span) bool {
	return r.Role != Script && r.isInLink(at) && (r.doc.InProse(at.Start) || r.Role == Doc)
}

// isReference reports whether a span is a reference in an entry file, which the rules on references judge.
func (r *reader) isReference(at document.Span) bool {
	return r.Role == Entry && slices.ContainsFunc(r.Skill.References, func(ref skill.Reference) bool {
		return ref.At.Start < at.End && at.Start < ref.At.End && (ref.Target == nil || ref.IsPath())
	})
}

// addRemoved leaves a reference to the rules that judge it, and gives them its one right answer if it has one.
func (r *reader) addRemoved(p Problem) {
	if !r.isReference(p.At) {
		r.add(p)
	} else if p.Cause = RenamedTarget; p.IsCertain {
		r.add(p)
	}
}

var speaksOfSkills = lazy.Regexp(`(?i)\b(?:skills?|agents?|commands?|invoke|see|related|delegate|hand(?:s)?[ -]?off)\b|技能|调用|参见`)

func (c *change) searchNames(r *reader) {
	for at := range wordTokens(r.text) {
		name := r.text[at.Start:at.End]
		if successor, isGone := c.plugins[name]; isGone && r.isParsed() && c.namesPlugin(r, at) && !r.tellsOfPast(at) {
			r.add(Problem{Cause: RemovedName, At: at, Written: name, Instead: successor, IsCertain: isPlain(successor), Origin: name})
			continue
		}
		successor, isGone := c.names[name]
		if !isGone || !r.isParsed() || r.isInLink(at) || r.tellsOfPast(at) {
			continue
		}
		before, after := around(r.text, at)
		if successor != "" && !strings.Contains(name, successor) && strings.Contains(before+" "+after, successor) {
			continue // The line has both names, and so tells of the renaming.
		}
		f, qualifier := r.formAt(at)
		isCoined := strings.ContainsAny(name, "-_")
		switch {
		case f == notName, qualifier != "" && !c.before.pluginNames[qualifier] && (f == qualified || len(c.before.pluginNames) > 0):
			continue
		case f <= labelled && (r.folderNames[name] || r.pluginNames[name]):
			continue // A category or plugin still has the name.
		case f == slash && !isCoined && (!r.doc.InProse(at.Start) && strings.TrimSpace(before) != "/" || strings.HasSuffix(before, "$")):
			continue // In code it is a route or a variable.
		case f <= marked && !isCoined && (f == bare || !r.isAmongNames(at)):
			continue
		case f <= marked && !r.isAmongNames(at) && (f == bare || !speaksOfSkills.MatchString(before+" "+after) && !r.isUnderTitle(at, speaksOfSkills)):
			continue // A skill is often named after a tool or a practice, which is still there.
		case passage.At(r.doc, at).Is(passage.Story):
			continue
		}
		r.addRemoved(Problem{Cause: RemovedName, At: at, Written: name, Instead: successor, IsCertain: f > bare && isPlain(successor), Origin: name})
	}
}

// isAmongNames reports whether other skills are named beside a span, or at the same place on the lines next to it.
func (r *reader) isAmongNames(at document.Span) bool {
	before, after := around(r.text, at)
	isOther := func(text string, word document.Span) bool {
		name := text[word.Start:word.End]
		return (strings.Contains(name, "-") || word.Start > 0 && text[word.Start-1] == '`') && r.hasSkill(name) && (r.Skill == nil || name != r.Skill.Slug)
	}
	const reach = 45
	line := before[max(0, len(before)-reach):] + " " + after[:min(len(after), reach)]
	for word := range wordTokens(line) {
		if isOther(line, word) {
			return true
		}
	}
	if strings.ContainsFunc(before, func(c rune) bool { return !strings.ContainsRune(" \t-*+|`", c) }) {
		return false
	}
	number := r.doc.LineAt(at.Start)
	return slices.ContainsFunc([]int{max(number-1, 1), number + 1}, func(n int) bool {
		next := r.doc.Line(n)
		return strings.HasPrefix(next, before) && r.hasSkill(next[len(before):wordAt(next, len(before)).End])
	})
}

// namesPlugin reports whether a word stands where only a plugin's name can.
func (c *change) namesPlugin(r *reader, at document.Span) bool {
	before, after := around(r.text, at)
	if after == "" || after[0] != ':' && after[0] != '@' {
		return installsPlugin.MatchString(before) && !continuesName(after)
	}
	next := after[1:wordAt(after, 1).End]
	if after[0] == '@' {
		return c.before.markets[next] != nil
	}
	return opensName(strings.TrimSuffix(before, "/")) && c.before.hasName(next)
}
