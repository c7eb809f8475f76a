package skilldiff

import (
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
)

// state is one side of a change. Its skill is nil where there is none.
type state struct {
	skill   *skill.Skill
	library library
	// files are the supporting files, by their path within the skill.
	files map[string]*skill.File
	read  map[string]*content
	// vocabulary and modules are made on first use.
	vocabulary, modules map[string]bool
}

// library is all that one side of a change has.
type library struct {
	*skill.Library
	modules func() map[string]bool
}

func newLibrary(l *skill.Library) library {
	return library{l, sync.OnceValue(func() map[string]bool {
		var paths []string
		for _, file := range l.Files() {
			paths = append(paths, file.Path)
		}
		return modulesIn(paths)
	})}
}

// content is a supporting file as read. A file that is not text has an empty document.
type content struct {
	*document.Document
	role   Role
	unread bool
}

var noText = document.ParseText("", nil)

func newState(s *skill.Skill, l library) *state {
	st := &state{skill: s, library: l, files: map[string]*skill.File{}, read: map[string]*content{}}
	for i := 1; s != nil && i < len(s.Files); i++ {
		st.files[s.Relative(s.Files[i].Path)] = s.Files[i]
	}
	return st
}

func (st *state) names() []string { return slices.Sorted(maps.Keys(st.files)) }

func (st *state) entry() *document.Document {
	if st.skill == nil {
		return noText
	}
	return st.skill.Document
}

func (st *state) body() string { return strings.Trim(st.entry().Text[st.entry().BodyStart:], "\n") }

func (st *state) content(name string) *content {
	if st.read[name] == nil {
		st.read[name] = readContent(name, st.files[name])
	}
	return st.read[name]
}

var scriptTypes = strings.Fields(".sh .bash .zsh .fish .py .js .mjs .cjs .ts .mts .rb .pl .php .ps1 .psm1 .bat .cmd .go .rs .lua .r .swift .applescript .vbs")

func readContent(name string, file *skill.File) *content {
	c := &content{Document: noText, role: Data}
	if file == nil || !file.Mode.IsRegular() {
		c.unread = file != nil
		return c
	}
	data, err := file.Read()
	if err != nil {
		c.unread = true
		return c
	}
	at, extension := file.Source().Path, strings.ToLower(path.Ext(name))
	switch {
	case slices.Contains(scriptTypes, extension) || strings.HasPrefix(string(data[:min(len(data), 2)]), "#!"):
		c.role = Script
	case document.IsMarkdown(name) || document.IsMarkdown(strings.TrimSuffix(name, ".tmpl")):
		c.role = Document
	case slices.Contains(data, 0) && !document.IsUTF16(data), extension == ".pdf":
		c.role = Binary
		if kind := http.DetectContentType(data); isMedia(kind, extension) {
			c.role = Media
		}
		return c
	}
	if c.unread = len(data) > document.MaxFileBytes; c.role == Document {
		c.Document = document.Parse(at, data)
	} else {
		c.Document = document.ParseText(at, data)
	}
	return c
}

// isMedia goes by content, so that a program cannot pass for a picture by its name.
func isMedia(kind, extension string) bool {
	family, _, _ := strings.Cut(kind, "/")
	return slices.Contains([]string{"image", "font", "audio", "video"}, family) || kind == "application/pdf" ||
		kind == "application/zip" && slices.Contains([]string{".docx", ".xlsx", ".pptx"}, extension)
}
