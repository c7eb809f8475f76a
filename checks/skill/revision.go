package skill

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// The marks around the footer that installing appends to an entry file.
const (
	FooterStart = "<!-- skillsteward:installed -->"
	FooterEnd   = "<!-- /skillsteward:installed -->"
)

// Footer is the block that installing appended, if the document has one.
func (d *Document) Footer() (Span, bool) {
	start := -1
	for _, comment := range d.Comments {
		if text := d.Slice(comment); text == FooterStart {
			start = comment.Start
		} else if text == FooterEnd && start >= 0 {
			return Span{start, comment.End}, true
		}
	}
	return Span{}, false
}

// Revision identifies what the skill tells an agent. Line ends, translations and
// the install footer do not change it. Users store it, so its value must never change.
func (s *Skill) Revision() (string, error) {
	const length = 12
	lines := []string{fmt.Sprintf("%x", sha256.Sum256([]byte(s.essence())))}
	files := s.Files[1:]
	if s.Has(FileTooLarge) {
		// It was not parsed, so it has no essence.
		files = s.Files
	}
	for _, file := range files {
		// Using a skill leaves these behind.
		if path.Base(file.Path) == ".DS_Store" || strings.Contains("/"+file.Path, "/__pycache__/") {
			continue
		}
		digest, err := file.contentDigest()
		if err != nil {
			return "", err
		}
		lines = append(lines, fmt.Sprintf("%x %s", *digest, s.Relative(file.Path)))
	}
	slices.Sort(lines[1:])
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return hex.EncodeToString(sum[:])[:length], nil
}

// essence is the entry file without its translations and footer.
func (d *Document) essence() string {
	body := d.Text[d.BodyStart:]
	if footer, found := d.Footer(); found {
		body = strings.TrimSpace(d.Text[d.BodyStart:footer.Start]) + d.Text[footer.End:]
	}
	front := d.Text[:d.BodyStart]
	if d.FrontIsWhole() {
		front = untranslated(d.Front).Canonical()
	}
	return front + "\n" + strings.TrimSpace(body)
}

func untranslated(parent *Field) *Field {
	kept := &Field{Kind: Map}
	for _, field := range parent.Entries() {
		if field.Key == "metadata" && (field.Kind == Map || field.Kind == Null) {
			field = untranslated(field)
			if field.Key = "metadata"; len(field.Children) == 0 {
				continue
			}
		}
		if !IsTranslation(field.Key) {
			kept.Children = append(kept.Children, field)
		}
	}
	return kept
}

func (f *File) contentDigest() (*[sha256.Size]byte, error) {
	if digest := f.digest.Load(); digest != nil {
		return digest, nil
	}
	hash := newTextHash()
	switch {
	case f.Mode&fs.ModeSymlink != 0:
		target, err := fs.ReadLink(f.tree.fsys, f.Path)
		if err != nil {
			return nil, err
		}
		_, _ = io.WriteString(hash, target)
	case f.Mode.IsRegular():
		file, err := f.tree.fsys.Open(f.Path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		if _, err := io.Copy(hash, file); err != nil {
			return nil, err
		}
	}
	f.digest.Store(hash.sum())
	return f.digest.Load(), nil
}

// textHash is SHA-256 with CRLF read as LF, so that a Windows checkout hashes like
// any other. Other carriage returns count: in a binary file they are data.
type textHash struct {
	hash hash.Hash
	// heldBack is set when the last write ended in a carriage return, which the next may pair.
	heldBack bool
}

func newTextHash() *textHash { return &textHash{hash: sha256.New()} }

func (h *textHash) Write(content []byte) (int, error) {
	if len(content) == 0 {
		return 0, nil
	}
	if h.heldBack && content[0] != '\n' {
		h.hash.Write([]byte{'\r'})
	}
	rest, heldBack := bytes.CutSuffix(content, []byte{'\r'})
	h.heldBack = heldBack
	for at := bytes.Index(rest, crlf); at >= 0; at = bytes.Index(rest, crlf) {
		h.hash.Write(rest[:at])
		rest = rest[at+1:]
	}
	h.hash.Write(rest)
	return len(content), nil
}

var crlf = []byte("\r\n")

// sum ends the hash.
func (h *textHash) sum() *[sha256.Size]byte {
	if h.heldBack {
		h.hash.Write([]byte{'\r'})
	}
	return (*[sha256.Size]byte)(h.hash.Sum(nil))
}
