package crossref

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/words"
)

var (
	repeatNumber = lazy.Regexp(`[-_]\d+$`)
	lineFragment = lazy.Regexp(`^L\d+|=`)
	// standIn is a name that stands for any.
	standIn = lazy.Regexp(`(?i)(?:^|[/_-])(?:path/to|url|link|your|my|foo|bar|baz|x{3,}|n{3,}|yyyy|some|other)(?:[/._-]|$)|(?:x{3,}|(?-i:[A-Z](?:xx|NNN)))[/._-]|(?:^|/)(?:[a-z]|file\d?|filename|name|topic|example|script|[\w-]+[-_]name|(?-i:\w*[a-z_-][NX]+))\.\w+$|^(?:www\.|[\w.-]+\.(?:com|org|net|io|dev|cn)/)`)
)

// links yields the page's links. Before it is parsed, they are whatever looks like one, with no place.
func (r *reader) links(yield func(document.Link) bool) {
	if r.doc != nil {
		slices.Values(r.doc.Links)(yield)
		return
	}
	for target := range linkTargets(r.text) {
		if r.isSuspect || !yield(document.Link{Target: target}) {
			return
		}
	}
}

// linkPath is the path of a link that leads into the repository. It is empty for a bare fragment.
func linkPath(target string) (written, fragment string, ok bool) {
	if fragment, isBare := strings.CutPrefix(target, "#"); isBare {
		return "", fragment, true
	}
	if strings.Contains(target, "://") {
		return "", "", false
	}
	before, fragment, _ := strings.Cut(target, "#")
	written = skill.LinkPath(before)
	return written, fragment, written != "" && !strings.ContainsAny(written, "~%@:")
}

func (r *reader) searchLinks() {
	for link := range r.links {
		written, fragment, ok := linkPath(link.Target)
		// GitHub starts such a path at the top of the repository. For an agent or a site it starts elsewhere.
		if !ok || strings.HasPrefix(written, "/") && (r.Role != Doc || r.isInSite(r.Path) || !document.IsMarkdown(written) || !r.folders[firstFolder(written[1:])]) {
			continue
		}
		target, found := r.Path, true
		if written != "" {
			var at location
			at, found = r.locateLink(r.Page, written)
			target = at.target()
		}
		switch {
		case !found && r.Role != Entry && r.isFileLink(written, target) && !r.isInMainCopy(written):
			if r.isParsed() && !r.isSampleLink(link.At) && !r.opensFromOtherBase(written) {
				r.add(r.withGuess(Problem{Cause: MissingLink, At: link.At, Written: written, Origin: target}))
			}
		case !found && r.Role == Doc && path.Ext(written) == "" && r.lib.File(target+".md") != nil:
			// A site that we do not know of may serve such links, unless the page's others have the extension.
			if r.isParsed() && !r.isSampleLink(link.At) {
				r.add(Problem{Cause: MissingLink, At: link.At, Written: written, Instead: written + ".md", isDoubtful: !r.linksWithExtension()})
			}
		case found && fragment != "":
			r.checkFragment(link, target, fragment)
		}
	}
}

// linksWithExtension reports whether one of the page's first links names a Markdown file in full.
func (r *reader) linksWithExtension() bool {
	const enough = 50
	return slices.ContainsFunc(r.doc.Links[:min(len(r.doc.Links), enough)], func(link document.Link) bool {
		return strings.HasSuffix(link.Target, ".md") && !strings.Contains(link.Target, "://")
	})
}

// isFileLink tells a link to a file of this repository from a site's route, a blank, and GitHub's own pages.
func (r *reader) isFileLink(written, target string) bool {
	if leavesTree(target) && (r.Role == Doc || path.Ext(target) == "") || standIn.MatchString(written) {
		return false
	}
	isText := document.IsMarkdown(written) || isScript(written)
	switch {
	case r.Role == Doc:
		isFolder := strings.HasSuffix(written, "/")
		return (isText || isFolder) && (r.isLibrary || r.lib.LeadsToSkill(path.Dir(r.Path))) || (isText || path.Ext(written) == "") && r.isAmongSkills(target)
	case strings.HasPrefix(path.Base(r.Path), "README"):
		// Its pictures are for people, and are often left out of what ships.
		return isText
	}
	return hasFileExtension(written)
}

// isAmongSkills reports whether a path is in a folder of skills other than the top of the repository.
func (t *Tree) isAmongSkills(name string) bool {
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if t.skillParents[dir] {
			return true
		}
	}
	return false
}

var siteFiles = strings.Fields("mkdocs.yml .vitepress .vuepress docusaurus.config.js docusaurus.config.ts astro.config.mjs docs.json mint.json _config.yml book.toml " +
	"_sidebar.md conf.py hugo.toml next.config.js next.config.mjs next.config.ts")

