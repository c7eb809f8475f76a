package newskill

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

func (d *draft) body() string {
	todo := func(prompt lang.Text) string { return placeholder(prompt, d.language) + "\n" }
	title := strings.ToUpper(d.Slug[:1]) + strings.ReplaceAll(d.Slug[1:], "-", " ")
	parts := []string{"# " + title + "\n", todo(lang.T("write the steps that an agent should follow", "写出智能体应遵循的步骤"))}
	var hasContract, hasCallers bool
	contract := lang.T("- Input: %s- Output: %s- Failures: %s", "- 输入：%s- 输出：%s- 失败：%s", todo(inputPrompt), todo(outputPrompt), todo(failurePrompt)).In(d.language)
	for _, heading := range d.headings() {
		content := todo(lang.T("write the section %s", "填写“%s”一节", strings.TrimLeft(heading, "# ")))
		if alone := document.Parse(skill.EntryName, []byte(heading)); d.Meta && alone.ContractSection() != nil {
			content, hasContract = contract, true
		} else if alone.UsedBySection() != nil {
			hasCallers = true
		}
		parts = append(parts, heading+"\n", content)
	}
	if d.Meta && !hasContract && !d.hasContractFile() {
		parts = append(parts, "## "+d.metaTitle((*document.Document).ContractSection, lang.T("Contract", "契约"))+"\n", contract)
	}
	// It starts empty, since `check --fix` adds each caller.
	if d.Meta && !hasCallers {
		parts = append(parts, "## "+d.metaTitle((*document.Document).UsedBySection, lang.T("Used by", "被谁引用"))+"\n")
	}
	return strings.Join(parts, "\n")
}

var (
	inputPrompt   = lang.T("say what a caller gives", "说明调用方提供什么")
	outputPrompt  = lang.T("say what a caller gets back", "说明调用方得到什么")
	failurePrompt = lang.T("say how it can fail", "说明可能如何失败")
)

// metaTitle is what the library's meta-skills call a section.
func (d *draft) metaTitle(find func(*document.Document) *document.Section, standard lang.Text) string {
	having := filter(d.metas, func(s *skill.Skill) bool { return find(s.Document) != nil })
	title, _ := mostCommon(having, func(s *skill.Skill) string { return find(s.Document).Title })
	return cmp.Or(title, standard.In(d.language))
}

// headings are the lines of the sections that the rules ask for, and of those that nearly all siblings have.
func (d *draft) headings() []string {
	counts := map[string]int{}
	var titles []string
	for _, s := range d.siblings {
		seen := map[string]bool{}
		for _, section := range s.Sections {
			if section.Level == 2 && !seen[section.Title] {
				seen[section.Title] = true
				if counts[section.Title]++; counts[section.Title] == 1 {
					titles = append(titles, section.Title)
				}
			}
		}
	}
	titles = slices.DeleteFunc(titles, func(title string) bool { return !isHabit(counts[title], d.siblings) })
	isAmong := func(alternatives []string, title string) bool {
		return slices.ContainsFunc(alternatives, func(other string) bool {
			return strings.EqualFold(strings.TrimLeft(other, "# "), strings.TrimLeft(title, "# "))
		})
	}
	var required []string
	for _, alternatives := range d.outline.Sections {
		if slices.ContainsFunc(slices.Concat(required, titles), func(title string) bool { return isAmong(alternatives, title) }) {
			continue
		}
		inLanguage := slices.IndexFunc(alternatives, func(title string) bool { return skill.LanguagesOf(title).Chinese == (d.language == lang.Chinese) })
		required = append(required, alternatives[max(inLanguage, 0)])
	}
	titles = append(required, titles...)
	rank := func(title string) int {
		if i := slices.IndexFunc(d.outline.Order, func(alternatives []string) bool { return isAmong(alternatives, title) }); i >= 0 {
			return i
		}
		return len(d.outline.Order)
	}
	slices.SortStableFunc(titles, func(a, b string) int { return rank(a) - rank(b) })
	for i, title := range titles {
		level := len(title) - len(strings.TrimLeft(title, "#"))
		titles[i] = strings.Repeat("#", cmp.Or(level, 2)) + " " + document.OneLine(title[level:])
	}
	return titles
}

// hasContractFile reports whether the contract goes in contract.md, as it does for the skill's peers.
func (d *draft) hasContractFile() bool {
	has := func(s *skill.Skill) bool { return s.Contract != nil }
	return d.layout == skill.ContractOnly || d.layout == skill.Folder && (isHabit(len(filter(d.siblings, has)), d.siblings) || d.Meta && mostHave(d.metas, has))
}

func (d *draft) contractFile() string {
	todo := func(prompt lang.Text) string { return placeholder(prompt, d.language) }
	schema := func(prompt lang.Text) string {
		return "```json\n{\"type\": \"object\", \"description\": \"" + todo(prompt) + "\"}\n```"
	}
	var out strings.Builder
	out.WriteString("# " + d.Slug + "\n")
	for _, part := range [][2]string{
		{"skill_id", d.Slug},
		{"version", firstVersion},
		{"purpose", cmp.Or(d.Description, todo(describePrompt))},
		{"input_schema", schema(inputPrompt)},
		{"output_schema", schema(outputPrompt)},
		{"invocation_conditions", todo(lang.T("say when to call it", "说明何时调用"))},
		{"permissions", todo(lang.T("say what it may read and change", "说明它可以读取和修改什么"))},
		{"timeout", todo(lang.T("say how long it may take", "说明最长可以运行多久"))},
		{"failure_contract", todo(lang.T("list each error code and its meaning", "列出各个错误码及其含义"))},
		{"security_notes", todo(lang.T("say what a caller must be careful of", "说明调用方需要注意什么"))},
		{"examples", todo(lang.T("show one call that succeeds and one that fails", "各给出一次成功和失败的调用"))},
	} {
		title := part[0]
		if i := slices.IndexFunc(d.siblings, func(s *skill.Skill) bool { return s.Contract != nil && s.Contract.ContractPart(part[0]) != nil }); i >= 0 {
			// A title may have the value after a colon.
			title, _, _ = strings.Cut(strings.ReplaceAll(d.siblings[i].Contract.ContractPart(part[0]).Title, "：", ":"), ":")
		}
		out.WriteString("\n## " + title + "\n\n" + part[1] + "\n")
	}
	return out.String()
}
