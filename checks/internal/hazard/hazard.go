// Package hazard finds the few things in a text that are nearly always unsafe or
// tied to one machine. It is no security audit: it prefers silence to a false alarm.
package hazard

import (
	"hash/maphash"
	"iter"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/passage"
)

// Kind is a kind of hazard.
type Kind int

// The kinds of hazard.
const (
	HomePath Kind = iota
	PrivateAddress
	Token
	PrivateKey
	Invisible
	PipedDownload
	DecodedCode
	Wipe
)

// Hit is a hazard at a range of bytes. Detail names it, and never holds a secret.
type Hit struct {
	Kind       Kind
	Start, End int
	Detail     string
	// Secret is a digest that tells one token or key from another.
	Secret string
	// MayBePublic is set for a kind of key that its issuer also hands out for use in web pages.
	MayBePublic bool
}

// spot is a place where a trigger occurs.
type spot struct {
	text string
	at   int
	seen map[uint64]bool
}

// reach bounds the text read around a trigger, so that one giant line costs no more than many short ones.
const reach = 300

func (s spot) before() string {
	window := s.text[max(0, s.at-reach):s.at]
	return window[strings.LastIndexByte(window, '\n')+1:]
}

func (s spot) from() string {
	line, _, _ := strings.Cut(s.ahead(), "\n")
	return line
}

// ahead is like from, but goes on past the line's end.
func (s spot) ahead() string { return s.text[s.at:min(len(s.text), s.at+reach)] }

func (s spot) hit(kind Kind, length int, detail string) (Hit, bool) {
	return Hit{Kind: kind, Start: s.at, End: s.at + length, Detail: detail}, true
}

// Finder finds each hazard of one file once, at its first place. The zero value is ready.
type Finder struct {
	// Name is the file's path within its skill, and Role what the whole file is.
	Name string
	Role passage.Kind

	seen map[uint64]bool
}

var seed = maphash.MakeSeed()

// identity is a hash, because a detail points into the text and would keep it alive.
func identity(kind Kind, detail string) uint64 { return maphash.String(seed, detail) + uint64(kind) }

// isRepeat spares the costly reading of the words around a hazard that was found already.
func (s spot) isRepeat(kind Kind, detail string) bool { return s.seen[identity(kind, detail)] }

func (f *Finder) remember(id uint64) {
	if f.seen == nil {
		f.seen = map[uint64]bool{}
	}
	f.seen[id] = true
}

// In yields the hazards whose trigger lies in text[from:to], in order. The rest of the text is context.
func (f *Finder) In(text string, from, to int) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		structure := &parsedText{name: f.Name, text: text}
		for at, t := range triggersIn(text) {
			if at < from || at >= to || f.Role.Is(passage.Sample) && !t.secret {
				continue
			}
			hit, found := t.judge(spot{text, at, f.seen})
			if !found {
				continue
			}
			// A token may sit inside a command.
			if t.secret {
				from = hit.End
			}
			if id := identity(hit.Kind, hit.Detail+hit.Secret); !f.seen[id] && f.isMeant(hit, structure) {
				f.remember(id)
				if hit.Detail = strings.Clone(hit.Detail); !yield(hit) {
					return
				}
			}
		}
	}
}
