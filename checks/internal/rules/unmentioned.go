package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var folderUnmentionedRule = engine.Rule{
	ID: "folder-unmentioned", Group: "files", Severity: finding.Notice, Reads: engine.Library,
	Summary: lang.T("A `scripts` or `references` folder is never mentioned", "`scripts` 或 `references` 目录从未被提到"),
	Explanation: lang.T("An agent opens only the files that it is told about. Naming the folder, or any one file in it, is enough, in the skill in a page that it names or in its settings files. So is a script's name without its extension, or a path to the folder in another skill. Tests, build scripts, change logs, encrypted files, example skills and a file that many skills keep by convention are left alone.",
		"智能体只会打开被告知的文件。在技能中，或在技能提到的页面中，写出该目录或其中任意一个文件即可；写在它的配置文件中、只写脚本不带扩展名的名字，或由其他技能写出该目录的路径也可以。测试、构建脚本、变更记录、加密文件、示例技能，以及许多技能按惯例都有的文件不作检查。"),
	CheckSkill: checkUnmentionedFolders,
}

var (
	agentFolders = []string{"references/", "scripts/"}
	// notForAgents are the files that serve the skill's authors, or that only some program can read.
	notForAgents = lazy.Regexp(`(?i)^(?:[._]|(?:test|build|release|publish)(?:[._]|-.*\.sh$)|(?:readme|licen[cs]e|requirements|package(?:-lock)?)(?:\.|$))|[._](?:test|spec|example)\.|\.(?:enc|gpg|age|pyc|lock)$`)
	// settingsFile is read by a host or a tool without being named.
	settingsFile = lazy.Regexp(`^(?:(?:agents|hooks)/)?[^/]+\.(?:json|ya?ml|toml)$|^Makefile$`)
)

func checkUnmentionedFolders(p *engine.Pass, s *skill.Skill) {
	// At the top of a repository these folders usually serve the repository.
	if s.Unreadable() || s.Dir == "." || s.Front == nil || len(s.Files) == 1 {
		return
	}
	for _, folder := range agentFolders {
		var names []string
		for _, file := range s.Files[1:] {
			if strings.HasPrefix(s.Relative(file.Path), folder) {
				names = append(names, path.Base(file.Path))
			}
		}
		if len(names) == 0 || mentionsFolder(s.Text, folder, names) {
			continue
		}
		wanted := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return notForAgents.MatchString(name) || passage.OfFile(name).Is(passage.Story)
		})
		if len(wanted) == 0 || isExample(s) || pageMentions(s, folder, names) || engine.Shared(p.Run, foldersInPaths)[s.Slug+"/"+folder] {
			continue
		}
		p.Report(s, engine.Draft{
			At: spanOf(s, "name"), Subject: folder, Habit: folderHabit(p, folder, wanted),
			Message: lang.T("the skill never mentions %s, so an agent will not find %s", "技能从未提到 %s，智能体不会发现 %s", plain.Code(folder), lang.Names(wanted, 2)),
			Help:    lang.T("say when to use these files, or remove them", "请说明何时使用这些文件，或删除它们"),
		})
	}
}

// folderHabit takes a folder as meant if it holds only what its siblings keep too.
func folderHabit(p *engine.Pass, folder string, names []string) engine.Habit {
	const several, many = 3, 10
	sharing := many
	for _, name := range names {
		sharing = min(sharing, engine.Shared(p.Run, countFiles)[folder+name])
	}
	if sharing < several {
		return engine.Habit{Name: folder}
	}
	return engine.Habit{Name: folder + strings.Join(names, " "), Severity: finding.Off, Evident: sharing == many}
}

// fileCounts counts the skills, without mirrors, that have a file at one path.
type fileCounts map[string]int

func countFiles(r *engine.Run) fileCounts {
	counts := fileCounts{}
	for _, s := range r.Lib.Skills {
		for _, file := range s.Files[1:] {
			if !s.IsMirror() {
				counts[s.Relative(file.Path)]++
			}
		}
	}
	return counts
}

// pageMentions searches the files that the skill names, and its settings.
func pageMentions(s *skill.Skill, folder string, names []string) bool {
	return slices.ContainsFunc(s.Files[1:], func(page *skill.File) bool {
		name := s.Relative(page.Path)
		if !page.Mode.IsRegular() || !settingsFile.MatchString(name) && !strings.Contains(s.Text, path.Base(name)) && !strings.Contains(s.Text, path.Dir(name)+"/") {
			return false
		}
		content, err := page.Read()
		return err != nil || mentionsFolder(string(content), folder, names)
	})
}

// namedFolders holds SLUG/scripts/ and SLUG/references/ wherever some skill writes such a path.
type namedFolders map[string]bool

func foldersInPaths(r *engine.Run) namedFolders {
	named := namedFolders{}
	for _, s := range r.Lib.Skills {
		for _, folder := range agentFolders {
			for before, rest, found := strings.Cut(s.Text, "/"+folder); found; before, rest, found = strings.Cut(rest, "/"+folder) {
				named[before[strings.LastIndexAny(before, "/ \n`(\"'")+1:]+"/"+folder] = true
			}
		}
	}
	return named
}

func mentionsFolder(text, folder string, names []string) bool {
	bare := strings.TrimSuffix(folder, "/")
	// holdsAny first looks for what all the forms share, which most texts lack.
	holdsAny := func(shared string, forms ...string) bool {
		return strings.Contains(text, shared) && slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) })
	}
	if holdsAny(bare, folder, bare+`\`, "`"+bare+"`", "/"+bare, bare+" folder", bare+" director", bare+" 目录", bare+" 文件夹", "cd "+bare, "from "+bare+" import") {
		return true
	}
	return slices.ContainsFunc(names, func(name string) bool {
		stem, forms := strings.TrimSuffix(name, path.Ext(name)), []string{name}
		if stem != "" {
			// A host may offer each script as a tool that is named after it.
			forms = append(forms, "`"+stem+"`", "__"+stem, "[["+stem+"]]")
		}
		if folder == "scripts/" && strings.Contains(strings.Trim(stem, "_"), "_") {
			forms = append(forms, stem)
		}
		if path.Ext(name) == ".py" {
			forms = append(forms, bare+"."+stem)
		}
		return holdsAny(stem, forms...)
	})
}
