package words

import (
	"slices"
	"strings"
	"testing"
)

func TestFormsOfAWordAreOneTerm(t *testing.T) {
	for _, forms := range []string{
		"migrate Migrating migrations migrator 迁移 遷移",
		"debug debugging DEBUGGED 调试 除錯",
		"query queries queried 查询",
		"optimize optimization optimizer 优化 優化",
		"database databases 数据库 資料庫",
		"safe safely",
		"automatic automatically 自动",
	} {
		if terms := Of(forms); len(terms) != len(strings.Fields(forms)) || len(slices.Compact(terms)) != 1 {
			t.Errorf("%q is not one term", forms)
		}
	}
}

func TestOtherWordsStayApart(t *testing.T) {
	const text = "java javascript postgres postman react redact café cafe 饕餮 魑魅"
	if spellings := Spellings(text); len(spellings) != len(strings.Fields(text)) {
		t.Errorf("got %v", spellings)
	}
}

func TestEachGlossaryWordHasOneMeaning(t *testing.T) {
	seen := map[string]bool{}
	for line := range strings.Lines(glossaryFile) {
		if _, synonyms, _ := strings.Cut(line, ":"); line[0] != '#' {
			for word := range strings.FieldsSeq(synonyms) {
				if seen[word] {
					t.Errorf("%s is listed twice", word)
				}
				seen[word] = true
			}
		}
	}
}
