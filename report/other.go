package report

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/catalogue"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var (
	indexName = lazy.Regexp(`(?i)^(?:readme|index|catalog(?:ue)?|skills?|agents|claude|llms)(?:[._-].*)?\.(?:md|txt|json|ya?ml)$`)
	slugLike  = lazy.Regexp(`[\pL\pN_-]+`)
)

// describeOtherFiles says what became of manifests and indexes, and names the other files outside skills.
func (r *Review) describeOtherFiles(ctx context.Context) (details []detail) {
	const maxRead, maxDescribed = 200, 8
	var respaced detail
	if names := slices.DeleteFunc(slices.Clone(r.otherFiles), func(name string) bool { return !r.isRespacedEntry(name) }); len(names) > 0 {
		respaced.text = lang.T("Only line ends or blank lines changed in %s", "%s 只有换行符或空行的变化", some(r.linkFiles(&respaced, names), 3))
		details = append(details, respaced)
	}
	listsChange := slices.ContainsFunc(r.Changes, func(c Change) bool {
		return c.Kind == skill.Added || c.Kind == skill.Removed || c.Kind == skill.Renamed
	})
	var read, rest []string
	for _, name := range r.otherFiles {
		if r.isRespacedEntry(name) {
			continue
		}
		if len(read) < maxRead && (isManifest(name) || listsChange && indexName.MatchString(path.Base(name))) {
			read = append(read, name)
		} else {
			rest = append(rest, name)
		}
	}
	for _, library := range []*skill.Library{r.before, r.after} {
		// A file that cannot be fetched is only named.
		_ = library.Prefetch(ctx, slices.DeleteFunc(slices.Clone(read), func(name string) bool { return library.File(name) == nil }))
	}
	// Files that changed in the same way share a line.
	var texts []lang.Text
	files := map[string][]string{}
	for _, name := range read {
		text := r.describeFile(name)
		if text.IsZero() {
			rest = append(rest, name)
			continue
		}
		key := text.In(lang.English)
		if files[key] = append(files[key], name); len(files[key]) == 1 {
			texts = append(texts, text)
		}
	}
	for i, text := range texts {
		if names := files[text.In(lang.English)]; i < maxDescribed {
			var d detail
			d.text = lang.T("%s: %s", "%s：%s", some(r.linkFiles(&d, names), 2), text)
			details = append(details, d)
		} else {
			rest = append(rest, names...)
		}
	}
	slices.Sort(rest)
	return withoutEmpty(append(details, r.nameFiles(rest)))
}

// isRespacedEntry is true of an entry file that differs in too little for its skill to count as changed.
func (r *Review) isRespacedEntry(name string) bool {
	old, current := r.before.At(name), r.after.At(name)
	return old != nil && current != nil && (old.CRLF != current.CRLF || old.Text != current.Text) && oneLine(old.Text) == oneLine(current.Text)
}

func (r *Review) changesManifest() bool { return slices.ContainsFunc(r.otherFiles, isManifest) }

func isManifest(name string) bool {
	return catalogue.IsManifestPath(name) || slices.Contains([]string{"plugin.json", "marketplace.json"}, path.Base(name))
}

func (r *Review) linkFiles(d *detail, names []string) (items []lang.Text) {
	for _, name := range names {
		items = append(items, lang.Raw(d.code(name, longestName, place{path: name, inBase: r.after.File(name) == nil})))
	}
	return items
}

// nameFiles names a few files, and counts many by their top folder.
func (r *Review) nameFiles(names []string) (d detail) {
	const maxNamed, maxFolders = 8, 14
	items := r.linkFiles(&d, names)
	if len(names) > maxNamed {
		folders := map[string][]string{}
		items = nil
		for _, name := range names {
			// What a host runs by itself is never hidden in a count.
			if slices.Contains([]string{"hooks.json", ".mcp.json", "mcp.json", "settings.json"}, path.Base(name)) {
				items = append(items, r.linkFiles(&d, []string{name})...)
				continue
			}
			top, _, _ := strings.Cut(name, "/")
			folders[top] = append(folders[top], name)
		}
		tops := slices.Sorted(maps.Keys(folders))
		slices.SortStableFunc(tops, func(a, b string) int { return compareBool(folders[a][0] == a, folders[b][0] == b) })
		for _, top := range tops {
			if files := folders[top]; len(files) <= 2 {
				items = append(items, r.linkFiles(&d, files)...)
			} else {
				items = append(items, lang.T("%d files in %s", "%[2]s 中的 %[1]d 个文件", len(files), plain.Code(deepestFolder(files)+"/")))
			}
		}
	}
	if d.text = lang.T("Also changed, outside skills: %s", "技能之外还改动了：%s", some(items, maxFolders)); len(r.Changes) == 0 {
		d.text = lang.T("Changed outside skills: %s", "技能之外的改动：%s", some(items, maxFolders))
	}
	d.text = ifAny(names, d.text)
	return d
}

// deepestFolder is the one that holds all of some files.
func deepestFolder(files []string) string {
	dirs := make([]string, len(files))
	for i, file := range files {
		dirs[i] = path.Dir(file)
	}
	return skill.CommonPath(dirs)
}

func (r *Review) describeFile(name string) lang.Text {
	var docs [2]*document.Document
	for i, library := range []*skill.Library{r.before, r.after} {
		var content []byte
		if file := library.File(name); file != nil {
			var err error
			if content, err = file.Read(); err != nil || !file.Mode.IsRegular() {
				return lang.Text{}
			}
		}
		if docs[i] = document.ParseText(name, content); docs[i].Unreadable() {
			return lang.Text{}
		}
	}
	if isManifest(name) {
		return describeManifest(docs[0], docs[1])
	}
	return r.describeIndex(docs[0].Text, docs[1].Text)
}

// describeIndex says which of the changed skills an index begins or ceases to name.
func (r *Review) describeIndex(before, after string) lang.Text {
	named := func(text string) map[string]bool {
		words := map[string]bool{}
		for _, word := range slugLike.FindAllString(text, -1) {
			words[word] = true
		}
		return words
	}
	was, is := named(before), named(after)
	var added, dropped []string
	for _, c := range r.Changes {
		if s := c.diff.After; s != nil && is[s.Slug] && !was[s.Slug] && !slices.Contains(added, s.Slug) {
			added = append(added, s.Slug)
		}
		if s := c.diff.Before; s != nil && was[s.Slug] && !is[s.Slug] && !slices.Contains(dropped, s.Slug) {
			dropped = append(dropped, s.Slug)
		}
	}
	text := clauses(
		ifAny(added, lang.T("now names %s", "现在列出 %s", lang.Names(plain.InCode(added...), 5))),
		ifAny(dropped, lang.T("no longer names %s", "不再列出 %s", lang.Names(plain.InCode(dropped...), 5))))
	if text.IsZero() {
		return text
	}
	return withLines(text, skilldiff.CompareText(before, after).Lines)
}
