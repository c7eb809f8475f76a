package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// likeness is a way in which a finding may repeat another.
type likeness int

const (
	sameFile      likeness = iota // reached through links
	sameSkill                     // in a mirror
	sameContent                   // in a supporting file that was copied whole
	sameGenerator                 // on a line that a program writes into many skills, or in an exact copy that is no mirror
)

// copyKey is equal for findings that may be copies of each other.
type copyKey struct {
	likeness            likeness
	rule, file, message string
	subject, text       string
	severity            finding.Severity
	line, column, nth   int
}

// foldCopies folds the findings that links, mirrors and generators repeat into the one at the source.
func (r *Result) foldCopies(findings []finding.Finding) []finding.Finding {
	type ranked struct{ distance, index int }
	order := make([]ranked, len(findings))
	for i := range findings {
		order[i] = ranked{r.distanceFromSource(&findings[i]), i}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(a.distance-b.distance, a.index-b.index) })
	folded, first := make([]finding.Finding, 0, len(findings)), make(map[copyKey]int, 3*len(findings))
	for _, next := range order {
		f := findings[next.index]
		written := f.Path
		f.Path, f.Related = r.realPath(&f), slices.Clip(f.Related)
		keys := r.copyKeys(&f)
		i := slices.IndexFunc(keys, func(key copyKey) bool {
			source, found := first[key]
			return found && r.isCopy(key.likeness, &folded[source], &f)
		})
		source := len(folded)
		if i >= 0 {
			source = first[keys[i]]
			absorb(&folded[source], f, r.placeOfCopy(keys[i].likeness, &folded[source], &f, written))
		} else {
			if written != f.Path {
				f.Related, f.Repeats = append(f.Related, r.placeOfCopy(sameFile, &f, &f, written)), 1
			}
			folded = append(folded, f)
		}
		for _, key := range keys {
			if _, taken := first[key]; !taken {
				first[key] = source
			}
		}
	}
	return folded
}

// splitInherited sets apart the new findings with which a mirror or a generated copy only repeats an old one of its
// source, where the fix goes. An error stays new, since it keeps the copy from working or spreads a credential.
func (r *Result) splitInherited(fresh, old []finding.Finding) (own, inherited []finding.Finding) {
	sources := sync.OnceValue(func() map[copyKey]*finding.Finding {
		sources := map[copyKey]*finding.Finding{}
		for i := range old {
			for _, key := range r.copyKeys(&old[i]) {
				sources[key] = &old[i]
			}
		}
		return sources
	})
	for _, f := range fresh {
		repeats := func(key copyKey) bool { return sources()[key] != nil && r.isCopy(key.likeness, sources()[key], &f) }
		if f.Severity < finding.Error && r.distanceFromSource(&f) > 0 && slices.ContainsFunc(r.copyKeys(&f), repeats) {
			inherited = append(inherited, f)
		} else {
			own = append(own, f)
		}
	}
	return own, inherited
}

// distanceFromSource is least for the finding of the skill that people edit.
func (r *Result) distanceFromSource(f *finding.Finding) int {
	s := r.Library.At(f.Owner)
	switch {
	case s == nil:
		return 0
	case s.Files[0].IsLink() || f.Path != f.Owner && r.Library.Owner(f.Path) != s:
		return 3
	case len(s.Main.Mirrors) > 0 && r.isBuilt(s):
		return 2
	case s.IsMirror():
		return 1
	}
	return 0
}

// isBuilt reports whether one copy of a skill is a program's output.
func (r *Result) isBuilt(s *skill.Skill) bool {
	if top, _, _ := strings.Cut(s.Root, "/"); slices.Contains([]string{"dist", "build", "out", "generated"}, top) {
		return true
	}
	// The search for a notice is dear, and cannot tell apart copies of one length.
	other := s.Main
	if !s.IsMirror() {
		other = s.Mirrors[0]
	}
	return len(s.Text) != len(other.Text) && s.FolderLanguage() == other.FolderLanguage() && r.run.IsGenerated(s.Document)
}

// realPath follows a linked entry file, for a finding about its text. One about the link itself marks no text.
func (r *Result) realPath(f *finding.Finding) string {
	if s := r.Library.At(f.Path); s != nil && s.Files[0].IsLink() && f.Excerpt.Marked != "" {
		if target := r.Library.Target(f.Path); target != nil {
			return target.Path
		}
	}
	return f.Path
}

