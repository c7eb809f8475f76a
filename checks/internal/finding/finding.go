// Package finding is what the checks hand to their callers: plain values that hold nothing of the library.
package finding

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/document"
)

// Finding is something worth telling an author about a file, with its place and evidence.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Skill is empty for a file that belongs to no skill.
	Skill string `json:"skill"`
	Path  string `json:"path"`
	// Lines and columns count from 1, columns in characters. The end is exclusive.
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	Message   string `json:"message"`
	Help      string `json:"help"`
	// Related are the other places that the finding is about.
	Related []Related `json:"related"`
	// Fingerprint identifies the finding wherever its line moves.
	Fingerprint string `json:"fingerprint"`
	// Fix are the edits to the file at Path, when there is one right answer. FixTitle says what they do.
	Fix      []document.Edit `json:"fix,omitempty"`
	FixTitle string          `json:"fix_title,omitempty"`

	// Owner is the path of the skill's entry file, or of the file itself if it belongs to no skill.
	Owner string `json:"-"`
	// Main is the owner, or for a mirror the entry file of the copy that it mirrors.
	Main string `json:"-"`
	// Group is set for a finding about several skills together: the owner, then the entry file for each related place.
	Group []string `json:"-"`
	// Disabled are the entry files of the skills that the reason holds for, where they are not the owner.
	Disabled []string `json:"-"`
	// Reason is empty for a finding that the needs-attention report leaves to `check`.
	Reason Reason `json:"-"`
	// Cause is equal for findings that say the same thing of different skills.
	Cause string `json:"-"`
	// Origin is equal for findings of a rule that one step fixes. Plural is the noun for them.
	Origin, Plural string `json:"-"`
	Habit          Habit  `json:"-"`
	// Folded are the other findings that this one stands for. The last Repeats of Related are the places that folding added.
	Folded  []Finding `json:"-"`
	Repeats int       `json:"-"`
	// Excerpt is the line, split around the marked part, with credentials masked.
	Excerpt  Excerpt  `json:"-"`
	Identity Identity `json:"-"`
}

// Habit is the way of doing things that a finding follows.
type Habit struct {
	Name string
	// Severity is what the rule asks for where the habit is shared. An Evident one needs no majority.
	Severity Severity
	Evident  bool
	// MinSharing, if set, is how many skills make it a habit with no majority.
	MinSharing int
	// Sharing is zero unless most of some siblings share the habit. Among says which siblings, and Siblings how many they are.
	Sharing, Siblings int
	Among             string
	// Tolerated is set if the finding has the habit's severity.
	Tolerated bool
}

// Likewise lists the other places where the same fault shows.
func (f *Finding) Likewise() []Related { return f.Related[len(f.Related)-f.Repeats:] }

// Unfold lists findings along with those that they stand for.
func Unfold(findings []Finding) (all []Finding) {
	for _, f := range findings {
		folded := f.Folded
		f.Folded = nil
		all = append(append(all, f), folded...)
	}
	return all
}

// Excerpt is the part of a source line around a finding.
type Excerpt struct{ Before, Marked, After string }

// Related is another place that a finding is about.
type Related struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Note string `json:"note"`
}

// Reason is why a skill needs attention, by its name in the report.
type Reason string

// The reasons that findings give.
const (
	Unloadable      Reason = "unloadable"
	BrokenReference Reason = "broken-reference"
	Duplicate       Reason = "duplicate"
	CopiesMeta      Reason = "copies-meta"
	Extractable     Reason = "extractable"
	MissingContract Reason = "missing-contract"
)

// Identity tells a finding from the others of its rule and owner, in any state of the library.
type Identity struct {
	Subject    string
	Occurrence int
	// LibraryWide findings stay the same when they move to another owner.
	LibraryWide bool
	Age         Age
}

// Age says whether the state before a change had a finding. It is set only where a list is too short to tell.
type Age int8

// The ages.
const (
	AgeUnknown Age = iota
	AgeOld
	AgeNew
)

// Key is what makes two findings the same one, given the path that the owner is known by.
func (f *Finding) Key(owner string) string {
	if f.Identity.LibraryWide {
		owner = ""
	}
	return fmt.Sprintf("%s\x00%s\x00%s\x00%d", f.Rule, owner, f.Identity.Subject, f.Identity.Occurrence)
}

// Name is the skill, or the path of a file that belongs to none.
func (f *Finding) Name() string { return cmp.Or(f.Skill, f.Path) }

// ByPosition orders findings by path, line and column.
func ByPosition(a, b Finding) int {
	if order := cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Rule, b.Rule), strings.Compare(a.Identity.Subject, b.Identity.Subject), strings.Compare(a.Message, b.Message), strings.Compare(a.Owner, b.Owner))
}

// Number sorts findings by position, tells apart those with one subject, and gives them their fingerprints.
func Number(findings []Finding) {
	slices.SortFunc(findings, ByPosition)
	seen := make(map[string]int, len(findings))
	for i := range findings {
		f := &findings[i]
		f.Identity.Occurrence = 0
		first := f.Key(f.Owner)
		f.Identity.Occurrence = seen[first]
		seen[first]++
		sum := sha256.Sum256([]byte(f.Key(f.Owner)))
		f.Fingerprint = hex.EncodeToString(sum[:8])
	}
}

// WorstFirst orders findings by severity, and then by position.
func WorstFirst(a, b Finding) int { return cmp.Or(int(b.Severity-a.Severity), ByPosition(a, b)) }

// Skipped is something that could not be checked.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}
