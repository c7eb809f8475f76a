package skill

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// sieve rules out, once they are read, the files that only sit where a skill could.
type sieve struct {
	*finder
	// folders sums up the candidates by the folder that they lie side by side in.
	folders map[string]*neighbours
	// described are the slugs of folder skills that have frontmatter.
	described map[string]bool
	// claimed maps folders to their SKILL.md, where it claims to be a skill.
	claimed map[string]*Skill
}

type neighbours struct {
	// folderSkills counts those with a SKILL.md, and described those of them with frontmatter.
	folderSkills, described int
	// claiming counts those that claim to be skills.
	claiming int
	// named counts the flat files with a name, and misnamed those where it is not the file's.
	named, misnamed int
	// flatKeys is set if one has a key that only the host of flat skills reads.
	flatKeys bool
}

// sift returns the candidates that are skills. Blanks are listed as test data.
func (f *finder) sift(candidates []*Skill) []*Skill {
	v := sieve{f, map[string]*neighbours{}, map[string]bool{}, map[string]*Skill{}}
	for _, s := range candidates {
		v.count(s)
	}
	var skills, blanks []*Skill
	for _, s := range candidates {
		switch {
		case !v.isSkill(s):
		case s.Layout == Folder && !f.asked(s.Dir) && !f.isLinkedIn(s.Dir) && (isBlank(s) || f.isSampleEntry(s)):
			blanks = append(blanks, s)
		default:
			s.FlatHost = s.Layout == Flat && v.hasFlatHost(s)
			skills = append(skills, s)
		}
	}
	if len(skills) == 0 {
		// The blank is what such a repository offers.
		return blanks
	}
	for _, s := range blanks {
		f.Hidden, f.TestData = append(f.Hidden, s.Path), append(f.TestData, s.Path)
	}
	return skills
}

func (v *sieve) count(s *Skill) {
	dir := path.Dir(s.location())
	if v.folders[dir] == nil {
		v.folders[dir] = &neighbours{}
	}
	switch all := v.folders[dir]; {
	case path.Base(s.Path) == EntryName:
		all.folderSkills++
		if s.claimsToBeSkill() {
			all.claiming++
			v.claimed[s.Dir] = s
		}
		if !s.Has(document.NoFrontmatter) {
			all.described++
			v.described[s.Slug] = true
		}
	case s.Layout == Flat:
		all.flatKeys = all.flatKeys || hasFlatKeys(s)
		if s.hasKey("name") {
			all.named++
		}
		if s.Name() != s.Slug {
			all.misnamed++
		}
	}
}

func (s *Skill) hasKey(key string) bool { return s.Front.Get(key) != nil }

func hasFlatKeys(s *Skill) bool {
	// A site's page may list tools too, and has no name.
	return (s.hasKey("name") || !isInSite(s.Dir)) && slices.ContainsFunc([]string{"tools", "requires", "always"}, s.hasKey)
}

func (v *sieve) isSkill(s *Skill) bool {
	switch name := path.Base(s.Path); {
	case s.Layout == ContractOnly:
		return true
	case s.Layout == Flat:
		return v.isFlatSkill(s)
	case name == EntryName:
		return !v.isFragment(s) && !v.isPageOfParent(s)
	case slices.Contains(misnamedEntries, name):
		// Otherwise it is a category's index.
		return s.hasKey("name") && s.hasKey("description")
	}
	return v.isMiscasedEntry(s)
}

// isFragment reports whether a SKILL.md is a part from which a build makes a skill. A whole folder of
// such parts lies outside any skills folder, has no frontmatter, and repeats the names of real skills.
func (v *sieve) isFragment(s *Skill) bool {
	parent := path.Dir(s.Dir)
	return s.Root == "." && parent != "." && !v.isRoot(".") && v.described[s.Slug] && v.folders[parent].described == 0
}

// isMiscasedEntry tells a skill.md that was meant as SKILL.md from a page or a command about skills.
func (v *sieve) isMiscasedEntry(s *Skill) bool {
	inPlace := path.Base(s.Root) == rootName && s.Dir != s.Root && !isInSite(s.Dir) || v.isRoot(".") || s.Dir == "."
	switch {
	case s.Unreadable():
		return true
	case s.Has(document.NoFrontmatter):
		return inPlace && path.Base(s.Root) == rootName
	case inPlace:
		return !s.hasKey("title") || !s.FrontIsWhole() || s.hasKey("name")
	}
	return s.hasKey("name") && (s.Name() == s.Slug || v.folders[path.Dir(s.Dir)].folderSkills > 0 && !isInSite(s.Dir) && s.Name() != "skill")
}