func (r *Result) copyKeys(f *finding.Finding) []copyKey {
	s := r.Library.At(f.Owner)
	if s == nil {
		return nil
	}
	base := copyKey{rule: f.Rule, severity: f.Severity, message: withoutPlace(f.Message, s)}
	file, mirror, other := base, base, base
	file.likeness, file.file, file.line, file.column = sameFile, f.Path, f.Line, f.Column
	if !r.holds(s, f.Path) {
		// In a file such as a manifest, one place can have a finding about each of several skills.
		file.message, other.message = f.Message, f.Message
	}
	mirror.likeness, mirror.file = sameSkill, f.Main+"\x00"+strings.TrimPrefix(f.Path, s.Dir+"/")
	mirror.subject, mirror.text, mirror.nth = withoutPlace(f.Identity.Subject, s), f.Excerpt.Marked, f.Identity.Occurrence
	switch {
	case f.Excerpt.Marked == "" || f.Group != nil:
		return []copyKey{file, mirror}
	case f.Path == f.Owner:
		other.likeness, other.text, other.nth = sameGenerator, f.Excerpt.Before+f.Excerpt.Marked+f.Excerpt.After, f.Identity.Occurrence
		other.subject = f.Identity.Subject
	default:
		other.likeness, other.file, other.line, other.column, other.text = sameContent, path.Base(f.Path), f.Line, f.Column, f.Excerpt.Marked
	}
	return []copyKey{file, mirror, other}
}

// holds reports whether a file is a skill's own, or one that it has through a link.
func (r *Result) holds(s *skill.Skill, name string) bool {
	return r.Library.Owner(name) == s || slices.ContainsFunc(s.Files, func(file *skill.File) bool {
		target := r.Library.Target(file.Path)
		return target != nil && target.Path == name
	})
}

// withoutPlace takes out of a text what tells one copy of a skill from another.
func withoutPlace(text string, s *skill.Skill) string {
	text = strings.Replace(text, plain.Code(s.Label), "", 1)
	for _, dir := range []string{s.Dir, s.Root} {
		if dir != "." {
			text = strings.ReplaceAll(strings.TrimPrefix(text, dir+"/"), "`"+dir+"/", "`")
		}
	}
	return text
}

// isCopy confirms what equal keys suggest.
func (r *Result) isCopy(how likeness, source, f *finding.Finding) bool {
	a, b := r.Library.At(source.Owner), r.Library.At(f.Owner)
	switch {
	case a == b && source.Path == f.Path:
		return false
	case how == sameSkill:
		// A translator can make the same kind of mistake elsewhere in the file.
		return a.FolderLanguage() == b.FolderLanguage() || f.Identity.Subject != "" || f.Line == source.Line
	case how == sameContent:
		return r.Library.File(source.Path).Same(r.Library.File(f.Path))
	case how == sameGenerator && a.Slug == b.Slug && a.Text == b.Text:
		return true
	case how == sameGenerator:
		// A short line, such as a fence, is alike by chance.
		const minLine = 20
		return len(f.Excerpt.Before+f.Excerpt.Marked+f.Excerpt.After) >= minLine && r.run.IsGeneratedAt(a.Document, a.LineSpan(source.Line)) && r.run.IsGeneratedAt(b.Document, b.LineSpan(f.Line))
	}
	return true
}

// placeOfCopy is where a repeated finding shows. written is its path before links were followed.
func (r *Result) placeOfCopy(how likeness, source, f *finding.Finding, written string) finding.Related {
	place, note := finding.Related{Path: written, Line: f.Line}, lang.T("the same in this copy", "这份副本中也是如此")
	switch {
	case written != f.Path:
		note = lang.T("a link to the file", "指向该文件的链接")
	case f.Path == source.Path:
		place.Path, place.Line, note = f.Owner, 1, lang.T("%s holds the file through a link", "%s 通过链接包含该文件", plain.Code(f.Skill))
	case how == sameSkill:
		note = lang.T("the same in this mirror", "这个镜像中也是如此")
	case how == sameGenerator && r.Library.At(f.Owner).Slug != r.Library.At(source.Owner).Slug:
		note = lang.T("the same line is generated here", "这里也生成了同一行")
	}
	place.Note = r.run.say(note)
	return place
}
