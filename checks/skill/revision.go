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

	"github.com/skillsteward/skillsteward/internal/document"
)

// Revision identifies what the skill tells an agent. Line ends, translations and
// the install footer do not change it. Users store it, so its value must never change.
func (s *Skill) Revision() (string, error) {
	const length = 12
	lines := []string{fmt.Sprintf("%x", sha256.Sum256([]byte(s.essence())))}
	files := s.Files[1:]
	if s.Has(document.FileTooLarge) {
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
func (s *Skill) essence() string {
	body := s.Text[s.BodyStart:]
	if footer, found := s.Footer(); found {
		body = strings.TrimSpace(s.Text[s.BodyStart:footer.Start]) + s.Text[footer.End:]
	}
	front := s.Text[:s.BodyStart]
	if s.FrontIsWhole() {
		front = untranslated(s.Front).Canonical()
	}
	return front + "\n" + strings.TrimSpace(body)
}

func untranslated(parent *document.Field) *document.Field {
	kept := &document.Field{Kind: document.Map}
	for _, field := range parent.Entries() {
		if field.Key == "metadata" && (field.Kind == document.Map || field.Kind == document.Null) {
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
