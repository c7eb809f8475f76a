package skilldiff

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
)

// environmentCall takes in a program's own helpers, such as requireEnv("NAME").
const environmentCall = `(?:\benviron(?:\.get\(|\[)|(?:[gG]et|\b|_)env(?:_?var)?\(|Env(?:Var)?\(|\benv(?:\.get\(|\[)|\bENV(?:\.fetch\(|\[)|\benv::var\(|GetEnvironmentVariable\()\s*`

var (
	variableName = lazy.Regexp(`^[A-Z][A-Z0-9_]{2,}$`)
	// In a document, most capitals after a dollar sign are blanks to fill in. These are not.
	credentialName = lazy.Regexp(`(?:^|_)(?:API_?KEY|ACCESS_KEY_ID|TOKEN|SECRET|PASSWORD|CREDENTIALS|PAT|DSN|WEBHOOK|COOKIE|CLIENT_ID|APP_ID)$|_KEY$|^DATABASE_URL$|^(?:CLAUDE|GITHUB|AWS|CODEX|XDG)_|_(?:WEBHOOK|BASE|API)_URL$|_(?:PROXY|HOME|HOME_PATH|ENDPOINT)$`)
	// secretName is a variable wherever it is named.
	secretName      = lazy.Regexp(`\b[A-Z][A-Z0-9_]*_(?:API_?KEY|(?:ACCESS|SECRET|PRIVATE)_KEY|(?:API|ACCESS|AUTH|BOT|REFRESH|BEARER|GITHUB)_TOKEN|SECRET|PASSWORD)\b|\b(?:GH|GITHUB|GITLAB|HF|NPM)_TOKEN\b`)
	madeUpName      = lazy.Regexp(`^(?:YOUR|MY|SOME|EXAMPLE|FOO|XXX)_|^(?:X{3,}|FOO|BAR)$|^(?:ENV_)?VAR(?:IABLE)?(?:_NAME|\d)?$|PAGE_TOKEN$|(?:SNAKE|UPPER)_CASE$|_$`)
	environmentRead = lazy.Regexp(`(?:` + environmentCall + `["']|\b(?:process|Bun|meta)\.env\.|\$env:)([A-Za-z_]\w*)(["']?\]?\s*=[^=])?`)
	// A program may keep the name in a constant.
	readByConstant = lazy.Regexp(environmentCall + `(\w+)\s*[,)\]](\s*=[^=])?`)
	nameConstant   = lazy.Regexp(`(?m)^[ \t]*(?:\w+ )*(\w+)(?:: ?[\w\[\].&]+)? :?= ["']([A-Z][A-Z0-9_]+)["'];?[ \t]*(?:$|#|//)`)
	// environmentList is a test for one name, or JavaScript's way to take several.
	environmentList = lazy.Regexp(`["'](\w+)["'] (?:not )?in os\.environ|\{([\w\s,]+)\} *= *process\.env\b`)
	interpolation   = lazy.Regexp(`\$\{?(?:env:)?([A-Z][A-Z0-9_]{2,})\b`)
	dotenvLine      = lazy.Regexp(`^(?:# ?)?(?:export )?([A-Z][A-Z0-9_]+)=(\S*)`)
	serverSettings  = lazy.Regexp(`"env":\s*\{((?:"[^"]*"|[^}"])*)\}`)
	saysEnvironment = lazy.Regexp(`(?i)\benv(?:ironment)?[ -]var|\benv\b|\bin (?:the|your) environment|环境变量|環境變數`)
	saysSet         = lazy.Regexp(`(?i)(?:\b(?:set|via|export|reads?|requires?|needs?)|设置|配置|需要)[ \x60]*$`)
	// A note that a variable went or has a new name asks nobody to set it.
	saysRetired = lazy.Regexp(`(?i)\brenamed\b|\b(?:been|was|were|var(?:iable)?s?) removed\b|\breplaces the old\b|\b(?:deprecated|obsolete)\b|\bno longer (?:used|read|supported)|已(?:移除|删除|废弃|弃用)|[更改]名为`)
	saysBlank   = lazy.Regexp(`(?i)\bplaceholders?\b|占位符`)
	// ambient variables are set by the shell, the system or the host for every program.
	ambient = strings.Fields(`HOME PATH PWD OLDPWD USER SHELL TMPDIR TMP TEMP LANG LC_ALL TERM IFS RANDOM SECONDS LINENO OSTYPE PPID BASHPID UID EUID HOSTNAME
		REPLY OPTARG OPTIND PIPESTATUS FUNCNAME COLUMNS USERPROFILE PROGRAMFILES ARGUMENTS CLAUDE_SKILL_DIR CLAUDE_PLUGIN_ROOT CLAUDE_PROJECT_DIR CLAUDE_SESSION_ID
		GITHUB_OUTPUT GITHUB_ENV GITHUB_PATH GITHUB_STEP_SUMMARY GITHUB_WORKSPACE`)
)

// expansion is a use of a variable, which is an ability unless the code also sets it.
type expansion struct {
	Ability
	// evident is set if its name or a default shows that it comes from outside.
	evident bool
}

func isSetting(name string) bool {
	return variableName.MatchString(name) && !slices.Contains(ambient, name) && !strings.HasPrefix(name, "BASH_") && !madeUpName.MatchString(name)
}

// noteExpansion records a use of a variable. hasDefault is set if the code allows for its being unset.
func (s *scanner) noteExpansion(name string, hasDefault bool, offset int) {
	evident := hasDefault || credentialName.MatchString(name)
	if !isSetting(name) || s.inText && !evident {
		return
	}
	if a, stands := s.ability(Variable, name, offset); stands {
		s.expanded = append(s.expanded, expansion{a, evident})
	}
}

