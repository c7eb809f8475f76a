package crossref

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"unsafe"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// Cause is what is wrong with a path or name.
type Cause int

// The causes. Those from RemovedPath on show only in a change.
const (
	MissingPath   Cause = iota // a path outside a link
	MissingLink                // a link on a page other than an entry file
	MissingAnchor              // a link's fragment
	PinnedPath                 // a path into one version of an installed plugin
	InstalledPath              // a path to a shipped file through one install folder
	UnknownName                // a skill or plugin that the repository lacks
	ManualOnly                 // a call to a skill that only the user may invoke
	RemovedPath                // a file or folder that the change deletes or moves
	RemovedAnchor              // a heading that it deletes or rewords
	RemovedName                // a skill, command, agent or plugin that it deletes or renames
	RenamedTarget              // a reference that the rules on references report, and that is here only for what to write instead
)

// Problem is one use of a path or name that does not work.
type Problem struct {
	Cause   Cause
	At      document.Span
	Written string
	// Instead is what to write, if that is known. IsCertain says that it may replace the text at At unread.
	Instead   string
	IsCertain bool
	// Origin, if set, is equal for the problems of any pages that have one cause.
	Origin string
	// Target is the skill that a ManualOnly call is for.
	Target *skill.Skill
	// IsNew is set in a change for a problem that the page did not have before.
	IsNew bool

	// isDoubtful is set where the problem is worth reporting only to the person who has just written it.
	isDoubtful bool
	// isRewrite is set where the change wrote it in place of something that worked.
	isRewrite bool
}

// Result is a page with problems, in the order of its text.
type Result struct {
	Page
	Document *document.Document
	// Former is the page before the change, or else the page itself.
	Former   Page
	Problems []Problem
}

// Input is what to analyse.
type Input struct {
	Library *skill.Library
	// Before and Changes are set for a change.
	Before  *skill.Library
	Changes []*skill.Change
	// Excluded leaves pages out.
	Excluded func(path string) bool
	// Cache may be nil. IsBase is set for the state that a change starts from.
	Cache  *cache.Cache
	IsBase bool
}

// Analyze reads every page, and returns those with problems and those that cannot be read.
func Analyze(ctx context.Context, in Input) (results []Result, skipped []skill.Skipped, err error) {
	now, err := load(in.Library)
	if err != nil {
		return nil, nil, err
	}
	now.cache, now.isBase = in.Cache, in.IsBase
	if in.IsBase {
		cache.Put(in.Cache, in.Library, now)
	}
	var c *change
	if in.Before != nil {
		before, found := cache.Get[*Tree](in.Cache, in.Before)
		if !found {
			if before, err = load(in.Before); err != nil {
				return nil, nil, err
			}
		}
		c = newChange(before, now, in.Changes)
	}
	var pages []Page
	var outside []string
	roles, err := now.roles(ctx)
	if err != nil {
		return nil, nil, err
	}
	for i, file := range in.Library.Files() {
		page, ok := Page{Path: file.Path, Role: roles[i].Role}, roles[i].isPage
		if page.Role == Script {
			ok = ok && c != nil && c.removesFiles() || (ok || now.isLibrary) && c.edits(file)
		}
		if ok && !in.Excluded(file.Path) {
			page.Skill = in.Library.Owner(file.Path)
			if pages = append(pages, page); page.Skill == nil {
				outside = append(outside, page.Path)
			}
		}
	}
	if err := in.Library.Prefetch(ctx, outside); err != nil {
		return nil, nil, err
	}
	if c != nil {
		edited := slices.DeleteFunc(outside, func(name string) bool { return !c.edits(in.Library.File(name)) })
		if err := in.Before.Prefetch(ctx, edited); err != nil {
			return nil, nil, err
		}
	}
	all, failures := make([]Result, len(pages)), make([]error, len(pages))
	if err := parallel.Each(ctx, len(pages), func(i int) { all[i], failures[i] = analyzePage(now, c, pages[i]) }); err != nil {
		return nil, nil, err
	}
	discountCopies(all)
	for i, result := range all {
		result.Problems = slices.DeleteFunc(result.Problems, func(p Problem) bool { return p.isDoubtful && !p.IsNew })
		if failures[i] != nil {
			skipped = append(skipped, skill.Skipped{Path: pages[i].Path, Cause: failures[i]})
		} else if len(result.Problems) > 0 {
			results = append(results, result)
		}
	}
	return results, skipped, nil
}

func load(lib *skill.Library) (*Tree, error) {
	catalogues, err := lib.Catalogues()
	if err != nil {
		return nil, err
	}
	return newTree(lib, catalogues), nil
}

// reader is the reading of one page in one state.
type reader struct {
	*Tree
	Page
	plugin *plugin
	doc    *document.Document
	// text is the page's text. Until doc is set it is the bytes as stored, and serves only to tell whether to parse.
	text     string
	problems []Problem
	// isSuspect is set when something did not resolve, so that the page has to be parsed.
	isSuspect bool
	judged    int
	consulted map[string]string
	// The rest are worked out on first use.
	own              *headings
	firstBrokenFence int
	provenPrefixes   map[string]bool
	otherRoots       map[string]bool
	otherBases       []string
}

