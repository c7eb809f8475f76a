package skill

import (
	"context"
	"crypto/sha256"
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/cache"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// documentKey is a path and its content: git's id for it, or else its digest.
type documentKey struct {
	path, blob string
	digest     [sha256.Size]byte
	size       int
}

// Document parses any file of the tree as its name suggests, through links. Markdown
// and YAML get their structure, and other files only their lines.
func (l *Library) Document(name string) (*document.Document, error) {
	switch extension := strings.ToLower(path.Ext(name)); {
	case l.At(name) != nil:
		return l.At(name).Document, nil
	case document.IsMarkdown(name):
		return l.parse(name, document.Parse)
	case extension == ".yml" || extension == ".yaml":
		return l.parse(name, document.ParseYAML)
	}
	return l.parse(name, document.ParseText)
}

// Prefetch downloads files in one request, if the tree would otherwise get them one at a time.
func (l *Library) Prefetch(ctx context.Context, names []string) error {
	return l.tree.prefetch(ctx, names)
}

// parseOptional is for a file that a skill can do without. A broken link is reported with the skill's other files.
func (l *Library) parseOptional(name string, parse func(string, []byte) *document.Document) (*document.Document, error) {
	if l.Target(name) == nil {
		return nil, nil
	}
	return l.parse(name, parse)
}

func (l *Library) parse(name string, parse func(string, []byte) *document.Document) (doc *document.Document, err error) {
	target := l.Target(name)
	if target == nil || !target.Mode.IsRegular() {
		return nil, lang.Errorf("%s is not a file, or is a link that loops, is broken or leaves the repository; replace it with the file itself",
			"%s 不是普通文件，或是循环、失效、指向仓库之外的链接；请换成文件本身", path.Base(name))
	}
	key := documentKey{path: name}
	if l.cache != nil {
		key.blob = target.blob()
	}
	if doc, found := cache.Get[*document.Document](l.cache, key); found {
		return doc, nil
	}
	err = target.Peek(func(content []byte) {
		if digest := target.digest.Load(); key.blob == "" && digest != nil {
			key.digest, key.size = *digest, len(content)
		} else if key.blob == "" {
			doc = parse(name, content)
			return
		}
		doc = cache.Compute(l.cache, key, func() *document.Document { return parse(name, content) })
	})
	return doc, err
}
