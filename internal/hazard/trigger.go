package hazard

import (
	"iter"
	"slices"
	"sync"

	"github.com/skillsteward/skillsteward/internal/plain"
)

// trigger is a literal that a hazard must hold, and the closer look that decides.
type trigger struct {
	literal string
	judge   func(spot) (Hit, bool)
}

func on(judge func(spot) (Hit, bool), literals ...string) []trigger {
	triggers := make([]trigger, len(literals))
	for i, literal := range literals {
		triggers[i] = trigger{literal, judge}
	}
	return triggers
}

// filter maps the hash of three bytes to the triggers that may start with them.
// One pass with it costs less than a search for each literal.
type filter struct {
	slots   [1 << 16]uint8
	buckets [][]trigger
}

func slot(three uint32) uint16 { return uint16((three << 8) * 2654435761 >> 16) }

var triggers = sync.OnceValue(func() *filter {
	f := &filter{buckets: [][]trigger{nil}}
	for _, t := range slices.Concat(
		on(homePath, "/Users/", "/home/", `\Users\`),
		on(privateAddress, "://10.", "://172.", "://192.168.", "@10.", "@172.", "@192.168."),
		on(privateHost, ".internal", ".corp", ".intranet", ".lan:", ".lan/"),
		on(token, plain.CredentialPrefixes()...),
		on(privateKey, "PRIVATE KEY-----"),
		on(invisible, invisibleCharacters()...),
		on(pipedDownload, "curl ", "wget ", "iwr ", "irm ", "Invoke-WebRequest ", "Invoke-RestMethod ", "DownloadString("),
		on(decodedCode, "base64 ", "b64decode(", "atob(", "xxd -r"),
		on(wipe, "rm -"),
	) {
		index := &f.slots[slot(uint32(t.literal[0])<<16|uint32(t.literal[1])<<8|uint32(t.literal[2]))]
		if *index == 0 {
			*index = uint8(len(f.buckets))
			f.buckets = append(f.buckets, nil)
		}
		f.buckets[*index] = append(f.buckets[*index], t)
	}
	return f
})

func triggersIn[Text string | []byte](text Text) iter.Seq2[int, trigger] {
	return func(yield func(int, trigger) bool) {
		f := triggers()
		var window uint32
		for i := range len(text) {
			window = window<<8 | uint32(text[i])
			bucket := f.slots[slot(window)]
			if bucket == 0 || i < 2 {
				continue
			}
			for _, t := range f.buckets[bucket] {
				if end := i - 2 + len(t.literal); end <= len(text) && string(text[i-2:end]) == t.literal && !yield(i-2, t) {
					return
				}
			}
		}
	}
}

// Suspect reports, without copying the content, whether Find could find anything in it.
func Suspect(content []byte) bool {
	for range triggersIn(content) {
		return true
	}
	return false
}
