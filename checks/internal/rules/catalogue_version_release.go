package rules

import (
	"path"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// releaseHeading matches the heading of a release. A changelog's first is its newest.
var releaseHeading = lazy.Regexp(`(?m)^#{1,3} +\[?v?(\d+\.\d+\.\d+(?:-[\w.]+)?)\b(?i:(.*unreleased))?`)

// checkReleasedVersions reports a manifest that had the version of the package or changelog beside it, and is behind it now.
// Only the change shows that they are numbered together.
func (p *manifestPass) checkReleasedVersions() {
	if p.before == nil {
		return
	}
	formers := map[string]string{}
	for _, old := range p.before.files {
		formers[old.Path] = releaseOf(old.Version().String())
	}
	for _, f := range p.files {
		was, is := formers[f.Path], releaseOf(f.Version().String())
		if f.IsCatalogue || f.Format == catalogue.Other || was == "" || is == "" || p.isBehindOthers(f) {
			continue
		}
		for _, base := range []string{"package.json", "CHANGELOG.md"} {
			name := path.Join(f.Dir, base)
			if file, old := p.lib.File(name), p.before.lib.File(name); file == nil || old == nil || was == is && file.Same(old) {
				continue
			}
			release, found := p.newestRelease(name)
			old, existed := p.before.newestRelease(name)
			if found && existed && old.release() == was && comparePluginVersions(is, release.release()) < 0 && !isCommittedByWorkflow(p.Pass, f.Path) {
				p.reportBehindRelease(f, release)
				break
			}
		}
	}
}

// isBehindOthers reports whether a manifest is behind another of its folder, which checkPluginVersions speaks for.
func (p *manifestPass) isBehindOthers(f *catalogue.File) bool {
	for _, other := range p.Manifests(f.Dir) {
		if comparePluginVersions(f.Version().String(), other.Version().String()) < 0 {
			return true
		}
	}
	return false
}

func (c *catalogues) newestRelease(name string) (versionCopy, bool) {
	if !document.IsMarkdown(name) {
		return c.versionCopyIn(name)
	}
	doc, err := c.lib.Document(name)
	if err != nil {
		return versionCopy{}, false
	}
	match := releaseHeading.FindStringSubmatchIndex(doc.Text)
	if match == nil || match[4] >= 0 {
		return versionCopy{}, false
	}
	return versionCopy{doc, document.Span{Start: match[2], End: match[3]}}, true
}

func (p *manifestPass) reportBehindRelease(f *catalogue.File, release versionCopy) {
	version, right := f.Version(), plain.Code(release.release())
	d := engine.Draft{
		At: version.At, Subject: "release", Origin: "behind " + release.doc.Path,
		Related: []engine.Relation{{In: release.doc, At: release.at, Note: lang.T("says %s", "写的是 %s", right)}},
		Message: lang.T("this says %s, but after this change %s is at %s", "这里写的是 %s，但本次改动之后 %s 的版本是 %s", plain.Code(version.Text), plain.Code(release.doc.Path), right),
		Help:    lang.T("set this `version` in %s to %s", "请把 %s 中的这个 `version` 设为 %s", plain.Code(f.Path), right),
	}
	if document.IsMarkdown(release.doc.Path) {
		// Notes are often written before the release.
		d.Severity = finding.Notice
	} else {
		d.Fix, d.Replaces, d.FixTitle = jsondoc.Replace(f.Doc, version.At, jsondoc.Quote(release.release())), version.At, lang.T("Update the version", "更新版本")
	}
	p.report(nil, f, d)
}
