package rules

import (
	"math"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// onContract runs a check on a skill's contract.md. Beside a SKILL.md that name may
// also be a legal template, which has hardly any of a contract's sections.
func onContract(check func(*engine.Pass, *skill.Skill, *document.Document)) func(*engine.Pass, *skill.Skill) {
	return func(p *engine.Pass, s *skill.Skill) {
		if s.Contract == nil || s.Contract.Unreadable() || s.Contract.BodyIsSkipped() {
			return
		}
		if _, present := s.Contract.MissingContractParts(); present >= 2 || s.Layout == skill.ContractOnly || s.IsMeta() {
			check(p, s, s.Contract)
		}
	}
}

var contractSectionsRule = engine.Rule{
	ID: "contract-sections", Group: "contract", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("`contract.md` lacks a required section", "`contract.md` 缺少必需的小节"),
	Explanation: lang.T("A contract has a second-level heading each for `skill_id`, `version`, `purpose`, `input_schema`, `output_schema`, `invocation_conditions`, `permissions`, `timeout`, `failure_contract`, `security_notes` and `examples`. Natural spellings such as `Input schema` or `输入` count.",
		"契约需要以下二级标题：`skill_id`、`version`、`purpose`、`input_schema`、`output_schema`、`invocation_conditions`、`permissions`、`timeout`、`failure_contract`、`security_notes` 和 `examples`。`Input schema`、`输入` 之类的自然写法也可以。"),
	CheckSkill: onContract(func(p *engine.Pass, s *skill.Skill, contract *document.Document) {
		if missing, _ := contract.MissingContractParts(); len(missing) > 0 {
			p.Report(s, engine.Draft{
				In: contract, At: contract.LineSpan(1),
				Message: lang.T("the contract has no section for %s", "契约缺少 %s 小节", lang.Names(missing, len(missing))),
				Help:    lang.T("add a `##` heading for each", "请为每一项添加 `##` 标题"),
			})
		}
	}),
}

// slugLike picks the id out of whatever is written around it.
var slugLike = lazy.Regexp(`[\pL\pN]+(?:[._-]+[\pL\pN]+)*`)

var contractIDRule = engine.Rule{
	ID: "contract-id", Group: "contract", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary:     lang.T("A contract's `skill_id` is not its folder's name", "契约的 `skill_id` 与目录名不一致"),
	Explanation: lang.T("It usually means that the contract was copied from another skill.", "这通常说明契约是从别的技能复制来的。"),
	CheckSkill: onContract(func(p *engine.Pass, s *skill.Skill, contract *document.Document) {
		if section, id := contract.ContractPart("skill_id"), contract.ContractValue("skill_id"); section != nil && id != s.Slug && !slices.Contains(slugLike.FindAllString(contract.Slice(section.Content), -1), s.Slug) {
			p.Report(s, engine.Draft{
				In: contract, At: section.At, Help: writeInstead(s.Slug),
				Message: lang.T("`skill_id` is %s, but the folder is %s", "`skill_id` 是 %s，而目录是 %s", plain.Code(id), plain.Code(s.Slug)),
			})
		}
	}),
}

var contractSchemaRule = engine.Rule{
	ID: "contract-schema", Group: "contract", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A contract's input or output is not a JSON Schema that compiles", "契约的输入或输出不是可编译的 JSON Schema"),
	Explanation: lang.T("Callers can check what they send only against a real schema, in a code block as JSON or YAML. A `$ref` to a file or an address is never followed, so it does not compile.",
		"只有真正的 schema（写在代码块中的 JSON 或 YAML）才能让调用方校验数据。指向文件或网址的 `$ref` 不会被跟随，因此无法编译。"),
	CheckSkill: onContract(func(p *engine.Pass, s *skill.Skill, contract *document.Document) {
		for _, part := range []string{"input_schema", "output_schema"} {
			if contract.ContractPart(part) == nil {
				continue
			}
			if _, at, err := compileSchema(contract, part); err != nil {
				p.Report(s, engine.Draft{
					In: contract, At: at, Subject: part,
					Message: lang.T("%s is not a JSON Schema: %v", "%s 不是有效的 JSON Schema：%v", plain.Code(part), err),
					Help:    lang.T("put a complete schema in a code block", "请在代码块中给出完整的 schema"),
				})
			}
		}
	}),
}

// errorCode finds a code where it is defined: opening a list item or table row, as a heading, or after "code:".
// An HTTP status is the code only if no name follows it.
var errorCode = lazy.Regexp("(?m)^([ \\t]*)(?:[-*+|]|\\d+\\.|#{3,})\\s*[*]*(?:HTTP )?" +
	"(?:`?\\d{3}[`* |:]+([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)|`([\\w.-]+)`|([A-Z][A-Z0-9]*(?:[_-][A-Z0-9]+)+|[A-Z]{4,}\\b|[A-Z]*\\d{3,}\\b))" +
	"|\\b(?:error_)?code[\"']?\\s*:\\s*[\"']?([\\w.-]+)")

type definedCode struct {
	name string
	at   document.Span
}

func errorCodes(contract *document.Document) []definedCode {
	return errorCodesIn(contract, contract.ContractPart("failure_contract"))
}

func errorCodesIn(contract *document.Document, section *document.Section) []definedCode {
	if section == nil {
		return nil
	}
	var listed, inCode []definedCode
	text, lastDepth := contract.Slice(section.Content), math.MaxInt
	for _, match := range errorCode.FindAllStringSubmatchIndex(text, -1) {
		at := document.Span{Start: section.Content.Start + max(match[4], match[6], match[8], match[10]), End: section.Content.Start + slices.Max(match[4:])}
		code := definedCode{contract.Slice(at), at}
		if match[10] >= 0 {
			inCode = append(inCode, code)
			continue
		}
		depth := match[3] - match[2]
		if text[match[3]] == '#' {
			depth = -1
		}
		// A lower-case word under a code, such as `retryable`, is one of its properties.
		if depth <= lastDepth || code.name != strings.ToLower(code.name) {
			listed, lastDepth = append(listed, code), depth
		}
	}
	// Beside a list, a "code:" is a sample of one of them.
	if len(listed) > 0 {
		return listed
	}
	return inCode
}

var contractErrorCodesRule = engine.Rule{
	ID: "contract-error-codes", Group: "contract", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary:     lang.T("A contract defines an error code twice", "契约重复定义了同一个错误码"),
	Explanation: lang.T("A caller cannot tell two failures apart by one code.", "两种失败共用一个错误码，调用方就无法区分。"),
	CheckSkill: onContract(func(p *engine.Pass, s *skill.Skill, contract *document.Document) {
		first := map[string]document.Span{}
		for _, defined := range errorCodes(contract) {
			earlier, seen := first[defined.name]
			if !seen {
				first[defined.name] = defined.at
				continue
			}
			p.Report(s, engine.Draft{
				In: contract, At: defined.at, Subject: defined.name,
				Message: lang.T("the error code %s is defined twice", "错误码 %s 定义了两次", plain.Code(defined.name)),
				Help:    lang.T("give each failure its own code", "请给每种失败单独的错误码"),
				Related: []engine.Relation{{Skill: s, In: contract, At: earlier, Note: lang.T("first defined here", "第一次定义在这里")}},
			})
		}
	}),
}

var (
	showsSuccess = lazy.Regexp(`(?i)succe|happy|\bok\b|\bvalid\b|positive|成功|正常|正例`)
	showsFailure = lazy.Regexp(`(?i)fail|error|invalid|negative|denied|reject|失败|失敗|错误|錯誤|异常|反例`)
)

var contractExamplesRule = engine.Rule{
	ID: "contract-examples", Group: "contract", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary:     lang.T("A contract lacks an example that succeeds or one that fails", "契约缺少成功的或失败的示例"),
	Explanation: lang.T("An agent learns what a failure looks like only from an example of one. The wording or an error code tells which kind an example is.", "智能体只有看过失败的示例，才知道失败是什么样子。示例的种类根据措辞或错误码来判断。"),
	CheckSkill:  onContract(checkContractExamples),
}

func checkContractExamples(p *engine.Pass, s *skill.Skill, contract *document.Document) {
	section := contract.ContractPart("examples")
	if section == nil {
		return
	}
	codes := errorCodes(contract)
	fails := func(text string) bool {
		for _, defined := range codes {
			if strings.Contains(text, defined.name) {
				return true
			}
		}
		return showsFailure.MatchString(text)
	}
	text := contract.Slice(section.Content)
	succeeds := showsSuccess.MatchString(text)
	// An example that comes before any word of failure is taken to succeed.
	if block, found := firstBlockIn(contract, section); found {
		succeeds = succeeds || !fails(contract.Text[section.Content.Start:block.At.End])
	} else if code := strings.IndexByte(text, '`'); code >= 0 {
		succeeds = succeeds || !fails(contract.Text[section.Content.Start:contract.LineSpan(contract.LineAt(section.Content.Start+code)).End])
	}
	report := func(subject string, kind lang.Text) {
		p.Report(s, engine.Draft{
			In: contract, At: section.At, Subject: subject,
			Message: lang.T("the contract has no example that %s", "契约没有%s的示例", kind),
			Help:    lang.T("show one call that succeeds and one that fails, and say which is which", "请各给出一次成功和失败的调用，并注明哪个是哪个"),
		})
	}
	if !succeeds {
		report("success", lang.T("succeeds", "成功"))
	}
	if !fails(text) {
		report("failure", lang.T("fails", "失败"))
	}
}
