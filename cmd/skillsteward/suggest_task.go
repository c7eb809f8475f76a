package main

import (
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/suggest"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// readTask takes the task from the arguments, or else from --task-file, where "-" is standard input.
func (s *session) readTask(args []string, file string, fileIsGiven bool) (string, error) {
	switch {
	case !fileIsGiven:
		return strings.Join(args, " "), nil
	case len(args) > 0:
		return "", lang.Errorf("give the task or --task-file, not both", "任务和 --task-file 只能指定一个")
	}
	unreadable := func(err error) error {
		return lang.Errorf("%v; give --task-file a file, or - for standard input", "%v；请给 --task-file 指定文件，或用 - 表示标准输入", err)
	}
	input := os.Stdin
	if file != "-" {
		var err error
		if input, err = os.Open(s.resolvePath(file)); err != nil {
			return "", unreadable(err)
		}
		defer func() { _ = input.Close() }() // it was only read
	}
	const maxBytes = suggest.LongestTask * utf8.UTFMax
	content, err := io.ReadAll(io.LimitReader(input, maxBytes+1))
	switch {
	case err != nil:
		return "", unreadable(err)
	case len(content) > maxBytes:
		return "", lang.Errorf("the task is longer than %d characters; say it in a sentence or two", "任务超过了 %d 个字符；请用一两句话描述", suggest.LongestTask)
	case !utf8.Valid(content):
		return "", lang.Errorf("%s is not UTF-8; save it in that encoding", "%s 不是 UTF-8 文本；请用该编码保存", file)
	}
	return strings.TrimSpace(strings.TrimPrefix(string(content), "\uFEFF")), nil
}
