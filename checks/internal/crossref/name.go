package crossref

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// searchNames finds the names that can only be this repository's, and that it lacks or forbids an agent to call.
func (r *reader) searchNames() {
	r.searchPreloads()
	if len(r.pluginNames) > 0 {
		for at := range r.wordsAfter(":") {
			r.checkQualified(at)
		}
		r.searchPluginInstalls()
		r.searchBareInstalls()
	}
	r.searchCommands()
	if r.Role != Doc && len(r.manualOnly) > 0 && strings.Contains(r.text, "Skill") {
		r.searchCalls(r.manualOnly, false)
	}
	if r.Role != Doc {
		r.searchLabelled()
	}
	if r.Role == Entry {
		r.searchRelated()
	}
}

// wordsAfter yields each word that a mark joins to the word before it.
func (r *reader) wordsAfter(mark string) iter.Seq[document.Span] {
	return func(yield func(document.Span) bool) {
		for at := range indexes(r.text, mark) {
			if at > 0 && at+1 < len(r.text) && isWordByte(r.text[at-1]) && isWordByte(r.text[at+1]) && !yield(wordAt(r.text, at+1)) {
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
	other := r.otherPluginWith(name, qualifier)
	if other == nil && (!isNearMiss && !r.shipped[qualifier] || isOurs == r.hasName(name)) {
		return
	}
	before, after := around(r.text, whole)
	lead, isSlash := strings.CutSuffix(before, "/")
	isLabelled := labelAfter.MatchString(after) || labelBefore.MatchString(before) || callsTool.MatchString(before)
	// The compound name of a skill is its own label.
	isLabelled = isLabelled || isNearMiss && strings.Contains(name, "-") && r.hasSkill(name)
	if !opensName(lead) || continuesName(after) || !isSlash && !isLabelled || strings.HasSuffix(name, "-") || anyName.MatchString(name) || !r.isParsed() {
		return
	}
	if passage.At(r.doc, whole).Is(passage.Story|passage.Warning|passage.Comment) || r.tellsOfPast(whole) || r.isAboutAuthoring() || isOurs && (other == nil && r.hasFileNamed(name) || r.installsNamesake(whole)) {
		return
	}
	p := Problem{Cause: UnknownName, At: whole, Written: r.doc.Slice(whole)}
	if other != nil {
		p.Instead = other.name + ":" + name
	} else if !isOurs {
		p.Instead, p.Origin, p.isDoubtful = own.name+":"+name, qualifier, true
	}
	r.add(p)
}

// otherPluginWith finds a plugin that has a name which the qualifier's own folder lacks. It is nil unless all that has the name is in such plugins.
func (t *Tree) otherPluginWith(name, qualifier string) (other *plugin) {
	if !t.shipped[qualifier] || t.hasBrokenManifest {
		return nil
	}
	holders := slices.Clone(t.prompts[name])
	for _, s := range t.lib.Find(name) {
		holders = append(holders, s.Path)
	}
	for _, holder := range holders {
		if other = t.pluginAt(holder); other == nil || other.dir == "." || other.name == qualifier {
			return nil
		}
	}
	hasFolder := false
	for _, p := range t.plugins {
		if other == nil || p.name != qualifier {
			continue
		}
		// A link or a file in a folder of its own may supply the name.
		hasFolder = true
		if p.dir == "." || t.exists(p.dir+"/skills/"+name) || t.exists(p.dir+"/commands/"+name+".md") || t.exists(p.dir+"/agents/"+name+".md") ||
			slices.ContainsFunc(t.byBase()[name+".md"], func(file string) bool { return t.pluginAt(file) == p && !strings.Contains(file, "/references/") }) {
			return nil
		}
	}
	if !hasFolder {
		return nil
	}
	return other
}

// installsNamesake reports whether a skill has just told its reader to add a marketplace, whose plugin may share a name with one here.
func (r *reader) installsNamesake(at document.Span) bool {
	const reach = 8 << 10
	return r.Role != Doc && strings.Contains(r.text[max(0, at.Start-reach):at.Start], "marketplace add ")
}

// hasFileNamed allows for the other things that a plugin may offer by name, such as workflows and output styles.
func (t *Tree) hasFileNamed(name string) bool {
	return slices.ContainsFunc([]string{".md", ".js", ".mjs", ".toml"}, func(extension string) bool {
		return slices.ContainsFunc(t.byBase()[name+extension], func(file string) bool {
			return !strings.Contains(file, "docs/")
		})
	})
}

var anyName = lazy.Regexp(`(?i)^(?:\d|[a-z]$|x+$|(?:my|your|some|other|new|old)-|(?:foo|bar|baz|name|skills?|(?:skill|command)name|commands?|agents?|cmd|example)(?:$|[-_](?:name|[a-z])$))|-(?:name|skill)$`)

// searchLabelled judges "the `name` skill". Skills of other libraries are named so too, so the name has to be close to one here.
func (r *reader) searchLabelled() {
	// Each label is found by its rare end, since backticks are everywhere.
	for _, label := range [][2]string{{"` s", "kill"}, {"` ", "技能"}} {
		for rare := range indexes(r.text, label[1]) {
			if !strings.HasSuffix(r.text[:rare], label[0]) {
				continue
			}
			end := rare - len(label[0])
			at := wordAt(r.text, end)
			name := r.text[at.Start:at.End]
			if name == "" || !strings.HasSuffix(r.text[:at.Start], "`") || r.hasName(name) || r.pluginNames[name] || r.folderNames[name] || anyName.MatchString(name) {
				continue
			}
			meant := r.closeTo(name)
			if meant == "" || !r.isParsed() || r.isAboutAuthoring() || r.tellsOfPast(at) || passage.At(r.doc, at).Is(passage.Mention) {
				continue
			}
			if before, after := around(r.text, at); !otherSource.MatchString(before+after) && !strings.HasPrefix(after, "` skills") {
				r.add(Problem{Cause: UnknownName, At: at, Written: name, Instead: meant, isDoubtful: true})
			}
		}
	}
}

// closeTo is the one other skill whose slug is a name with words added or dropped at one end.
func (r *reader) closeTo(name string) (meant string) {
	extends := func(long, short string) bool {
		return strings.HasPrefix(long, short+"-") || strings.HasSuffix(long, "-"+short)
	}
	for _, slug := range r.slugs {
		isClose := extends(slug, name) || extends(name, slug) && strings.Contains(slug, "-")
		if !isClose || r.Skill != nil && slug == r.Skill.Slug {
			continue
		}
		if meant != "" {
			return ""
		}
		meant = slug
	}
	return meant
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
