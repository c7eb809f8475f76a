package lsp

import (
	"errors"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// occurrences are the spans of each file that the new name replaces.
type occurrences map[*document.Document][]document.Span

func (p occurrences) addFirst(doc *document.Document, at document.Span, name string) {
	if words := wordsIn(doc, at, name); len(words) > 0 {
		p[doc] = append(p[doc], words[0])
	}
}

// addLast takes the last use of a name in a span: the skill's own, in `plugin:slug` or `plugin/skills/slug`.
func (p occurrences) addLast(doc *document.Document, at document.Span, name string) {
	if words := wordsIn(doc, at, name); len(words) > 0 {
		p[doc] = append(p[doc], words[len(words)-1])
	}
}

// wordsIn lists where a name stands in a span, and not as a part of a longer one.
func wordsIn(doc *document.Document, at document.Span, name string) (words []document.Span) {
	continues := func(i int) bool {
		if i < at.Start || i >= at.End {
			return false
		}
		c := doc.Text[i]
		return c == '-' || c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
	}
	for from := at.Start; name != ""; {
		i := strings.Index(doc.Text[from:at.End], name)
		if i < 0 {
			break
		}
		word := document.Span{Start: from + i, End: from + i + len(name)}
		if from = word.End; !continues(word.Start-1) && !continues(word.End) {
			words = append(words, word)
		}
	}
	return words
}

// linkTarget is the path in the library that a link on a page leads to. It is empty for an address or an anchor.
func linkTarget(page, target string) string {
	written := skill.LinkPath(target)
	if rest, isRooted := strings.CutPrefix(written, "/"); isRooted {
		return path.Clean(rest)
	} else if written == "" {
		return ""
	}
	return path.Join(path.Dir(page), written)
}

// rewriteDeclared rewrites what the library has already resolved: names, references, links and catalogue entries.
func (r *renaming) rewriteDeclared() error {
	found := occurrences{}
	for _, s := range r.Library.Skills {
		if r.renames(s) {
			r.findOwnNames(found, s)
		}
		for _, reference := range s.References {
			if r.renames(reference.Target) {
				found.addLast(s.Document, reference.At, path.Base(reference.Slug))
			}
		}
	}
	r.findLinks(found)
	err := r.findCatalogueEntries(found)
	for doc, spans := range found {
		if r.realName(doc.Path) != doc.Path {
			continue // It is rewritten where it really is.
		}
		replacements := make([]checks.Replacement, len(spans))
		for i, at := range spans {
			replacements[i] = checks.Replacement{At: at, Text: r.name}
		}
		err = errors.Join(err, r.rewrite(doc.Path, doc, replacements))
	}
	return err
}

// findOwnNames leaves the name of a mirror that goes by another, such as one with a host's prefix.
func (r *renaming) findOwnNames(found occurrences, s *skill.Skill) {
	if name := s.Front.Get("name"); name != nil && (s.Name() == r.skill.Name() || s.Name() == s.Slug) {
		found.addFirst(s.Document, document.Span{Start: name.At.Start, End: max(name.At.End, s.LineSpan(name.LastLine).End)}, s.Name())
	}
	if s.Contract == nil {
		return
	}
	if id := s.Contract.ContractPart("skill_id"); id != nil {
		found.addFirst(s.Contract, document.Span{Start: id.At.Start, End: id.Content.End}, s.Slug)
	}
}

// findLinks finds the links, on any page, that lead into what moves.
func (r *renaming) findLinks(found occurrences) {
	for _, file := range r.Library.Files() {
		if !document.IsMarkdown(file.Path) || !file.Mode.IsRegular() {
			continue
		}
		if content, err := r.content(file.Path); err != nil || !strings.Contains(content, r.skill.Slug) {
			continue // The checks report a file that cannot be read.
		}
		doc, err := r.Library.Document(file.Path)
		if err != nil {
			continue
		}
		for _, link := range doc.Links {
			for _, at := range wordsIn(doc, link.At, link.Target) {
				r.findInPath(found, doc, at, func(written string) string { return linkTarget(doc.Path, written) })
			}
			if target := linkTarget(doc.Path, link.Target); r.moved(target) != target {
				r.findInLabel(found, doc, link)
			}
		}
	}
}

// findInLabel finds a link's text that is the skill's slug or path, and no prose.
func (r *renaming) findInLabel(found occurrences, doc *document.Document, link document.Link) {
	start := doc.LineSpan(doc.LineAt(link.At.Start)).Start
	before, isInline := strings.CutSuffix(doc.Text[start:link.At.Start], "](")
	label := document.Span{Start: start + strings.LastIndexByte(before, '[') + 1, End: start + len(before)}
	if isInline && !strings.Contains(strings.TrimSpace(doc.Slice(label)), " ") {
		found.addLast(doc, label, r.skill.Slug)
	}
}

// findInPath finds the one part of a path that has to change for it to follow the move.
func (r *renaming) findInPath(found occurrences, doc *document.Document, at document.Span, resolve func(written string) string) {
	target := resolve(doc.Slice(at))
	for _, word := range wordsIn(doc, at, r.skill.Slug) {
		if moved := r.moved(target); moved != target && resolve(doc.Text[at.Start:word.Start]+r.name+doc.Text[word.End:at.End]) == moved {
			found[doc] = append(found[doc], word)
		}
	}
}

func (r *renaming) findCatalogueEntries(found occurrences) error {
	set, err := r.Library.Catalogues()
	if err != nil {
		return err
	}
	for _, plugin := range set.Plugins {
		for _, list := range plugin.Lists {
			for _, value := range list.Value.Strings() {
				r.findInPath(found, list.File.Doc, unquoted(value), func(written string) string { return path.Join(plugin.Dir, written) })
			}
		}
		if entry := plugin.Entry; entry != nil && r.moves[entry.Path] != "" {
			found.addLast(entry.Catalogue.Doc, entry.Source.At, r.skill.Slug)
		}
		if r.isNamedAfterSkill(plugin) {
			if plugin.Entry != nil {
				found.addLast(plugin.Entry.Catalogue.Doc, plugin.Entry.Get("name").At, r.skill.Slug)
			}
			if name := plugin.Manifest.Get("name"); name.String() == r.skill.Slug {
				found.addLast(plugin.Manifest.Doc, name.At, r.skill.Slug)
			}
		}
	}
	return nil
}

// isNamedAfterSkill reports whether a plugin is no more than the skill's entry in a catalogue. One with a folder of its own keeps its name.
func (r *renaming) isNamedAfterSkill(plugin *catalogue.Plugin) bool {
	return plugin.Name() == r.skill.Slug && (plugin.Entry == nil || plugin.Entry.Name == r.skill.Slug) &&
		(r.moves[plugin.Dir] != "" || plugin.Manifest == nil && len(plugin.Lists) > 0 && len(plugin.Skills) == 1 && r.moves[plugin.Skills[0]] != "")
}

func unquoted(value *jsondoc.Value) document.Span {
	return document.Span{Start: value.At.Start + 1, End: value.At.End - 1}
}

// rewrite makes replacements in a file as it stands in the plan, of which doc is the parsed form. Line ends stay as they are.
func (r *renaming) rewrite(name string, doc *document.Document, replacements []checks.Replacement) (err error) {
	if len(replacements) == 0 {
		return nil
	}
	content, isPlanned := r.contents[name]
	if !isPlanned {
		if content, err = r.content(name); err != nil {
			return err
		}
	}
	if !utf8.ValidString(content) {
		return lang.Errorf("%s names the skill but is not UTF-8; save it as UTF-8 first", "%s 提到了该技能，但不是 UTF-8 编码；请先另存为 UTF-8", plain.Code(name))
	}
	content = strings.TrimPrefix(content, byteOrderMark)
	slices.SortFunc(replacements, func(a, b checks.Replacement) int { return b.At.Start - a.At.Start })
	done := len(doc.Text)
	for _, replacement := range replacements {
		if replacement.At.End <= done {
			at := rangeOf(doc.Text, replacement.At)
			content = content[:offsetAt(content, at.Start)] + replacement.Text + content[offsetAt(content, at.End):]
			done = replacement.At.Start
		}
	}
	r.contents[name] = content
	return nil
}
