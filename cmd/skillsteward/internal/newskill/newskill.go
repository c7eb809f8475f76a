// Package newskill starts a skill where a library keeps them, and in its shape.
package newskill

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/suggest"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/staged"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Request is the skill to start. Its folders are from the library's root.
type Request struct {
	Slug, Description string
	Meta              bool
	// In is the folder to put it in, if the user says, and From the one that the user works in.
	In, From string
	InGit    bool
	// Plugin names the plugin that should list it.
	Plugin string
}

// Plan is a new skill, staged.
type Plan struct {
	*staged.Tree
	// Entry is the path of its entry file.
	Entry string
	// Similar are the skills that may already do the job, best first.
	Similar []*skill.Skill
	// Folders are the others that it might have gone in, and Plugins those that might list it.
	Folders, Plugins []string
	// Findings are what a review of it would bring.
	Findings []checks.Finding
}

// draft is a request with what the library says about it.
type draft struct {
	Request
	library         *skill.Library
	siblings, metas []*skill.Skill
	layout          skill.Layout
	// language is that of the text, and languages are those that it must be described in.
	language  string
	languages []string
	outline   skill.Outline
}

// Stage drafts the skill and its catalogue entries, and writes nothing.
func Stage(ctx context.Context, base fs.FS, checker *staged.Checker, request Request) (*Plan, error) {
	library := checker.Before.Library
	if err := checkSlug(library, request.Slug); err != nil {
		return nil, exit.BadUsage(err)
	}
	request.Description = document.OneLine(request.Description)
	if len([]rune(request.Description)) > suggest.LongestTask || strings.ContainsFunc(request.Description, func(r rune) bool { return r == unicode.ReplacementChar || unicode.IsControl(r) }) {
		return nil, exit.BadUsage(lang.Errorf("the description is too long, or not printable UTF-8; say it in a sentence or two", "描述过长，或不是可打印的 UTF-8 文本；请用一两句话描述"))
	}
	related, similar, err := findSimilar(ctx, library, request.Description)
	if err != nil {
		return nil, err
	}
	plan, own := &Plan{Tree: staged.New(base), Similar: similar}, ownSkills(library)
	folder, others, err := chooseFolder(library, own, request, related)
	if err != nil {
		return nil, exit.BadUsage(err)
	}
	d := &draft{Request: request, library: library, metas: filter(own, (*skill.Skill).IsMeta)}
	if d.siblings = filter(library.Skills, func(s *skill.Skill) bool { return parentOf(s) == folder && (s.Dir != "." || s.Layout == skill.Flat) }); len(d.siblings) < 2 {
		d.siblings = own
	}
	d.layout, _ = mostCommon(d.siblings, func(s *skill.Skill) skill.Layout { return s.Layout })
	d.chooseLanguages(checker.Config)
	dir := path.Join(folder, d.Slug)
	plan.Folders, plan.Entry = others, map[skill.Layout]string{skill.Folder: path.Join(dir, skill.EntryName), skill.Flat: dir + ".md", skill.ContractOnly: path.Join(dir, contractName)}[d.layout]
	if library.LeadsToSkill(dir) {
		return nil, exit.BadUsage(lang.Errorf("%s holds skills already; choose another slug", "%s 中已有技能；请换一个名称", dir))
	}
	if d.outline, err = checker.Config.Outline(base, plan.Entry); err != nil {
		return nil, err
	}
	for name, content := range d.files(plan.Entry) {
		if presence, _ := library.Lookup(name); presence == skill.Present || presence == skill.OtherCase {
			return nil, exit.BadUsage(lang.Errorf("%s exists, and is not overwritten; choose another slug", "%s 已存在，不会覆盖；请换一个名称", name))
		}
		plan.Add(name, content)
	}
	after, err := plan.addToCatalogues(ctx, checker, request.Plugin)
	if err != nil {
		return nil, err
	}
	plan.Findings, _, _ = after.SinceBefore()
	return plan, nil
}

const contractName = "contract.md"

// findSimilar gives the skills on the same subject, and those of them that are close enough to do the same job.
func findSimilar(ctx context.Context, library *skill.Library, description string) (related, similar []*skill.Skill, err error) {
	// A whole description shares words with many skills, so the bar is above that for suggesting one.
	const limit, minScore = 3, 0.4
	if description == "" {
		return nil, nil, nil
	}
	answer, err := suggest.Find(ctx, library, suggest.Request{Task: description, Limit: limit})
	if err != nil {
		return nil, nil, err
	}
	for _, candidate := range answer.Candidates {
		if related = append(related, candidate.Skill); candidate.Score >= minScore {
			similar = append(similar, candidate.Skill)
		}
	}
	return related, similar, nil
}

func (d *draft) chooseLanguages(config *checks.Config) {
	d.language, d.languages = lang.English, config.Languages()
	isChinese := func(s *skill.Skill) bool { return skill.LanguagesOf(s.Description()).Chinese }
	asksForChinese := len(d.siblings) == 0 && (skill.LanguagesOf(d.Description).Chinese || d.Description == "" && config.Locale == lang.Chinese)
	if mostHave(d.siblings, isChinese) || asksForChinese || slices.Equal(d.languages, []string{lang.Chinese}) {
		d.language = lang.Chinese
	}
	// A mirror in another language is no reason for a key.
	for _, language := range []string{lang.English, lang.Chinese} {
		if !slices.Contains(d.languages, language) && mostHave(d.siblings, func(s *skill.Skill) bool {
			return s.Field("description_"+language) != nil || skill.LanguagesOf(s.Description()).Has(language)
		}) {
			d.languages = append(d.languages, language)
		}
	}
}

// files are the skill's files by path, with the line ends of its siblings.
func (d *draft) files(entry string) map[string]string {
	files := map[string]string{entry: d.frontmatter() + "\n" + d.body()}
	if d.hasContractFile() {
		files[path.Join(path.Dir(entry), contractName)] = d.contractFile()
	}
	if mostHave(d.siblings, func(s *skill.Skill) bool { return s.CRLF }) {
		for name, content := range files {
			files[name] = strings.ReplaceAll(content, "\n", "\r\n")
		}
	}
	if d.layout != skill.Flat {
		for name, content := range d.requiredFiles() {
			if name = path.Join(path.Dir(entry), name); files[name] == "" {
				files[name] = content
			}
		}
	}
	return files
}
