package rules

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var referenceDanglingRule = engine.Rule{
	ID: "reference-dangling", Group: "references", Severity: finding.Warning, Reads: engine.Library | engine.Changes, Reason: finding.BrokenReference,
	Summary: lang.T("The body points to a skill that is not there", "正文指向了不存在的技能"),
	Explanation: lang.T("An agent that follows the link finds nothing. So it is when the skill exists and the path is wrong, unless the path works once the skills are installed side by side. In a review, any mention of a skill that the change removes or renames counts too, including `/slug` and `plugin:slug`. After a renaming, the fix writes the new name or path.",
		"智能体顺着链接过去会一无所获。技能存在但路径写错时也是如此，除非该路径在技能并排安装后有效。在评审中，凡是提到被本次改动删除或改名的技能都会报告，包括 `/slug` 和 `plugin:slug`。改名之后，修复会写入新的名称或路径。"),
	CheckLibrary: checkDangling,
}

func checkDangling(p *engine.Pass) {
	guesses := newGuesser(p.Lib)
	for _, s := range p.Lib.Skills {
		drafts := map[string]*engine.Draft{}
		for _, r := range s.References {
			message, help := describeDangling(p, s, r, guesses)
			if message.IsZero() {
				continue
			}
			if first := drafts[r.Slug]; first == nil {
				drafts[r.Slug] = &engine.Draft{At: r.At, Subject: r.Slug, Message: message, Help: help}
			} else {
				first.Related = append(first.Related, engine.Relation{Skill: s, At: r.At, Note: lang.T("and here", "还有这里")})
			}
		}
		for _, d := range drafts {
			// So many mean that the page is a stale index, or was copied from another library.
			if len(drafts) >= 3 {
				d.Origin = s.Main.Path
			}
			followRenamedMentions(p, s, d)
			p.Report(s, *d)
		}
	}
}

// describeDangling words what is wrong with a reference in the body, if anything is.
func describeDangling(p *engine.Pass, s *skill.Skill, r skill.Reference, guesses *guesser) (message, help lang.Text) {
	if r.Strength == skill.Declaration || p.IsUnseen(s, r) || meansForeignDependency(s, r) {
		return message, help
	}
	file := path.Join(s.RealDir(), skill.LinkPath(r.Text))
	if r.Target == nil || r.IsPath() && r.Target.Path != file {
		// A path breaks when its skill moves, even though the slug still resolves.
		gone := p.Change.Departure(s, r)
		if gone != nil && (gone.Kind == skill.Removed || gone.Kind == skill.Renamed) && (r.Target == nil || gone.Before.Path == file) {
			return describeRemoval(lang.T("%s mentions", "%s 提到了", plain.Code(s.Label)), r, gone)
		}
	}
	if missesTarget(p.Lib, s, r) {
		return lang.T("the link to the skill %s has a wrong path, %s", "指向技能 %s 的链接路径不对：%s", plain.Code(r.Slug), plain.Code(r.Text)),
			writeInstead(relativePath(s.RealDir(), r.Target.Path))
	}
	if r.Target != nil || r.IsAbsolute() {
		return message, help
	}
	switch {
	case r.Form == skill.MetaCall:
		message = lang.T("the meta-skill %s is not in this repository", "元技能 %s 不在本仓库中", plain.Code(r.Slug))
	case r.Form == skill.Linked, r.Form == skill.Pathname && r.ReadFirst && strings.HasPrefix(r.Text, "../"):
		if presence, _ := p.Lib.Lookup(file); presence == skill.Present || presence == skill.Unknown && !strings.HasPrefix(file, "..") {
			return message, help
		}
		message = lang.T("the link points to the skill %s, which is not in this repository", "链接指向的技能 %s 不在本仓库中", plain.Code(r.Slug))
	default:
		return message, help
	}
	return message, guesses.help(r.Slug, lang.T("point to a skill that exists, or remove the reference", "请改为指向现有的技能，或删除这处引用"))
}

// missesTarget reports whether a link names a skill that exists, and opens neither from its
// own folder, nor from the top of the repository, nor once the two are installed side by side.
func missesTarget(lib *skill.Library, s *skill.Skill, r skill.Reference) bool {
	if r.Form != skill.Linked || r.Target == nil || r.IsAbsolute() {
		return false
	}
	written := path.Clean(skill.LinkPath(r.Text))
	for _, dir := range []string{s.Dir, s.RealDir()} {
		if presence, _ := lib.Lookup(path.Join(dir, written)); presence != skill.Absent && presence != skill.OtherCase {
			return false
		}
	}
	return lib.File(written) == nil && !opensOnceInstalled(lib, s, written, r.Target)
}

// opensOnceInstalled knows that installing drops categories, and that a project keeps what is installed in some `skills`.
func opensOnceInstalled(lib *skill.Library, s *skill.Skill, written string, target *skill.Skill) bool {
	if !strings.HasPrefix(written, "../") {
		return strings.Contains("/"+written, "/skills/")
	}
	// The link must climb out of one skill's folder, and go down from another's.
	left, rest := s.Dir, strings.TrimPrefix(written, "../")
	for ; strings.HasPrefix(rest, "../"); rest = strings.TrimPrefix(rest, "../") {
		left = path.Dir(left)
	}
	above, found := strings.CutSuffix("/"+target.Path, "/"+rest)
	entered, _, _ := strings.Cut(rest, "/")
	return found && (left == s.Dir || lib.At(path.Join(left, skill.EntryName)) != nil) && lib.At(path.Join(".", above, entered, skill.EntryName)) != nil
}

// relativePath leads from a folder of the tree to a file in it.
func relativePath(dir, file string) string {
	relative, err := filepath.Rel(filepath.FromSlash(dir), filepath.FromSlash(file))
	if err != nil {
		return file
	}
	return filepath.ToSlash(relative)
}
