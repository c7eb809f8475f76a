package index

import (
	"slices"
	"strconv"
	"strings"
)

// Numbers are read as words from three to ninety-nine. "One skill" and "two skills" are seldom totals.
const (
	minSpelled, maxSpelled = 3, 99
	englishNumber          = `(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?|(?:thir|four|fif|six|seven|eigh|nine)teen|three|four|five|six|seven|eight|nine|ten|eleven|twelve`
	chineseNumber          = `[二三四五六七八九]?十[一二三四五六七八九]?|[三四五六七八九]`
)

var (
	englishUnits = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	englishTens  = strings.Fields("zero ten twenty thirty forty fifty sixty seventy eighty ninety")
	chineseUnits = strings.Fields("零 一 二 三 四 五 六 七 八 九")
)

func inEnglish(n int) string {
	switch {
	case n < len(englishUnits):
		return englishUnits[n]
	case n%10 == 0:
		return englishTens[n/10]
	}
	return englishTens[n/10] + "-" + englishUnits[n%10]
}

func inChinese(n int) string {
	if n < 10 {
		return chineseUnits[n]
	}
	return strings.TrimSuffix(strings.TrimPrefix(chineseUnits[n/10]+"十", "一")+chineseUnits[n%10], "零")
}

// parseNumber reads digits, or a number in words. It gives 0 for anything else.
func parseNumber(written string) int {
	if n, err := strconv.Atoi(written); err == nil {
		return n
	}
	written = strings.ReplaceAll(strings.ToLower(written), " ", "-")
	for n := minSpelled; n <= maxSpelled; n++ {
		if slices.Contains([]string{inEnglish(n), inChinese(n)}, written) {
			return n
		}
	}
	return 0
}

// Spell writes another number in the way that the count is written.
func (c Count) Spell(n int) string {
	switch first := c.Written[0]; {
	case first <= '9' || n < minSpelled || n > maxSpelled:
		return strconv.Itoa(n)
	case first <= 'Z':
		return strings.ToUpper(inEnglish(n)[:1]) + inEnglish(n)[1:]
	case first <= 'z':
		return inEnglish(n)
	}
	return inChinese(n)
}
