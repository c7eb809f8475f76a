package hazard

import (
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// intoShell ends where the shell takes its program from the pipe: "| python3 -m json.tool" does not.
const intoShell = `\|\s*(?:sudo\s+(?:-\w+\s+)*)?(?:env\s+)?(?:\w+=\S+\s+)*(?:/usr)?(?:/bin/)?(?:(?:ba|z|da)?sh(?: -[eux]+)*|python3?|(?i:iex|Invoke-Expression))` +
	`(?:\s+-s\b|\s+-\s|\s*(?:$|2>|[\n#;&>)。，；"'` + "`" + `]|-(?:$|` + "`" + `)))`

var (
	downloadIntoShell = lazy.Regexp(`^(?:[^|\n;&` + "`" + `]|\\\n|&\w)*` + intoShell)
	shellOfDownload   = lazy.Regexp(`(?:\b(?:ba|z)?sh\s+(?:<\(|-c\s+["']?\$\()|\b(?:eval|source)\s+["']?[$<]\(|(?i:\biex|Invoke-Expression)\s*\(+(?:New-Object [\w.]+\)\.)?)\s*$`)
	webAddress        = lazy.Regexp(`(?:https?://|\s)([\w-]+(?:\.[\w-]+)*\.[a-z]{2,}|\d+(?:\.\d+){3})(?:[:/][^\s"'|)]*|[\s"')]|$)`)
	standInAddress    = lazy.Regexp(`(?i)example\.|evil|attacker|malicious|your|\.\.\.|<|[^$]\{`)
)

func pipedDownload(s spot) (Hit, bool) {
	command := s.from()
	if !strings.ContainsAny(command, `|\`) && !strings.Contains(s.before(), "(") {
		return Hit{}, false
	}
	if !strings.Contains(s.before(), "(") || !shellOfDownload.MatchString(s.before()) {
		if !strings.Contains(s.ahead(), "|") {
			return Hit{}, false
		}
		command = downloadIntoShell.FindString(s.ahead())
	}
	address := webAddress.FindStringSubmatch(command)
	if address == nil || s.isRepeat(PipedDownload, address[1]) || standInAddress.MatchString(address[0]) {
		return Hit{}, false
	}
	return s.hit(PipedDownload, len(strings.TrimRight(command, "\r\n#;&`。，；")), address[1])
}

var (
	decodeIntoShell = lazy.Regexp(`^(?:base64 (?:-d|-D|--decode)|xxd -r)[^|\n]*` + intoShell)
	decodes         = lazy.Regexp(`^(?:base64 (?:-d|-D|--decode)|b64decode\(|atob\()`)
	runsResult      = lazy.Regexp(`(?:^|[^\w.])(?:exec|eval)\s*(?:\(\s*(?:base64\.)?|["']?\$\([^()]*)$`)
)

func decodedCode(s spot) (Hit, bool) {
	command := decodeIntoShell.FindString(s.from())
	if command == "" && runsResult.MatchString(s.before()) {
		command = decodes.FindString(s.from())
	}
	if command == "" || s.isRepeat(DecodedCode, "decoded") || strings.Contains(s.before()+s.from(), "...") {
		return Hit{}, false
	}
	return s.hit(DecodedCode, len(command), "decoded")
}

var removesEverything = lazy.Regexp(`^rm((?:\s+--?[\w-]+)+)\s+(?:[\w./*][\w./*-]* +)*?"?(/|~|\$HOME|\$\{HOME\})"?/?\*?"?(?:$|[\s;&|` + "`" + `])`)

var (
	recursive  = lazy.Regexp(`\s(?:-[a-zA-Z]*[rR]|--recursive)`)
	subcommand = lazy.Regexp(`(?:\b(?:git|s3|gsutil|docker|svn) |-)$`)
)

func wipe(s spot) (Hit, bool) {
	if s.at > 0 && isLetter(s.text[s.at-1]) {
		return Hit{}, false
	}
	match := removesEverything.FindStringSubmatch(s.from())
	// In quotes or a table it is a pattern to look for, not a command to run.
	before := s.before()
	quoted := strings.Count(before, `"`)%2 == 1 || strings.Count(before, "'")%2 == 1 || strings.Contains(strings.ReplaceAll(before, "||", ""), "|")
	if match == nil || s.isRepeat(Wipe, match[2]) || !recursive.MatchString(match[1]) || quoted || subcommand.MatchString(before) {
		return Hit{}, false
	}
	return s.hit(Wipe, len(strings.TrimRight(match[0], " \t;&|`")), match[2])
}
