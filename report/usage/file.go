package usage

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const maxLine = 64 << 10

// byteOrderMark may open any line, if two files were concatenated.
var byteOrderMark = []byte("\ufeff")

// Scan reads a usage file as a stream. It calls visit for each line that is not
// blank, with its event or with what is wrong with it.
func Scan(ctx context.Context, file io.Reader, visit func(line int, event Event, fault error)) error {
	lines := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxLine)
	for number := 1; ctx.Err() == nil; number++ {
		text, err := lines.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			for errors.Is(err, bufio.ErrBufferFull) {
				_, err = lines.ReadSlice('\n')
			}
			visit(number, Event{}, lang.Errorf("the line is longer than 64 KiB", "这一行超过了 64 KiB"))
		} else if text = bytes.TrimSpace(bytes.TrimPrefix(text, byteOrderMark)); len(text) > 0 {
			event, fault := parseLine(text)
			visit(number, event, fault)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func parseLine(text []byte) (Event, error) {
	var line struct{ Time, Skill, Kind, Revision, Actor, Reason string }
	err := json.Unmarshal(text, &line)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mistyped.Field != "" {
		return Event{}, lang.Errorf("%s must be text in quotes", "%s 必须是带引号的文本", quoted(strings.ToLower(mistyped.Field)))
	} else if err != nil {
		return Event{}, lang.Errorf("the line is not one JSON object", "这一行不是一个 JSON 对象")
	}
	event := Event{
		Skill: strings.TrimSpace(line.Skill), Kind: Kind(strings.ToLower(strings.TrimSpace(line.Kind))),
		Revision: strings.ToLower(strings.TrimSpace(line.Revision)), Actor: line.Actor, Reason: line.Reason,
	}
	switch {
	case event.Skill == "":
		return event, lang.Errorf("`skill` is missing", "缺少 `skill`")
	case event.Kind != Install && event.Kind != Read && !event.Kind.IsFeedback():
		return event, lang.Errorf("`kind` must be install, read, ok or fail", "`kind` 必须是 install、read、ok 或 fail")
	case line.Time == "" || strings.HasPrefix(line.Time, "0001-"): // Go and .NET write that year for no time.
		return event, lang.Errorf("`time` is missing", "缺少 `time`")
	}
	event.Time, err = ParseTime(line.Time)
	return event, err
}

// Append adds an event to a usage file in one write, so that concurrent appends do not interleave.
func Append(name string, event Event) (err error) {
	event.Time, event.Reason = event.Time.UTC().Truncate(time.Second), Shorten(event.Reason)
	line, err := json.Marshal(event)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if mark := make([]byte, 2); readsAt(file, mark, 0) && (string(mark) == "\xff\xfe" || string(mark) == "\xfe\xff") {
		return lang.Errorf("the file is in UTF-16; save it as UTF-8", "该文件是 UTF-16 编码；请另存为 UTF-8")
	}
	// An editor may have saved the last line without its end.
	size, _ := file.Seek(0, io.SeekEnd)
	if last := make([]byte, 1); readsAt(file, last, size-1) && last[0] != '\n' {
		line = append([]byte{'\n'}, line...)
	}
	_, err = file.Write(append(line, '\n'))
	return err
}

func readsAt(file *os.File, into []byte, offset int64) bool {
	_, err := file.ReadAt(into, offset)
	return err == nil
}
