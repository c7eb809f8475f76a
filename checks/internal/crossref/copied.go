package crossref

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// sourceLine credits a page to somewhere on the web.
var sourceLine = lazy.Regexp(`(?im)^[\s>*_<!(-]*(?:(?:original )?source(?:[ _]url)?[*_]*\s*[:：]|(?:originally )?(?:adapted|copied|taken|mirrored|vendored|fetched|scraped|published|translated) (?:from|at)\b|` +
	`(?:来源|來源|原文|出处|出處)(?:链接|地址)?[*_]*\s*[:：]|转载自|轉載自|译自|摘自).*https?://`)

func (p Problem) isDeadLink() bool { return p.Cause == MissingLink || p.Cause == MissingAnchor }

// discountCopies finds the supporting pages that were copied from elsewhere, with links that worked only there.
// Where that is evident, only the person who adds the link is told. Where it is merely likely, a skill's pages are one finding.
func discountCopies(results []Result) {
	const minChapters = 3
	chapters, folders := map[string]int{}, map[string]bool{}
	for _, page := range results {
		if page.Role == Supporting && page.isChapter() {
			chapters[page.Skill.Path]++
			folders[path.Dir(page.Path)] = true
		}
	}
	for _, page := range results {
		if page.Role != Supporting || !slices.ContainsFunc(page.Problems, Problem.isDeadLink) {
			continue
		}
		isEvident := chapters[page.Skill.Path] >= minChapters && folders[path.Dir(page.Path)] || page.statesSource()
		isLikely := page.hasMostlyDeadLinks()
		for i := range page.Problems {
			// A link to a file that the skill has elsewhere is worth mending on any page.
			if p := &page.Problems[i]; p.isDeadLink() && isEvident && p.Instead == "" {
				p.isDoubtful = true
			} else if p.isDeadLink() && isLikely {
				p.Origin = "copied into " + page.Skill.Path
			}
		}
	}
}

func (page Result) statesSource() bool {
	const head = 600
	return sourceLine.MatchString(page.Document.Text[:min(len(page.Document.Text), head)])
}

// isChapter reports whether a page was cut from a longer one: its running text, unlike a list of contents, refers to sections that it lacks.
func (page Result) isChapter() bool {
	var first string
	for _, p := range page.Problems {
		if p.Cause != MissingAnchor || !strings.HasPrefix(p.Written, "#") {
			continue
		}
		before, _ := around(page.Document.Text, p.At)
		if label := strings.LastIndexByte(before, '['); label >= 0 {
			before = before[:label]
		}
		if opensItem.MatchString(before) {
			continue
		}
		if first != "" && first != p.Written {
			return true
		}
		first = p.Written
	}
	return false
}

// hasMostlyDeadLinks leaves out links that share a plainer cause, such as one moved folder.
func (page Result) hasMostlyDeadLinks() bool {
	const minDead = 3
	var dead, local int
	origins := map[string]bool{}
	for _, p := range page.Problems {
		if p.isDeadLink() {
			dead++
			origins[p.Origin] = true
		}
	}
	for _, link := range page.Document.Links {
		if _, _, ok := linkPath(link.Target); ok {
			local++
		}
	}
	return len(origins) >= minDead && 2*dead > local
}

// opensFromOtherBase reports whether a link works where its page is meant to be read: from the top
// of a site that is served as it is, or from an identical copy of the page in another folder.
func (r *reader) opensFromOtherBase(written string) bool {
	if r.otherBases == nil {
		r.otherBases = r.findOtherBases()
	}
	return slices.ContainsFunc(r.otherBases, func(dir string) bool { return r.exists(path.Join(dir, written)) })
}

func (r *reader) findOtherBases() []string {
	const maxCompared = 20
	bases := []string{}
	for dir := path.Dir(r.Path); dir != "." && r.Role == Doc; dir = path.Dir(dir) {
		if r.exists(dir+"/.nojekyll") || r.exists(dir+"/index.html") {
			bases = append(bases, dir)
		}
	}
	var compared int
	for _, name := range r.elsewhere(r.Page, r.Path) {
		if name == r.Path || path.Base(path.Dir(name)) != path.Base(path.Dir(r.Path)) || r.lib.Owner(name) != nil {
			continue
		}
		// A skill's copy is read where it is installed, so it needs its own files. Its README is for people.
		if r.Role == Doc || path.Base(name) == "README.md" {
			if r.consult(name); r.lib.File(r.Path).Same(r.lib.File(name)) {
				bases = append(bases, path.Dir(name))
			}
		}
		if compared++; compared == maxCompared {
			break
		}
	}
	return bases
}
