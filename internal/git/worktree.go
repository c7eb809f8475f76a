package git

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// workTree is a folder on disk without what git would never commit.
type workTree struct {
	disk       fs.FS
	ignored    map[string]bool
	unmodified func() map[string]entry
	leftOut    func() []string
}

var (
	_ fs.ReadDirFS  = (*workTree)(nil)
	_ fs.ReadFileFS = (*workTree)(nil)
	_ fs.ReadLinkFS = (*workTree)(nil)
	_ fs.StatFS     = (*workTree)(nil)
)

// WorkTree returns the files on disk, as [os.DirFS] would, without .git and the
// untracked files that git ignores. Like a [Tree], it has a Blob method.
func (r *Repo) WorkTree(ctx context.Context) (fs.FS, error) {
	out, err := r.output(ctx, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return nil, err
	}
	w := &workTree{
		disk:       r.checkout,
		ignored:    map[string]bool{},
		unmodified: sync.OnceValue(func() map[string]entry { return r.unmodified(ctx) }),
		leftOut:    sync.OnceValue(func() []string { return r.LeftOut(ctx) }),
	}
	for name := range records(out) {
		w.ignored[strings.TrimSuffix(name, "/")] = true
	}
	return w, nil
}

// unmodified lists the files that are on disk as they are in the index. It only
// saves reading them, so a failure leaves it empty.
func (r *Repo) unmodified(ctx context.Context) map[string]entry {
	safe, err := r.withoutDrivers(ctx)
	if err != nil {
		return nil
	}
	out, err := safe.output(ctx, nil, "ls-files", "-z", "-v", "--stage", "--cached", "--modified")
	if err != nil {
		return nil
	}
	files := map[string]entry{}
	for record := range records(out) {
		// A modified file is listed as H and then again as C. One in conflict,
		// or one that git was told not to look at, never gets an H.
		fields, name := splitRecord(record) // tag, mode, id, stage
		if fields[0] == "H" && fields[3] == "0" {
			files[name] = entry{fileMode(fields[1]), fields[2]}
		} else {
			delete(files, name)
		}
	}
	return files
}

// LeftOut lists the tracked files that a sparse checkout keeps off the disk. If git cannot tell, there are none.
func (r *Repo) LeftOut(ctx context.Context) (names []string) {
	if sparse, _ := r.line(ctx, "config", "--bool", "core.sparseCheckout"); sparse != "true" {
		return nil
	}
	out, _ := r.output(ctx, nil, "ls-files", "-z", "-t")
	for record := range records(out) {
		if name, skipped := strings.CutPrefix(record, "S "); skipped {
			names = append(names, name)
		}
	}
	return names
}

// LeftOut is [Repo.LeftOut], asked once.
func (w *workTree) LeftOut() []string { return w.leftOut() }

// Blob returns a file's id in the index if git knows it to be unmodified.
func (w *workTree) Blob(name string) (id string, executable bool) {
	file := w.unmodified()[name]
	return file.id, file.mode == 0o755
}

func (w *workTree) hides(name string) bool {
	for name != "" {
		dir, base := path.Split(name)
		if w.ignored[name] || base == ".git" {
			return true
		}
		name = strings.TrimSuffix(dir, "/")
	}
	return false
}

// visible does an operation on disk unless its file is hidden.
func visible[T any](w *workTree, op, name string, do func(fs.FS, string) (T, error)) (T, error) {
	if fs.ValidPath(name) && w.hides(name) {
		var none T
		return none, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
	}
	return do(w.disk, name)
}

func (w *workTree) Open(name string) (fs.File, error) {
	file, err := visible(w, "open", name, fs.FS.Open)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.IsDir() {
		return file, nil
	}
	_ = file.Close() // Nothing was written.
	if err != nil {
		return nil, err
	}
	entries, err := w.ReadDir(name)
	if err != nil {
		return nil, err
	}
	return &openFolder{info: info, unread: entries}, nil
}

func (w *workTree) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := visible(w, "readdir", name, fs.ReadDir)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return e.Name() == ".git" || w.ignored[path.Join(name, e.Name())]
	}), err
}

func (w *workTree) ReadFile(name string) ([]byte, error) {
	return visible(w, "open", name, fs.ReadFile)
}

func (w *workTree) Stat(name string) (fs.FileInfo, error) {
	return visible(w, "stat", name, fs.Stat)
}

func (w *workTree) Lstat(name string) (fs.FileInfo, error) {
	return visible(w, "lstat", name, fs.Lstat)
}

func (w *workTree) ReadLink(name string) (string, error) {
	return visible(w, "readlink", name, fs.ReadLink)
}
