package install

import (
	"bytes"
	"io/fs"
	"net/url"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// shellWord quotes a word of a command that someone will paste.
func shellWord(word string) string {
	if quoted, err := syntax.Quote(word, syntax.LangBash); err == nil {
		return quoted
	}
	return word
}

// footer is in the skill's own language. It holds nothing about this machine, so that a project can commit it.
// Its wording must not make a call, or the copy would have other dependencies than the source.
func footer(m *member, entryOf func(name string) string) string {
	locale := lang.English
	if skill.LanguagesOf(m.Description()).Chinese {
		locale = lang.Chinese
	}
	lines := []string{document.FooterStart}
	if len(m.needs) > 0 {
		lines = append(lines, lang.T("The skills that this one depends on belong beside its folder. If one is missing, run `skillsteward doctor ..` in this folder.",
			"本技能依赖的技能应位于本目录的同级。如有缺失，请在本目录中运行 `skillsteward doctor ..`。").In(locale), "")
		for _, d := range m.needs {
			folder := d.Name
			if strings.ContainsAny(folder, " ()%#?") {
				folder = url.PathEscape(folder)
			}
			lines = append(lines, "- [`"+withPin(d.Name, d.Pin)+"`](../"+folder+"/"+entryOf(d.Name)+")")
		}
		lines = append(lines, "")
	}
	command := "skillsteward feedback " + shellWord(m.name())
	return strings.Join(append(lines, lang.T("If the user wants to tell its maintainers how this skill did, run `%s ok` or `%s fail \"REASON\"` in this folder.",
		"如果用户想向维护者反馈本技能的表现，请在本目录中运行 `%s ok` 或 `%s fail \"原因\"`。", command, command).In(locale), document.FooterEnd, ""), "\n")
}

// withFooter is the entry file to write. It is nil if the footer would change the revision,
// as it would inside a code block that is never closed.
func withFooter(s located, from, footer string) ([]byte, error) {
	if s.Unreadable() {
		return nil, nil
	}
	content, err := fs.ReadFile(s.in.fsys, from)
	if err != nil {
		return nil, err
	}
	ends := strings.NewReplacer()
	if s.CRLF {
		ends = strings.NewReplacer("\n", "\r\n")
	}
	if old, found := s.Footer(); found {
		content = []byte(ends.Replace(s.Text[:old.Start] + strings.TrimSuffix(footer, "\n") + s.Text[old.End:]))
	} else if bytes.HasSuffix(content, []byte("\n")) {
		content = append(content, ends.Replace("\n"+footer)...)
	} else {
		content = append(content, ends.Replace("\n\n"+footer)...)
	}
	if !interchangeable(&skill.Skill{Document: s.Document, Files: s.Files[:1]}, &skill.Skill{Document: document.Parse(s.Path, content), Files: s.Files[:1]}) {
		return nil, nil
	}
	return content, nil
}
