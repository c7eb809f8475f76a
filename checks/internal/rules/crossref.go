package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/crossref"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// crossrefs are the pages whose paths or names lead nowhere.
type crossrefs struct {
	pages   []crossref.Result
	skipped []skill.Skipped
	// missingLinks are by the path of their page, for pages that are no entry files.
	missingLinks map[string][]document.Span
	// renamedTargets are by the path of their entry file.
	renamedTargets map[string][]crossref.Problem
}

func findCrossrefs(r *engine.Run) *crossrefs {
	in := crossref.Input{Library: r.Lib, Excluded: r.Config.Exclude.Match, Cache: r.Cache, IsBase: r.IsBase}
	if r.Change != nil {
		in.Before, in.Changes = r.Change.Before, r.Change.All()
	}
	pages, skipped, err := crossref.Analyze(r.Context, in)
	if err != nil {
		skipped = []skill.Skipped{{Path: ".", Cause: err}}
	}
	missingLinks, renamedTargets := map[string][]document.Span{}, map[string][]crossref.Problem{}
	for i := range pages {
		page := &pages[i]
		page.Problems = slices.DeleteFunc(page.Problems, func(problem crossref.Problem) bool { return linksToLaterFolder(r, page.Path, problem) })
		for _, problem := range page.Problems {
			switch name := page.Document.Path; problem.Cause {
			case crossref.MissingLink:
				missingLinks[name] = append(missingLinks[name], problem.At)
			case crossref.RenamedTarget:
				renamedTargets[name] = append(renamedTargets[name], problem)
			default:
			}
		}
	}
	return &crossrefs{pages, skipped, missingLinks, renamedTargets}
}

// linksToLaterFolder recognises a link to a folder that a build makes or a submodule fills.
func linksToLaterFolder(r *engine.Run, page string, problem crossref.Problem) bool {
	if problem.Cause != crossref.MissingLink || !strings.HasSuffix(problem.Written, "/") {
		return false
	}
	folder := path.Join(path.Dir(page), problem.Written)
	return r.IsGitIgnored(folder) || slices.ContainsFunc(engine.Shared(r, findSubmodules), func(name string) bool { return skill.IsWithin(folder, name) })
}

// pageWording words the finding about one page. written lists its paths or names, and first is the one that it stands on.
type pageWording func(page crossref.Result, first crossref.Problem, written lang.Text) engine.Draft

// reportPages makes one finding for each page with problems of a cause. A review makes a second
// of those that the change brings, so that an old problem on the page hides no new one.
func reportPages(p *engine.Pass, cause crossref.Cause, word pageWording) {
	found := engine.Shared(p.Run, findCrossrefs)
	for _, skipped := range found.skipped {
		p.Skip(skipped.Path, skipped.Cause)
	}
	for _, page := range found.pages {
		for _, isNew := range []bool{false, true} {
			problems := slices.DeleteFunc(slices.Clone(page.Problems), func(q crossref.Problem) bool { return q.Cause != cause || q.IsNew != isNew })
			if len(problems) > 0 {
				p.Report(page.Skill, pageDraft(page, problems, word))
			}
		}
	}
}

func pageDraft(page crossref.Result, problems []crossref.Problem, word pageWording) engine.Draft {
	const maxNamed, maxRelated = 3, 100
	var written []string
	var related []engine.Relation
	seen := map[string]bool{}
	for i, problem := range problems {
		if !seen[problem.Written] {
			seen[problem.Written], written = true, append(written, strings.ReplaceAll(problem.Written, "`", "'"))
		}
		note := lang.Raw(plain.Code(problem.Written))
		if problem.Instead != "" {
			note = lang.T("%s, for %s", "%s，应为 %s", note, plain.Code(problem.Instead))
		}
		if i > 0 && i <= maxRelated {
			related = append(related, engine.Relation{In: page.Document, At: problem.At, Note: note})
		}
	}
	first := problems[0]
	d := word(page, first, lang.Names(written, maxNamed))
	d.In, d.At, d.Related = page.Document, first.At, append(related, d.Related...)
	if page.Former.Skill != nil && page.Role != crossref.Entry {
		d.Subject = page.Former.Skill.Relative(page.Former.Path)
	}
	// Pages with one cause are reported together, unless each has its own fix to offer.
	d.Replaces, d.Fix = replaceAll(page.Document, problems)
	if d.Fix == nil && !slices.ContainsFunc(problems, func(other crossref.Problem) bool { return other.Origin != first.Origin }) {
		d.Origin = first.Origin
	}
	if first.IsNew {
		d.Subject += " gains " + first.Written
	}
	return d
}

// maxFixLines is how many lines one fix may rewrite.
const maxFixLines = 20

// replaceAll writes each problem's one right answer. A fix is a single edit, so the problems have to stand close together.
func replaceAll(doc *document.Document, problems []crossref.Problem) (document.Span, *skill.Edit) {
	all := document.Span{Start: problems[0].At.Start, End: problems[len(problems)-1].At.End}
	first, last := doc.LineAt(all.Start), doc.LineAt(all.End)
	if last-first >= maxFixLines || slices.ContainsFunc(problems, func(p crossref.Problem) bool { return !p.IsCertain }) {
		return document.Span{}, nil
	}
	var text strings.Builder
	from := doc.LineSpan(first).Start
	for _, problem := range problems {
		text.WriteString(doc.Text[from:problem.At.Start] + problem.Instead)
		from = problem.At.End
	}
	text.WriteString(doc.Text[from:doc.LineSpan(last).End])
	return all, &skill.Edit{Line: first, Remove: last - first + 1, Insert: strings.Split(text.String(), "\n")}
}

// suggestion offers what a wrong path or name was meant to be, if that is known.
func suggestion(problem crossref.Problem, otherwise lang.Text) lang.Text {
	switch {
	case problem.Instead == "":
		return otherwise
	case problem.Cause >= crossref.RemovedPath:
		return lang.T("%s is now %s", "%s 现在是 %s", plain.Code(problem.Written), plain.Code(problem.Instead))
	}
	return didYouMean(problem.Instead)
}
