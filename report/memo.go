package report

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"io"
	"slices"
	"strings"
)

const (
	memoVersion = 1
	memoStart   = "<!-- skillsteward:memo "
	memoEnd     = " -->"
)

// memo is what a dashboard hides in its body, for the next report and for reviews. Later releases must read it.
type memo struct {
	Version int    `json:"version"`
	Digest  string `json:"digest"`
	// Concerns are worst first. From the kind CutAt on, some did not fit.
	Concerns []concern `json:"concerns"`
	CutAt    string    `json:"cut_at,omitempty"`
	// Failures has the skills with most first.
	Failures []failuresAt `json:"failures"`
}

type failuresAt struct {
	Path string `json:"path"`
	Failures
}

func (m memo) cut(maxRows int) memo {
	if len(m.Concerns) > maxRows {
		m.CutAt, m.Concerns = m.Concerns[maxRows].Kind, m.Concerns[:maxRows]
	}
	m.Failures = m.Failures[:min(len(m.Failures), maxRows)]
	return m
}

func (m memo) json() []byte {
	text, _ := json.Marshal(m) // It holds only strings and numbers.
	return text
}

// comment is in Base64, so that no text from strangers can end it or mention anyone.
func (m memo) comment() string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(m.json()) // A buffer takes every write.
	_ = packer.Close()
	return memoStart + base64.StdEncoding.EncodeToString(packed.Bytes()) + memoEnd
}

// readMemo gives an empty memo for a body whose own was edited away.
func readMemo(body string) (m memo) {
	const maxBytes = 8 << 20
	start := strings.LastIndex(body, memoStart)
	if start < 0 {
		return memo{}
	}
	encoded, _, _ := strings.Cut(body[start+len(memoStart):], memoEnd)
	unpacked, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil || json.NewDecoder(io.LimitReader(unpacked, maxBytes)).Decode(&m) != nil {
		return memo{}
	}
	m.Concerns = slices.DeleteFunc(m.Concerns, func(c concern) bool { return rankOf(c.Kind) < 0 })
	return m
}
