package house

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func (s *subject) checkVersion() {
	if !s.rule.RaiseVersion || s.Change == nil {
		return
	}
	var was, is string
	if s.unit == config.EachSkill {
		edit := s.Change.Edit(s.owner)
		if edit == nil || !edit.BodyChanged && len(edit.Files)+len(edit.Fields) == 0 {
			return
		}
		was, is = edit.Before.Version(), s.owner.Version()
	} else {
		former := s.former(s.path)
		if former == nil || former.Text == s.doc.Text {
			return
		}
		was, is = versionField(former).String(), versionField(s.doc).String()
	}
	d := engine.Draft{At: s.doc.LineSpan(1), Subject: "version", Help: lang.T("raise the version", "请提升版本号")}
	if field := versionField(s.doc); field != nil {
		d.At = field.At
	}
	switch order := compareVersions(is, was); {
	case is == "":
		d.Message, d.Help = lang.T("%s changed, and has no version to raise", "%s 有改动，但没有可提升的版本号", s.name()), lang.T("add `version`", "请添加 `version`")
	case was == "" || order > 0:
		return
	case order == 0:
		d.Message = lang.T("%s changed, but its version is still %s", "%s 有改动，但版本号仍是 %s", s.name(), plain.Code(is))
	default:
		d.Message = lang.T("the version of %s went down from %s to %s", "%s 的版本号从 %s 降到了 %s", s.name(), plain.Code(was), plain.Code(is))
	}
	s.report(d)
}

func versionField(doc *document.Document) *document.Field {
	data, _ := dataOf(doc)
	return cmp.Or(data.Get("version"), data.Get("metadata").Get("version"))
}

// compareVersions follows Semantic Versioning, and also takes dates and any number of parts.
func compareVersions(a, b string) int {
	releaseA, previewA := splitVersion(a)
	releaseB, previewB := splitVersion(b)
	if order := slices.CompareFunc(releaseA, releaseB, compareParts); order != 0 {
		return order
	}
	if len(previewA) == 0 || len(previewB) == 0 {
		return cmp.Compare(len(previewB), len(previewA))
	}
	return slices.CompareFunc(previewA, previewB, compareParts)
}

func splitVersion(version string) (release, preview []string) {
	version, _, _ = strings.Cut(strings.TrimLeft(version, "vV"), "+")
	parts := strings.FieldsFunc(version, func(r rune) bool { return r == '.' || r == '-' })
	if i := slices.IndexFunc(parts, func(part string) bool { return !unicode.IsDigit(rune(part[0])) }); i >= 0 {
		parts, preview = parts[:i], parts[i:]
	}
	for len(parts) > 0 && strings.Trim(parts[len(parts)-1], "0") == "" {
		parts = parts[:len(parts)-1]
	}
	return parts, preview
}

func compareParts(a, b string) int {
	x, errX := strconv.ParseUint(a, 10, 64)
	y, errY := strconv.ParseUint(b, 10, 64)
	if errX != nil || errY != nil {
		return strings.Compare(a, b)
	}
	return cmp.Compare(x, y)
}
