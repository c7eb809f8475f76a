package report

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skilldiff"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// editKey is equal for two skills only if the same lines changed in both, their own names, inert values and the values of removed keys aside.
// Unless exact is set, the supporting files are compared by name alone.
func (c Change) editKey(exact bool) string {
	hash := sha256.New()
	write := func(parts ...any) {
		_, _ = fmt.Fprintln(hash, strings.ReplaceAll(fmt.Sprintf("%q", parts), c.diff.Skill().Slug, "\x00"))
	}
	write(c.kindText().In(lang.English), c.HiddenAt, c.Contract, strconv.FormatBool(c.unread))
	for _, gain := range c.Gains {
		write(gain.Kind, gain.Value)
	}
	if c.Kind == skill.Added || c.Kind == skill.Removed {
		return string(hash.Sum(nil))
	}
	for _, field := range c.Fields {
		switch write(field.Key); {
		case !field.Behaviour:
		case field.Old != "" && field.New == "" && !field.IsList:
			write("removed")
		case len(field.Added)+len(field.Removed) > 0:
			write(field.Added, field.Removed)
		default:
			write(field.Old, field.New)
		}
	}
	writeText := func(text skilldiff.TextChange, isProse bool) {
		if text.SpacingOnly && isProse {
			write("spacing")
		} else {
			write(text.Hunks)
		}
	}
	writeText(c.Body, true)
	for _, file := range c.Files {
		if write(file.Name, file.From, file.Kind); !exact {
			continue
		}
		if writeText(file.TextChange, file.Role == skilldiff.Document); file.Role == skilldiff.Binary || file.Role == skilldiff.Media || file.Unread {
			// Nothing is known of its content.
			_, _ = fmt.Fprintln(hash, file.Path)
		}
	}
	return string(hash.Sum(nil))
}

// onlyAddsData reports whether a skill gets new files of settings or data, and nothing else in it is rewritten.
func (c Change) onlyAddsData() bool {
	return c.Kind == skill.Content && !c.diff.BodyChanged && len(c.Files) > 0 &&
		!slices.ContainsFunc(c.Files, func(f skilldiff.File) bool { return f.Kind != skilldiff.Added || f.Role != skilldiff.Data || f.Unread })
}

// canSweep is false where the row has something of its own to say.
func (r row) canSweep() bool {
	switch {
	case r.Reported != nil || r.unread:
		return false
	case r.Kind == skill.Added:
		return r.isCopy()
	case r.Kind == skill.Removed:
		return len(r.Affects) == 0 && len(r.survivors) == 0 && r.HiddenAt == "" && r.MayBeReplacedBy == "" &&
			!slices.ContainsFunc(r.Files, func(file skilldiff.File) bool { return file.Transfer != nil })
	}
	return r.Kind != skill.Renamed || r.keepsName()
}

// foldSweeps makes one row of those with the same edit.
func foldSweeps(rows []row) (folded []row) {
	const smallestSweep = 3
	groups := map[string][]row{}
	key := func(r row) string {
		if r.onlyAddsData() {
			return r.editKey(false) + strconv.FormatBool(r.isCopy())
		}
		return r.edit + strconv.FormatBool(r.isCopy())
	}
	for _, r := range rows {
		if r.canSweep() {
			groups[key(r)] = append(groups[key(r)], r)
		}
	}
	for _, r := range rows {
		switch group := groups[key(r)]; {
		case !r.canSweep() || len(group) < smallestSweep:
			folded = append(folded, r)
		case group[0].Path == r.Path:
			r.swept = group
			for _, other := range group {
				r.worst = max(r.worst, other.worst)
			}
			folded = append(folded, r)
		}
	}
	return folded
}

func countOf(n int, copies bool) lang.Text {
	if copies {
		return lang.Count(n, "%d copy", "%d copies", "%d 个副本")
	}
	return lang.Count(n, "%d skill", "%d skills", "%d 个技能")
}

func (r row) sweepTitle() lang.Text {
	count := countOf(len(r.swept), r.isCopy())
	switch under := r.commonFolder(); {
	case r.Kind == skill.Added:
		return lang.T("%s added%s", "新增 %s%s", count, under)
	case r.Kind == skill.Removed:
		return lang.T("%s removed%s", "删除 %s%s", count, under)
	case r.isPlainMove():
		return lang.T("%s moved%s, unchanged", "移动 %s%s，内容未变", count, under)
	case r.Kind == skill.Renamed:
		return lang.T("%s moved%s, with the same edit", "移动 %s%s，并作了同样的修改", count, under)
	case slices.ContainsFunc(r.swept, func(other row) bool { return other.edit != r.edit }):
		return lang.T("%s: the same files added to each, with differing text", "%s：每个都新增了同名文件，内容各不相同", count)
	case r.isInert() && len(r.Fields) == 1 && r.raisesVersions():
		return lang.T("%s raised in %s", "%[2]s的 %[1]s 已提升", plain.Code(r.Fields[0].Key), count)
	case r.isInert():
		return lang.T("%s: metadata only", "%s：只改了元数据", count)
	}
	return lang.T("%s: the same edit in each", "%s：每个都作了同样的修改", count)
}

// commonFolder words the folder that holds all of a sweep, if one does.
func (r row) commonFolder() lang.Text {
	var folders []string
	for _, other := range r.swept {
		folders = append(folders, folderOf(other.Path))
	}
	dir := deepestFolder(folders)
	if dir == "." {
		return lang.Raw("")
	}
	return lang.T(" under %s", "（位于 %s）", plain.Code(dir+"/"))
}

