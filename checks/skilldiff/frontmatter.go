package skilldiff

import (
	"cmp"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const toolsKey = "allowed-tools"

// The values of an Invocation.
const (
	ByModel = "model"
	ByUser  = "user"
	// ByCodex is the model in Codex, which has a setting of its own.
	ByCodex = "model in Codex"
)

// A grant's brackets may hold spaces, commas and one more pair of brackets.
var grant = lazy.Regexp(`[^\s,()\[\]"']+(?:\((?:[^()]|\([^()]*\))*\))?`)

func toolsIn(field *document.Field) []string {
	tools := grant.FindAllString(field.String(), -1)
	if field != nil {
		for _, child := range field.Children {
			tools = append(tools, grant.FindAllString(child.String(), -1)...)
		}
	}
	return tools
}

// covers reports whether a grant allows all that another does.
func covers(wide, narrow string) bool {
	tool, pattern, limited := strings.Cut(strings.TrimSuffix(wide, ")"), "(")
	otherTool, otherPattern, _ := strings.Cut(strings.TrimSuffix(narrow, ")"), "(")
	if prefix, open := strings.CutSuffix(tool, "*"); open && !limited {
		return strings.HasPrefix(otherTool, prefix)
	}
	prefix, open := strings.CutSuffix(strings.Replace(pattern, ":*", " *", 1), "*")
	return tool == otherTool && (!limited || open && strings.HasPrefix(strings.Replace(otherPattern, ":*", " *", 1)+" ", prefix))
}

// UserMayInvoke reports whether a host offers the skill as a command.
func UserMayInvoke(sk *skill.Skill) bool {
	field := sk.Front.Get("user-invocable")
	return field.String() == "" || field.IsTrue()
}

func (s *scanner) scanFrontmatter(sk *skill.Skill) {
	add := func(kind Kind, value string, field *document.Field) {
		line := 1
		if field != nil {
			line = field.Line
		}
		s.found = append(s.found, Ability{Kind: kind, Value: value, Path: s.path, Line: line})
	}
	if tools := sk.Front.Get(toolsKey); tools != nil {
		for _, item := range append([]*document.Field{tools}, tools.Children...) {
			for _, tool := range grant.FindAllString(item.String(), -1) {
				add(Tool, tool, item)
			}
		}
	}
	s.scanHooks(sk.Front.Get("hooks"))
	if sk.ManualOnly() == nil {
		add(Invocation, ByModel, sk.Front.Get("disable-model-invocation"))
	}
	if sk.CodexManualOnly() == nil {
		add(Invocation, ByCodex, nil)
	}
	if UserMayInvoke(sk) {
		add(Invocation, ByUser, sk.Front.Get("user-invocable"))
	}
	for _, holder := range append([]*document.Field{sk.Front, sk.Front.Get("metadata")}, sk.Front.Get("metadata").Entries()...) {
		field := holder.Get("requires").Get("env")
		for _, name := range field.Strings() {
			add(Variable, name, field)
		}
		// OpenClaw installs these for the user.
		if steps := holder.Get("install"); steps != nil {
			for _, step := range steps.Children {
				if field := cmp.Or(step.Get("package"), step.Get("formula"), step.Get("module")); field != nil {
					s.addPackage(field.String(), s.doc.LineSpan(field.Line).Start)
					continue
				}
				// A step that names no package still says which programs it brings.
				for _, program := range step.Get("bins").Strings() {
					s.addPackage(program, s.doc.LineSpan(step.Get("bins").Line).Start)
				}
			}
		}
	}
	// Hosts have many keys for what a skill needs, and a description may say it too.
	for _, at := range secretName.FindAllStringSubmatchIndex(s.doc.Slice(s.doc.Header), -1) {
		if name := s.doc.Slice(s.doc.Header)[at[0]:at[1]]; isSetting(name) {
			s.found = append(s.found, Ability{Kind: Variable, Value: name, Path: s.path, Line: s.doc.LineAt(s.doc.Header.Start + at[0]), inProse: true})
		}
	}
}

// HooksIn lists the handlers that a manifest has under "hooks".
func HooksIn(manifest *document.Document) (hooks []Ability) {
	s := newScanner(manifest, "", "")
	s.scanHookFile()
	for _, a := range s.found {
		if a.Value = plain.Mask(a.Value); a.Kind == Hook {
			hooks = append(hooks, a)
		}
	}
	return hooks
}

func (s *scanner) scanHookFile() {
	s.scanHooks(document.ParseYAML(s.path, []byte(s.doc.Text)).Front.Get("hooks"))
}

// scanHooks reads a map from events to their handlers.
func (s *scanner) scanHooks(hooks *document.Field) {
	var walk func(event string, field *document.Field)
	walk = func(event string, field *document.Field) {
		if matcher := field.Get("matcher").String(); matcher != "" {
			event += "(" + matcher + ")"
		}
		action := cmp.Or(field.Get("command"), field.Get("url"), field.Get("prompt"))
		if field.Kind == document.String {
			action = field
		}
		if action == nil {
			for _, child := range field.Children {
				if child.Kind != document.String || field.Kind == document.List {
					walk(event, child)
				}
			}
			return
		}
		text := strings.Join(append([]string{action.String()}, field.Get("args").Strings()...), " ")
		s.found = append(s.found, Ability{Kind: Hook, Value: event + ": " + strings.Join(strings.Fields(text), " "), Path: s.path, Line: action.Line})
		s.scanAt(s.doc.LineSpan(action.Line).Start, func() {
			if action.Key == "url" {
				s.addHosts(text, 0)
			} else if action.Key != "prompt" {
				s.scanShell(text, 0)
			}
		})
	}
	for _, event := range hooks.Entries() {
		walk(event.Key, event)
	}
}

var loadCommand = lazy.Regexp("(?:^|\\s)!`([^`]+)`")

// scanLoadCommands finds what Claude Code runs before the model sees the skill. It does so even inside a sample.
func (s *scanner) scanLoadCommands() {
	add := func(start, end int) {
		text := s.doc.Text[start:end]
		s.scanAt(start, func() {
			s.add(Command, strings.Join(strings.Fields(text), " "), 0)
			s.scanShell(text, 0)
		})
	}
	if body := s.doc.Text[s.doc.BodyStart:]; strings.Contains(body, "!`") {
		for _, at := range loadCommand.FindAllStringSubmatchIndex(body, -1) {
			add(s.doc.BodyStart+at[2], s.doc.BodyStart+at[3])
		}
	}
	for _, block := range s.doc.CodeBlocks {
		if block.Language == "!" {
			add(block.Content.Start, block.Content.End)
		}
	}
}
