package rules

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/passage"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var scriptNotExecutableRule = engine.Rule{
	ID: "script-not-executable", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A script is run directly, and lacks its executable bit", "脚本被直接运行，却没有可执行权限"),
	Explanation: lang.T("The shell answers `Permission denied`. A script that is run through its interpreter needs no such bit, and neither does one for which the skill says `chmod`.",
		"shell 会报 `Permission denied`。通过解释器运行的脚本，或技能中已写明 `chmod` 的脚本，不需要这个权限。"),
	CheckSkill: checkExecutable,
}

var (
	// commandStart is what may stand before the name of a program, and the way to the skill's folder after it.
	commandStart   = lazy.Regexp("(?:^\\s*(?:\\$ )?|[`;(]\\s*|(?:&&|\\|) +|command: +)(?:\\w+=\\S+ +)*[\"']*(\\./|(?:\\$\\{?\\w+\\}?|\\{\\w+\\}|<[\\w -]+>|~|\\.\\w+)\"?(?:/[\\w.-]+)*/)?$")
	shellLanguages = []string{"bash", "sh", "shell", "zsh", "console"}
)

func checkExecutable(p *engine.Pass, s *skill.Skill) {
	for _, file := range s.Files[1:] {
		if !slices.Contains([]string{"", ".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".ts", ".rb", ".pl"}, path.Ext(file.Path)) || !file.Mode.IsRegular() {
			continue
		}
		name := s.Relative(file.Path)
		run, found := directRun(s, name)
		if !found || !file.LacksExecutableBit() || strings.Contains(s.Text, "chmod") {
			continue
		}
		doc, err := p.Lib.Document(file.Path)
		if err != nil {
			continue // The scan of the skill's files reports it.
		}
		p.Report(s, engine.Draft{
			In: doc, At: doc.LineSpan(1), Subject: name, Origin: "mode", Plural: lang.T("scripts that are not executable", "不可执行的脚本"),
			Message: lang.T("the skill runs %s directly, but the file is not executable", "技能直接运行 %s，但该文件没有可执行权限", plain.Code(name)),
			Help:    lang.T("run `git add --chmod=+x` on it, or call it through its interpreter", "请对它运行 `git add --chmod=+x`，或改用解释器调用"),
			Related: []engine.Relation{{Skill: s, At: run, Note: lang.T("run here", "在此运行")}},
		})
	}
}

// directRun finds a command whose program is one of the skill's files.
func directRun(s *skill.Skill, name string) (document.Span, bool) {
	const maxLeadIn = 200
	for at := range occurrences(s.Text, 0, name) {
		line := s.LineAt(at.Start)
		before, after := leadIn(s.Document, at), s.Text[at.End:s.LineSpan(line).End]
		if len(before) > maxLeadIn || after != "" && !strings.ContainsRune(" `\"')", rune(after[0])) || line > 1 && strings.HasSuffix(s.Line(line-1), `\`) {
			continue
		}
		match := commandStart.FindStringSubmatch(before)
		if match == nil || match[1] == "" && !strings.Contains(name, "/") {
			continue
		}
		// Outside a shell block a path is more often named than run, and an agent supplies the interpreter.
		language, inBlock := s.CodeLanguageAt(at.Start)
		hasArguments := len(after) > 1 && after[0] == ' ' && strings.ContainsRune(`-"<$`, rune(after[1])) && !strings.HasPrefix(after, " - ")
		isCommand := inBlock && (slices.Contains(shellLanguages, language) || language == "" && hasArguments) ||
			!inBlock && s.InCode(at.Start) && (hasArguments && match[1] != "" || match[1] == "./" && passage.IsOrder(s.Document, at)) ||
			at.Start < s.BodyStart && strings.Contains(before, "command:")
		if isCommand && !passage.At(s.Document, at).Is(passage.Mention&^passage.Sample) {
			return at, true
		}
	}
	return document.Span{}, false
}

var scriptLineEndsRule = engine.Rule{
	ID: "script-line-ends", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A shell script has Windows line ends", "shell 脚本使用了 Windows 换行符"),
	Explanation: lang.T("A shell takes the carriage return for part of each line, so the script fails on Linux and macOS.",
		"shell 会把回车符当成每一行的一部分，脚本在 Linux 和 macOS 上会运行失败。"),
	CheckSkill: scanSkill,
}

var shellShebang = lazy.Regexp(`^(?:\x{FEFF})?#!.*\b(?:ba|z|da|k)?sh\b`)

func (f *fileScan) checkScriptLineEnds(file *skill.File, content []byte) {
	first, _, _ := bytes.Cut(content, []byte("\n"))
	if !bytes.HasSuffix(first, []byte("\r")) || !slices.Contains([]string{".sh", ".bash", ".zsh"}, path.Ext(file.Path)) && !shellShebang.MatchString(string(first)) {
		return
	}
	doc := document.ParseText(file.Path, content)
	f.report("script-line-ends", engine.Draft{
		In: doc, At: doc.LineSpan(1), Subject: f.name, Origin: "CRLF", Plural: lang.T("shell scripts with CRLF", "使用 CRLF 的 shell 脚本"),
		Message: lang.T("%s has CRLF line ends, so a shell cannot run it", "%s 使用了 CRLF 换行符，shell 无法运行它", plain.Code(f.name)),
		Help:    lang.T("save it with LF, and add `*.sh text eol=lf` to `.gitattributes`", "请改用 LF 保存，并在 `.gitattributes` 中加入 `*.sh text eol=lf`"),
	})
}

var scriptEncodingRule = engine.Rule{
	ID: "script-encoding", Group: "files", Severity: finding.Warning, Reads: engine.OneSkill,
	Summary: lang.T("A PowerShell script holds Chinese, and has no byte-order mark", "PowerShell 脚本含有中文，却没有 BOM"),
	Explanation: lang.T("Windows PowerShell 5.1 then reads it in the system's code page, which garbles the text and can swallow a closing quote. A script that asks for PowerShell 6 or later is left alone.",
		"Windows PowerShell 5.1 会按系统代码页读取它，导致乱码，还可能吞掉结尾的引号。要求 PowerShell 6 及以上版本的脚本不会被报告。"),
	CheckSkill: scanSkill,
}

var newPowerShell = lazy.Regexp(`(?im)^#!.*pwsh|^#requires\s+-(?:version\s+[6-9]|psedition\s+core)`)

func (f *fileScan) checkPowerShell(file *skill.File, content []byte) {
	if !slices.Contains([]string{".ps1", ".psm1"}, strings.ToLower(path.Ext(file.Path))) || bytes.HasPrefix(content, []byte("\uFEFF")) || !utf8.Valid(content) {
		return
	}
	doc := document.ParseText(file.Path, content)
	if at := strings.IndexFunc(doc.Text, func(r rune) bool { return unicode.Is(unicode.Han, r) }); at >= 0 && !newPowerShell.MatchString(doc.Text) {
		f.report("script-encoding", engine.Draft{
			In: doc, At: document.Span{Start: at, End: doc.LineSpan(doc.LineAt(at)).End}, Subject: f.name,
			Message: lang.T("%s has no byte-order mark, so Windows PowerShell 5.1 garbles its Chinese", "%s 没有 BOM，Windows PowerShell 5.1 会把其中的中文读成乱码", plain.Code(f.name)),
			Help:    lang.T("save it as UTF-8 with BOM", "请另存为带 BOM 的 UTF-8"),
		})
	}
}
