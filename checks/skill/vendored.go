package skill

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// Vendored is the set of folders and files that are copied from elsewhere and not edited here.
type Vendored map[string]bool

// Root returns the outermost vendored path that is or holds a path, or "".
func (v Vendored) Root(name string) (root string) {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if v[name] {
			root = name
		}
	}
	return root
}

// FindVendored gathers the evidence of vendoring. A credit to a source is none, since the copy may be maintained here.
// A file that cannot be read is no evidence, so a failure hides no finding.
func (l *Library) FindVendored(ctx context.Context) Vendored {
	v := Vendored{}
	for dir := range l.skillPaths {
		// Beside "internal", "external" names an audience.
		name := path.Base(dir)
		if l.byDir[dir] == nil && vendorFolder.MatchString(name) &&
			(!strings.Contains(name, "external") || !l.skillPaths[path.Join(path.Dir(dir), strings.Replace(name, "external", "internal", 1))]) {
			v[dir] = true
		}
	}
	says := make([]bool, len(l.Skills))
	_ = parallel.Each(ctx, len(says), func(i int) { // The caller learns of a cancellation from ctx.
		doc := l.Skills[i].Document
		says[i] = cache.Compute(l.cache, vendorNoticeKey{doc}, func() bool { return saysVendored(doc) })
	})
	for i, s := range l.Skills {
		if !says[i] {
			continue
		}
		if s.Layout == Flat {
			v[s.Path] = true
		} else {
			v[s.Dir] = true
		}
	}
	var names []string
	for _, file := range l.Files() {
		if file.Mode.IsRegular() && l.vendorReader(file.Path) != nil {
			names = append(names, file.Path)
		}
	}
	if len(names) == 0 || l.Prefetch(ctx, names) != nil {
		return v
	}
	const maxRecord = 1 << 20
	for _, name := range names {
		if content, err := l.File(name).Read(); err == nil && len(content) <= maxRecord {
			for _, dir := range l.vendorReader(name)(l, name, strings.TrimPrefix(string(content), "\uFEFF")) {
				v[dir] = true
			}
		}
	}
	return v
}

var (
	vendorFolder = lazy.Regexp(`(?i)^[._]?(?:vendor|vendored|externals?|(?:third|3rd)[-_]?party|upstreams?|synced|第三方)(?:[-_]skills)?$|^skills[-_](?:vendor|vendored|external|upstream)$`)
	// vendorKey includes the key that `gh skill install` adds.
	vendorKey = lazy.Regexp(`(?i)^(?:x-|_)?(?:vendored|(?:synced|vendored|mirrored)[-_]?(?:from|commit|sha)|sync[-_]?source|github-tree-sha)$`)
	// vendorNotice opens a line, or has the skill for its subject.
	vendorNotice = lazy.Regexp(`(?i)^[^\pL]*(?:note\W+)?(?:this (?:skill|file|folder|directory) (?:is|was) )?(?:auto(?:matically)?[- ]?)?(?:vendored|synced|mirrored) (?:verbatim |automatically )?from\b|^[^\pL]*(?:[本此](?:技能|文件|目录))?(?:自动)?同步自`)
	// editedHere marks a fork or a translation, whose faults are this repository's to mend.
	editedHere = lazy.Regexp(`(?i)\b(?:adapted|forked|translat(?:ed|ion)|rewritten|customi[sz]ed|(?:and|then|locally) modified|with (?:local )?(?:changes|modifications))\b|改编|翻译|翻譯|汉化`)
)

type vendorNoticeKey struct{ doc *document.Document }

func saysVendored(doc *document.Document) bool {
	for _, field := range slices.Concat(doc.Front.Entries(), doc.Front.Get("metadata").Entries()) {
		if vendorKey.MatchString(field.Key) && (field.IsTrue() || field.Kind != document.Bool && field.String() != "") {
			return true
		}
	}
	// Further down, a skill speaks of its subject.
	const noticeLines = 6
	first := doc.LineAt(doc.BodyStart)
	for n := first; n < first+noticeLines && n <= doc.LineAt(len(doc.Text)); n++ {
		if line := doc.Line(n); vendorNotice.MatchString(line) && !editedHere.MatchString(line) {
			return true
		}
	}
	return false
}
