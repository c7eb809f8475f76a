package checks

import (
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// host is a program that loads skills, by its name in the configuration.
type host string

const (
	spec         host = "spec"
	claudeCode   host = "claude-code"
	claudeUpload host = "claude-upload"
	codex        host = "codex"
	gemini       host = "gemini"
	vsCode       host = "vscode"
	cursor       host = "cursor"
)

// hosts are in the order of the letters of an outcome.
var hosts = []struct {
	id   host
	name lang.Text
}{
	{spec, lang.T("the specification's validator", "规范校验器")},
	{claudeCode, lang.Raw("Claude Code")},
	{claudeUpload, lang.T("Claude upload", "Claude 上传")},
	{codex, lang.Raw("Codex")},
	{gemini, lang.Raw("Gemini CLI")},
	{"opencode", lang.Raw("OpenCode")},
	{vsCode, lang.Raw("VS Code")},
	{"copilot-cli", lang.Raw("Copilot CLI")},
	{"hermes", lang.Raw("Hermes")},
	{"openclaw", lang.Raw("OpenClaw")},
	{"skills-cli", lang.T("the skills CLI", "skills CLI")},
	{cursor, lang.Raw("Cursor")},
}

func (h *host) UnmarshalText(text []byte) error {
	var ids []string
	for _, known := range hosts {
		ids = append(ids, string(known.id))
	}
	id, err := oneOf(strings.ReplaceAll(string(text), " ", "-"), ids...)
	*h = host(id)
	return err
}

// targets reports whether the library is meant for a host. Naming only opt-in hosts adds them to the others.
func (c *Config) targets(id host) bool {
	chosen := c.file.Hosts
	if slices.Contains(chosen, id) {
		return true
	}
	return id.isDefault() && !slices.ContainsFunc(chosen, host.isDefault)
}

// isDefault is false for the hosts that count only when the configuration names them.
func (h host) isDefault() bool { return h != spec && h != claudeUpload }

// outcome has a letter per host for what it does with a file: L loads it, D drops
// or refuses it, M misreads it, and ? is not known. The columns are
//
//	spec, Claude Code, upload | Codex, Gemini, OpenCode | VS Code, Copilot CLI, Hermes | OpenClaw, skills CLI, Cursor
type outcome string

func (o outcome) hostsWith(letter byte, config *Config) []lang.Text {
	letters := strings.ReplaceAll(string(o), " ", "")
	var names []lang.Text
	for i, h := range hosts {
		if letters[i] == letter && config.targets(h.id) {
			names = append(names, h.name)
		}
	}
	return names
}

// reportForHosts completes a draft's message with the hosts that suffer. If none
// of the library's hosts is known to, it gives a notice for those that may, or nothing.
func (p *pass) reportForHosts(s *skill.Skill, o outcome, d draft) {
	drop, misread := o.hostsWith('D', p.config), o.hostsWith('M', p.config)
	dropped := agree(drop, lang.T("%s drops the skill", "%s 会丢弃此技能", lang.List(drop...)), lang.T("%s drop the skill", "%s 会丢弃此技能", lang.List(drop...)))
	garbled := agree(misread, lang.T("%s misreads it", "%s 会读错", lang.List(misread...)), lang.T("%s misread it", "%s 会读错", lang.List(misread...)))
	switch unknown := o.hostsWith('?', p.config); {
	case s.Layout == skill.Flat:
		// Flat skills have a host of their own, about which the outcomes say nothing.
		if len(o.hostsWith('D', &Config{}))+len(o.hostsWith('M', &Config{})) == 0 {
			return
		}
	case len(drop) > 0 && len(misread) > 0:
		d.message = lang.T("%s: %s, and %s", "%s：%s，%s", d.message, dropped, garbled)
	case len(drop) > 0:
		d.message = lang.T("%s: %s", "%s：%s", d.message, dropped)
	case len(misread) > 0:
		d.message = lang.T("%s: %s", "%s：%s", d.message, garbled)
	case len(unknown) > 0 && len(o.hostsWith('D', &Config{})) > 0:
		d.message = lang.T("%s: other hosts drop such a skill, and it is not known whether it loads in %s", "%s：其他宿主会丢弃这样的技能，尚不清楚 %s 能否加载", d.message, lang.List(unknown...))
		d.severity = Notice
	default:
		return
	}
	p.report(s, d)
}

func agree(subjects []lang.Text, one, many lang.Text) lang.Text {
	if len(subjects) == 1 {
		return one
	}
	return many
}
