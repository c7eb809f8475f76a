package skill

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"
	"unsafe"

	"github.com/skillsteward/skillsteward/internal/document"
)

// Revision identifies what the skill tells an agent. Line ends, translations and
// the install footer do not change it. Users store it, so its value must never change.
func (s *Skill) Revision() (string, error) {
	const length = 12
	front, body := s.essence()
	lines := []string{fmt.Sprintf("%x", digestOf(front, "\n", body))}
	files := s.Files[1:]
	if s.Has(document.FileTooLarge) {
		// It was not parsed, so it has no essence.
		files = s.Files
	}
	for _, file := range slices.Concat(files, s.Beside) {
		if isIncidental(s.Relative(file.Path)) {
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

// isIncidental is true of what using a skill leaves behind, and of our own files in a repository that is one skill.
func isIncidental(name string) bool {
	return path.Base(name) == ".DS_Store" || strings.Contains("/"+name, "/__pycache__/") || strings.HasPrefix(name, ".skillsteward")
}

// essence is the entry file without its translations and footer.
func (s *Skill) essence() (front, body string) {
	body = s.Text[s.BodyStart:]
	if footer, found := s.Footer(); found {
		body = strings.TrimSpace(s.Text[s.BodyStart:footer.Start]) + s.Text[footer.End:]
	}
	front = s.Text[:s.BodyStart]
	if s.FrontIsWhole() {
		front = untranslated(s.Front).Canonical()
	}
	return front, strings.TrimSpace(body)
}

func digestOf(texts ...string) []byte {
	hash := sha256.New()
	for _, text := range texts {
		hash.Write(unsafe.Slice(unsafe.StringData(text), len(text))) // It only reads, so it is spared a copy.
	}
	return hash.Sum(nil)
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