func (r row) raisesVersions() bool {
	numbers := func(version string) (parts []int) {
		for part := range strings.SplitSeq(strings.TrimPrefix(version, "v"), ".") {
			n, err := strconv.Atoi(part)
			if err != nil {
				return nil
			}
			parts = append(parts, n)
		}
		return parts
	}
	return !slices.ContainsFunc(r.swept, func(other row) bool {
		field := other.Fields[0]
		return !strings.HasSuffix(field.Key, "version") || numbers(field.Old) == nil || slices.Compare(numbers(field.New), numbers(field.Old)) <= 0
	})
}

// sweepDetails describe the first skill's change, which stands for all, and name the others.
func (r row) sweepDetails() (details []detail) {
	const maxLinked = 12
	maxNamed := 30
	var names detail
	var items []lang.Text
	var mirrors int
	var unlike []Change
	var affected []string
	isSwept := map[string]bool{}
	for i, other := range r.swept {
		if isSwept[other.Slug] = true; i < maxLinked {
			items = append(items, lang.Raw(names.code(other.Slug, longestName, other.place())))
		} else {
			items = append(items, lang.Raw(plain.Code(other.Slug)))
		}
		mirrors, unlike = mirrors+other.mirrors, append(unlike, other.unlike...)
		if !other.affected().IsZero() && other.Kind == skill.Content {
			affected = append(affected, other.Affects...)
		}
	}
	routes := r.routes()
	switch {
	case r.Kind == skill.Removed && !r.isCopy():
		maxNamed = 100
	case r.Kind == skill.Removed:
	case r.Kind == skill.Added:
		details = append(r.gainDetails(), r.sourceFolder(), r.unlikeSources())
	case len(routes) > 1 && r.isPlainMove():
		return withoutEmpty(append(routes, mirrorDetail(mirrors, unlike)))
	default:
		if details = r.details(); !r.isUniform() {
			details = append(details, detail{text: lang.T("names and values above are those of %s", "以上名称和取值以 %s 为例", plain.Code(r.Slug))})
		}
	}
	if len(routes) > 1 {
		details = append(details, routes...)
	}
	slices.Sort(affected)
	affected = slices.DeleteFunc(slices.Compact(affected), func(slug string) bool { return isSwept[slug] })
	names.text = some(items, maxNamed)
	details = append(details, names, detail{text: ifAny(affected, lang.T("affects %s", "影响 %s", lang.Names(plain.InCode(affected...), 5)))})
	return withoutEmpty(append(details, mirrorDetail(mirrors, unlike)))
}

// sourceFolder says where the skills are of which a sweep adds copies.
func (r row) sourceFolder() (d detail) {
	var folders []string
	for _, other := range r.swept {
		folders = append(folders, path.Dir(folderOf(other.source.Path))+"/")
	}
	slices.Sort(folders)
	folders = slices.Compact(folders)
	if dir := deepestFolder(folders); dir != "." {
		folders = []string{dir + "/"}
	}
	d.text = lang.T("of skills under %s", "来源位于 %s", lang.Names(plain.InCode(folders...), 3))
	return d
}

// unlikeSources names the new copies of a sweep that have text of their own.
func (r row) unlikeSources() (d detail) {
	var items []lang.Text
	for _, other := range r.swept {
		if other.BeyondSource > 0 {
			items = append(items, withLines(lang.Raw(d.code(other.name(), longestName, other.place())), skilldiff.Lines{Added: other.BeyondSource}))
		}
	}
	d.text = ifAny(items, lang.T("with lines that the source lacks: %s", "含有来源中没有的行：%s", some(items, 10)))
	return d
}

// routes says, for each pair of folders, which skills of a sweep moved from one to the other.
func (r row) routes() (details []detail) {
	if r.Kind != skill.Renamed {
		return nil
	}
	const maxRoutes, maxNamed = 30, 10
	type route struct{ from, to string }
	var order []route
	moved := map[route][]string{}
	for _, other := range r.swept {
		key := route{path.Dir(folderOf(other.OldPath)) + "/", path.Dir(folderOf(other.Path)) + "/"}
		if moved[key] = append(moved[key], other.Slug); len(moved[key]) == 1 {
			order = append(order, key)
		}
	}
	for _, key := range order[:min(len(order), maxRoutes)] {
		details = append(details, detail{text: lang.T("from %s to %s: %s", "从 %s 移到 %s：%s", plain.Code(key.from), plain.Code(key.to), lang.Names(plain.InCode(moved[key]...), maxNamed))})
	}
	if rest := len(order) - maxRoutes; rest > 0 {
		details = append(details, detail{text: lang.T("and %d more, which `skillsteward review --format json` lists", "另有 %d 处，`skillsteward review --format json` 可全部列出", rest)})
	}
	return details
}

// isUniform reports whether the first skill's values and paths are those of all.
func (r row) isUniform() bool {
	words := func(c Change) string {
		var all strings.Builder
		for _, d := range c.details() {
			all.WriteString(d.withQuote().In(lang.English))
		}
		return all.String()
	}
	first := words(r.Change)
	return !slices.ContainsFunc(r.swept, func(other row) bool { return words(other.Change) != first })
}
