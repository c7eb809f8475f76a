package config

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/skillsteward/skillsteward/checks/internal/finding"
)

const cleanConfig = `# 技能库的配置
hosts: [claude-code, codex]
exclude: [skills/旧版]
fail-on: warning
rules:
  name-mismatch: off
`

func anyRule(string) error { return nil }

func configSavedAs(t *testing.T, as encoding.Encoding) string {
	t.Helper()
	saved, err := as.NewEncoder().String(cleanConfig)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestConfigAsPeopleSaveIt(t *testing.T) {
	want := File{
		Hosts: list[hostID]{"claude-code", "codex"}, Exclude: Globs{"skills/旧版"},
		FailOn: failLevel(finding.Warning), Rules: severities{"name-mismatch": finding.Off},
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanConfig) }
	for name, text := range map[string]string{
		"clean":           cleanConfig,
		"CRLF":            with("\n", "\r\n"),
		"CR":              with("\n", "\r"),
		"BOM":             configSavedAs(t, unicode.UTF8BOM),
		"BOM before key":  with("# 技能库的配置\n", "\uFEFF"),
		"UTF-16LE":        configSavedAs(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":        configSavedAs(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"letter case":     with("hosts", "Hosts", "claude-code", "Claude Code", "fail-on", "FAIL_ON", "warning", "Warning", "name-mismatch: off", "Name_Mismatch: OFF"),
		"quotes":          with("rules", `"rules"`, "off", `'off'`, "warning", `"warning"`),
		"commas":          with("[claude-code, codex]", "claude-code, codex"),
		"Chinese commas":  with("[claude-code, codex]", "claude-code，codex"),
		"trailing comma":  with("[skills/旧版]", "skills/旧版,"),
		"Windows path":    with("skills/旧版", `.\skills\旧版\`),
		"between fences":  "---\n" + cleanConfig + "---\n",
		"commented items": cleanConfig + "include:\n#  - skills\n",
	} {
		config, err := Parse(FileName, []byte(text), anyRule)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !reflect.DeepEqual(*config, want) {
			t.Errorf("%s: got %+v, want %+v", name, *config, want)
		}
	}
}

func TestConfigMistakesAreNamed(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{configSavedAs(t, simplifiedchinese.GBK), "save it as plain text in UTF-8"},
		{configSavedAs(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)), "save it as plain text in UTF-8"},
		{"rules:\n  safety:\n", ":2: `safety` has no value"},
		{"rules:\n  safety: ''\n", ":2: `safety` has no value"},
		{"rules:\nsafety: off\n", ":2: unknown key `safety`"},
		{"rules:\n  safety: false\n", ":2: `false` is not one of"},
		{"rules:\n  safety: off\n  Safety: error\n", ":3: `Safety` is already set on line 2"},
		{"rules:\n\tsafety: off\n", "indent with spaces"},
		{"fail-on:\n", ":1: `fail-on` has no value"},
		{"fail-on：warning\n", "ASCII colon"},
		{"exclude: ''\n", ":1: `exclude` has no value"},
		{"exclude:\n  - a\n  -\n", ":3: this item is empty"},
		{"exclude:\n  - !keep\n", ":2: this item is empty"},
		{"exclude: ['!keep']\n", "cannot be negated"},
		{"exclude: [“drafts”]\n", "curly quotes"},
		{"exclude:\n  - **/drafts\n", "put patterns in single quotes"},
		{"overrides:\n  - rules: {safety: off}\n", ":2: this entry has no `paths`"},
		{"overrides:\n  - paths:\n    rules: {safety: off}\n", ":2: `paths` has no value"},
		{"locale: en\n---\nfail-on: never\n", ":2: a second YAML document"},
	} {
		_, err := Parse(FileName, []byte(c.text), anyRule)
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}
