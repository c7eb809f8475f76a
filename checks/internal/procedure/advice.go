package procedure

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/words"
)

// adviceHeading stands above a list whose items are not done in order.
var adviceHeading = lazy.Regexp(`(?i)\b(?:related|see also|principles?|best practices|tips|criteria|when (?:not )?to use|anti-?patterns|pitfalls|mistakes|roles|examples?|checklists?|reflections?|retrospectives?|self-\w+)\b|` +
	`相关|检查清单|反思|原则|最佳实践|技巧|标准$|何时使用|适用场景|反模式|误区|示例`)

var buildsPackage = lazy.Regexp(`\bsetup\.py\b|\b(?:pip3?|make) install\b`)

// IsAdvice reports whether a run of steps is no procedure that a skill could carry out: questions,
// the installation of a dependency, a list of principles or criteria, or one-line platitudes such as "write unit tests".
func IsAdvice(doc *document.Document, run Occurrence) bool {
	if run.Commands {
		// Building another project is set-up, which each skill that needs it has to carry.
		return strings.HasPrefix(doc.Slice(run.Items[0]), "git clone http") && slices.ContainsFunc(run.Items[1:], func(at document.Span) bool {
			return buildsPackage.MatchString(doc.Slice(at))
		})
	}
	if adviceHeading.MatchString(headingAbove(doc, run.Items[0])) {
		return true
	}
	const maxPlatitudeTerms = 7
	var questions, total, specific int
	hasCode := false
	for _, at := range run.Items {
		step := strings.TrimRight(doc.Slice(at), "* \n")
		if strings.HasSuffix(step, "?") || strings.HasSuffix(step, "？") || strings.Contains(step, "?**") || strings.Contains(step, "？**") {
			questions++
		}
		hasCode = hasCode || strings.Contains(step, "`") || strings.Contains(step, "://")
		for _, term := range slices.DeleteFunc(words.Of(step), words.Term.IsFiller) {
			if total++; !term.IsGeneric() {
				specific++
			}
		}
	}
	return 2*questions > len(run.Items) || !hasCode && total <= maxPlatitudeTerms*len(run.Items) && 5*specific < total
}

func headingAbove(doc *document.Document, at document.Span) string {
	i, _ := slices.BinarySearchFunc(doc.Sections, at.Start, func(section document.Section, start int) int { return section.At.Start - start })
	if i == 0 {
		return ""
	}
	return doc.Sections[i-1].Title
}
