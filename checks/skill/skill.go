// Package skill says what a skill is: it finds skills in a file tree, parses
// them with positions, and resolves how they refer to each other.
package skill

import (
	"cmp"
	"path"

	"github.com/skillsteward/skillsteward/internal/document"
)

// Layout is the way a skill is stored.
type Layout int

// The layouts that are found with no configuration.
const (
	Folder       Layout = iota // a folder with SKILL.md
	Flat                       // skills/NAME.md
	ContractOnly               // skills/NAME/contract.md with no SKILL.md beside it
)

// EntryName is the only spelling of the entry file that hosts look for.
const EntryName = "SKILL.md"

// Edit replaces whole lines: Remove of them, starting at Line, give way to Insert.
type Edit = document.Edit

// Skill is one skill in a library. Its identity is its Path.
type Skill struct {
	// Document is the entry file. Its Path and Text are part of this package's API; the rest
	// of it, like Contract and Policy, serves the rules and may change.
	*document.Document
	Layout Layout
	// FlatHost is set on a flat skill that is evidently for the host of that layout.
	FlatHost bool
	// Slug is the folder's name, a flat file's stem, or at the top of the tree the name.
	Slug string
	// Label is the slug, with as much of its path as tells it from other skills.
	Label string
	// Dir holds the entry file, and Root is its nearest ancestor named "skills" or that holds one host's edition, or ".".
	Dir, Root string
	// Files are the skill's files, the entry file first. Those of nested skills are not among them.
	// A link that leaves the skill stands as the files that it leads to, as in an installed copy.
	Files []*File
	// Beside are the sources and CI files of a repository that has the skill at its top. They are installed with it, but are not its own.
	Beside []*File
	// Unfollowed are the links among Files that lead to nothing that can be read.
	Unfollowed []HeldLink
	// Contract is the skill's contract.md, if it has one.
	Contract *document.Document
	// Policy is the skill's agents/openai.yaml, if it has one.
	Policy *document.Document
	// Hosts are those that read the skill.
	Hosts Audience
	// Main is the copy that this one mirrors, and the skill itself if it is no mirror.
	Main    *Skill
	Mirrors []*Skill
	// References are all that look like references, with a Target where one exists.
	References []Reference
	// Dependencies and Callers follow declarations and calls, in order of path.
	Dependencies, Callers []*Skill

	index     int
	referrers []*Skill
	mentions  []Reference
	meta      metaMark
	// folderHosts is set for a skill in a host's hidden folder.
	folderHosts *Audience
}

// Name is the declared name, or the slug when there is none.
func (s *Skill) Name() string {
	return cmp.Or(s.Front.Get("name").String(), s.Slug)
}

// Description is the declared description, or a contract's purpose.
func (s *Skill) Description() string {
	if s.Layout == ContractOnly {
		return s.ContractValue("purpose")
	}
	return s.Front.Get("description").String()
}

// Version is the version as written, so that 1.10 is not 1.1.
func (s *Skill) Version() string {
	if version := s.Field("version").String(); version != "" || s.Contract == nil {
		return version
	}
	return s.Contract.ContractValue("version")
}

// Tags are the skill's tags.
func (s *Skill) Tags() []string {
	return s.Field("tags").Strings()
}

// IsMirror reports whether the skill is a copy kept for another host or language.
func (s *Skill) IsMirror() bool { return s.Main != s }

// Copies lists the main copy of the skill, and then its mirrors.
func (s *Skill) Copies() []*Skill { return append([]*Skill{s.Main}, s.Main.Mirrors...) }

// Contains reports whether other is nested in the skill's folder.
func (s *Skill) Contains(other *Skill) bool {
	return s != other && s.Layout != Flat && IsBelow(other.Path, s.Dir)
}

// ManualOnly returns the setting that keeps most hosts from choosing the skill by themselves, or nil.
func (s *Skill) ManualOnly() *document.Field {
	if field := s.Front.Get("disable-model-invocation"); field.IsTrue() {
		return field
	}
	return nil
}

// CodexManualOnly is ManualOnly for Codex, which reads agents/openai.yaml instead.
func (s *Skill) CodexManualOnly() *document.Field {
	if s.Policy == nil || s.Policy.IsBroken() {
		return nil
	}
	field := s.Policy.Front.Get("policy").Get("allow_implicit_invocation")
	if field != nil && field.Kind == document.Bool && !field.IsTrue() {
		return field
	}
	return nil
}

// location is where the skill sits among its siblings: its folder, or a flat file's path without ".md".
func (s *Skill) location() string {
	if s.Layout == Flat {
		return path.Join(s.Dir, s.Slug)
	}
	return s.Dir
}
