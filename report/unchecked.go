package report

import (
	"slices"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// noteUnchecked names the skills that a change adds where the checks do not look. One that moved there has a row instead.
func (r *Review) noteUnchecked() {
	moved, isTestData := map[string]bool{}, map[string]bool{}
	for _, change := range r.Changes {
		moved[change.HiddenAt] = true
	}
	for _, name := range r.after.TestData {
		isTestData[name] = true
	}
	var testData, excluded []string
	for _, file := range r.newlyHidden() {
		switch {
		case moved[file.Path]:
		case isTestData[file.Path]:
			testData = append(testData, file.Path)
		default:
			excluded = append(excluded, file.Path)
		}
	}
	note := func(names []string, text lang.Text) {
		if len(names) > 0 {
			r.Notes = append(slices.Clip(r.Notes), plain.Line(text.In(r.Locale)))
		}
	}
	const maxNamed = 3
	note(testData, lang.T("Added, and not checked, as test data or a package's files: %s. `skillsteward check PATH` checks such a skill.",
		"以下新增内容被视为测试数据或软件包的文件，未作检查：%s。可用 `skillsteward check PATH` 检查。", lang.Names(plain.InCode(testData...), maxNamed)))
	note(excluded, lang.T("Added, and not checked, because of `include` or `exclude`: %s.",
		"以下新增内容因 `include` 或 `exclude` 而未作检查：%s。", lang.Names(plain.InCode(excluded...), maxNamed)))
	r.addsTestData = len(testData) > 0
}