// isInSite reports whether a generator builds a page into a site, where links follow its rules.
func (t *Tree) isInSite(name string) bool {
	for dir := name; dir != "." && len(t.sites) > 0; {
		if dir = path.Dir(dir); t.sites[dir] && (dir != "." || strings.HasPrefix(name, "docs/")) {
			return true
		}
	}
	return false
}

func (r *reader) isSampleLink(at document.Span) bool {
	return passage.At(r.doc, at).Is(passage.Sample|passage.Output|passage.Comment) || r.followsBrokenFence(at)
}

// followsBrokenFence notices a sample that nests fences of one length, after which the parser takes the sample for prose.
func (r *reader) followsBrokenFence(at document.Span) bool {
	if r.firstBrokenFence == 0 {
		r.firstBrokenFence = len(r.text) + 1
		for _, block := range r.doc.CodeBlocks {
			fence := strings.TrimSpace(r.doc.Line(r.doc.LineAt(block.At.Start)))
			if !strings.HasPrefix(fence, "````") && strings.Contains("\n"+r.doc.Slice(block.Content), "\n```") {
				r.firstBrokenFence = block.At.End
				break
			}
		}
	}
	return at.Start >= r.firstBrokenFence
}

// withGuess adds the file that a wrong path meant, if one stands out. Paths that miss one folder have one origin.
func (r *reader) withGuess(p Problem) Problem {
	from := path.Dir(r.Path)
	same := slices.DeleteFunc(r.elsewhere(r.Page, p.Written), func(name string) bool {
		return name == r.Path || r.Skill != nil && r.pluginAt(name) != r.plugin ||
			isCommonName(path.Base(name)) && path.Base(path.Dir(name)) != path.Base(path.Dir(p.Written))
	})
	if presence, actual := r.lib.Lookup(path.Join(from, p.Written)); presence == skill.OtherCase {
		same = []string{actual}
	}
	if len(same) == 1 || len(same) > 1 && sharedPrefix(same[0], r.Path) > sharedPrefix(same[1], r.Path) {
		p.Instead, p.Origin = relative(from, same[0]), path.Dir(same[0])
	} else if len(same) == 0 {
		p.Instead = r.respelled(p.Written)
	}
	return p
}

// respelled is the path of a file of the skill whose name is a slip away from the one written, or empty.
func (r *reader) respelled(written string) string {
	const maxGuesses = 5
	if r.Skill == nil || len(r.problems) > maxGuesses {
		return ""
	}
	dir, base := path.Split(written)
	folder, extension := path.Join(r.Skill.Dir, dir), path.Ext(base)
	var stems []string
	for _, file := range r.Skill.Files[:min(len(r.Skill.Files), maxSearched)] {
		name := path.Base(file.Path)
		// A file that the page also names is another one of a series.
		if gap := len(name) - len(base); path.Dir(file.Path) == folder && file.Path != r.Path && path.Ext(name) == extension && max(gap, -gap) <= 1 && !strings.Contains(r.text, name) {
			stems = append(stems, strings.TrimSuffix(name, extension))
		}
	}
	if stem := words.Closest(strings.TrimSuffix(base, extension), stems); stem != "" {
		return dir + stem + extension
	}
	return ""
}

func (r *reader) headingsAt(target string) *headings {
	if target != r.Path {
		r.consult(target)
		return r.headingsOf(target)
	}
	if r.own == nil {
		r.own = newHeadings(r.text)
	}
	return r.own
}

// isOverlay reports whether the page is in a copy of a skill for another host, which may hold only the parts that differ.
func (r *reader) isOverlay() bool {
	return r.Skill != nil && r.Skill.IsMirror() && r.Skill.FolderLanguage() == r.Skill.Main.FolderLanguage()
}

func (r *reader) checkFragment(link document.Link, target, fragment string) {
	if !isLiteral(strings.ReplaceAll(fragment, "%", "")) || r.isOverlay() {
		return
	}
	known := r.headingsAt(target)
	if known == nil || known.has(fragment) || !r.isParsed() || r.isSampleLink(link.At) {
		return
	}
	p := Problem{Cause: MissingAnchor, At: link.At, Written: link.Target, Origin: target + "#" + fragment}
	// An agent still finds a heading that has gained a number or a few words.
	key := document.AnchorKey(fragment)
	// The page's title, which comes first, holds many words by chance.
	for _, anchor := range slices.Backward(known.list[:min(len(known.list), maxSearched)]) {
		if other := document.AnchorKey(anchor.Fragment); strings.Contains(other, key) || 2*len(other) > len(key) && strings.Contains(key, other) {
			p.Instead, p.isDoubtful = strings.TrimSuffix(link.Target, fragment)+anchor.Fragment, r.Role != Doc
			break
		}
	}
	r.add(p)
}