func (v *sieve) isFlatSkill(s *Skill) bool {
	all := v.folders[s.Dir]
	switch {
	case s.Has(document.NoFrontmatter) && !s.Unreadable(), IsAgentDefinition(s.Front):
		return false
	case hasFlatKeys(s):
		return true
	case isInSite(s.Dir) && !all.flatKeys:
		// A site may list the skills, or a person's, with a name and a description for each.
		return s.Front.Get("name").String() == s.Slug && s.hasKey("description") && !s.hasKey("title") && !v.described[s.Slug]
	case s.Unreadable():
		return strings.Contains(strings.ReplaceAll(s.Line(1), "\x00", ""), "---")
	case s.hasKey("name"):
		return true
	case s.FrontIsWhole() && s.hasKey("title"):
		return false
	}
	// With no name of its own, it needs siblings that have one, or the layout's own folder.
	return all.named > 0 || v.isTopRoot(s.Dir) && (!s.FrontIsWhole() || s.hasKey("description") && all.folderSkills == 0)
}

func (f *finder) isTopRoot(dir string) bool { return dir == rootName || dir == "." }

// hasFlatHost reports whether a flat skill is evidently for the host whose limits we know, and not for a loader of the repository's own.
func (v *sieve) hasFlatHost(s *Skill) bool {
	const minForHabit = 3
	all := v.folders[s.Dir]
	namesFreely := all.misnamed >= minForHabit && 2*all.misnamed > all.named
	return v.options.FlatHost || !namesFreely && !strings.Contains("/"+s.Dir, "/.claude/") && (all.flatKeys || v.isTopRoot(s.Dir))
}

// isSampleEntry reports whether a SKILL.md lies loose among another skill's assets, and is no nested skill of that name.
func (f *finder) isSampleEntry(s *Skill) bool {
	return slices.Contains(sampleFolders, s.Slug) && f.insideSkill(path.Dir(s.Dir)) && !strings.Contains(s.Front.Get("name").String(), s.Slug)
}

var siteFolders = []string{"docs", "doc", "content", "site", "website", "www", "web", "pages", "public", "static", "blog", "wiki", "_data", "_posts"}

// isInSite reports whether a folder lies among documentation or a site's pages. Only the folders above the skills count.
func isInSite(dir string) bool {
	above, _, _ := strings.Cut("/"+dir+"/", "/"+rootName+"/")
	return !strings.Contains(above, "/.") && slices.ContainsFunc(strings.Split(above, "/"), func(name string) bool { return slices.Contains(siteFolders, name) })
}

var (
	blankFolder = lazy.Regexp(`(?i)^[_.]*(?:(?:skills?|plugin|new|my|blank)[-_])*(?:templates?|skeleton|boilerplate|scaffold|starter|模板)(?:[-_](?:skills?|plugin))?_*$`)
	blankName   = lazy.Regexp(`(?i)^[\[<{$%]|\{\{|^__|^(?:your|my|new)[-_ ](?:new[-_ ])?skill|^skill[-_ ]name|(?:^|[-_ ])name[-_ ]here$|^todo`)
	blankText   = lazy.Regexp(`(?i)^[\[<{$%]|\{\{|^(?:todo|tbd|replace (?:this|with|me))\b|^(?:an? )?(?:(?:brief|short|clear|concise|one[- ]\w+),? )*(?:description of|describe what)\b|^what (?:this|the|your) skill|^(?:在此|请填写|一句话(?:描述|说明))`)
)

// isBlank reports whether a skill is a form for contributors or a generator to fill in.
// The folder's name alone would also catch a skill about templates, so the text must bear it out.
func isBlank(s *Skill) bool {
	if strings.Contains(s.Dir, "{{") {
		return true
	}
	lower := strings.ToLower(s.Dir)
	if !slices.ContainsFunc([]string{"template", "skeleton", "boilerplate", "scaffold", "starter", "模板"}, func(word string) bool { return strings.Contains(lower, word) }) {
		return false
	}
	inOwn := blankFolder.MatchString(path.Base(s.Dir))
	if !inOwn && !slices.ContainsFunc(strings.Split(path.Dir(s.Dir), "/"), blankFolder.MatchString) {
		return false
	}
	if inOwn && (s.Slug[0] == '_' || s.Has(document.NoFrontmatter) || s.Description() == "") {
		return true
	}
	return blankName.MatchString(s.written("name")) || blankText.MatchString(s.written("description"))
}

// written is a value as text, also where a placeholder's brackets make YAML take it for something else.
func (s *Skill) written(key string) string {
	field := s.Front.Get(key)
	if field == nil || field.String() != "" {
		return field.String()
	}
	_, value, _ := strings.Cut(s.Line(field.Line), ":")
	return strings.TrimSpace(value)
}
