package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// expandHome expands a leading "~". No shell does so in --to=~/skills or in a variable set in an
// agent's settings, and a folder named "~" is never what was meant.
func expandHome(name string) string {
	if first, rest, _ := strings.Cut(filepath.ToSlash(name), "/"); first == "~" {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return name
}

// resolvePath resolves the value of a flag or variable against -C.
func (s *session) resolvePath(name string) string { return workspace.Absolute(s.dir, expandHome(name)) }

// readInput reads the file that a flag names, where "-" is standard input. It takes UTF-16 with a
// byte-order mark too, which is what `>` writes in Windows PowerShell.
func (s *session) readInput(flag, file string) ([]byte, error) {
	const maxMiB = 64
	input, err := os.Stdin, error(nil)
	if file != "-" {
		input, err = os.Open(s.resolvePath(file))
		defer func() { _ = input.Close() }() // it was only read
	}
	var content []byte
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(transform.NewReader(input, unicode.BOMOverride(transform.Nop)), maxMiB<<20+1))
	}
	switch {
	case err != nil:
		return nil, lang.Errorf("%v; give --%s a file, or - for standard input", "%v；请给 --%s 指定文件，或用 - 表示标准输入", err, flag)
	case len(content) > maxMiB<<20:
		return nil, lang.Errorf("%q is larger than %d MiB; split it", "%q 超过了 %d MiB；请拆分", file, maxMiB)
	case !utf8.Valid(content):
		return nil, lang.Errorf("%q is not UTF-8; save it in that encoding", "%q 不是 UTF-8 文本；请用该编码保存", file)
	}
	return content, nil
}
