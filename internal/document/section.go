package document

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	// Numbering, emoji and emphasis around a title, and a gloss after it, do not change which section it is.
	titleOrnament = lazy.Regexp(`^(?:[^\pL]|[一二三四五六七八九十]+[、.．])+|[^\pL]+$`)
	titleParts    = lazy.Regexp(`[(（:：|]|\s[/—–-]\s`)
	titleScripts  = lazy.Regexp(`\p{Han}[^A-Za-z]*|[A-Za-z][^\p{Han}]*`)
	titleSpacing  = strings.NewReplacer(" ", "", "_", "", "-", "", "\\", "", "&", "and", "/", "and", "*", "", "`", "")
)

const anyLevel = 0

// titled finds the first section of a level whose title is one of the names, which have no spaces or capitals.
func (d *Document) titled(level int, names ...string) *Section {
	for i, section := range d.Sections {
		if level != anyLevel && section.Level != level {
			continue
		}
		title := titleOrnament.ReplaceAllString(strings.ToLower(section.Title), "")
		parts := titleParts.Split(title, 3)
		if scripts := titleScripts.FindAllString(parts[0], 3); len(scripts) == 2 && strings.HasSuffix(scripts[0], " ") {
			parts = append(parts, scripts...)
		}
		for _, part := range append(parts, title) {
			if slices.Contains(names, titleSpacing.Replace(titleOrnament.ReplaceAllString(part, ""))) {
				return &d.Sections[i]
			}
		}
	}
	return nil
}

// ContractSection is the section that states a meta-skill's inputs and outputs, or nil.
func (d *Document) ContractSection() *Section {
	return d.titled(anyLevel, "contract", "interface", "inputandoutput", "inputsandoutputs",
		"契约", "契約", "接口", "介面", "输入与输出", "输入和输出", "输入输出", "输入and输出", "輸入與輸出")
}

// UsedBySection is the section that lists a meta-skill's callers, or nil.
func (d *Document) UsedBySection() *Section {
	return d.titled(anyLevel, "usedby", "calledby", "callers", "被谁引用", "被誰引用", "被谁调用", "调用方", "調用方", "呼叫方")
}
