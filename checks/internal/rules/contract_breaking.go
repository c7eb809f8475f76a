package rules

import (
	"errors"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

var contractBreakingRule = engine.Rule{
	ID: "contract-breaking", Group: "contract", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A contract with callers gains a required input, or loses an output or an error code", "有调用方的契约新增了必填输入，或去掉了输出或错误码"),
	Explanation: lang.T("Callers were written for the old contract. It is read from `contract.md`, or from the JSON Schemas in a meta-skill's contract section, with nested properties and local `$ref`. A new optional input, output or error code breaks nobody.",
		"调用方是按旧契约编写的。契约取自 `contract.md`，或元技能契约小节中的 JSON Schema，包括嵌套属性和本地 `$ref`。新增可选输入、输出或错误码不会影响任何调用方。"),
	CheckSkill: checkBreaking,
}

// contractTerms are the parts of a contract that can be compared. Any may be absent.
type contractTerms struct {
	doc           *document.Document
	input, output statedSchema
	failures      *document.Section
}

type statedSchema struct {
	schema *jsonschema.Schema
	at     document.Span
	err    error
}

var schemaLabel = lazy.Regexp(`(?i)(input|request|parameter|输入|輸入|入参)|(output|response|return|输出|輸出|出参|返回)`)

// contractTermsOf leaves out a schema that does not compile, which is another rule's finding.
func contractTermsOf(s *skill.Skill) contractTerms {
	if s.Contract != nil {
		t := contractTerms{doc: s.Contract, failures: s.Contract.ContractPart("failure_contract")}
		t.input.schema, t.input.at, t.input.err = compileSchema(s.Contract, "input_schema")
		t.output.schema, t.output.at, t.output.err = compileSchema(s.Contract, "output_schema")
		return t
	}
	t, section := contractTerms{doc: s.Document}, s.ContractSection()
	if section == nil || !s.IsMeta() {
		return t
	}
	from := section.Content.Start
	for _, block := range s.CodeBlocks {
		if !section.Content.Contains(block.At.Start) {
			continue
		}
		// The last such word before a block says which schema it is.
		if words := schemaLabel.FindAllStringSubmatch(s.Text[from:block.At.Start], -1); len(words) > 0 {
			stated := &t.output
			if words[len(words)-1][1] != "" {
				stated = &t.input
			}
			if stated.schema == nil {
				stated.schema, stated.at, stated.err = compileBlock(s.Document, block)
			}
		}
		from = block.At.End
	}
	if i := slices.IndexFunc(s.Sections, func(part document.Section) bool {
		return section.Content.Contains(part.At.Start) && showsFailure.MatchString(part.Title)
	}); i >= 0 {
		t.failures = &s.Sections[i]
	}
	return t
}

func checkBreaking(p *engine.Pass, s *skill.Skill) {
	changed := p.Change.Edit(s)
	if changed == nil || !changed.BodyChanged && len(changed.Files) == 0 {
		return
	}
	// A caller that comes with the change was written for the new contract.
	callers := slices.DeleteFunc(slices.Clone(s.Callers), func(caller *skill.Skill) bool {
		old := p.Change.Former(caller)
		return caller == s || old == nil || !slices.Contains(old.Dependencies, changed.Before)
	})
	if len(callers) == 0 {
		return
	}
	was, is := contractTermsOf(changed.Before), contractTermsOf(s)
	if is.doc.Unreadable() || is.doc.BodyIsSkipped() {
		return
	}
	var places []engine.Relation
	for _, caller := range callers {
		places = append(places, engine.Relation{Skill: caller, At: dependencyOn(caller, s).At, Note: lang.T("calls it", "调用它")})
	}
	report := func(subject string, at document.Span, what lang.Text, names []string) {
		const maxCount = 8
		if len(names) > 0 {
			p.Report(s, engine.Draft{
				In: is.doc, At: at, Subject: subject, Related: places,
				Message: lang.T("the contract %s %s, which may break %s", "契约%s %s，可能影响 %s", what, lang.Names(names, maxCount), labels(callers)),
				Help:    lang.T("keep the old calls working, or check each caller against the new contract", "请保持旧的调用方式可用，或按新契约逐一核对调用方"),
			})
		}
	}
	compare := func(before, after statedSchema, pick func(before, after shape) []string) []string {
		names, whole := schemaDifferences(before.schema, after.schema, pick)
		if (!whole || errors.Is(after.err, errSchemaTooLarge)) && was.doc.Text != is.doc.Text {
			p.Skip(is.doc.Path, lang.Errorf(
				"a schema is too large to compare with its earlier form; split the contract", "schema 太大，无法与改动前比较；请拆分契约"))
		}
		return names
	}
	report("input", is.input.at, lang.T("now requires the input", "新增了必填输入"), compare(was.input, is.input, newlyRequired))
	report("output", is.output.at, lang.T("loses the output", "去掉了输出"), compare(was.output, is.output, lostProperties))
	at := is.doc.LineSpan(1)
	if is.failures != nil {
		at = is.failures.At
	}
	report("errors", at, lang.T("loses the error code", "去掉了错误码"), lostCodes(was, is))
}

var codeWord = lazy.Regexp(`\w+(?:[.-]\w+)*`)

// lostCodes looks for each old code as a word, so that a new layout loses none.
func lostCodes(was, is contractTerms) (lost []string) {
	text := is.doc.Text
	if is.failures != nil {
		text = is.doc.Slice(is.failures.Content)
	}
	seen := map[string]bool{}
	for _, word := range codeWord.FindAllString(text, -1) {
		seen[word] = true
	}
	for _, defined := range errorCodesIn(was.doc, was.failures) {
		if word := codeWord.FindString(defined.name); !seen[word] {
			seen[word], lost = true, append(lost, defined.name)
		}
	}
	return lost
}
