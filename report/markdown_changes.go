package report

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report/markdown"
)

// item is a row in words. They are worked out once, since fitting a page writes it many times.
type item struct {
	title     detail
	details   []detail
	skimmable bool
}

// changes keeps in view the first rows that need reading, and folds the rest away.
func (w *reviewWriter) changes(rows []row, items []item, budget lang.Text) {
	const fewRows = 3
	shown := min(len(items), w.maxRows)
	toRead := slices.IndexFunc(items[:shown], func(it item) bool { return it.skimmable })
	if toRead < 0 {
		toRead = shown
	}
	inView := toRead
	switch {
	case shown <= fewRows+1:
		inView, toRead = shown, shown
	case toRead == 0:
		inView, toRead = fewRows, 0
	case toRead > visibleRows+2:
		inView = fillScreen(rows[:visibleRows], items, fewRows)
	case toRead > fewRows+2:
		inView = fillScreen(rows[:toRead], items, fewRows)
	}
	w.paragraph(strings.TrimSpace(w.items(items[:inView], true)))
	if toRead > inView {
		title := lang.T("%d more to read", "另外 %d 个需要细看", countSkills(rows[inView:toRead]))
		if gaining := countSkills(slices.DeleteFunc(slices.Clone(rows[inView:toRead]), func(r row) bool { return !r.hasGains() })); gaining > 0 {
			title = lang.T("%s, %d with new abilities", "%s，其中 %d 个有新的能力", title, gaining)
		}
		if free := countSkills(slices.DeleteFunc(slices.Clone(rows[inView:toRead]), func(r row) bool { return !r.gainsUnrestricted() })); free > 0 {
			title = lang.T("%s, %d able to run any command", "%s，%d 个可运行任意命令", title, free)
		}
		w.WriteString(markdown.Fold(title.In(w.locale), w.items(items[inView:toRead], !w.sparing)))
	}
	if from := max(inView, toRead); from < shown {
		title := lang.T("%d more to skim: metadata or spacing only", "另外 %d 个可以略读：只改了元数据或空白", countSkills(rows[from:shown]))
		w.WriteString(markdown.Fold(title.In(w.locale), w.items(items[from:shown], !w.sparing)))
	}
	w.paragraph(strings.TrimSpace(w.leftOut(countSkills(rows[shown:]))))
	w.paragraph(w.say(budget))
	var others []string
	for _, d := range w.review.otherDetails[:min(len(w.review.otherDetails), w.maxRows)] {
		others = append(others, w.detail(d, !w.sparing))
	}
	w.paragraph(strings.Join(others, "<br>"))
}

// fillScreen counts the rows that stay in view. Past about a screenful, only those with more than an edit do.
func fillScreen(rows []row, items []item, fewest int) int {
	const screenful = 4000
	var size int
	for i, r := range rows {
		if i >= fewest && size > screenful && r.urgency() <= urgencyOfSettings && i < len(items)-1 {
			return i
		}
		for _, d := range items[i].details {
			size += len(d.withQuote().In(lang.English))
		}
	}
	return len(rows)
}

func (w *reviewWriter) items(items []item, inFull bool) string {
	var list strings.Builder
	for _, it := range items {
		list.WriteString("- <b>" + w.detail(it.title, true) + "</b>\n")
		for _, d := range it.details {
			list.WriteString("  - " + w.detail(d, inFull) + "\n")
		}
	}
	return list.String()
}

// detail leaves out the links and the quote, unless it is wanted in full.
func (w *reviewWriter) detail(d detail, inFull bool) string {
	words := d.text
	if inFull {
		words = d.withQuote()
	}
	return markdown.Linked(words.In(w.locale), func(text string) string {
		at, found := d.links[text]
		switch {
		case !found || !inFull:
			return markdown.Code(text)
		case at.inBase:
			return markdown.FileLink(markdown.Code(text), w.BaseURL, at.path, at.line)
		}
		return w.link(text, at.path, at.line)
	})
}
