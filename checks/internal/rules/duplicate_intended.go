package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/similar"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/words"
)

var (
	languageSuffix = lazy.Regexp(`(?i)(?:[-_.](?:en|zh|cn|tw|hans|hant|ja|jp|ko|es|fr|de|pt|ru|english|chinese|中文|英文)){1,2}$`)
	// saysRetired is what the description of a kept old name says. Work on deprecated things is not matched.
	saysRetired = lazy.Regexp(`(?i)^\W*(?:deprecated|legacy alias|alias|obsolete|retired)\b|[(\[](?:deprecated|legacy|alias)\b|\b(?:skill|this) (?:is|has been) (?:now )?(?:deprecated|retired)\b|` +
		`\b(?:alias|shortcut|shorthand) (?:for|of|to)\b|\b(?:superseded|replaced) by\b|\brenamed to\b|\bcompatibility (?:alias|shim)\b|已[弃废棄廢]|已更名|的别名`)
)

// minVerbatim is the score from which a copy is reported even if it names the other skill, since the name was copied too.
const minVerbatim = 0.9

// intent tells, from names and places, which skills are alike on purpose.
type intent struct {
	run *engine.Run
	// series counts the skills whose names open with each word.
	series map[string]int
	// editions counts the matched pairs whose names differ only by a language suffix.
	editions int
	// referrers gives the skills that refer to each.
	referrers map[*skill.Skill][]*skill.Skill
}

// withoutIntended drops the matches whose authors evidently meant to have both skills.
func withoutIntended(r *engine.Run, matches []similar.Match) []similar.Match {
	if len(matches) == 0 {
		return nil
	}
	in := intent{run: r, series: map[string]int{}, referrers: map[*skill.Skill][]*skill.Skill{}}
	for _, s := range r.Lib.Skills {
		if s.IsMirror() {
			continue
		}
		in.series[seriesOf(s)]++
		for _, reference := range s.References {
			if reference.Target != nil {
				in.referrers[reference.Target.Main] = append(in.referrers[reference.Target.Main], s)
			}
		}
	}
	for _, m := range matches {
		if areEditions(m) {
			in.editions++
		}
	}
	return slices.DeleteFunc(matches, func(m similar.Match) bool {
		return in.areKeptApart(m) || in.areCompanions(m) || in.haveOwnJobs(m) || in.isChance(m) ||
			m.Score < minVerbatim && r.IsGenerated(m.A.Document) && r.IsGenerated(m.B.Document)
	})
}

// areKeptApart reports whether a user gets only one of the two. Where one host loads two of one name, duplicate-name says so.
func (in intent) areKeptApart(m similar.Match) bool {
	return m.A.Slug == m.B.Slug || bundleOf(in.run, m.A) != bundleOf(in.run, m.B) ||
		m.Kind == similar.SameJob && m.A.Root != m.B.Root ||
		areEditions(m) && (in.editions > 1 || readmeLists(in.run, m.A.Slug) && readmeLists(in.run, m.B.Slug))
}

func areEditions(m similar.Match) bool {
	return m.Kind != similar.Copy && m.A.Slug != m.B.Slug && withoutLanguage(m.A.Slug) == withoutLanguage(m.B.Slug)
}

func withoutLanguage(slug string) string { return languageSuffix.ReplaceAllString(slug, "") }

// areCompanions reports whether one skill is an alias, a port or a command for the other, or sends its reader there.
func (in intent) areCompanions(m similar.Match) bool {
	a, b := m.A, m.B
	switch {
	case isRetired(a) || isRetired(b) || in.roleOf(a) != in.roleOf(b) || isPortOf(a, b) || isPortOf(b, a):
		return true
	case m.Kind == similar.SameJob:
		// An agent never has to choose a skill that only people call.
		return a.ManualOnly() != nil || b.ManualOnly() != nil || pointsTo(a, b) || pointsTo(b, a)
	case m.Kind == similar.Translation || m.Score >= minVerbatim:
		return false
	}
	return (a.ManualOnly() == nil) != (b.ManualOnly() == nil) || pointsTo(a, b) || pointsTo(b, a)
}

// roleOf is "commands" or "agents" for a file of such a folder that a link presents as a skill.
func (in intent) roleOf(s *skill.Skill) string {
	if file := in.run.Lib.Target(s.Path); file != nil && path.Base(file.Path) != skill.EntryName {
		for folder := range strings.SplitSeq(path.Dir(file.Path), "/") {
			if folder == "commands" || folder == "agents" {
				return folder
			}
		}
	}
	return ""
}

func isRetired(s *skill.Skill) bool {
	if s.Field("deprecated").IsTrue() || strings.EqualFold(s.Field("status").String(), "deprecated") || saysRetired.MatchString(s.Description()) {
		return true
	}
	return slices.ContainsFunc(strings.Split(path.Dir(s.Dir), "/"), func(folder string) bool {
		return slices.Contains([]string{"deprecated", "archive", "archived", "legacy"}, strings.TrimLeft(folder, "_"))
	})
}

// isPortOf reports whether s is named like the other, but for a host or as its command or its help.
func isPortOf(s, other *skill.Skill) bool {
	own, others := splitName(s.Slug), splitName(other.Slug)
	return slices.ContainsFunc(own, func(word string) bool { return slices.Contains(others, word) }) &&
		slices.ContainsFunc(own, func(word string) bool {
			return (isHostWord(word) || word == "cmd" || word == "command" || word == "alias" || word == "help") && !slices.Contains(others, word)
		})
}