// maxJudged is how many unresolved paths and names of one page are looked into. It bounds the work on a generated one.
const maxJudged = 20_000

// isParsed is asked once something fails to resolve. On the first reading it notes that, and says no.
func (r *reader) isParsed() bool {
	r.isSuspect = true
	r.judged++
	return r.doc != nil && r.judged <= maxJudged
}

func (r *reader) add(p Problem) { r.problems = append(r.problems, p) }

// read applies a search to a page: to its plain text, and then if need be to its parsed form.
func (t *Tree) read(page Page, search func(*reader)) (*reader, error) {
	r := &reader{Tree: t, Page: page, plugin: t.pluginAt(page.Path)}
	if page.Role != Entry {
		err := t.lib.File(page.Path).Peek(func(content []byte) {
			if len(content) <= document.MaxFileBytes {
				r.text = unsafe.String(unsafe.SliceData(content), len(content)) // Nothing keeps a part of it.
				search(r)
			}
		})
		if r.text, r.own, r.judged = "", nil, 0; err != nil || !r.isSuspect {
			return r, err
		}
	}
	doc, err := t.lib.Document(page.Path)
	if err == nil && !doc.Unreadable() && !doc.BodyIsSkipped() {
		r.doc, r.text = doc, doc.Text
		search(r)
	}
	return r, err
}

// search finds the problems that show in one state.
func (r *reader) search() {
	if r.Role != Script && (r.Role != Doc || !r.isInSite(r.Path)) {
		r.searchLinks()
		r.searchPaths()
		r.searchNames()
		r.searchInstalled()
	}
	if r.isTooling() {
		r.searchPluginInstalls()
	}
}

func analyzePage(now *Tree, c *change, page Page) (Result, error) {
	result := Result{Page: page, Former: page}
	key, isCacheable := readingKeyOf(now, c, page)
	found, isKnown := cache.Get[reading](now.cache, key)
	if !isKnown || !found.holdsIn(now, c) {
		var err error
		if found, err = searchPage(now, c, page); err != nil {
			return result, err
		}
		// A problem's target belongs to this state of the library.
		if isCacheable && c == nil && !slices.ContainsFunc(found.problems, func(p Problem) bool { return p.Target != nil }) {
			cache.Put(now.cache, key, found)
		}
	}
	if len(found.problems) == 0 {
		return result, nil
	}
	if now.isBase && c == nil {
		cache.Put(now.cache, baseKey{now.lib, page.Path}, found.problems)
	}
	result.Document, result.Problems = found.doc, withoutOverlaps(slices.Clone(found.problems))
	if c == nil {
		return result, nil
	}
	var old []Problem
	if former, existed := c.formerPage(page); existed {
		var err error
		if old, err = c.formerProblems(former); err != nil {
			return result, err
		}
		result.Former = former
	}
	markNew(result.Problems, old)
	return result, nil
}

func searchPage(now *Tree, c *change, page Page) (found reading, err error) {
	former, existed := c.formerPage(page)
	r, err := now.read(page, func(r *reader) {
		found.linksToHeadings = now.cache != nil && linksToOtherHeadings(r.text)
		if existed {
			c.search(r, former)
		}
		r.search()
		if c != nil {
			// The rules on removals speak for a name that the change takes away.
			r.problems = slices.DeleteFunc(r.problems, func(p Problem) bool {
				_, isGone := c.names[p.Written[strings.IndexByte(p.Written, ':')+1:]]
				return isGone && p.Cause == UnknownName && r.isReference(p.At)
			})
		}
		// It comes last, so that what knows more about a place speaks for it.
		if existed {
			c.searchRewrites(r, former)
		}
	})
	if err == nil && r.judged > maxJudged {
		err = lang.Errorf("it has over %d paths and names that lead nowhere; split it, or list it under `exclude`",
			"其中无法解析的路径和名称超过 %d 个；请拆分该文件，或把它列入 `exclude`", maxJudged)
	}
	if found.consulted = r.consulted; len(r.problems) > 0 {
		found.doc, found.problems = r.doc, r.problems
	}
	return found, err
}

// withoutOverlaps keeps one problem for each place: the first found, which is the change's if it has one.
func withoutOverlaps(problems []Problem) (kept []Problem) {
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.At.Start, b.At.Start) })
	for _, p := range problems {
		if last := len(kept) - 1; last < 0 || p.At.Start >= kept[last].At.End {
			kept = append(kept, p)
		} else if p.Cause >= RemovedPath && kept[last].Cause < RemovedPath {
			kept[last] = p
		}
	}
	return kept
}

func markNew(problems, old []Problem) {
	had := map[string]bool{}
	for _, p := range old {
		had[p.key()] = true
	}
	for i, p := range problems {
		problems[i].IsNew = p.Cause >= RemovedPath || p.isRewrite || !had[p.key()]
	}
}

// key is the same for a problem before and after a change. A path is known by its last part, so that one that was wrong all
// along does not become new with its folder's name. A wrong name for the plugin is one problem, whatever follows it.
func (p Problem) key() string {
	if p.Cause == UnknownName && p.Origin != "" {
		return p.Origin
	}
	return path.Base(p.Written)
}
