package document

import "strings"

// contractHeadings are the parts of a contract.md, each with the titles that people give it.
var contractHeadings = []struct{ part, titles string }{
	{"skill_id", "skillid id identifier 技能id 技能标识 技能编号 标识 技能標識"},
	{"version", "version 版本 版本号 版本號"},
	{"purpose", "purpose 用途 目的 目标 目標"},
	{"input_schema", "inputschema input inputs 输入 输入schema 输入模式 输入结构 输入格式 输入参数 輸入 輸入結構"},
	{"output_schema", "outputschema output outputs 输出 输出schema 输出模式 输出结构 输出格式 输出参数 輸出 輸出結構"},
	{"invocation_conditions", "invocationconditions invocationcondition whentoinvoke whentouse 调用条件 触发条件 调用时机 調用條件 呼叫條件"},
	{"permissions", "permissions permission requiredpermissions 权限 所需权限 权限要求 權限"},
	{"timeout", "timeout timeouts timelimit 超时 超时时间 超時 逾時"},
	{"failure_contract", "failurecontract failures failuremodes errors errorcodes 失败契约 失败约定 失败处理 错误码 错误代码 错误契约 失敗契約"},
	{"security_notes", "securitynotes security securityconsiderations 安全说明 安全须知 安全注意事项 安全备注 安全 安全說明"},
	{"examples", "examples example 示例 例子 样例 范例 範例"},
}

// ContractPart finds a part of a contract.md, such as "input_schema", under any of its natural titles.
func (d *Document) ContractPart(part string) *Section {
	for _, heading := range contractHeadings {
		if heading.part == part {
			return d.titled(2, strings.Fields(heading.titles)...)
		}
	}
	return nil
}

// MissingContractParts names the parts that a contract.md lacks, and counts those it has.
func (d *Document) MissingContractParts() (missing []string, present int) {
	for _, heading := range contractHeadings {
		if d.ContractPart(heading.part) == nil {
			missing = append(missing, heading.part)
		}
	}
	return missing, len(contractHeadings) - len(missing)
}

// ContractValue is the first line of a part of a contract.md, without its Markdown.
func (d *Document) ContractValue(part string) string {
	section := d.ContractPart(part)
	if section == nil {
		return ""
	}
	if _, inline, found := strings.Cut(strings.ReplaceAll(section.Title, "：", ":"), ":"); found && strings.TrimSpace(inline) != "" {
		return strings.Trim(inline, " `*\"")
	}
	for line := range strings.Lines(d.Slice(section.Content)) {
		if value := strings.Trim(line, " \t\n`*\">-"); value != "" && !strings.HasPrefix(strings.TrimSpace(line), "```") {
			return value
		}
	}
	return ""
}
