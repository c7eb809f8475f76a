package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var catalogueVersionRule = engine.Rule{
	ID: "catalogue-version", Group: "catalogue", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("One plugin has different versions in different files", "同一个插件在不同文件中的版本不一致"),
	Explanation: lang.T("Hosts update a plugin when its version changes, so a manifest that was left behind keeps its users on the old copy, and an entry shows a version that is not installed. Where only two hosts' manifests differ, they may be numbered apart, and it is a notice unless they agreed before the change. Versions that no host reads (a catalogue's own, an entry's for Codex, a stray `plugin.json`'s, a README's badge) count only when a change leaves them behind. A manifest that had the version of the `package.json` or changelog beside it before the change must not be behind it afterwards; for a changelog that is a notice. A skill's version that release-please is told to raise must not be behind `.release-please-manifest.json`.",
		"宿主在版本变化时才更新插件，所以落后的清单会让它的用户停留在旧副本上，落后的条目则显示一个并不会安装的版本。若只是两个宿主的清单不同，可能是各自编号，只给出提示，除非正是本次改动造成了不同。没有宿主读取的版本（插件目录自身的、Codex 条目中的、多余的 `plugin.json` 中的、README 徽章中的）只在被改动落下时才报告。改动前与同目录的 `package.json` 或更新日志版本一致的清单，改动后不得落后于它；对更新日志只给出提示。交给 release-please 提升的技能版本不得落后于 `.release-please-manifest.json`。"),
	CheckLibrary: checkCatalogues(func(p *manifestPass) {
		p.checkPluginVersions()
		p.checkCopiedVersions()
		p.checkReleasedVersions()
		p.checkMarkedVersions()
	}),
}

// statedVersion is one place that gives a plugin's version.
type statedVersion struct {
	file  *catalogue.File
	value *jsondoc.Value
	// ofCatalogue is set for the version of a catalogue with one plugin.
	ofCatalogue bool
	// stray is set in a bare plugin.json that no catalogue's host reads.
	stray bool
}

// isUnread reports whether no host acts on the version, so that it counts only once a change leaves it behind.
func (v statedVersion) isUnread() bool {
	return v.ofCatalogue || v.stray || v.file.IsCatalogue && v.file.Format == catalogue.Codex
}

func (v statedVersion) release() string { return releaseOf(v.value.Text) }

// releaseOf leaves out the parts of a version that do not tell releases apart.
func releaseOf(version string) string {
	release, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), "+")
	return release
}

// versionedPlugin is a plugin across hosts. Its name is empty unless several share the folder.
type versionedPlugin struct{ dir, name string }

// statedVersions lists the places of each plugin's version, manifests first.
func (c *catalogues) statedVersions() (order []versionedPlugin, places map[versionedPlugin][]statedVersion) {
	places = map[versionedPlugin][]statedVersion{}
	add := func(key versionedPlugin, v statedVersion) {
		if v.value.String() != "" && c.lib.File(v.file.Path).Mode.IsRegular() {
			if places[key] == nil {
				order = append(order, key)
			}
			places[key] = append(places[key], v)
		}
	}
	for _, f := range c.files {
		if !f.IsCatalogue {
			add(versionedPlugin{dir: f.Dir}, statedVersion{file: f, value: f.Get("version"), stray: c.reader(f) == catalogue.Other && f.IsBare()})
		}
	}
	for _, f := range c.files {
		sharing := map[string]int{}
		for _, e := range f.Entries {
			sharing[e.Dir]++
		}
		for _, e := range f.Entries {
			key := versionedPlugin{dir: e.Dir}
			if sharing[e.Dir] > 1 && !slices.ContainsFunc(c.Manifests(e.Dir), func(m *catalogue.File) bool { return m.Get("name").String() == e.Name }) {
				key.name = e.Name
			}
			if e.Dir == "" {
				continue
			}
			add(key, statedVersion{file: f, value: e.Get("version")})
			if len(f.Entries) == 1 {
				add(key, statedVersion{file: f, value: f.Version(), ofCatalogue: true})
			}
		}
	}
	return order, places
}

// versionDrift is a plugin whose places disagree.
type versionDrift struct {
	key      versionedPlugin
	name     string
	current  statedVersion
	behind   []statedVersion
	severity finding.Severity
	// certain is set if current is evidently the version that is meant.
	certain bool
}