// pointsTo reports whether a skill's author evidently knew of the other.
func pointsTo(s, other *skill.Skill) bool {
	if s.Contains(other) || slices.ContainsFunc(s.References, func(r skill.Reference) bool { return r.Target != nil && r.Target.Main == other }) {
		return true
	}
	for _, name := range []string{other.Slug, other.Name()} {
		spellings := []string{name}
		if !strings.Contains(name, "-") {
			// Without a mark, a name of one word is too likely to be just a word.
			spellings = []string{"`" + name + "`", "`/" + name + "`", " /" + name + " ", "$" + name, name + " skill", ":" + name + "`"}
		}
		for _, spelling := range spellings {
			// The skill's own name may hold the other's.
			if strings.Count(s.Text, spelling) > strings.Count(s.Text, s.Name())*strings.Count(s.Name(), spelling) {
				return true
			}
		}
	}
	return false
}

// haveOwnJobs reports whether the names, or a third skill that routes to both, divide the work between the two.
func (in intent) haveOwnJobs(m similar.Match) bool {
	// The skills of a series, such as kotlin-testing and kotlin-patterns, share their subject's words whatever their jobs.
	const minSeries, minSameJobInSeries, minCopyInSeries = 3, 0.45, 0.8
	a, b := splitName(m.A.Slug), splitName(m.B.Slug)
	if strings.Join(a, "") == strings.Join(b, "") {
		return false
	}
	if m.Kind == similar.Translation {
		// One outline may be filled in for two jobs, each in its own language.
		return seriesOf(m.A) == seriesOf(m.B) && namesOwnJob(m.A, m.B) && namesOwnJob(m.B, m.A)
	}
	inSeries := seriesOf(m.A) == seriesOf(m.B) && in.series[seriesOf(m.A)] >= minSeries
	if m.Kind == similar.Copy {
		return inSeries && m.Score < minCopyInSeries && hasOwnWord(a, b) && hasOwnWord(b, a)
	}
	ownA, ownB := namesOwnJob(m.A, m.B), namesOwnJob(m.B, m.A)
	return ownA && ownB || inSeries && (ownA || ownB || m.Score < minSameJobInSeries || hasOwnWord(a, b) && hasOwnWord(b, a)) ||
		convertDifferently(a, b) || in.haveRouter(m.A, m.B)
}

// isChance reports whether a guess is too weak for a large library, where most skills have a neighbour on their
// subject. There, names that say what their skills do must agree as well.
func (in intent) isChance(m similar.Match) bool {
	const minLarge, minAlone, minWithNames, minWithNamesAcrossLanguages = 20, 0.6, 0.48, 0.35
	switch {
	case m.Kind != similar.SameJob || m.ByModel || m.Score >= minAlone || len(in.run.Lib.Skills) < minLarge:
		return false
	case !hasDescriptiveName(m.A) && !hasDescriptiveName(m.B):
		return false
	case m.CrossLanguage:
		return m.Score < minWithNamesAcrossLanguages || !namesAgree(m.A, m.B)
	}
	return m.Score < minWithNames || !namesAgree(m.A, m.B)
}

func hasDescriptiveName(s *skill.Skill) bool {
	return shareTerm(s.Slug, s.Description()) || len(s.Sections) > 0 && shareTerm(s.Slug, s.Sections[0].Title)
}

func namesAgree(a, b *skill.Skill) bool {
	x, y := strings.Join(splitName(a.Slug), ""), strings.Join(splitName(b.Slug), "")
	return strings.Contains(x, y) || strings.Contains(y, x) || shareTerm(withoutLanguage(a.Slug), withoutLanguage(b.Slug))
}

func shareTerm(a, b string) bool {
	inB := words.Of(b)
	return slices.ContainsFunc(words.Of(a), func(term words.Term) bool { return !term.IsFiller() && slices.Contains(inB, term) })
}

func (in intent) haveRouter(a, b *skill.Skill) bool {
	toA := map[*skill.Skill]bool{}
	for _, s := range in.referrers[a] {
		toA[s] = true
	}
	return slices.ContainsFunc(in.referrers[b], func(s *skill.Skill) bool { return toA[s] })
}

// namesOwnJob reports whether a skill's name and description have a word that the other's lack.
func namesOwnJob(s, other *skill.Skill) bool {
	own, others := words.Of(s.Description()), words.Of(other.Name()+" "+other.Description())
	return slices.ContainsFunc(words.Of(s.Name()), func(term words.Term) bool {
		return !term.IsFiller() && slices.Contains(own, term) && !slices.Contains(others, term)
	})
}

// convertDifferently tells md-to-docx from docx-to-md.
func convertDifferently(a, b []string) bool {
	i, j := slices.Index(a, "to"), slices.Index(b, "to")
	return i > 0 && j > 0 && !slices.Equal(a[i:], b[j:])
}

func hasOwnWord(name, other []string) bool {
	return slices.ContainsFunc(name, func(word string) bool { return !slices.Contains(other, word) })
}

func seriesOf(s *skill.Skill) string {
	first, _, _ := strings.Cut(s.Slug, "-")
	return first
}
