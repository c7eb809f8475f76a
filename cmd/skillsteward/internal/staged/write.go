package staged

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// Write makes every change below a folder, or none. It overwrites no file that has changed or appeared since it was staged.
func (t *Tree) Write(folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // Each file is closed by itself.
	for name, original := range t.original {
		info, statErr := root.Lstat(name)
		if current, err := root.ReadFile(name); statErr != nil || err != nil || !info.Mode().IsRegular() || string(current) != original {
			return lang.Errorf("%s is a link or has just changed, so nothing was written; run the command again", "%s 是链接或刚被改动，因此没有写入任何文件；请重新运行命令", name)
		}
	}
	w := writer{root: root}
	for _, name := range t.Files() {
		if t.IsAdded(name) {
			err = w.create(name, t.files[name].Data)
		} else {
			err = w.replace(name, t.original[name], string(t.files[name].Data))
		}
		if err == nil {
			continue
		}
		if undoErr := w.undo(); undoErr != nil {
			return lang.Errorf("cannot write %s (%v), nor undo the earlier writes (%v); see `git status`", "无法写入 %s（%v），也无法撤销之前的写入（%v）；请查看 `git status`", name, err, undoErr)
		}
		return lang.Errorf("cannot write %s (%v), so nothing was changed; check its folder and permissions", "无法写入 %s（%v），因此没有改动任何文件；请检查其目录和权限", name, err)
	}
	return nil
}

// writer remembers how to take back each step.
type writer struct {
	root  *os.Root
	steps []func() error
}

func (w *writer) undo() (err error) {
	for _, step := range slices.Backward(w.steps) {
		err = errors.Join(err, step())
	}
	return err
}

func (w *writer) replace(name, original, content string) error {
	file := filepath.Join(w.root.Name(), filepath.FromSlash(name))
	if err := atomic.WriteFile(file, strings.NewReader(content)); err != nil {
		return err
	}
	w.steps = append(w.steps, func() error { return atomic.WriteFile(file, strings.NewReader(original)) })
	return nil
}

func (w *writer) create(name string, content []byte) error {
	if err := w.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	file, err := w.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	w.steps = append(w.steps, func() error { return w.root.Remove(name) })
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

func (w *writer) makeFolder(name string) error {
	if _, err := w.root.Stat(name); name == "." || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := w.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	if err := w.root.Mkdir(name, 0o777); err != nil {
		return err
	}
	w.steps = append(w.steps, func() error { return w.root.Remove(name) })
	return nil
}
