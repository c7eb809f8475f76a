package report

import (
	"fmt"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/markdown"
)

// Page says where Markdown will be shown. The zero value has no links and no limit.
type Page struct {
	// HeadURL and BaseURL are the addresses of the two commits' files, such as SERVER/OWNER/REPO/blob/SHA.
	HeadURL, BaseURL string
	// MaxBytes is kept by dropping whole rows, the least important first.
	MaxBytes int
	// MoreURL is where dropped rows can be read.
	MoreURL string
}

// A reader takes in this many rows at a glance. The rest are folded away.
const visibleRows = 10

var icons = map[checks.Severity]string{checks.Error: "❌", checks.Warning: "⚠️", checks.Notice: "💡"}

// markdownWriter writes a Markdown page whose lists are cut to fit its size limit.
type markdownWriter struct {
	Page
	strings.Builder
	locale string
	// maxRows is how many rows each list may have.
	maxRows int
	// fullList is the command that lists what does not fit.
	fullList string
}

func (w *markdownWriter) say(text lang.Text) string { return markdown.Message(text.In(w.locale)) }

func (w *markdownWriter) paragraph(text string) {
	if text != "" {
		w.WriteString(text + "\n\n")
	}
}

// dropped says how many of total rows did not fit, and where they are.
func (w *markdownWriter) dropped(total int) string { return w.leftOut(total - w.maxRows) }

func (w *markdownWriter) leftOut(rows int) string {
	if rows <= 0 {
		return ""
	}
	count := lang.Count(rows, "%d more does not fit here", "%d more do not fit here", "另有 %d 项在此放不下")
	note := w.say(lang.T("%s; %s lists everything.", "%s；%s 可列出全部。", count, plain.Code(w.fullList)))
	if w.MoreURL != "" {
		note += fmt.Sprintf(" [%s](%s)", w.say(lang.T("See more", "查看更多")), w.MoreURL)
	}
	return "\n" + note + "\n"
}

func (w *markdownWriter) skipped(all []checks.Skipped) {
	var skipped strings.Builder
	for _, skip := range all[:min(len(all), w.maxRows)] {
		if skip.Path == "." {
			skipped.WriteString("- " + markdown.Message(skip.Reason) + "\n")
		} else {
			skipped.WriteString("- " + w.say(lang.T("%s was not checked: %s", "%s 未检查：%s", plain.Code(skip.Path), skip.Reason)) + "\n")
		}
	}
	w.paragraph(strings.TrimSpace(skipped.String() + w.dropped(len(all))))
}
