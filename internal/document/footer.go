package document

// The marks around the footer that installing appends to an entry file.
const (
	FooterStart = "<!-- skillsteward:installed -->"
	FooterEnd   = "<!-- /skillsteward:installed -->"
)

// Footer is the block that installing appended, if the document has one.
func (d *Document) Footer() (Span, bool) {
	start := -1
	for _, comment := range d.Comments {
		if text := d.Slice(comment); text == FooterStart {
			start = comment.Start
		} else if text == FooterEnd && start >= 0 {
			return Span{start, comment.End}, true
		}
	}
	return Span{}, false
}

// AuthoredBody is the body up to the footer, which reads alike in every installed skill.
func AuthoredBody(d *Document) string {
	if footer, found := d.Footer(); found {
		return d.Text[d.BodyStart:footer.Start]
	}
	return d.Text[d.BodyStart:]
}
