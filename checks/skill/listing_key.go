package skill

import (
	"crypto/sha256"
	"fmt"
)

// ListingKey is equal for two states of a library in which the same paths exist and lead to the same places,
// and the same skills stand there under the same names. Editing the text of a file does not change it.
func (l *Library) ListingKey() string {
	hash := sha256.New()
	for _, file := range l.Files() {
		var target string
		if file.IsLink() {
			target, _ = file.linkText() // A link that cannot be read leads nowhere.
		}
		_, _ = fmt.Fprintf(hash, "%s\x00%d%s\x00", file.Path, file.Mode, target)
	}
	for _, s := range l.Skills {
		_, _ = fmt.Fprintf(hash, "%q %d %d\n", []string{s.Path, s.Dir, s.Root, s.Slug, s.Name(), s.Main.Path}, s.Layout, len(s.Files))
	}
	_, _ = fmt.Fprintln(hash, l.Hidden, l.excluded, l.foreign, l.tree.dirs, l.tree.leftOut().paths)
	return string(hash.Sum(nil))
}
