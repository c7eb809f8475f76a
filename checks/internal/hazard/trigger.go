package hazard

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/skillsteward/skillsteward/internal/plain"
)

// trigger is a literal that a hazard must hold, and the closer look that decides.
type trigger struct {
	literal string
	judge   func(spot) (Hit, bool)
	secret  bool
}

func on(judge func(spot) (Hit, bool), literals ...string) []trigger {
	triggers := make([]trigger, len(literals))
	for i, literal := range literals {
		triggers[i] = trigger{literal: literal, judge: judge}
	}
	return triggers
}

func secrets(triggers []trigger) []trigger {
	for i := range triggers {
		triggers[i].secret = true
	}
	return triggers
}

// filter maps the hash of three bytes to the triggers that may start with them.
// One pass with it costs less than a search for each literal.
type filter struct {
	slots   [1 << 16]uint8
	buckets [][]trigger
}

func firstThree(s string) uint32 { return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 }

// slot ignores the highest byte.
func slot(three uint32) uint16 { return uint16(three * (2654435761 << 8 & 0xffffffff) >> 16) }

var triggers = sync.OnceValue(func() *filter {
	f := &filter{buckets: [][]trigger{nil}}
	for _, t := range slices.Concat(
		on(homePath, "/Users/", "/home/", `\Users\`),
		on(privateAddress, "://10.", "://172.", "://192.168.", "@10.", "@172.", "@192.168."),
		on(privateHost, ".internal", ".corp", ".intranet", ".lan:", ".lan/"),
		secrets(on(token, plain.CredentialPrefixes()...)),
		secrets(on(privateKey, "PRIVATE KEY-----")),
		on(invisible, invisibleCharacters()...),
		on(pipedDownload, "curl ", "wget ", "iwr ", "irm ", "Invoke-WebRequest ", "Invoke-RestMethod ", "DownloadString("),
		on(decodedCode, "base64 ", "b64decode(", "atob(", "xxd -r"),
		on(wipe, "rm -"),
	) {
		index := &f.slots[slot(firstThree(t.literal))]
		if *index == 0 {
			*index = uint8(len(f.buckets))
			f.buckets = append(f.buckets, nil)
		}
		f.buckets[*index] = append(f.buckets[*index], t)
	}
	return f
})

// skip passes over text in which no trigger starts, four places at a time. Nearly all the scan is spent here.
func (f *filter) skip(text string, at int) int {
	for ; at+8 <= len(text); at += 4 {
		s := text[at : at+8]
		w := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		if f.slots[slot(uint32(w))]|f.slots[slot(uint32(w>>8))]|f.slots[slot(uint32(w>>16))]|f.slots[slot(uint32(w>>24))] != 0 {
			break
		}
	}
	return at
}

func triggersIn(text string) iter.Seq2[int, trigger] {
	return func(yield func(int, trigger) bool) {
		f := triggers()
		for at := 0; at+3 <= len(text); {
			at = f.skip(text, at)
			for end := min(at+4, len(text)-2); at < end; at++ {
				for _, t := range f.buckets[f.slots[slot(firstThree(text[at:]))]] {
					if strings.HasPrefix(text[at:], t.literal) && !yield(at, t) {
						return
					}
				}
			}
		}
	}
}

// Suspect reports, without copying the content, whether a Finder could find anything in it
// once its line ends are LF and its byte-order mark is gone.
func Suspect(content []byte) bool {
	text := unsafe.String(unsafe.SliceData(content), len(content)) // nothing that points into it outlives the call
	asIs := !strings.Contains(text, "\r") && !strings.HasPrefix(text, "\uFEFF")
	for at, t := range triggersIn(text) {
		if _, found := t.judge(spot{text: text, at: at}); found || !asIs {
			return true
		}
	}
	return false
}