// versionDrifts takes the places as they were before the change, if there is one.
func (c *catalogues) versionDrifts(former map[versionedPlugin][]statedVersion) (drifts []versionDrift) {
	order, places := c.statedVersions()
	for _, key := range order {
		was := func(v statedVersion) string {
			if i := slices.IndexFunc(former[key], func(old statedVersion) bool { return old.file.Path == v.file.Path && old.ofCatalogue == v.ofCatalogue }); i >= 0 {
				return former[key][i].release()
			}
			return ""
		}
		own := slices.DeleteFunc(slices.Clone(places[key]), statedVersion.isUnread)
		if len(own) == 0 {
			continue
		}
		drift := versionDrift{key: key, severity: finding.Notice}
		drift.current = slices.MaxFunc(own, func(a, b statedVersion) int { return comparePluginVersions(a.release(), b.release()) })
		if i := slices.IndexFunc(own, func(v statedVersion) bool { return was(v) != "" && was(v) != v.release() }); i >= 0 && was(drift.current) == drift.current.release() &&
			!slices.ContainsFunc(own, func(v statedVersion) bool { return was(v) != was(own[i]) }) {
			drift.current = own[i]
		}
		agreeing := map[string]bool{}
		for _, v := range places[key] {
			agreedBefore := was(v) != "" && was(v) == was(drift.current)
			if v.release() == drift.current.release() {
				if !v.file.IsCatalogue {
					agreeing[v.file.Path] = true
				}
			} else if agreedBefore && comparePluginVersions(v.release(), drift.current.release()) <= 0 || !v.isUnread() {
				drift.behind, drift.certain = append(drift.behind, v), drift.certain || agreedBefore && was(v) == v.release()
				if agreedBefore {
					drift.severity = finding.Warning
				}
			}
		}
		if len(drift.behind) == 0 {
			continue
		}
		withinHost := slices.ContainsFunc(drift.behind, func(v statedVersion) bool {
			return slices.ContainsFunc(own, func(other statedVersion) bool {
				return other.file.Format == v.file.Format && other.file.IsCatalogue != v.file.IsCatalogue && other.release() != v.release()
			})
		})
		if withinHost || len(agreeing) > 1 {
			drift.severity = finding.Warning
		}
		// Hosts install the manifest's version, so an entry below it is simply out of date.
		drift.certain = drift.certain || withinHost && !drift.current.file.IsCatalogue && !slices.ContainsFunc(drift.behind, func(v statedVersion) bool {
			return !v.file.IsCatalogue || comparePluginVersions(drift.current.release(), v.release()) <= 0
		})
		drift.name = cmp.Or(key.name, path.Base(key.dir))
		if manifests := c.Manifests(key.dir); key.name == "" && len(manifests) > 0 {
			drift.name = cmp.Or(manifests[0].Get("name").String(), drift.name)
		}
		drifts = append(drifts, drift)
	}
	return drifts
}

func (p *manifestPass) checkPluginVersions() {
	var former map[versionedPlugin][]statedVersion
	if p.before != nil {
		_, former = p.before.statedVersions()
	}
	drifts := p.versionDrifts(former)
	for _, drift := range drifts {
		origin := drift.key.dir + " " + drift.key.name
		if len(drifts) > maxUnfolded {
			// A step of the release is missing.
			origin = "many"
		}
		for _, v := range drift.behind {
			d := describeDrift(drift, v)
			d.Origin = origin
			p.report(nil, v.file, d)
		}
	}
}

func describeDrift(drift versionDrift, v statedVersion) engine.Draft {
	current, name := drift.current, lang.Raw(plain.Code(drift.name))
	d := engine.Draft{
		At: v.value.At, Subject: drift.key.dir + " " + drift.key.name, Severity: drift.severity,
		Related: []engine.Relation{{In: current.file.Doc, At: current.value.At, Note: lang.T("says %s", "写的是 %s", plain.Code(current.value.Text))}},
		Help:    lang.T("set this `version` in %s to %s", "请把 %s 中的这个 `version` 设为 %s", plain.Code(v.file.Path), plain.Code(current.value.Text)),
		Message: lang.T("%s is at %s here, and at %s in %s", "%[1]s 在这里的版本是 %[2]s，而在 %[4]s 中是 %[3]s",
			name, plain.Code(v.value.Text), plain.Code(current.value.Text), plain.Code(current.file.Path)),
	}
	if v.ofCatalogue {
		d.Subject += " catalogue"
		d.Message = lang.T("the catalogue is at %s, behind its one plugin %s at %s", "插件目录的版本是 %s，落后于它唯一的插件 %s 的 %s", plain.Code(v.value.Text), name, plain.Code(current.value.Text))
	}
	if drift.certain {
		d.Fix, d.Replaces = jsondoc.Replace(v.file.Doc, v.value.At, jsondoc.Quote(current.value.Text)), v.value.At
		d.FixTitle = lang.T("Update the version", "更新版本")
	}
	return d
}

// comparePluginVersions gives 0 unless both are semantic versions.
func comparePluginVersions(a, b string) int {
	a, b = "v"+strings.TrimPrefix(a, "v"), "v"+strings.TrimPrefix(b, "v")
	if !semver.IsValid(a) || !semver.IsValid(b) {
		return 0
	}
	return semver.Compare(a, b)
}
