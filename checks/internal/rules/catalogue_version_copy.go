package rules

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// versionBadge matches the version in the address of a static badge.
var versionBadge = lazy.Regexp(`(?i)/badge/(?:version|release|plugin|版本)-v?(\d+\.\d+\.\d+)-[a-z\d]`)

// versionCopy is a place that may repeat the version of a catalogue or manifest.
type versionCopy struct {
	doc *document.Document
	at  document.Span
}

func (v versionCopy) release() string { return releaseOf(v.doc.Slice(v.at)) }

// checkCopiedVersions reports the places that repeated a file's version before the change, and are behind it now.
// Only the change shows that they are meant to be equal.
func (p *manifestPass) checkCopiedVersions() {
	if p.before == nil {
		return
	}
	formers := map[string]*catalogue.File{}
	for _, old := range p.before.files {
		formers[old.Path] = old
	}
	// sources maps each place to the files that it may follow.
	sources, changed := map[string][]*catalogue.File{}, map[string]bool{}
	for _, f := range p.files {
		if old := formers[f.Path]; old != nil && f.Version().String() != "" {
			for _, name := range p.placesOfCopies(f) {
				sources[name] = append(sources[name], f)
				if old.Version().String() != f.Version().String() || !p.lib.File(name).Same(p.before.lib.File(name)) {
					changed[name] = true
				}
			}
		}
	}
	names := slices.Sorted(maps.Keys(changed))
	_ = p.lib.Prefetch(p.Context, names) // A file that cannot be read has no version.
	for _, name := range names {
		is, found := p.versionCopyIn(name)
		if !found || slices.ContainsFunc(sources[name], func(f *catalogue.File) bool { return releaseOf(f.Version().Text) == is.release() }) {
			continue
		}
		was, found := p.before.versionCopyIn(name)
		i := slices.IndexFunc(sources[name], func(f *catalogue.File) bool {
			return found && was.release() == releaseOf(formers[f.Path].Version().String()) && comparePluginVersions(is.release(), releaseOf(f.Version().Text)) < 0
		})
		if i >= 0 && !isCommittedByWorkflow(p.Pass, name) {
			p.reportVersionCopy(is, sources[name][i])
		}
	}
}

func (p *manifestPass) reportVersionCopy(v versionCopy, source *catalogue.File) {
	written, version := v.doc.Slice(v.at), source.Version()
	text := releaseOf(version.Text)
	if strings.HasPrefix(written, "v") {
		text = "v" + text
	}
	d := engine.Draft{
		In: v.doc, At: v.at, Subject: "copy", Origin: "copies of " + source.Path,
		Related: []engine.Relation{{In: p.realDoc(source), At: version.At, Note: lang.T("says %s", "写的是 %s", plain.Code(version.Text))}},
		Message: lang.T("this says %s, but after this change %s is at %s", "这里写的是 %s，但本次改动之后 %s 的版本是 %s", plain.Code(written), plain.Code(source.Path), plain.Code(version.Text)),
		Help:    lang.T("write %s", "请改为 %s", plain.Code(text)),
	}
	// A hyphen ends a badge's text.
	if !document.IsMarkdown(v.doc.Path) || !strings.Contains(text, "-") {
		d.Fix, d.Replaces, d.FixTitle = jsondoc.Replace(v.doc, v.at, text), v.at, lang.T("Update the version", "更新版本")
	}
	p.Report(nil, d)
}

// placesOfCopies lists the READMEs beside a file, and for a catalogue of several plugins the manifests that ship it whole, under its name.
func (p *manifestPass) placesOfCopies(f *catalogue.File) []string {
	names := slices.Clone(engine.Shared(p.Run, findReadmes)[f.Dir])
	if len(f.Entries) > 1 && !slices.ContainsFunc(f.Entries, func(e *catalogue.Entry) bool { return e.Dir == f.Dir }) {
		for _, m := range p.Manifests(f.Dir) {
			if m.Get("name").String() == f.Get("name").String() && slices.Contains(p.files, m) {
				names = append(names, m.Path)
			}
		}
	}
	return names
}

// readmes are by folder, translations included.
type readmes map[string][]string

func findReadmes(r *engine.Run) readmes {
	found := readmes{}
	for _, file := range r.Lib.Files() {
		if strings.HasPrefix(path.Base(file.Path), "README") && document.IsMarkdown(file.Path) && file.Mode.IsRegular() && !r.Config.Exclude.Match(file.Path) {
			found[path.Dir(file.Path)] = append(found[path.Dir(file.Path)], file.Path)
		}
	}
	return found
}

// versionCopyIn finds a page's version badge, or a manifest's version. A file that cannot be read has none.
func (c *catalogues) versionCopyIn(name string) (versionCopy, bool) {
	doc, err := c.lib.Document(name)
	if err != nil {
		return versionCopy{}, false
	}
	if !document.IsMarkdown(name) {
		root, _ := jsondoc.Parse(doc) // catalogue-syntax reports a fault.
		if v := root.Get("version"); v.String() != "" {
			return versionCopy{doc, document.Span{Start: v.At.Start + 1, End: v.At.End - 1}}, true
		}
	} else if match := versionBadge.FindStringSubmatchIndex(doc.Text); match != nil {
		return versionCopy{doc, document.Span{Start: match[2], End: match[3]}}, true
	}
	return versionCopy{}, false
}

// checkMarkedVersions holds the versions that release-please is told to raise to those that it has released.
func (p *manifestPass) checkMarkedVersions() {
	const marker, record, settings = "x-release-please-version", ".release-please-manifest.json", "release-please-config.json"
	if p.lib.Target(record) == nil || p.lib.Target(settings) == nil {
		return
	}
	var released []*jsondoc.Value
	for _, s := range p.lib.Skills {
		at := strings.Index(s.Text[:s.BodyStart], marker)
		if at < 0 {
			continue
		}
		// A marker outlives the decision to number a skill apart.
		if doc, err := p.lib.Document(settings); err != nil || !strings.Contains(doc.Text, jsondoc.Quote(s.Path)) {
			continue
		}
		if released == nil {
			doc, err := p.lib.Document(record)
			if err != nil {
				p.Skip(record, err)
				return
			}
			root, _ := jsondoc.Parse(doc) // release-please reports its own file.
			if released = root.Members(); len(released) == 0 {
				return
			}
		}
		line := s.LineSpan(s.LineAt(at))
		_, value, _ := strings.Cut(s.Text[line.Start:at], ":")
		version := strings.Trim(value, " \t\"'#v")
		if slices.ContainsFunc(released, func(v *jsondoc.Value) bool { return comparePluginVersions(version, v.String()) >= 0 }) {
			continue
		}
		p.Report(s, engine.Draft{
			At: line, Subject: marker, Origin: marker,
			Message: lang.T("the version %s is marked for release-please, which has since released %s", "版本 %s 标记为由 release-please 维护，而它已发布到 %s", plain.Code(version), plain.Code(released[0].String())),
			Help:    lang.T("set it to the version in %s", "请改成 %s 中的版本", plain.Code(record)),
		})
	}
}
