package checks

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
)

// Severity says how sure and how serious a finding is.
type Severity int

// An Error means that a named host drops or misreads the skill, or that a
// dependency cannot be met. A Warning is very likely a mistake. A Notice advises.
const (
	off Severity = iota - 1
	_
	Notice
	Warning
	Error
)

func (s Severity) String() string {
	switch s {
	case Notice:
		return "notice"
	case Warning:
		return "warning"
	case Error:
		return "error"
	default:
		return "off"
	}
}

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name, in any letter case.
func (s *Severity) UnmarshalText(text []byte) error {
	name, err := oneOf(string(text), "error", "warning", "notice", "off")
	*s = map[string]Severity{"error": Error, "warning": Warning, "notice": Notice, "off": off}[name]
	return err
}

// Finding is something worth telling an author, with its place and evidence.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Skill    string   `json:"skill"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Message  string   `json:"message"`
	Help     string   `json:"help"`
	// Related are the other places that the finding is about.
	Related []Related `json:"related"`
	// Fingerprint identifies the finding wherever its line moves.
	Fingerprint string `json:"fingerprint"`
	// Fix are the edits to the file at Path that mend it, when there is one right answer.
	Fix []skill.Edit `json:"fix,omitempty"`

	// Owner is the skill that the finding is about.
	Owner *skill.Skill `json:"-"`
	// Group is set for a finding about several skills together, and includes the owner.
	Group []*skill.Skill `json:"-"`
	// Excerpt is the line, split around the marked part, with credentials masked.
	Excerpt Excerpt `json:"-"`

	subject    string
	occurrence int
	age        age
	// libraryWide findings keep their identity when they move to another skill.
	libraryWide bool
}

// Excerpt is the part of a source line around a finding.
type Excerpt struct{ Before, Marked, After string }

// Related is another place that a finding is about.
type Related struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Note string `json:"note"`
}

// identity is what makes two findings the same one, given the path that the skill is known by.
func (f *Finding) identity(skillPath string) string {
	if f.libraryWide {
		skillPath = ""
	}
	return fmt.Sprintf("%s\x00%s\x00%s\x00%d", f.Rule, skillPath, f.subject, f.occurrence)
}

// MirrorKey is equal for one finding made on a skill and on its mirrors.
func (f *Finding) MirrorKey() string { return f.identity(f.Owner.Main.Path) }

func byPlace(a, b Finding) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column,
		strings.Compare(a.Rule, b.Rule), strings.Compare(a.subject, b.subject), strings.Compare(a.Message, b.Message))
}

// number sorts findings by place, and tells apart those with one subject.
func number(findings []Finding) {
	slices.SortFunc(findings, byPlace)
	seen := make(map[string]int, len(findings))
	for i := range findings {
		f := &findings[i]
		f.occurrence = 0
		first := f.identity(f.Owner.Path)
		f.occurrence = seen[first]
		seen[first]++
		sum := sha256.Sum256([]byte(f.identity(f.Owner.Path)))
		f.Fingerprint = hex.EncodeToString(sum[:8])
	}
}

// SortWorstFirst orders findings by severity, and then by place.
func SortWorstFirst(findings []Finding) {
	slices.SortFunc(findings, func(a, b Finding) int { return cmp.Or(int(b.Severity-a.Severity), byPlace(a, b)) })
}
