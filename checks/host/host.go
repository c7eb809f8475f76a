// Package host is the table of the programs that load skills: where each looks
// for them, its limits, and what it does with an unusual file.
package host

import (
	"cmp"
	"slices"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// ID is a host's name in the configuration.
type ID string

// Host is one entry of the table. Callers must not change it.
type Host struct {
	ID   ID
	Name lang.Text
	// OptIn hosts count only when the configuration names them.
	OptIn bool
	// InstallName, if set, makes the first of the Home folders a target of `install`.
	InstallName string
	// Basis is the evidence for the limits and the facts.
	Basis Evidence
	// Project holds the folders that the host reads in a project, with forward slashes.
	Project []string
	Home    []HomeFolder

	NameLimit, DescriptionLimit, FrontmatterLimit, FileLimit Limit
	// ListingBudget is how many characters of all names and descriptions reach the model, at the least. Zero is not known.
	ListingBudget int
	// Keys are those that the host acts on besides the name and the description.
	// The language server shows them, and a host that ends the frontmatter early may lose them.
	Keys  []string
	Facts []Fact
}

// Outcome is what a host does with a skill.
type Outcome int

// The outcomes, from the mildest.
const (
	Unknown Outcome = iota
	Loads
	// Respells means that the skill loads whole, under an altered name.
	Respells
	// Misreads means that the skill loads with all or part of its description lost.
	Misreads
	Drops
)

func (o Outcome) String() string {
	return [...]string{"unknown", "loads", "respells", "misreads", "drops"}[o]
}

// Fact gives the outcome for files that have one of the traits.
type Fact struct {
	Outcome Outcome
	// Method is set where it differs from that of the host's Basis.
	Method Method
	Traits []Trait
}

// Evidence says how something about a host is known.
type Evidence struct {
	Method Method
	// Version is a release, a commit, or the month of a document.
	Version string
	// Source is the npm package, for a host that was run.
	Source string
}

// Method is a way to learn what a host does.
type Method string

// The methods, strongest first.
const (
	HostRun   Method = "the host was run"
	ParserRun Method = "its parser was run"
	Source    Method = "read in its source"
	Docs      Method = "read in its documentation"
	Inferred  Method = "inferred"
)

// All returns the hosts in the table's order.
func All() []*Host { return slices.Clone(table) }

// ByID returns the host with an id, or nil.
func ByID(id ID) *Host {
	if i := slices.IndexFunc(table, func(h *Host) bool { return h.ID == id }); i >= 0 {
		return table[i]
	}
	return nil
}

// On returns what the host does with a file that has the trait, and how that is known.
func (h *Host) On(trait Trait) (Outcome, Evidence) {
	for _, fact := range h.Facts {
		if slices.Contains(fact.Traits, trait) {
			evidence := h.Basis
			evidence.Method = cmp.Or(fact.Method, evidence.Method)
			return fact.Outcome, evidence
		}
	}
	return Unknown, Evidence{}
}

// Outcome is On without the evidence.
func (h *Host) Outcome(trait Trait) Outcome {
	outcome, _ := h.On(trait)
	return outcome
}
