package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var (
	specKeys = strings.Fields("name description license compatibility metadata allowed-tools")
	// ourKeys are read at the top level or under metadata, with "_" or "-".
	ourKeys = strings.Fields("depends_on description_en description_zh title_en title_zh")
	// knownKeys are those whose misspelling changes what happens.
	knownKeys = slices.Concat(ourKeys, strings.Fields(`name description compatibility metadata allowed-tools disallowed-tools
		when_to_use argument-hint disable-model-invocation user-invocable`))
)

var squeezeKey = strings.NewReplacer("_", "", "-", "", " ", "", "\u200B", "", "\uFEFF", "")

// meantKey returns the known key that a key is a slip for, if its map lacks that one.
func meantKey(parent, field *document.Field, known []string) string {
	if slices.Contains(known, field.Key) || slices.Contains(ourKeys, strings.ReplaceAll(field.Key, "-", "_")) {
		return ""
	}
	key := strings.ToLower(squeezeKey.Replace(field.Key))
	for _, chinese := range []string{"cn", "zhcn", "zhhans"} {
		if stem, found := strings.CutSuffix(key, chinese); found && (stem == "description" || stem == "title") {
			key = stem + "zh"
		}
	}
	for _, candidate := range known {
		squeezed := squeezeKey.Replace(candidate)
		// A translation into a third language differs from ours by just its last letters.
		slips := min(len(squeezed)/7, 2)
		if stem, _, translated := strings.Cut(candidate, "_"); translated && skill.IsTranslation(candidate) && strings.HasPrefix(key, stem) ||
			candidate == "description" && len(key) > len(candidate)+1 {
			slips = 0
		}
		if gap := len(key) - len(squeezed); gap <= slips && -gap <= slips && levenshtein.ComputeDistance(key, squeezed) <= slips {
			if parent.Get(candidate) != nil {
				return ""
			}
			return candidate
		}
	}
	return ""
}

// respellKey leaves a key that names its language another way, since the library's own tools may
// read it, and a key that is one of two slips for the same key.
func respellKey(s *skill.Skill, parent, field *document.Field, key string) *skill.Edit {
	if s.Slice(field.KeyAt) != field.Key || len(s.Faults) > 0 ||
		skill.IsTranslation(key) && !strings.EqualFold(squeezeKey.Replace(field.Key), squeezeKey.Replace(key)) {
		return nil
	}
	if slices.ContainsFunc(parent.Entries(), func(other *document.Field) bool {
		return other != field && meantKey(parent, other, []string{key}) == key
	}) {
		return nil
	}
	return replace(s.Document, field.KeyAt, key)
}

// missingKey points at the key that was meant to be the missing one, if there is one.
func missingKey(s *skill.Skill, key string, help lang.Text) engine.Draft {
	d := engine.Draft{At: s.LineSpan(1), Message: lang.T("the skill has no %s", "技能没有 %s", plain.Code(key)), Help: help}
	if empty := s.Front.Get(key); empty != nil {
		d.At, d.Message = empty.KeyAt, lang.T("%s is empty", "%s 是空的", plain.Code(key))
	}
	for _, field := range s.Front.Entries() {
		if meantKey(s.Front, field, knownKeys) == key {
			d.At, d.Replaces, d.Fix = field.KeyAt, field.KeyAt, respellKey(s, s.Front, field, key)
			d.FixTitle = respellTitle
			d.Help = lang.T("write %s in place of %s", "请把 %[2]s 改成 %[1]s", plain.Code(key), plain.Code(field.Key))
		}
	}
	return d
}

var frontmatterKeySpellingRule = engine.Rule{
	ID: "frontmatter-key-spelling", Group: "frontmatter", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A key is a near miss of a known key", "某个键与已知的键只差一点"),
	Explanation: lang.T("Hosts ignore keys that they do not know, so `allowed_tools` or `user-invokable` does nothing and says nothing. Keys of your own are fine, and so is another spelling of `description_zh` and its kin that three skills share. One slip in many skills is one finding.",
		"宿主会忽略不认识的键，所以 `allowed_tools` 或 `user-invokable` 既不生效也不报错。自定义的键没有问题；`description_zh` 这类键的另一种写法若有三个技能共用，也没有问题。多个技能中的同一处笔误只算一个问题。"),
	CheckSkill: func(p *engine.Pass, s *skill.Skill) {
		checkSpelling(p, s, s.Front, knownKeys)
		checkSpelling(p, s, s.Front.Get("metadata"), ourKeys)
	},
}

func checkSpelling(p *engine.Pass, s *skill.Skill, parent *document.Field, known []string) {
	for _, field := range parent.Entries() {
		// Web pages and input methods give such spaces. The key lands at another level, under another name.
		if first, _ := utf8.DecodeRuneInString(field.Key); first > unicode.MaxASCII && unicode.IsSpace(first) {
			p.Report(s, engine.Draft{
				At: field.KeyAt, Subject: field.Key,
				Message: lang.T("%s is indented with no-break or full-width spaces, which YAML takes for part of the key", "%s 用不换行空格或全角空格缩进，YAML 会把它们当成键的一部分", plain.Code(strings.TrimSpace(field.Key))),
				Help:    lang.T("indent with plain spaces", "请改用普通空格缩进"),
			})
			continue
		}
		// The rules about a missing name or description give this advice themselves.
		if key := meantKey(parent, field, known); key != "" && key != "name" && key != "description" && (!slices.Contains(ourKeys, key) || s.Field(key) == nil) {
			p.Report(s, engine.Draft{
				At: field.KeyAt, Subject: field.Key, Replaces: field.KeyAt, Fix: respellKey(s, parent, field, key), FixTitle: respellTitle,
				Origin: field.Key, Habit: spellingHabit(field.Key, key),
				Message: lang.T("%s is not a key that anything reads", "没有任何程序会读取键 %s", plain.Code(field.Key)),
				Help:    didYouMean(key),
			})
		}
	}
}

// spellingHabit takes a translation's key that several skills share for one that the library's own tools read.
// A key that hosts would read stays a mistake however many make it.
func spellingHabit(written, meant string) engine.Habit {
	if skill.IsTranslation(meant) {
		return engine.Habit{Name: written, Severity: finding.Off, MinSharing: 3}
	}
	return engine.Habit{Name: written}
}