func (s *scanner) noteAssignment(name, value string, offset int) {
	// NAME=${NAME:-default} reads the environment, unless the code has set the name already.
	// A document that shows a credential being set leaves its value to the user.
	isShown := s.inText && credentialName.MatchString(name) && !strings.ContainsAny(value, "$`")
	if !isShown && !strings.Contains(value, "${"+name+":") && !strings.Contains(value, "${"+name+"-") {
		s.assigned[name] = true
	}
	if credentialName.MatchString(name) {
		s.noteExport(name, value, offset)
	}
	s.addAssignedHost(name, value, offset)
}

func (s *scanner) addAssignedHost(name, value string, offset int) {
	if at := address.FindStringIndex(value); at != nil && (at[0] == 0 || strings.HasSuffix(value[:at[0]], ":-")) && !readingLink.MatchString(name+"=") {
		s.addHosts(value[:at[1]], offset)
	}
}

// noteExport takes a document's `export NAME=…` for what it is: the way to give the skill a setting.
func (s *scanner) noteExport(name, value string, offset int) {
	if s.inText && isSetting(name) && (isLeftToUser(value) || strings.Contains(value, "${"+name)) {
		s.add(Variable, name, offset)
	}
}

// isLeftToUser is true of a value that is not worked out from others: a literal, or a blank such as $YOUR_KEY.
func isLeftToUser(value string) bool {
	return !strings.Contains(value, "$") || value[0] == '$' && !strings.Contains(value, "/") && madeUpName.MatchString(strings.Trim(value, "${}"))
}

func (s *scanner) scanEnvironmentReads(text string, start int) {
	first, constants := start, sync.OnceValue(func() map[string]string { return namesInConstants(text) })
	for line := range strings.Lines(text) {
		if (strings.Contains(line, "env") || strings.Contains(line, "Env") || strings.Contains(line, "ENV")) && len(line) <= longestLine && !isComment(line) {
			call := line
			if end := start - first + len(line); strings.HasSuffix(line, "(\n") {
				// A formatter may put the name on the next line.
				next, _, _ := strings.Cut(text[end:min(len(text), end+longestLine)], "\n")
				call += next
			}
			for _, at := range environmentRead.FindAllStringSubmatchIndex(call, -1) {
				// A document that shows a variable being set tells the reader of a setting.
				if name, isWrite := call[at[2]:at[3]], at[4] >= 0; (!isWrite || s.inText) && isSetting(strings.ToUpper(name)) && !s.assigned[name] {
					s.add(Variable, name, start+at[0])
				}
			}
			for _, match := range readByConstant.FindAllStringSubmatch(call, -1) {
				if isWrite := match[2] != ""; !isWrite {
					s.addSetting(constants()[match[1]], start)
				}
			}
			if match := environmentList.FindStringSubmatch(line); match != nil {
				for name := range strings.FieldsSeq(strings.ReplaceAll(match[1]+match[2], ",", " ")) {
					s.addSetting(name, start)
				}
			}
		}
		start += len(line)
	}
}

func namesInConstants(code string) map[string]string {
	names := map[string]string{}
	for _, match := range nameConstant.FindAllStringSubmatch(code, -1) {
		names[match[1]] = match[2]
	}
	return names
}

func (s *scanner) addSetting(name string, offset int) {
	if isSetting(name) {
		s.add(Variable, name, offset)
	}
}

// scanInterpolations reads a line of settings, in which ${NAME} is filled in from the environment.
func (s *scanner) scanInterpolations(line string, start int) {
	if !strings.Contains(line, "$") {
		return
	}
	for _, match := range interpolation.FindAllStringSubmatch(line, -1) {
		s.noteExpansion(match[1], false, start)
	}
}

func (s *scanner) scanDotenv(text string, start int) {
	for line := range strings.Lines(text) {
		if match := dotenvLine.FindStringSubmatch(line); match != nil {
			s.addSetting(match[1], start)
			s.addAssignedHost(match[1], strings.Trim(match[2], `"'`), start)
		}
		start += len(line)
	}
}

// scanServerSettings reads the variables that an MCP server is started with.
func (s *scanner) scanServerSettings(text string, start int) {
	if !strings.Contains(text, `"env"`) {
		return
	}
	for _, at := range serverSettings.FindAllStringSubmatchIndex(text, -1) {
		for i, match := range quoted.FindAllStringSubmatch(text[at[2]:at[3]], -1) {
			if i%2 == 0 {
				s.addSetting(match[1], start+at[0])
			}
		}
	}
}

// scanNamedVariable reads inline code that is a variable's name, where the line, the heading or the column says that it is one.
func (s *scanner) scanNamedVariable(code string, at document.Span) {
	code = strings.Trim(code, `"`)
	name, _, _ := strings.Cut(strings.Trim(code, "${}"), "=")
	if !strings.Contains(name, "_") || !isSetting(name) {
		return
	}
	const reach = 400
	line := s.doc.LineSpan(s.doc.LineAt(at.Start))
	context := s.doc.Text[max(line.Start, at.Start-reach):min(line.End, at.Start+reach)]
	context += " " + s.headingAt(at.Start) + " " + s.columnAt(at.Start) + " " + s.listLeadAt(at.Start)
	if saysRetired.MatchString(context) || saysBlank.MatchString(context) && !saysEnvironment.MatchString(context) && !secretName.MatchString(name) {
		return
	}
	isSet := (strings.Contains(code, "=") || credentialName.MatchString(name)) && saysSet.MatchString(s.doc.Text[max(line.Start, at.Start-longestLabel):at.Start])
	if isSet || secretName.MatchString(name) || saysEnvironment.MatchString(context) || code[0] == '$' && credentialName.MatchString(name) {
		s.inProse = true
		s.noteExpansion(name, true, at.Start)
		s.inProse = false
	}
}
