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
const rowsInView = 10

var icons = map[checks.Severity]string{checks.Error: "❌", checks.Warning: "⚠️", checks.Notice: "💡"}

// sheet is a Markdown page being written.
type sheet struct {
	Page
	strings.Builder
	locale string
	// most is how many rows each list may have.
	maxCount int
	// fullList is the command that lists what does not fit.
	fullList string
}

func (s *sheet) say(text lang.Text) string { return markdown.Message(text.In(s.locale)) }

func (s *sheet) paragraph(text string) {
	if text != "" {
		s.WriteString(text + "\n\n")
	}
}

// dropped says how many of total rows did not fit, and where they are.
func (s *sheet) dropped(total int) string { return s.leftOut(total - s.maxCount) }

func (s *sheet) leftOut(rows int) string {
	if rows <= 0 {
		return ""
	}
	count := lang.Count(rows, "%d more does not fit here", "%d more do not fit here", "另有 %d 项在此放不下")
	note := s.say(lang.T("%s; %s lists everything.", "%s；%s 可列出全部。", count, plain.Code(s.fullList)))
	if s.MoreURL != "" {
		note += fmt.Sprintf(" [%s](%s)", s.say(lang.T("See more", "查看更多")), s.MoreURL)
	}
	return "\n" + note + "\n"
}

func (s *sheet) skipped(all []checks.Skipped) {
	var skipped strings.Builder
	for _, skip := range all[:min(len(all), s.maxCount)] {
		if skip.Path == "." {
			skipped.WriteString("- " + markdown.Message(skip.Reason) + "\n")
		} else {
			skipped.WriteString("- " + s.say(lang.T("%s was not checked: %s", "%s 未检查：%s", plain.Code(skip.Path), skip.Reason)) + "\n")
		}
	}
	s.paragraph(strings.TrimSpace(skipped.String() + s.dropped(len(all))))
}
