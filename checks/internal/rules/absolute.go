package rules

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var referenceAbsoluteRule = engine.Rule{
	ID: "reference-absolute", Group: "references", Severity: finding.Warning, Reads: engine.Library,
	Summary: lang.T("Another skill is referred to by an absolute or home path", "用绝对路径或主目录路径引用了其他技能"),
	Explanation: lang.T("Each host installs skills somewhere else, so such a path works on one machine. A relative path works wherever the skills sit side by side. Left alone are a skill's own path, the usual place of a skill from elsewhere, and a folder of the library's own that its README or installation guide names. One host's folder is a single notice if the README names it or three skills use it. A path in one person's home is always reported.",
		"每个宿主的安装位置都不同，这样的路径只在一台机器上有效。相对路径则只要技能并排存放就能用。不作报告的有：技能自己的路径、外部技能的通常位置，以及 README 或安装指南中写明的本库专用目录。某个宿主的目录若在 README 中写明或被三个技能使用，只给一条提示。某个人主目录下的路径总会报告。"),
	CheckLibrary: checkAbsolute,
}

var (
	personalPath = lazy.Regexp(`(?i)^(?:file:/*)?(?:[a-z]:)?[/\\]?(?:Users|home)[/\\]`)
	homeVariable = lazy.Regexp(`^(?:~|\$\{?HOME\}?|%USERPROFILE%)`)
)

// absoluteReference is a reference by an absolute path.
type absoluteReference struct {
	skill.Reference
	from *skill.Skill
	// folder is where it expects skills to be installed, without the home folder.
	folder string
}

func checkAbsolute(p *engine.Pass) {
	var found []absoluteReference
	var skills []*skill.Skill
	users := map[string]map[*skill.Skill]bool{}
	for _, s := range p.Lib.Skills {
		for _, r := range s.References {
			if !r.IsAbsolute() || r.Slug == s.Slug || r.Target == nil && (r.Form != skill.Linked && !r.ReadFirst || !personalPath.MatchString(r.Text)) ||
				!passage.IsOrder(s.Document, r.At) && passage.At(s.Document, r.At).Is(passage.Mention) {
				continue
			}
			if r.Target != nil && r.Form == skill.Linked && strings.HasPrefix(r.Text, "/"+r.Target.Path) {
				continue // GitHub follows such a link from the top of the repository.
			}
			folder := path.Dir(path.Dir(homeVariable.ReplaceAllString(strings.ReplaceAll(r.Text, `\`, "/"), "")))
			if users[folder] == nil {
				users[folder] = map[*skill.Skill]bool{}
			}
			found, skills, users[folder][s.Main] = append(found, absoluteReference{r, s, folder}), append(skills, s), true
		}
	}
	guides := installGuides(p, skills)
	for _, r := range found {
		d := absoluteDraft(r.from, r.Reference)
		d.Origin = r.folder
		const minUsers = 3
		isInstallFolder := !personalPath.MatchString(r.Text) && strings.Count(r.folder, "/") > 1
		switch documented := isInstallFolder && guides.mention(r.from, r.folder); {
		case documented && path.Base(r.folder) != "skills":
			d.Habit = engine.Habit{Name: r.folder, Severity: finding.Off, Evident: true}
		case documented, isInstallFolder && len(users[r.folder]) >= minUsers:
			d.Habit = engine.Habit{Name: r.folder, Severity: finding.Notice, Evident: true}
		}
		p.Report(r.from, d)
	}
}

func absoluteDraft(s *skill.Skill, r skill.Reference) engine.Draft {
	relative := "../" + r.Slug + "/" + skill.EntryName
	d := engine.Draft{At: r.At, Subject: r.Slug, Message: lang.T("%s is a path on one machine", "%s 只在某一台机器上有效", plain.Code(r.Text))}
	if r.Target != nil {
		relative = relativePath(s.RealDir(), r.Target.Path)
		// Installing drops categories, so only a sibling's path holds both here and there.
		isSibling := relative == "../"+r.Slug+"/"+skill.EntryName && bareName.MatchString(r.Slug)
		if _, anchor, found := strings.Cut(r.Text, "#"); found {
			relative += "#" + anchor
		}
		if isSibling && s.Slice(r.At) == r.Text && s.IsForReading(r) {
			d.Replaces, d.Fix = repoint(s, r, relative)
			d.FixTitle = lang.T("Use a relative path", "改用相对路径")
		}
	}
	d.Help = writeInstead(relative)
	return d
}

// repoint rewrites a path, along with a link's label that only repeats it.
func repoint(s *skill.Skill, r skill.Reference, to string) (document.Span, *skill.Edit) {
	at := r.At
	for _, joint := range []string{"](", "`]("} {
		if strings.HasSuffix(leadIn(s.Document, r.At), r.Text+joint) {
			at.Start -= len(r.Text + joint)
			to += joint + to
		}
	}
	return at, replace(s.Document, at, to)
}
