// Package usage reads and writes what is known about skills in use: usage files and feedback comments.
// People store both, so their formats must stay readable.
package usage

import (
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Kind is what happened to a skill.
type Kind string

// The kinds of event. OK and Fail are feedback.
const (
	Install Kind = "install"
	Read    Kind = "read"
	OK      Kind = "ok"
	Fail    Kind = "fail"
)

// IsFeedback reports whether someone said how the skill did.
func (k Kind) IsFeedback() bool { return k == OK || k == Fail }

// MaxReason is the most characters of a reason that are kept.
const MaxReason = 200

// Event is one line of a usage file, or one command in a comment.
type Event struct {
	Time     time.Time `json:"time"`
	Skill    string    `json:"skill"`
	Kind     Kind      `json:"kind"`
	Revision string    `json:"revision"`
	Actor    string    `json:"actor"`
	Reason   string    `json:"reason"`
}

// Shorten makes a reason one short line without credentials.
func Shorten(reason string) string {
	return plain.Clip(strings.Join(strings.Fields(plain.Mask(reason)), " "), MaxReason)
}

// quoted shows the start of a value from a usage file in a message.
func quoted(text string) string { return plain.CodeUpTo(text, 40) }

// The year comes first in all of them, since nothing tells 03/04 from 04/03.
var timeLayouts = []string{
	"2006-1-2T15:04:05Z07:00", "2006-1-2", "2006-1-2T15:04:05", "2006-1-2T15:04:05Z0700", "2006-1-2T15:04:05Z07",
	"2006-1-2T15:04Z07:00", "2006-1-2T15:04Z0700", "2006-1-2T15:04", "2006-1-2T15:04:05 UTC",
	"2006-1-2T15:04:05 Z07:00", "2006-1-2T15:04:05 Z0700", "2006年1月2日",
}

// ParseTime reads a date, with or without a time. Without a zone it is in UTC.
func ParseTime(text string) (time.Time, error) {
	written := strings.Replace(strings.ReplaceAll(strings.ToUpper(strings.TrimSpace(text)), "/", "-"), " ", "T", 1)
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, written); err == nil {
			return t.UTC(), nil
		}
	}
	return time.Time{}, lang.Errorf("%s is not a date like `2026-01-31` or `2026-01-31T09:00:00Z`",
		"%s 不是 `2026-01-31` 或 `2026-01-31T09:00:00Z` 这样的日期", quoted(text))
}
