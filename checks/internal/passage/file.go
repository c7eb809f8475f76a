package passage

import (
	"path"
	"slices"
	"strings"
)

var (
	sampleNames = strings.Fields("test tests testdata fixture fixtures eval evals example examples sample samples spec mock mocks 示例 範例")
	outputNames = strings.Fields("logs outputs results runs traces transcripts snapshots recordings sessions benchmarks 日志")
	storyNames  = strings.Fields("changelog changes history postmortem postmortems 更新日志")
	outputTypes = strings.Fields(".log .jsonl .ndjson .csv .tsv .har .snap .out .cast .map .lock .ipynb")
	scriptTypes = strings.Fields(".sh .bash .zsh .py .js .mjs .cjs .ts .rb .ps1 .go")
)

// OfFile says what a whole file is, by its path within its skill. The skill's own folder must be left out:
// a skill called "test-runner" is no test.
func OfFile(name string) (k Kind) {
	name = strings.ToLower(name)
	dir, file := path.Split(name)
	extension := path.Ext(file)
	stem := strings.TrimSuffix(file, extension)
	parts := strings.FieldsFunc(dir+stem, func(r rune) bool { return strings.ContainsRune("/._-", r) })
	named := func(parts, names []string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(names, part) })
	}
	if named(parts, sampleNames) || extension == ".example" || extension == ".sample" {
		k |= Sample
	}
	isScript := slices.Contains(scriptTypes, extension)
	if slices.Contains(outputTypes, extension) || strings.HasSuffix(stem, ".min") || !isScript && named(strings.Split(dir, "/"), outputNames) || extension == ".json" && named(parts, outputNames) {
		k |= Output
	}
	if isProse(name) && (slices.Contains(storyNames, stem) || strings.HasSuffix(stem, "-log") || strings.HasSuffix(stem, "_log")) {
		k |= Story
	}
	if !isScript && wordsOf(strings.Join(parts, " ")).has(attacks) {
		k |= Lesson
	}
	return k
}
