package skill

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// keyText is the fields of a cache key, each with its length. Keys are made for every skill on every keystroke, where fmt is too slow.
type keyText []byte

func (k *keyText) add(fields ...string) {
	for _, field := range fields {
		k.addNumbers(len(field))
		*k = append(*k, field...)
	}
}

func (k *keyText) addNumbers(numbers ...int) {
	for _, number := range numbers {
		*k = binary.AppendVarint(*k, int64(number))
	}
}

func (k *keyText) addAudience(a *Audience) {
	if a == nil {
		k.addNumbers(-1)
		return
	}
	k.addNumbers(len(a.IDs), len(a.Guests))
	for _, id := range slices.Concat(a.IDs, a.Guests) {
		k.add(string(id))
	}
	k.add(strconv.FormatBool(a.Untabled), a.Reason.In("en"))
}

func (k *keyText) sum() string {
	sum := sha256.Sum256(*k)
	return string(sum[:])
}

// ContentKey is equal only for files with one content. It is empty if the file cannot be read.
func (f *File) ContentKey() string {
	if blob := f.blob(); blob != "" {
		return blob
	}
	digest, err := f.contentDigest()
	if err != nil {
		return ""
	}
	key := string(digest[:])
	// The digest reads CRLF as LF.
	if size, err := f.Size(); err == nil {
		key += strconv.FormatInt(size, 10)
	}
	return key
}

// ContentKey is equal for two states of a skill in which a rule that reads only that skill sees the same.
// It is empty if a file cannot be read.
func (s *Skill) ContentKey() string {
	key := make(keyText, 0, 1<<10)
	key.add(s.Slug, s.Root, strconv.FormatBool(s.FlatHost))
	key.addNumbers(int(s.Layout))
	key.addAudience(&s.Hosts)
	key.addAudience(s.folderHosts)
	for _, file := range slices.Concat(s.Files, s.Beside) {
		content := file.ContentKey()
		if content == "" {
			return ""
		}
		key.add(file.Path, content, strconv.FormatBool(file.executable()))
		key.addNumbers(int(file.Mode))
	}
	return key.sum()
}

// ListingKey is equal for two states of a library in which the same paths exist and lead to the same places,
// and the same skills stand there under the same names. Editing the text of a file does not change it.
func (l *Library) ListingKey() string {
	key := make(keyText, 0, 128*len(l.Files()))
	key.addNumbers(len(l.Files()), len(l.Skills), len(l.tree.dirs))
	for _, file := range l.Files() {
		var target string
		if file.IsLink() {
			target, _ = file.linkText() // A link that cannot be read leads nowhere.
		}
		key.add(file.Path, target)
		key.addNumbers(int(file.Mode))
	}
	for _, s := range l.Skills {
		key.add(s.Path, s.Dir, s.Root, s.Slug, s.Name(), s.Main.Path)
		key.addNumbers(int(s.Layout), len(s.Files))
	}
	key.add(slices.Sorted(maps.Keys(l.tree.dirs))...)
	key.add(fmt.Sprint(l.Hidden, l.excluded, l.foreign, l.tree.leftOut().paths, l.dependencyKeys))
	return key.sum()
}
