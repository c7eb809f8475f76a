// Package translate lists the descriptions and titles that need translating, and writes them back once they are.
package translate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	schema = 1

	description = "description"
	title       = "title"

	missing       = "missing"
	outdated      = "outdated"
	wrongLanguage = "wrong-language"
)

// Sheet is what `translate` prints, and what it reads back.
type Sheet struct {
	Schema       int              `json:"schema"`
	Translations []Entry          `json:"translations"`
	Skipped      []checks.Skipped `json:"skipped"`
	Notes        []string         `json:"notes"`
}

// Entry is one text to translate. Only Value is for the translator to change.
type Entry struct {
	Skill    string `json:"skill"`
	Path     string `json:"path"`
	Key      string `json:"key"`
	Language string `json:"language"`
	Status   string `json:"status"`
	Source   string `json:"source"`
	Current  string `json:"current"`
	Value    string `json:"value"`
}

// Request says what to list.
type Request struct {
	Languages []string
	// Covers picks the skills.
	Covers func(*skill.Skill) bool
	// History is nil outside git.
	History *history.History
	Locale  string
}

// List finds what needs translating in a checked library.
func List(ctx context.Context, result *checks.Result, request Request) (*Sheet, error) {
	library := result.Library
	sheet := &Sheet{Schema: schema, Translations: []Entry{}, Skipped: []checks.Skipped{}, Notes: []string{}}
	// Only the main copy is translated, and not its mirrors.
	skills := slices.DeleteFunc(slices.Clone(library.Skills), func(s *skill.Skill) bool { return s.IsMirror() || s.Layout == skill.ContractOnly })
	titled := usualTitles(skills)
	skills = slices.DeleteFunc(skills, func(s *skill.Skill) bool { return !request.Covers(s) })
	past, whole, err := firstStates(ctx, request.History, library, skills)
	if err != nil {
		return nil, err
	}
	if !whole {
		sheet.Notes = append(sheet.Notes, lang.T("Outdated translations may be missing, since that takes the whole git history.", "判断翻译是否过时需要完整的 git 历史，因此列表可能有遗漏。").In(request.Locale))
	}
	for _, s := range skills {
		var entries []Entry
		for _, part := range []string{description, title} {
			for _, language := range request.Languages {
				t := text{s, part, language}
				if status := t.status(past[t], titled[language]); status != "" {
					entries = append(entries, Entry{Skill: s.Label, Path: s.Path, Key: t.key(), Language: language, Status: status, Source: t.source(), Current: t.current()})
				}
			}
		}
		if len(entries) == 0 && s.FrontIsWhole() {
			continue
		}
		if reason := unwritable(result, s); !reason.IsZero() {
			sheet.Skipped = append(sheet.Skipped, checks.Skipped{Path: s.Path, Reason: reason.In(request.Locale)})
		} else {
			sheet.Translations = append(sheet.Translations, entries...)
		}
	}
	for _, unread := range library.Skipped {
		sheet.Skipped = append(sheet.Skipped, checks.Skipped{Path: unread.Path, Reason: lang.Explain(unread.Cause, request.Locale)})
	}
	return sheet, nil
}

// unwritable says why no translation can be written in a skill's entry file, or is zero.
func unwritable(result *checks.Result, s *skill.Skill) lang.Text {
	switch {
	case s.Front == nil || s.Front.Style != document.Bare || s.Layout == skill.ContractOnly ||
		slices.ContainsFunc(s.Faults, func(f document.Fault) bool { return f.Cause != document.ByteOrderMark }):
		return lang.T("its frontmatter cannot be edited safely; fix what `skillsteward check` says of it", "无法安全地编辑它的 frontmatter；请先修正 `skillsteward check` 指出的问题")
	case !s.Files[0].Mode.IsRegular() || s.Files[0].Source() != s.Files[0]:
		return lang.T("it is a link; translate the file that it leads to", "它是链接；请翻译它指向的文件")
	case result.IsGeneratedAt(s.Document, 1):
		return lang.T("it is generated; translate what it is generated from", "它是生成的文件；请翻译生成它的来源")
	}
	return lang.Text{}
}

// usualTitles are the languages in which most skills have a title, so that the others lack one.
func usualTitles(skills []*skill.Skill) map[string]bool {
	usual := map[string]bool{}
	for _, language := range []string{lang.English, lang.Chinese} {
		var count int
		for _, s := range skills {
			if (text{s, title, language}).current() != "" {
				count++
			}
		}
		usual[language] = 2*count > len(skills)
	}
	return usual
}

// text is a skill's description or title in one language.
type text struct {
	skill          *skill.Skill
	part, language string
}

func (t text) key() string { return t.part + "_" + t.language }

func (t text) current() string { return t.skill.Field(t.key()).String() }

func (t text) source() string {
	if t.part == title {
		return cmp.Or(t.sourceIn(t.skill.Document), t.skill.Name())
	}
	return t.sourceIn(t.skill.Document)
}

// sourceIn is what is translated, in some state of the skill's entry file.
func (t text) sourceIn(doc *document.Document) string {
	if t.part == description {
		return doc.Front.Get(description).String()
	}
	other := map[string]string{lang.English: "title_zh", lang.Chinese: "title_en"}[t.language]
	return cmp.Or(doc.Field(title).String(), doc.Field(other).String())
}

// status is empty if there is nothing to do. translated is the source that the current value was written for.
func (t text) status(translated string, titleIsUsual bool) string {
	source, current := t.source(), t.current()
	switch {
	case source == "" || strings.Contains(source, skill.Placeholder):
		return ""
	case strings.Contains(current, skill.Placeholder):
		return missing
	case current == "" && t.part == description:
		if !t.skill.Described().Has(t.language) {
			return missing
		}
	case current == "":
		if stated := t.sourceIn(t.skill.Document); stated == "" && titleIsUsual || stated != "" && !skill.LanguagesOf(stated).Has(t.language) {
			return missing
		}
	case t.part == description && !skill.LanguagesOf(current).Has(t.language):
		return wrongLanguage
	// A source that moves to the other language was itself translated, and two titles do not tell which came first.
	case translated != "" && skill.LanguagesOf(translated) == skill.LanguagesOf(source) && wording(translated) != wording(source) &&
		wording(current) != wording(source) && t.skill.Field(t.part) != nil:
		return outdated
	}
	return ""
}

// wording leaves out punctuation, spacing and capitals, which have nothing to translate.
func wording(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}

// firstStates gives, for each committed translation, the source as it was in the first commit that has that translation.
func firstStates(ctx context.Context, past *history.History, library *skill.Library, skills []*skill.Skill) (sources map[text]string, whole bool, err error) {
	pending := map[*skill.Skill][]text{}
	for _, s := range skills {
		for _, t := range []text{{s, description, lang.English}, {s, description, lang.Chinese}, {s, title, lang.English}, {s, title, lang.Chinese}} {
			if t.current() != "" {
				pending[s] = append(pending[s], t)
			}
		}
	}
	if len(pending) == 0 || past == nil {
		return nil, len(pending) == 0, nil
	}
	sources = map[text]string{}
	translated := slices.DeleteFunc(slices.Clone(skills), func(s *skill.Skill) bool { return pending[s] == nil })
	whole, err = past.Replay(ctx, library, translated, func(s *skill.Skill, doc *document.Document) bool {
		pending[s] = slices.DeleteFunc(pending[s], func(t text) bool {
			found := doc.Field(t.key()).String() == t.current()
			if found {
				sources[t] = strings.Clone(t.sourceIn(doc))
			}
			return found
		})
		return len(pending[s]) > 0
	})
	return sources, whole, err
}
