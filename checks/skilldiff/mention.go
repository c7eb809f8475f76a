package skilldiff

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var (
	// variableUse is a name that may be filled in from the environment, and variableSet one that the text gives a value.
	variableUse = lazy.Regexp(`\$\{?([A-Z][A-Z0-9]*_[A-Z0-9_]+)\b|(?:^|[^<{\w])([A-Z][A-Z0-9_]*_(?:KEY|TOKEN|SECRET|PASSWORD))\b|` +
		`(?i:\b(?:set|export|via)|设置|配置) ?\x60([A-Z][A-Z0-9]*_[A-Z0-9_]+)\x60`)
	variableSet = lazy.Regexp(`\b([A-Z][A-Z0-9_]+) ?=|\b(?:for|read(?: -\w+)*) ([A-Z][A-Z0-9_]+)`)
)

// newMentions lists, without judging them, the hosts, variables and imports that the skill did not name before and that are no gains.
// What the scanner takes for a link or a blank to fill in thus still reaches the reader.
func newMentions(before, after *state, d Delta) (mentions []Ability) {
	docs := []*document.Document{after.entry()}
	paths := []string{after.skill.Files[0].Source().Path}
	for _, file := range d.Files {
		if file.Lines.Added > 0 && after.isScanned(file.Name) && !isLicence(file.Name) {
			docs, paths = append(docs, after.content(file.Name).Document), append(paths, file.Path)
		}
	}
	// Most edits name nothing new in the files that they touch, and then no other is read.
	had, isLocal := map[identity]bool{}, after.localModules("")
	oldNames, _ := namesOf(d.Files)
	note := func(a Ability) { had[a.identity()] = true }
	eachMention(before.entry(), isLocal, note)
	for _, name := range oldNames {
		eachMention(before.content(name).Document, isLocal, note)
	}
	for _, gain := range d.Gains {
		note(gain)
	}
	for _, doc := range docs {
		noteAssigned(doc.Text, had)
	}
	for i, doc := range docs {
		eachMention(doc, isLocal, func(a Ability) {
			installed := Ability{Kind: a.Kind, Value: distributionOf(a.Value)}
			if !had[a.identity()] && !had[installed.identity()] && !before.mentions(a.Value) {
				a.Path, a.Value = paths[i], plain.Mask(a.Value)
				mentions = append(mentions, a)
			}
			note(a)
		})
	}
	return mentions
}

func isLicence(name string) bool {
	return strings.Contains(strings.ToUpper(name), "LICEN") || strings.Contains(name, "-lock.")
}

func noteAssigned(text string, names map[identity]bool) {
	for line := range strings.Lines(text) {
		if len(line) > longestLine || !strings.Contains(line, "_") {
			continue
		}
		for _, match := range variableSet.FindAllStringSubmatch(line, -1) {
			names[identity{Variable, match[1] + match[2]}] = true
		}
	}
}

func eachMention(doc *document.Document, isLocal func(module string) bool, found func(Ability)) {
	for _, block := range doc.CodeBlocks {
		eachImport(doc.Slice(block.Content), strings.ToLower(block.Language), isLocal, func(module string, offset int) {
			found(Ability{Kind: Package, Value: module, Line: doc.LineAt(block.Content.Start + offset)})
		})
	}
	// The frontmatter's changes are shown as fields.
	number := doc.LineAt(doc.BodyStart) - 1
	for line := range strings.Lines(doc.Text[doc.BodyStart:]) {
		if number++; len(line) > longestLine {
			continue
		}
		if strings.Contains(line, "://") {
			for _, match := range address.FindAllStringSubmatch(line, -1) {
				if host, isReal := realHost(strings.TrimRight(match[1], "}>*")); isReal {
					found(Ability{Kind: Host, Value: host, Line: number})
				}
			}
		}
		if strings.Contains(line, "_") && slices.ContainsFunc([]string{"$", "`", "_KEY", "_TOKEN", "_SECRET", "_PASSWORD"}, func(sign string) bool { return strings.Contains(line, sign) }) {
			for _, match := range variableUse.FindAllStringSubmatch(line, -1) {
				if name := match[1] + match[2] + match[3]; isSetting(name) {
					found(Ability{Kind: Variable, Value: name, Line: number})
				}
			}
		}
	}
}

// mentions reports whether any file of the skill has a host, a variable or a package as a word, in any case.
func (st *state) mentions(value string) bool {
	if st.vocabulary == nil {
		st.vocabulary = map[string]bool{}
		noteWords(st.entry().Text, st.vocabulary)
		for name := range st.files {
			noteWords(st.content(name).Text, st.vocabulary)
		}
	}
	for piece := range strings.FieldsFuncSeq(strings.ToLower(value), isBetweenWords) {
		if !st.vocabulary[strings.Trim(piece, ".-")] {
			return false
		}
	}
	return true
}

// noteWords keeps a dotted name whole, and its last part too, which in process.env.NAME is the variable.
func noteWords(text string, vocabulary map[string]bool) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), isBetweenWords) {
		word = strings.Trim(word, ".-")
		vocabulary[word], vocabulary[word[strings.LastIndex(word, ".")+1:]] = true, true
	}
}

func isBetweenWords(r rune) bool {
	return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_' && r != '.' && r != '-'
}
