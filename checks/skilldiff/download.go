package skilldiff

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

var (
	// evaluators run the code that they are given, and interpreters do so unless they are given a program.
	evaluators   = strings.Fields("sh bash zsh dash fish pwsh powershell iex Invoke-Expression eval source .")
	interpreters = strings.Fields("python python3 node ruby perl php")
	substitution = lazy.Regexp(`^[$<]\(\s*([^|)]*)`)
)

// scanPipe finds a download that is piped into a shell.
func (s *scanner) scanPipe(from, to []string, offset int) {
	if to = unwrap(to); len(to) == 0 {
		return
	}
	program := path.Base(to[0])
	if slices.Contains(evaluators, program) && !slices.Contains(to, "-c") || slices.Contains(interpreters, program) && (len(to) == 1 || to[1] == "-") {
		s.addDownload(unwrap(from), offset)
	}
}

// scanSubstitution finds the same written as `sh -c "$(curl …)"` or `sh <(curl …)`.
func (s *scanner) scanSubstitution(program string, arguments []string, offset int) {
	code := slices.IndexFunc(arguments, func(argument string) bool { return !strings.HasPrefix(argument, "-") })
	if code < 0 || !slices.Contains(evaluators, program) {
		return
	}
	if match := substitution.FindStringSubmatch(arguments[code]); match != nil {
		s.addDownload(strings.Fields(match[1]), offset)
	}
}

// addDownload names what a command fetches, without the scheme, user and query, which may hold a credential.
func (s *scanner) addDownload(words []string, offset int) {
	if len(words) < 2 || !slices.Contains(clients, path.Base(words[0])) {
		return
	}
	source := words[len(words)-1]
	for _, word := range words[1:] {
		if at := address.FindStringSubmatchIndex(word); at != nil {
			if unreached.MatchString(word[at[2]:at[3]]) {
				return
			}
			source = word[at[2]:]
			break
		}
	}
	source, _, _ = strings.Cut(source, "?")
	s.add(Download, strings.Trim(source, `"'`), offset)
}
