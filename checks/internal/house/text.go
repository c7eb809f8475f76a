package house

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/internal/words"
)

var partNames = map[config.Part]lang.Text{
	"":                   lang.T("the file", "文件"),
	config.InDescription: lang.T("the description", "描述"),
	config.InFrontmatter: lang.T("the frontmatter", "frontmatter 部分"),
	config.InBody:        lang.T("the body", "正文"),
	config.InProse:       lang.T("the prose", "代码以外的正文"),
	config.InFiles:       lang.T("any file", "任何文件"),
}

// variable matches {{name}}, but not the ${{ }} of a workflow, which is quoted in prompts.
var variable = sync.OnceValue(func() *search {
	return newSearch(config.TextRule{Pattern: `\$?\{\{[^{}\n]+\}\}`, Unless: `^\$`})
})

// scope is the text that a search is for. It is nil if its section is not there.
func (s *subject) scope(q *search) *passage {
	if s.streams(q) {
		return nil
	}
	if len(q.Section) == 0 {
		return s.passage(q.In)
	}
	if section := findSection(s.doc, q.Section); section != nil {
		return s.passage(q.In).under(section)
	}
	return nil
}

func (q *search) scopeName() lang.Text {
	if len(q.Section) > 0 {
		return lang.T("the section %s", "%s 这一节", plain.Code(q.Section[0]))
	}
	return partNames[q.In]
}

func (s *subject) passage(part config.Part) *passage {
	if s.parts == nil {
		s.parts = map[config.Part]*passage{}
	}
	if s.parts[part] == nil {
		s.parts[part] = passageOf(s.doc, part)
	}
	return s.parts[part]
}

func (s *subject) checkText() {
	for _, q := range s.rule.forbid {
		// Prose is a copy of the text, with spaces for its code.
		if q.In == config.InProse && !mayOccur(q.needles, s.doc.Text, strings.IndexByte, ' ') {
			continue
		}
		if p := s.scope(q); p != nil {
			s.forbid(q, p)
		}
	}
	for _, q := range s.rule.require {
		if p := s.scope(q); p != nil && !q.occursIn(p) {
			s.reportMissing(q, p.head())
		}
	}
}

func (s *subject) reportMissing(q *search, at document.Span) {
	s.report(engine.Draft{
		At: at, Subject: "require " + q.scopeName().In(lang.English) + " " + string(q.Pattern), Help: lang.T("add the required text", "请补上必需的文字"),
		Message: lang.T("nothing in %s matches %s", "%s中没有与 %s 匹配的内容", q.scopeName(), plain.Code(string(q.Pattern))),
	})
}

func (s *subject) forbid(q *search, p *passage) {
	s.eachMatch(q, p, func(match string, d engine.Draft) {
		d.Message = lang.T("%s is not allowed in %s", "%[2]s中不允许出现 %[1]s", plain.Code(cmp.Or(strings.TrimSpace(match), string(q.Pattern))), q.scopeName())
		d.Help = lang.T("remove or reword what matches %s", "请删除或改写与 %s 匹配的内容", plain.Code(string(q.Pattern)))
		s.report(d)
	})
}

// eachMatch starts a draft for each match, with its place and identity.
func (s *subject) eachMatch(q *search, p *passage, found func(match string, d engine.Draft)) {
	matches, complete := q.find(p)
	if !complete {
		s.Skip(p.doc.Path, lang.Errorf("%s matches too often here to find every place; narrow it, or add the file to the rule's `exclude`",
			"%s 在此匹配次数过多，无法找出全部位置；请收窄它，或把文件加入规则的 `exclude`", plain.Code(string(q.Pattern))))
	}
	if len(matches) == 0 {
		return
	}
	ids := p.identities(matches)
	if former := s.former(p.doc.Path); former != nil && !former.Has(document.FileTooLarge) && former.Text != p.doc.Text {
		was := passageOf(former, q.In)
		if len(q.Section) > 0 {
			was = was.under(findSection(former, q.Section))
		}
		old, _ := q.find(was)
		inherit(ids, was.identities(old))
	}
	file := ""
	if p.doc.Path != s.path {
		file = s.relative(p.doc.Path)
	}
	for i, at := range matches {
		id := ids[i]
		found(id.match, engine.Draft{In: p.doc, At: p.spanInFile(at), Position: p.position, Subject: strings.Join([]string{file, string(q.In), id.before, id.match, id.after}, "\x00")})
	}
}

func (s *subject) checkVariables() {
	allowed := s.rule.Variables
	if allowed == nil {
		return
	}
	s.eachMatch(variable(), s.passage(""), func(match string, d engine.Draft) {
		name := variableName(match)
		if name == "" || slices.ContainsFunc(allowed, func(known string) bool { return name == known || strings.HasPrefix(name, known+".") }) {
			return
		}
		d.Message, d.Help = lang.T("%s is not one of the listed variables", "%s 不在允许的变量之列", plain.Code(name)), lang.T("remove it", "请删除它")
		if guess := words.Closest(name, allowed); guess != "" {
			d.Help = lang.T("did you mean %s?", "是不是 %s？", plain.Code(guess))
		} else if len(allowed) > 0 {
			d.Help = lang.T("the variables are %s", "允许的变量有 %s", names(allowed))
		}
		s.report(d)
	})
}

// variableName reads {{ name | filter }} and {{#if name}}. It is empty for the end of a block, a comment or a partial.
func variableName(tag string) string {
	tag, _, _ = strings.Cut(strings.Trim(tag, "{}~- \t"), "|")
	fields := strings.Fields(tag)
	switch {
	case len(fields) == 0 || strings.ContainsAny(tag[:1], `/!>"'`) || fields[0] == "else" || fields[0] == "this" || fields[0] == ".":
		return ""
	case tag[0] == '#' && len(fields) > 1:
		return fields[1]
	}
	return strings.TrimLeft(strings.Join(fields, " "), "#^& ")
}
