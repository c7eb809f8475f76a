package skill

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"hash"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skillsteward/skillsteward/internal/document"
)

// File is a file in a library's tree.
type File struct {
	Path string
	// Mode has only the type bits: a regular file, a symbolic link, or something else such as a submodule.
	Mode fs.FileMode

	tree   *tree
	digest atomic.Pointer[[sha256.Size]byte]
	// size is known once the file was read, and else 0.
	size atomic.Int64
	// source is set for a file that a skill holds through a link, and has the content.
	source *File
	// linkText reads a link's target, once.
	linkText func() (string, error)
	// page is the content of a Markdown file that is kept for its next reader.
	page    []byte
	reading sync.Mutex
}

// Source is the file that has the content: the file itself, unless a skill holds it through a link.
func (f *File) Source() *File { return cmp.Or(f.source, f) }

// as is the file under the path by which a skill reaches it.
func (f *File) as(name string) *File {
	if name == f.Path {
		return f
	}
	return &File{Path: name, Mode: f.Mode, tree: f.tree, source: f}
}

// Read returns a regular file's content, cut off just past MaxFileBytes.
func (f *File) Read() ([]byte, error) {
	if content, isKept, err := f.Source().keptPage(); isKept {
		return slices.Clone(content), err
	}
	return f.readInto(nil)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Peek is Read for a caller that neither keeps nor changes the bytes, so that one buffer serves many files.
func (f *File) Peek(look func(content []byte)) error {
	content, isKept, err := f.Source().keptPage()
	if !isKept {
		buffer := buffers.Get().(*[]byte)
		defer buffers.Put(buffer)
		content, err = f.readInto(*buffer)
		*buffer = content
	}
	if err == nil {
		look(content)
	}
	return err
}

// keptPage reads a Markdown file once, since several analyses want it. An entry file is kept as its Document.
func (f *File) keptPage() (content []byte, isKept bool, err error) {
	const maxKeptBytes = 16 << 20 // in a library
	if !document.IsMarkdown(f.Path) || path.Base(f.Path) == EntryName {
		return nil, false, nil
	}
	f.reading.Lock()
	defer f.reading.Unlock()
	if f.page == nil && f.tree.keptBytes.Load() < maxKeptBytes {
		f.page, err = f.readInto(nil)
		f.tree.keptBytes.Add(int64(len(f.page)))
	}
	return f.page, f.page != nil || err != nil, err
}

func (f *File) readInto(buffer []byte) ([]byte, error) {
	f = f.Source()
	file, err := f.tree.fsys.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	f.size.Store(info.Size())
	size := int(min(info.Size(), document.MaxFileBytes+1))
	content := slices.Grow(buffer[:0], size)[:size]
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, err
	}
	if len(content) <= document.MaxFileBytes && f.digest.Load() == nil {
		hash := newTextHash()
		_, _ = hash.Write(content)
		f.digest.Store(hash.sum())
	}
	return content, nil
}

// Size is the length of a regular file in bytes.
func (f *File) Size() (int64, error) {
	f = f.Source()
	if size := f.size.Load(); size > 0 {
		return size, nil
	}
	info, err := fs.Lstat(f.tree.fsys, f.Path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// blob is the file's id in git, or empty.
func (f *File) blob() string {
	if git, ok := f.tree.fsys.(gitTree); ok {
		id, _ := git.Blob(f.Source().Path)
		return id
	}
	return ""
}

// executable reports whether the file has its executable bit set.
func (f *File) executable() bool {
	if git, ok := f.tree.fsys.(gitTree); ok {
		if id, executable := git.Blob(f.Source().Path); id != "" {
			return executable
		}
	}
	info, err := fs.Lstat(f.tree.fsys, f.Source().Path)
	return err == nil && f.Mode.IsRegular() && info.Mode()&0o100 != 0
}

// LacksExecutableBit is false where nothing can tell: on Windows, for a file that git does not know.
func (f *File) LacksExecutableBit() bool {
	return !f.executable() && (runtime.GOOS != "windows" || f.blob() != "")
}

// Same reports whether two files have one content and mode. A file that cannot be read equals nothing.
func (f *File) Same(other *File) bool {
	if f == nil || other == nil || f.Mode != other.Mode || f.executable() != other.executable() {
		return false
	}
	if a, b := f.blob(), other.blob(); a != "" && b != "" {
		return a == b
	}
	a, errA := f.contentDigest()
	b, errB := other.contentDigest()
	return errA == nil && errB == nil && *a == *b
}

func (f *File) contentDigest() (*[sha256.Size]byte, error) {
	f = f.Source()
	if digest := f.digest.Load(); digest != nil {
		return digest, nil
	}
	hash := newTextHash()
	switch {
	case f.IsLink():
		target, err := f.linkText()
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
		buffer := buffers.Get().(*[]byte)
		defer buffers.Put(buffer)
		*buffer = slices.Grow((*buffer)[:0], 32<<10)
		// Given the file itself, CopyBuffer would let it copy with a buffer of its own.
		if _, err := io.CopyBuffer(hash, struct{ io.Reader }{file}, (*buffer)[:cap(*buffer)]); err != nil {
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
